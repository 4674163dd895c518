//! The keys under `[start]`, which give a position to play from. Each exists only once it is set.
//!
//! A table whose pattern ends in two `*`s belongs to a pair, in either order. A list of tables is short for a table of
//! them: by the pair that each is `between`, or else numbered from 1.

use std::sync::Arc;

use toml_edit::{Item, TableLike};

use super::{
    Scenario, Value,
    assignment::{Assignment, Leaf, Raw, leaves},
    catalogue::{Catalogue, Declared, fits, under},
    families::Families,
    place::{Place, Source},
    suggest::{one_of, some_of},
};
use crate::{
    error::{Error, Result},
    wording::{printable, quoted},
};

pub const START: &str = "start";
pub const BETWEEN: &str = "between";
/// Room for every key of the largest map.
const MAX_KEYS: usize = 12_000;

pub fn is_position_key(name: &str) -> bool {
    name == START || under(START, name).is_some()
}

impl Scenario {
    /// The keys of its position, each with its value. A number that is given as a formula is worked out.
    pub fn position(&self) -> impl Iterator<Item = (&str, Value)> {
        let entries = self.resolved.keys.entries.iter().enumerate();
        entries.filter(|(_, entry)| is_position_key(&entry.name)).map(|(index, entry)| {
            let number = self.resolved.number(None, index).map(Value::Number);
            (&*entry.name, number.unwrap_or_else(|| entry.value.clone()))
        })
    }

    /// Whether the catalogue has a key of this name, which may not have been set.
    pub fn declares(&self, name: &str) -> bool {
        self.resolved.keys.catalogue.declared(name).is_some()
    }

    pub fn declares_table(&self, name: &str) -> bool {
        self.resolved.keys.catalogue.is_position_table(name)
    }

    /// An error about `subject`, a part of the position, that points at where the key `given` was set.
    pub fn refuse_position(&self, given: &str, subject: &str, cause: &str) -> Error {
        let (keys, message) = (&self.resolved.keys, format!("{}: {cause}", quoted(subject)));
        match keys.index(given) {
            Some(index) => keys.entries[index].place.error(message),
            None => Error::Input(printable(&message)),
        }
    }

    /// These rules with `keys` in place of any position that they have.
    pub fn at_position(&self, description: String, keys: &[(String, Value)]) -> Result<Self> {
        let mut draft = self.draft();
        draft.assignments.retain(|assignment| !is_position_key(&assignment.name));
        let sets: Vec<_> = keys.iter().map(|(name, value)| format!("{name}={}", value.to_toml())).collect();
        let scenario = draft.with_flags("position", &sets)?.finish()?;
        Self { description, adjustments: None, ..scenario }.checked_for_saving()
    }
}

impl Catalogue {
    fn position_keys(&self) -> impl Iterator<Item = &Declared> {
        self.keys.iter().filter(|key| is_position_key(&key.pattern))
    }

    /// What the keys of a position have as their next part, under `table`.
    fn parts_under(&self, table: &str) -> Vec<&str> {
        let depth = table.split('.').count();
        let mut parts = Vec::new();
        for key in self.position_keys() {
            let Some((dot, _)) = key.pattern.match_indices('.').nth(depth - 1) else { continue };
            let part = key.pattern[dot + 1..].split('.').next().unwrap_or_default();
            if fits(&key.pattern[..dot], table) && !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts
    }

    pub fn is_position_table(&self, name: &str) -> bool {
        is_position_key(name) && !self.parts_under(name).is_empty()
    }

    /// Where in `name` a pair's table ends, and the first key that is declared for such a table.
    fn pair_in(&self, name: &str) -> Option<(usize, &Declared)> {
        self.position_keys().find_map(|key| {
            let table = &key.pattern[..key.pattern.find(".*.*.")? + ".*.*".len()];
            let (end, _) = name.match_indices('.').nth(table.matches('.').count())?;
            fits(table, &name[..end]).then_some((end, key))
        })
    }

    /// `name`, with any pair in it in alphabetical order.
    fn with_pair_sorted(&self, name: String) -> String {
        let Some((end, _)) = self.pair_in(&name) else { return name };
        match name[..end].rsplitn(3, '.').collect::<Vec<_>>()[..] {
            [second, first, table] if second < first => format!("{table}.{second}.{first}{}", &name[end..]),
            _ => name,
        }
    }

    /// One assignment for each key of the position, without those that a later one does away with. A list replaces an
    /// earlier one, and the first key of a pair's table drops what earlier layers say of that pair.
    pub fn position_in(
        &self,
        assignments: &[Arc<Assignment>],
        families: &Families,
    ) -> Result<Vec<Assignment>> {
        let (mut standing, mut count) = (Vec::<Assignment>::new(), 0);
        for assignment in assignments.iter().filter(|assignment| is_position_key(&assignment.name)) {
            let mut names = families.expand(&assignment.name);
            // A `*` passes over a faction's opinion of itself.
            if names.iter().any(|name| families.stranger(name).is_none()) {
                names.retain(|name| families.stranger(name).is_none());
            }
            count += names.len();
            if count > MAX_KEYS {
                return Err(assignment
                    .name_place
                    .error(format!("a position may have at most {MAX_KEYS} keys")));
            }
            for name in names.into_iter().map(|name| self.with_pair_sorted(name)) {
                let is_list = matches!(&assignment.raw, Raw::List(items) if items.is_empty());
                if is_list && self.is_position_table(&name) && families.stranger(&name).is_none() {
                    standing.retain(|old| under(&name, &old.name).is_none());
                    continue;
                }
                if let Some((end, _)) = self.pair_in(&name).filter(|(_, first)| fits(&first.pattern, &name)) {
                    standing.retain(|old| {
                        old.layer == assignment.layer || under(&name[..end], &old.name).is_none()
                    });
                }
                standing.push(Assignment { name, ..Assignment::clone(assignment) });
            }
        }
        Ok(standing)
    }

    /// The end of the message that refuses `name`, unless this model has no positions.
    pub fn position_advice(&self, name: &str) -> Option<String> {
        if self.is_position_table(name) {
            return Some(format!(": it is a table, and under it are {}", some_of(&self.parts_under(name))));
        }
        let (dot, _) = name.rmatch_indices('.').find(|&(dot, _)| self.is_position_table(&name[..dot]))?;
        let (table, part) = (&name[..dot], name[dot + 1..].split('.').next()?);
        let parts = self.parts_under(table);
        Some(match parts.contains(&part) {
            true => format!(": `{table}.{part}` is a key, not a table"),
            false => format!(": `{table}` has no {}{}", quoted(part), one_of(part, &parts)),
        })
    }
}

/// The assignments that a leaf under `[start]` stands for.
pub fn assignments(source: &Arc<Source>, leaf: Leaf) -> Result<Vec<Assignment>> {
    let tables: Option<Vec<(&dyn TableLike, _)>> = match leaf.item {
        Item::ArrayOfTables(tables) => Some(tables.iter().map(|table| (table as _, table.span())).collect()),
        item => item.as_array().filter(|items| !items.is_empty()).and_then(|items| {
            items.iter().map(|item| Some((item.as_inline_table()? as _, item.span()))).collect()
        }),
    };
    let Some(tables) = tables else { return Ok(vec![leaf.assignment(0)]) };
    let (list, mut all) = (leaf.name.clone(), Vec::new());
    let are_pairs = tables.iter().any(|(table, _)| table.contains_key(BETWEEN));
    if !are_pairs {
        all.push(Assignment { raw: Raw::List(Vec::new()), ..leaf.assignment(0) });
    }
    for (number, (table, span)) in (1..).zip(tables) {
        let place = Place::new(source, table.get(BETWEEN).and_then(Item::span).or(span));
        let member = if are_pairs { pair(table, &place)? } else { format!("{number}") };
        let own = leaves(source, table, |_| false).into_iter().filter(|leaf| leaf.name != BETWEEN);
        let own: Vec<Assignment> = own.map(|leaf| leaf.assignment(0)).collect();
        if own.is_empty() {
            return Err(place.error(format!("this item of {} sets nothing", quoted(&list))));
        }
        all.extend(
            own.into_iter().map(|own| Assignment { name: format!("{list}.{member}.{}", own.name), ..own }),
        );
    }
    Ok(all)
}

fn pair(table: &dyn TableLike, place: &Place) -> Result<String> {
    let names = table.get(BETWEEN).and_then(Item::as_array).into_iter().flatten().map(|name| name.as_str());
    match names.collect::<Vec<_>>()[..] {
        [Some(a), Some(b)] if a != b && !a.contains('.') && !b.contains('.') => {
            Ok(format!("{}.{}", a.min(b), a.max(b)))
        }
        _ => Err(place.error(format!("each item needs `{BETWEEN}`, a list of two different names"))),
    }
}
