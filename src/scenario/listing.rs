//! A scenario's keys set out for reading: one by one, or as a file.

use std::collections::HashMap;

use super::{
    NOT_RULES, Scenario,
    declaration::{Declaration, Kind},
    file::FORMAT,
    position::is_position_key,
    value::{Value, toml_text},
};
use crate::{
    sort::Sort,
    wording::{clipped, listed},
};

/// All that is known of one key.
#[derive(Clone, Copy, Debug)]
pub struct KeyView<'a> {
    pub name: &'a str,
    pub value: &'a Value,
    /// The built-in value. A param has none, nor has an override that the scenario added.
    pub default: Option<&'a Value>,
    /// What a number key comes to, even when it is given as a formula, unless that reads the game.
    pub number: Option<f64>,
    /// The value before any sheet or flag. `None` if one of those brought the key in.
    pub in_files: Option<&'a Value>,
    pub kind: Kind,
    pub origin: &'a str,
    pub unit: &'a str,
    pub range: Option<(f64, f64)>,
    pub choices: &'a [String],
    pub inputs: &'a [String],
    pub about: &'a str,
    pub shared: bool,
    /// The faction whose own key this is.
    pub faction: Option<&'a str>,
    declaration: &'a Declaration,
}

impl<'a> KeyView<'a> {
    pub fn is_changed(&self) -> bool {
        self.default != Some(self.value)
    }

    /// The table that the key is in, and its name there.
    pub fn table_and_leaf(&self) -> (&'a str, &'a str) {
        self.name.rsplit_once('.').unwrap_or(("", self.name))
    }

    /// Its origin and what it takes, in words.
    pub fn facts(&self) -> String {
        self.declaration.facts(self.origin)
    }
}

impl Scenario {
    /// Every key, with those of a table together and ahead of its subtables.
    pub fn keys(&self) -> impl Iterator<Item = KeyView<'_>> {
        let keys = &self.resolved.keys;
        let mut first_seen = HashMap::new();
        // A faction's added keys, and a position's, go by name, since a `*` brings them in at another time than a saved file does.
        let mut entries: Vec<_> = keys.entries.iter().enumerate().collect();
        entries.order_by_key(|&(_, entry)| {
            (entry.owner.is_some() && entry.default.is_none() || is_position_key(&entry.name))
                .then_some(&entry.name)
        });
        let mut order: Vec<(Vec<usize>, usize, usize)> = Vec::new();
        for (rank, (index, entry)) in entries.into_iter().enumerate() {
            let tables = entry.name.match_indices('.').map(|(dot, _)| &entry.name[..dot]);
            order.push((tables.map(|table| *first_seen.entry(table).or_insert(rank)).collect(), rank, index));
        }
        order.order();
        order.into_iter().map(move |(_, _, index)| {
            let entry = &keys.entries[index];
            let declaration = entry.declaration;
            KeyView {
                name: &entry.name,
                value: &entry.value,
                default: entry.default.as_ref(),
                number: declaration.kind.is_numeric().then(|| self.resolved.number(None, index)).flatten(),
                in_files: keys.before_adjustment.get(&index).map_or(Some(&entry.value), Option::as_ref),
                kind: declaration.kind,
                origin: entry.origin,
                unit: &declaration.unit,
                range: declaration.range,
                choices: &declaration.choices,
                inputs: &declaration.inputs,
                about: entry.about,
                shared: declaration.shared,
                faction: entry.owner.map(|owner| keys.factions[owner].name.as_str()),
                declaration,
            }
        })
    }

    /// What sheets and flags changed, in place of a description that was written without them.
    pub(super) fn describe_adjustments(&self) -> Option<String> {
        let keys = &self.resolved.keys;
        let adjusted = keys.before_adjustment.iter().map(|(&index, before)| (&keys.entries[index], before));
        let mut changes: Vec<String> = adjusted
            .filter(|(key, before)| before.as_ref() != Some(&key.value) && !NOT_RULES.contains(&&*key.name))
            .map(|(key, _)| format!("{} = {}", clipped(&key.name, 80), clipped(&key.value.to_string(), 60)))
            .collect();
        changes.order();
        let name = clipped(&self.name, 80);
        (!changes.is_empty()).then(|| format!("{name}, but with {}", listed(&changes, 3)))
    }

    /// A file that stands alone and gives every key. Loading it gives this scenario again.
    pub fn to_toml(&self) -> String {
        let mut text = format!("format = {FORMAT}\nmodel = {}\n", toml_text(self.model()));
        if !self.description().is_empty() {
            text += &format!("description = {}\n", toml_text(self.description()));
        }
        // Every key follows by name and outranks these, so they matter only to a member that is added later.
        let mut patterns: Vec<_> = self.resolved.keys.patterns.iter().collect();
        patterns.order_by_key(|(pattern, _)| std::cmp::Reverse(pattern.matches('*').count()));
        for (pattern, value) in patterns {
            text += &format!("{} = {}\n", toml_text(pattern), value.to_toml());
        }
        text += &keys_to_toml(self.keys());
        for expectation in self.all_expectations() {
            text += &format!("\n{}", expectation.to_toml());
        }
        text
    }
}

/// Each key with its value, under the heading of its table.
pub fn keys_to_toml<'a>(keys: impl Iterator<Item = KeyView<'a>>) -> String {
    let (mut text, mut heading) = (String::new(), "");
    for key in keys {
        let (table, leaf) = key.table_and_leaf();
        if table != heading {
            text += &format!("\n[{}]\n", toml_key(table));
            heading = table;
        }
        text += &format!("{} = {}\n", toml_key(leaf), key.value.to_toml());
    }
    text
}

/// A dotted name, with quotes round any part that needs them.
pub(super) fn toml_key(name: &str) -> String {
    name.split('.').map(|part| toml_edit::Key::new(part).to_string()).collect::<Vec<_>>().join(".")
}
