//! Rules that lie between two sets of rules, with some keys from each.

use std::collections::BTreeMap;

use super::{Library, NOT_RULES, Scenario, Value, fits, toml_text};
use crate::error::Result;

/// A key that has one value without a cause, and another with it. `None` is not set.
pub struct Swap {
    pub key: String,
    pub without: Option<Value>,
    pub with: Option<Value>,
    /// The key's own name, or one that it shares with the keys that cannot be swapped without it.
    pub bundle: String,
}

/// Makes scenarios that are one scenario with some swaps undone.
pub struct Mixer {
    library: &'static Library,
    model: &'static str,
    values: BTreeMap<String, Value>,
    defaults: BTreeMap<String, Value>,
}

impl Mixer {
    /// Its scenarios have no expectations, and only the keys that it `keeps`.
    pub fn new(scenario: &Scenario, keeps: impl Fn(&str) -> bool) -> Result<Self> {
        let (library, model) = (scenario.library(), scenario.model());
        let mut values = scenario.values();
        values.retain(|key, _| keeps(key));
        Ok(Self { library, model, values, defaults: library.defaults(Some(model))?.values() })
    }

    pub fn without<'a>(&'a self, undone: impl Iterator<Item = &'a Swap>) -> Result<Scenario> {
        let mut values: BTreeMap<_, _> = self.values.iter().map(|(key, value)| (key, Some(value))).collect();
        values.extend(undone.map(|swap| (&swap.key, swap.without.as_ref())));
        let mut text = format!("model = {}\n", toml_text(self.model));
        for (key, value) in values {
            if let Some(value) = value.filter(|&value| self.defaults.get(key) != Some(value)) {
                text += &format!("{} = {}\n", toml_text(key), value.to_toml());
            }
        }
        self.library.parse("the mixed rules", &text)
    }
}

impl Scenario {
    fn values(&self) -> BTreeMap<String, Value> {
        let rules = self.resolved.keys.entries.iter().filter(|entry| !NOT_RULES.contains(&&*entry.name));
        rules.map(|entry| (entry.name.to_string(), entry.value.clone())).collect()
    }

    pub(super) fn value_of(&self, key: &str) -> Option<&Value> {
        let keys = &self.resolved.keys;
        keys.index(key).map(|index| &keys.entries[index].value)
    }

    /// How `key` differs between this scenario and one that has a cause.
    pub fn swap_to(&self, with: &Self, key: String) -> Swap {
        let bundle = self.lacked_member(&key).or_else(|| with.lacked_member(&key));
        let [without, with] = [self, with].map(|side| side.value_of(&key).cloned());
        Swap { bundle: bundle.unwrap_or_else(|| key.clone()), key, without, with }
    }

    /// If `key` is of a member that this scenario lacks: the list that would name it, or else the member's table.
    fn lacked_member(&self, key: &str) -> Option<String> {
        let keys = &self.resolved.keys;
        let (table, member) = keys.families.stranger(key).or(keys.families.stranger(keys.split(key).1))?;
        let family = keys.catalogue.families.iter().find(|family| fits(&family.pattern, table))?;
        let own = format!("{table}.{member}");
        Some(family.list.clone().unwrap_or(if key.ends_with(&own) { own } else { own + ".*" }))
    }
}
