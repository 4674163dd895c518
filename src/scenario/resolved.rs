//! Gives every name in every formula its meaning, and works out every number as each faction sees it.

use std::{collections::HashMap, sync::Arc};

use super::{
    catalogue::under,
    declaration::Kind,
    keys::{Entry, Keys, PARAMS, Viewer},
    place::Mistakes,
    suggest::nearest,
    value::Value,
};
use crate::{
    error::{Error, Result},
    formula::{Binding, Bound, Parsed},
    wording::quoted,
};

/// How many keys may each be worked out from the next.
const MAX_CHAIN: usize = 100;

/// Keys whose formulas and numbers are all known to be valid.
pub struct Resolved {
    pub keys: Keys,
    /// For each entry, what the names in its formula stand for.
    links: Vec<Vec<Link>>,
    /// The number keys that are given as formulas.
    derived: HashMap<(Viewer, usize), f64>,
}

#[derive(Clone, Copy)]
enum Link {
    Input(usize),
    Key(usize),
}

impl Resolved {
    pub fn new(keys: Keys) -> Result<Self> {
        let mut mistakes = Mistakes::default();
        let mut links = Vec::with_capacity(keys.entries.len());
        for entry in &keys.entries {
            mistakes.note(link(&keys, entry).map(|names| links.push(names)))?;
        }
        mistakes.finish()?;
        let mut resolved = Self { keys, links, derived: HashMap::new() };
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

    /// The value of a number key.
    pub fn number(&self, viewer: Viewer, index: usize) -> f64 {
        let given = self.keys.entries[index].value.as_number();
        given.unwrap_or_else(|| self.derived[&(self.viewer_of(viewer, index), index)])
    }

    /// The formula of a formula key or a number key. `position` renumbers the declared inputs.
    pub fn bind(&self, viewer: Viewer, index: usize, position: impl Fn(usize) -> usize) -> Bound {
        let viewer = self.viewer_of(viewer, index);
        let Value::Formula(formula) = &self.keys.entries[index].value else {
            return Bound::new(Arc::new(Parsed::constant(self.number(viewer, index))), Vec::new());
        };
        let bindings = self.links[index].iter().map(|link| match *link {
            Link::Input(input) => Binding::Input(position(input)),
            Link::Key(key) => Binding::Constant(self.number(viewer, self.target(viewer, index, key))),
        });
        Bound::new(Arc::clone(formula), bindings.collect())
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
        if !matches!(entry.value, Value::Formula(_)) || self.derived.contains_key(&(viewer, index)) {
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
        }
        chain.pop();
        if let Some(constant) = self.bind(viewer, index, |input| input).constant() {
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

/// A name is, in order: an input, a number key in the same table, a param, a number key's full name.
fn link(keys: &Keys, entry: &Entry) -> Result<Vec<Link>> {
    let Value::Formula(formula) = &entry.value else { return Ok(Vec::new()) };
    let table = table_of(keys, entry);
    let number_key = |name: &str| {
        keys.find(entry.owner, name).filter(|&key| keys.entries[key].declaration.kind.is_numeric())
    };
    let links = formula.names().iter().map(|name| {
        let refuse = |cause: String| entry.place.within(formula.source(), &name.span).error(cause);
        let name = name.text.as_str();
        let input = entry.declaration.inputs.iter().position(|input| input == name).map(Link::Input);
        let near = input.or_else(|| number_key(&format!("{table}.{name}")).map(Link::Key));
        let param = || number_key(&format!("{PARAMS}.{name}"));
        match near {
            // A built-in formula keeps its meaning whatever params a scenario adds.
            Some(_) if entry.is_changed() && table != PARAMS && param().is_some() => {
                let other =
                    if input.is_some() { "an input".into() } else { format!("the key `{table}.{name}`") };
                Err(refuse(format!(
                    "in `{}`, `{name}` could be {other} or `{PARAMS}.{name}`: rename the param",
                    entry.name
                )))
            }
            Some(link) => Ok(link),
            None => param()
                .or_else(|| number_key(name))
                .map(Link::Key)
                .ok_or_else(|| refuse(unknown_variable(keys, entry, name))),
        }
    });
    links.collect()
}

/// The table whose keys this entry's formula can call by their short names.
fn table_of<'a>(keys: &Keys, entry: &'a Entry) -> &'a str {
    let local = keys.split(&entry.name).1;
    local.rsplit_once('.').or(entry.name.rsplit_once('.')).map_or("", |(table, _)| table)
}

fn unknown_variable(keys: &Keys, entry: &Entry, name: &str) -> String {
    let table = table_of(keys, entry);
    let inputs = &entry.declaration.inputs;
    let key =
        [format!("{table}.{name}"), name.to_owned()].iter().find_map(|name| keys.find(entry.owner, name));
    if let Some(key) = key.map(|key| &keys.entries[key]) {
        let kind = key.declaration.kind.describe();
        return format!(
            "`{}` cannot use `{}`, which is {kind}: a formula reads only numbers",
            entry.name, key.name
        );
    }
    let numbers = keys.entries.iter().filter(|key| {
        key.declaration.kind.is_numeric() && key.owner.is_none_or(|_| key.owner == entry.owner)
    });
    let known = numbers
        .map(|key| keys.split(&key.name).1)
        .map(|key| under(table, key).or(under(PARAMS, key)).unwrap_or(key));
    let guess = nearest(name, inputs.iter().map(String::as_str).chain(known));
    let guess = guess.map_or(".".into(), |guess| format!("; did you mean `{guess}`?"));
    let offered = if inputs.is_empty() {
        "It has no inputs".into()
    } else {
        format!("Its inputs are {}", inputs.join(", "))
    };
    format!(
        "unknown variable {} in `{}`{guess} {offered}; it can also use [params] and number keys",
        quoted(name),
        entry.name
    )
}
