//! The keys in which two sets of rules differ.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    formula::Parsed,
    scenario::{NOT_RULES, Scenario},
    sort::Sort,
    table::{Cell, Section},
    wording::{clipped, counted},
};

/// Each key's value, as `--set` takes it.
pub type RuleKeys = BTreeMap<String, String>;

const MOST_SHOWN: usize = 12;

pub struct Change {
    pub key: String,
    /// `None` where that side lacks the key, as with a param or a faction's override.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl Change {
    fn is_only_spelling(&self) -> bool {
        let formula = |value: &Option<String>| Parsed::new(value.as_ref()?).ok();
        self.before == self.after
            || formula(&self.before).is_some_and(|before| Some(before) == formula(&self.after))
    }

    /// Before and after, with numbers as numbers.
    pub fn cells(&self) -> [Cell; 2] {
        [&self.before, &self.after].map(|value| value.as_deref().map_or(Cell::Empty, Cell::of_key))
    }
}

pub fn rule_keys(scenario: &Scenario) -> RuleKeys {
    let rules = scenario.keys().filter(|key| !NOT_RULES.contains(&key.name));
    rules.map(|key| (key.name.to_owned(), key.value.to_string())).collect()
}

/// By name, with the keys that only one side has last.
pub fn changes(before: &RuleKeys, after: &RuleKeys) -> Vec<Change> {
    let names: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let change = |key: &String| Change {
        key: key.clone(),
        before: before.get(key).cloned(),
        after: after.get(key).cloned(),
    };
    let mut changes: Vec<Change> =
        names.into_iter().map(change).filter(|change| !change.is_only_spelling()).collect();
    changes.order_by_key(|change| change.before.is_none() || change.after.is_none());
    changes
}

/// The first few changes. `sides` heads the two columns of values.
pub fn section(title: &str, sides: [&str; 2], changes: &[Change]) -> Section {
    let value =
        |value: &Option<String>| value.as_deref().map_or("(not set)".into(), |text| clipped(text, 48));
    let row = |change: &Change| vec![change.key.clone(), value(&change.before), value(&change.after)];
    let hidden = changes.len().saturating_sub(MOST_SHOWN);
    let more = (hidden > 0).then(|| format!("changed_keys.csv has {}.", counted(hidden, "more key")));
    Section {
        title: title.into(),
        header: ["key", sides[0], sides[1]].map(String::from).into(),
        rows: changes.iter().take(MOST_SHOWN).map(row).collect(),
        notes: more.into_iter().collect(),
    }
}
