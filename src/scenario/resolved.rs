//! Gives every name in every formula its meaning, and works out every number as each faction sees it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{
    declaration::Kind,
    keys::{Keys, Viewer},
    link::{Link, Linker},
    place::Mistakes,
    value::Value,
};
use crate::{
    error::{Error, Result},
    formula::{Binding, Bound, Parsed, Statement},
    wording::quoted,
};

/// How many keys may each be worked out from the next.
const MAX_CHAIN: usize = 100;

/// Keys whose formulas and numbers are all known to be valid.
pub struct Resolved {
    pub keys: Keys,
    /// For each entry, what the names in its formula stand for.
    links: Vec<Vec<Link>>,
    /// The keys that are lists of effects.
    effects: FxHashMap<usize, Vec<Statement>>,
    /// The number keys that are given as formulas, but for those that read the game.
    derived: FxHashMap<(Viewer, usize), f64>,
}

impl Resolved {
    pub fn new(keys: Keys) -> Result<Self> {
        let mut mistakes = Mistakes::default();
        let mut links = Vec::with_capacity(keys.entries.len());
        let mut effects = FxHashMap::default();
        for (index, entry) in keys.entries.iter().enumerate() {
            let linker = Linker { keys: &keys, entry };
            mistakes.note(match &entry.value {
                Value::Formula(formula) if entry.declaration.is_question => {
                    links.push(linker.keys_in(formula));
                    Ok(())
                }
                Value::Formula(formula) => {
                    linker.formula(formula, &entry.place).map(|names| links.push(names))
                }
                _ if entry.declaration.holds_effects => linker.effects().map(|(statements, names)| {
                    effects.insert(index, statements);
                    links.push(names)
                }),
                _ => {
                    links.push(Vec::new());
                    Ok(())
                }
            })?;
        }
        mistakes.finish()?;
        let mut resolved = Self { keys, links, effects, derived: FxHashMap::default() };
        for viewer in [None].into_iter().chain((0..resolved.keys.factions.len()).map(Some)) {
            for index in 0..resolved.keys.entries.len() {
                if resolved.is_in_force(viewer, index) {
                    resolved.check(viewer, index, &mut Vec::new())?;
                }
            }
        }
        Ok(resolved)
    }

    /// Whether `viewer` plays by this entry, and not by an override of it.
    pub fn is_in_force(&self, viewer: Viewer, index: usize) -> bool {
        let owner = self.keys.entries[index].owner;
        if owner.is_some() { owner == viewer } else { self.keys.seen_by(viewer, index) == index }
    }

    /// The value of a number key, unless it reads the game.
    pub fn number(&self, viewer: Viewer, index: usize) -> Option<f64> {
        let given = self.keys.entries[index].value.as_number();
        given.or_else(|| self.derived.get(&(self.viewer_of(viewer, index), index)).copied())
    }

    /// The formula of a formula key or a number key. `position` renumbers the declared inputs.
    pub fn bind(&self, viewer: Viewer, index: usize, position: impl Fn(usize) -> usize) -> Bound {
        let entry = &self.keys.entries[index];
        match &entry.value {
            Value::Formula(formula) if entry.declaration.is_question => {
                Bound::new(Arc::clone(formula), (0..formula.names().len()).map(Binding::Input).collect())
            }
            Value::Formula(formula) => {
                self.bind_links(viewer, Some(index), formula, &self.links[index], position)
            }
            other => {
                Bound::new(Arc::new(Parsed::constant(other.as_number().unwrap_or(f64::NAN))), Vec::new())
            }
        }
    }

    /// `user` is the entry that the formula is part of, if any.
    pub fn bind_links(
        &self,
        viewer: Viewer,
        user: Option<usize>,
        formula: &Arc<Parsed>,
        links: &[Link],
        position: impl Fn(usize) -> usize,
    ) -> Bound {
        let viewer = user.map_or(viewer, |user| self.viewer_of(viewer, user));
        let bindings = links.iter().map(|link| match *link {
            Link::Input(input) => Binding::Input(position(input)),
            Link::Word(word) => Binding::Word(word),
            Link::Key(key) => {
                let key = user.map_or(self.keys.seen_by(viewer, key), |user| self.target(viewer, user, key));
                Binding::Constant(self.number(viewer, key).unwrap_or(f64::NAN))
            }
        });
        Bound::new(Arc::clone(formula), bindings.collect())
    }

    pub fn statements(&self, index: usize) -> &[Statement] {
        self.effects.get(&index).map_or(&[], Vec::as_slice)
    }

    /// An entry's formula, or those of its effects, each with where it was written.
    pub fn formulas(&self, viewer: Viewer, index: usize) -> Vec<(Arc<Parsed>, Bound, super::place::Place)> {
        let entry = &self.keys.entries[index];
        if let Value::Formula(formula) = &entry.value {
            return vec![(Arc::clone(formula), self.bind(viewer, index, |input| input), entry.place.clone())];
        }
        let (mut links, mut formulas) = (&self.links[index][..], Vec::new());
        for statement in self.statements(index) {
            for formula in statement.formulas() {
                let own = links.split_off(..formula.names().len()).unwrap_or_default();
                let bound = self.bind_links(viewer, Some(index), formula, own, |input| input);
                formulas.push((Arc::clone(formula), bound, entry.place.around(&statement.text)));
            }
        }
        formulas
    }

    /// The entries that this entry's formula names, before any faction's overrides.
    pub fn named_by(&self, index: usize) -> impl Iterator<Item = usize> {
        self.links[index].iter().filter_map(|link| if let Link::Key(key) = link { Some(*key) } else { None })
    }

    /// The entries that this entry's formula reads for `viewer`.
    pub fn uses(&self, viewer: Viewer, index: usize) -> impl Iterator<Item = usize> {
        let viewer = self.viewer_of(viewer, index);
        self.named_by(index).map(move |key| self.target(viewer, index, key))
    }

    /// A shared key looks the same to all, and a faction's key is always as that faction sees it.
    fn viewer_of(&self, viewer: Viewer, index: usize) -> Viewer {
        let entry = &self.keys.entries[index];
        entry.owner.or(viewer.filter(|_| !entry.declaration.shared))
    }

    /// An override that names the key it overrides means the general value, as in `drift = "2 * drift"`.
    fn target(&self, viewer: Viewer, user: usize, key: usize) -> usize {
        Some(self.keys.seen_by(viewer, key)).filter(|&seen| seen != user).unwrap_or(key)
    }

    /// Works out what this entry's formula reads, then the entry. `chain` holds the entries waiting for it.
    fn check(&mut self, viewer: Viewer, index: usize, chain: &mut Vec<usize>) -> Result<()> {
        let viewer = self.viewer_of(viewer, index);
        let entry = &self.keys.entries[index];
        let is_formula = matches!(entry.value, Value::Formula(_));
        if !is_formula && self.links[index].is_empty() || self.derived.contains_key(&(viewer, index)) {
            return Ok(());
        }
        if let Some(start) = chain.iter().position(|&waiting| waiting == index) {
            let circle: Vec<_> =
                chain[start..].iter().chain([&index]).map(|&i| &*self.keys.entries[i].name).collect();
            return Err(self.blame(viewer, index, &format!("is defined by itself: {}", circle.join(" -> "))));
        }
        if chain.len() == MAX_CHAIN {
            let cause = format!("ends a chain of more than {MAX_CHAIN} keys, each defined by the next");
            return Err(self.blame(viewer, index, &cause));
        }
        let declaration = entry.declaration;
        chain.push(index);
        for used in self.uses(viewer, index).collect::<Vec<_>>() {
            self.check(viewer, used, chain)?;
            if self.number(viewer, used).is_none() {
                let cause = format!(
                    "names `{}`, which changes in play, so it is no number",
                    self.keys.entries[used].name
                );
                return Err(self.blame(viewer, index, &cause));
            }
        }
        chain.pop();
        if let Some(constant) =
            is_formula.then(|| self.bind(viewer, index, |input| input).constant()).flatten()
        {
            let number =
                declaration.check_number(constant).map_err(|cause| self.blame(viewer, index, &cause))?;
            if declaration.kind != Kind::Formula {
                self.derived.insert((viewer, index), number);
            }
        }
        Ok(())
    }

    /// Points at the formula or, if that is built in, at the last change to a key that it reads.
    fn blame(&self, viewer: Viewer, index: usize, cause: &str) -> Error {
        let entry = &self.keys.entries[index];
        let changed =
            self.uses(viewer, index).map(|used| &self.keys.entries[used]).max_by_key(|used| used.layer);
        let culprit = changed.filter(|used| entry.layer == 0 && used.layer > 0).unwrap_or(entry);
        let faction = viewer.filter(|_| entry.owner.is_none());
        let whose =
            faction.map(|faction| format!(" for {}", self.keys.factions[faction].name)).unwrap_or_default();
        culprit.place.error(format!("`{}` = {}{whose} {cause}", entry.name, quoted(&entry.value.to_string())))
    }
}
