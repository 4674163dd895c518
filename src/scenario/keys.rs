//! Every key of a scenario with its final value: the catalogue, with the assignments laid over it.

use std::sync::{Arc, LazyLock};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    assignment::{Assignment, Raw},
    catalogue::{Catalogue, under},
    declaration::Declaration,
    families::Families,
    place::{Mistakes, Place},
    position::is_position_key,
    suggest,
    value::Value,
};
use crate::{error::Result, formula::is_name, wording::quoted};

pub const PARAMS: &str = "params";
pub static PARAM: LazyLock<Declaration> = LazyLock::new(Declaration::default);
const MAX_PARAMS: usize = 1000;
const MAX_KEY: usize = 500;

/// An index into [`Keys::factions`], or `None` for the rules with no faction's overrides.
pub type Viewer = Option<usize>;

#[derive(Clone)]
pub struct Keys {
    pub catalogue: &'static Catalogue,
    pub families: Arc<Families>,
    pub entries: Vec<Entry>,
    pub factions: Vec<Faction>,
    /// The tables with a `-` in their names.
    pub hyphenated: Vec<String>,
    /// The settings with a `*`, which would also reach a member that is added later.
    pub patterns: Vec<(String, Value)>,
    /// For each entry that a sheet or a flag set, what the files gave it. `None` if they lack the key.
    pub before_adjustment: FxHashMap<usize, Option<Value>>,
    index: Arc<FxHashMap<Arc<str>, usize>>,
    param_count: usize,
}

#[derive(Clone)]
pub struct Faction {
    pub name: String,
    /// `factions.NAME`
    pub table: String,
    /// From a key's entry to the entry that overrides it.
    overrides: FxHashMap<usize, usize>,
}

#[derive(Clone)]
pub struct Entry {
    pub name: Arc<str>,
    pub owner: Viewer,
    pub declaration: &'static Declaration,
    pub origin: &'static str,
    pub about: &'static str,
    pub value: Value,
    /// `None` for a key that the scenario itself brought in.
    pub default: Option<Value>,
    pub place: Place,
    pub layer: usize,
}

impl Entry {
    pub fn is_changed(&self) -> bool {
        self.default.as_ref() != Some(&self.value)
    }
}

impl Keys {
    pub fn new(catalogue: &'static Catalogue, assignments: &[Arc<Assignment>]) -> Result<Self> {
        let families = Arc::new(Families::new(catalogue, assignments)?);
        let mut factions = Vec::new();
        if let Some(family) = catalogue.families.iter().find(|family| family.overrides) {
            factions.extend(families.members(&family.pattern).unwrap_or_default().iter().map(|name| {
                Faction {
                    name: name.clone(),
                    table: format!("{}.{name}", family.pattern),
                    overrides: FxHashMap::default(),
                }
            }));
        }
        let room = 2 * catalogue.keys.len();
        let entries = Vec::with_capacity(room);
        let index = Arc::new(FxHashMap::with_capacity_and_hasher(room, FxBuildHasher));
        let (hyphenated, (patterns, before_adjustment)) = (families.hyphenated(), Default::default());
        let mut keys = Self {
            catalogue,
            families,
            entries,
            factions,
            hyphenated,
            patterns,
            before_adjustment,
            index,
            param_count: 0,
        };
        keys.add_defaults(assignments)?;
        let position = catalogue.position_in(assignments, &keys.families)?;
        let rules = assignments.iter().map(|each| &**each).filter(|each| !is_position_key(&each.name));
        keys.assign_all(rules.chain(&position))?;
        keys.find_overrides();
        Ok(keys)
    }

    /// Whether the assignment changes one value, and leaves the keys, the families and the position what they were.
    pub fn keeps_shape_under(&self, Assignment { name, .. }: &Assignment) -> bool {
        let lists_members = self.catalogue.families.iter().any(|family| family.list.as_ref() == Some(name));
        self.index(name).is_some() && !lists_members && !is_position_key(name)
    }

    /// What [`Keys::new`] would give with further assignments that keep the shape. Studies make them by the thousand.
    pub fn with_values(&self, further: &[Arc<Assignment>]) -> Result<Self> {
        let mut keys = self.clone();
        keys.assign_all(further.iter().map(|each| &**each))?;
        Ok(keys)
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    /// The entry called `name` or, failing that, the viewer's own entry of that name.
    pub fn find(&self, viewer: Viewer, name: &str) -> Option<usize> {
        self.index(name).or_else(|| self.index(&[&self.factions[viewer?].table, ".", name].concat()))
    }

    /// The entry that holds for `viewer` in place of `entry`.
    pub fn seen_by(&self, viewer: Viewer, entry: usize) -> usize {
        viewer.and_then(|faction| self.factions[faction].overrides.get(&entry).copied()).unwrap_or(entry)
    }

    /// Splits `factions.NAME.rest` into the faction and the rest. Any other name belongs to no faction.
    pub fn split<'a>(&self, name: &'a str) -> (Viewer, &'a str) {
        let owned = |(index, faction): (usize, &Faction)| Some((Some(index), under(&faction.table, name)?));
        self.factions.iter().enumerate().find_map(owned).unwrap_or((None, name))
    }

    /// The name that formulas know this entry by, if it is a param.
    pub fn param_name<'a>(&self, entry: &'a Entry) -> Option<&'a str> {
        under(PARAMS, self.split(&entry.name).1)
    }

    /// Whether some key has this text as its value, or in its list.
    pub fn is_named_by_a_key(&self, member: &str) -> bool {
        self.entries.iter().any(|key| key.value.texts().iter().any(|text| text == member))
    }

    pub fn is_table(&self, name: &str) -> bool {
        let local = self.split(name).1;
        let holds = |entry: &Entry| under(name, &entry.name).or(under(local, &entry.name)).is_some();
        local == PARAMS
            || self.catalogue.is_position_table(name)
            || self.families.members(name).is_some()
            || self.entries.iter().any(holds)
    }

    fn add_defaults(&mut self, assignments: &[Arc<Assignment>]) -> Result<()> {
        for key in self.catalogue.keys.iter().filter(|key| !is_position_key(&key.pattern)) {
            for name in self.families.expand(&key.pattern) {
                if self.index(&name).is_some() {
                    return Err(key.place.error(format!("`{name}` is declared twice")));
                }
                self.push(Entry {
                    owner: self.split(&name).0,
                    name: name.into(),
                    declaration: &key.declaration,
                    origin: &key.origin,
                    about: &key.about,
                    value: key.default.clone(),
                    default: Some(key.default.clone()),
                    place: key.place.clone(),
                    layer: 0,
                });
            }
        }
        let (catalogue, yielded) = (self.catalogue, self.catalogue.yielded(assignments));
        let holds = |name: &str| yielded.iter().all(|(table, _)| under(table, name).is_none());
        for preset in catalogue.presets.iter().filter(|preset| holds(&preset.assignment.name)) {
            for index in self.assign(&preset.assignment)? {
                let entry = &mut self.entries[index];
                entry.default = Some(entry.value.clone());
                entry.origin = preset.origin.as_deref().unwrap_or(entry.origin);
                entry.about = preset.about.as_deref().unwrap_or(entry.about);
            }
        }
        Ok(())
    }

    fn assign_all<'a>(&mut self, assignments: impl Iterator<Item = &'a Assignment>) -> Result<()> {
        let mut mistakes = Mistakes::default();
        for assignment in assignments {
            mistakes.note(self.assign(assignment))?;
        }
        mistakes.finish()
    }

    /// Returns the entries that were set.
    fn assign(&mut self, assignment: &Assignment) -> Result<Vec<usize>> {
        let Assignment { name: pattern, raw, place, layer, .. } = assignment;
        if pattern.chars().count() > MAX_KEY {
            return Err(assignment
                .name_place
                .error(format!("a key may be at most {MAX_KEY} characters long")));
        }
        let mut set: Vec<usize> = Vec::new();
        let mut stranger = None;
        for name in self.families.expand(pattern) {
            if let Some((family, member)) = self.families.stranger(&name) {
                if *layer > 0 && !self.families.has_left(family, member, *layer) {
                    stranger = Some(name);
                }
            } else if !(matches!(raw, Raw::EmptyTable) && self.is_table(&name)) {
                let known = self.index(&name);
                let index = known.map_or_else(|| self.create(&name, assignment), Ok)?;
                if place.is_adjustment() {
                    let before = || known.map(|index| self.entries[index].value.clone());
                    self.before_adjustment.entry(index).or_insert_with(before);
                }
                // The members of a family share their declarations, so a long formula is parsed only once.
                let value = match set.first() {
                    Some(&first) => Value::clone(&self.entries[first].value),
                    None => {
                        self.entries[index].declaration.accept_among(&self.hyphenated, &name, raw, place)?
                    }
                };
                let entry = &mut self.entries[index];
                entry.value = value;
                (entry.place, entry.layer) = (place.clone(), *layer);
                set.push(index);
            }
        }
        if let Some(&first) = set.first().filter(|_| *layer > 0 && pattern.contains('*')) {
            self.patterns.retain(|(earlier, _)| earlier != pattern);
            self.patterns.push((pattern.clone(), self.entries[first].value.clone()));
        }
        match stranger {
            // `factions.*.TABLE.F` passes over the faction F itself.
            Some(name) if set.is_empty() => {
                Err(assignment.name_place.error(suggest::unknown_key(self, &name)))
            }
            _ => Ok(set),
        }
    }

    /// Adds a param, a key of the position, or a faction's override of a key.
    fn create(&mut self, name: &str, assignment: &Assignment) -> Result<usize> {
        let refuse = |cause: String| Err(assignment.name_place.error(cause));
        let (owner, local) = self.split(name);
        let (declaration, origin, about) = if let Some(param) = under(PARAMS, local) {
            if !is_name(param) || param.contains('.') {
                let rule = "use letters, digits and `_`, starting with a letter";
                return refuse(format!("no formula could name the param {}: {rule}", quoted(param)));
            }
            if self.param_count == MAX_PARAMS {
                return refuse(format!(
                    "a scenario may have at most {MAX_PARAMS} params, counting each faction's own"
                ));
            }
            self.param_count += 1;
            (&*PARAM, "scenario", "A constant of this scenario, for use in any formula.")
        } else if let Some(key) = self.catalogue.declared(name).filter(|_| is_position_key(name)) {
            (&key.declaration, &*key.origin, &*key.about)
        } else {
            match self.index(local).map(|index| &self.entries[index]).filter(|entry| entry.owner.is_none()) {
                None => return refuse(suggest::unknown_key(self, name)),
                Some(key) if key.declaration.shared => {
                    return refuse(format!(
                        "`{local}` holds for the whole game, so it cannot be set as `{name}`"
                    ));
                }
                Some(key) => (key.declaration, key.origin, key.about),
            }
        };
        let value = declaration.accept_among(&self.hyphenated, name, &assignment.raw, &assignment.place)?;
        let (name, place, layer) = (name.into(), assignment.place.clone(), assignment.layer);
        Ok(self.push(Entry { name, owner, declaration, origin, about, value, default: None, place, layer }))
    }

    fn push(&mut self, entry: Entry) -> usize {
        Arc::make_mut(&mut self.index).insert(Arc::clone(&entry.name), self.entries.len());
        self.entries.push(entry);
        self.entries.len() - 1
    }

    fn find_overrides(&mut self) {
        for (index, entry) in self.entries.iter().enumerate() {
            if let Some(owner) = entry.owner
                && let Some(overridden) = self.index(self.split(&entry.name).1)
            {
                self.factions[owner].overrides.insert(overridden, index);
            }
        }
    }
}
