//! The remarks that the terminal made on the rules, worked out again from the saved scenarios.

use std::collections::{HashMap, HashSet};

use super::saved_job::SavedJob;
use crate::{
    error::Result,
    scenario::{KeyView, Scenario},
    studies::compare,
    table::groups,
    wording::listed,
};

pub fn notes(saved: &SavedJob) -> Result<Vec<String>> {
    let is_comparison = saved.manifest().command == compare::KIND.command;
    let first: HashMap<_, _> = saved.scenario().keys().map(|key| (key.name, key.value)).collect();
    let mut notes: Vec<(&str, String)> = Vec::new();
    for (place, (file, scenario)) in saved.scenarios.iter().enumerate() {
        // A note can cite its file, and the page must not depend on where the folder lies.
        let scenario = scenario.library().parse(file, &saved.folder.text(file)?)?;
        let mut own = after_setting(&scenario, |key| key.is_changed());
        if is_comparison && place > 0 {
            own.extend(after_setting(&scenario, |key| first.get(key.name) != Some(&key.value)));
        }
        let mut seen = HashSet::new();
        let name = if is_comparison { ["A", "B"][place.min(1)] } else { file };
        notes.extend(own.into_iter().filter(|note| seen.insert(note.clone())).map(|note| (name, note)));
    }
    let worded = groups(&notes, |(_, note)| note).into_iter().map(|(note, scenarios)| {
        let names: Vec<&str> = scenarios.iter().map(|(name, _)| *name).collect();
        if names.len() == saved.scenarios.len() {
            format!("{note}.")
        } else {
            format!("In {}, {note}.", listed(&names, 3))
        }
    });
    Ok(worded.collect())
}

/// A saved file gives all keys at once, which hides that a faction's own value was there before the general one
/// was set. Setting the keys again, to the values that they have, brings that out.
fn after_setting(scenario: &Scenario, was_set: impl Fn(&KeyView) -> bool) -> Vec<String> {
    let general = |key: &KeyView| {
        let (_, name) = key.name.split_once(&format!(".{}.", key.faction?))?;
        Some(name.to_owned())
    };
    let overridden: HashSet<String> = scenario.keys().filter_map(|key| general(&key)).collect();
    let set = |key: KeyView| format!("{}={}", key.name, key.value.to_toml());
    let keys = || scenario.keys().filter(&was_set);
    let for_all: Vec<String> = keys().filter(|key| overridden.contains(key.name)).map(set).collect();
    if for_all.is_empty() {
        return scenario.notes();
    }
    let for_one: Vec<String> = keys().filter(|key| key.faction.is_some()).map(set).collect();
    // An earlier release could save a value that a flag is now refused.
    let again = scenario.with(&for_all).and_then(|scenario| scenario.with(&for_one));
    again.as_ref().unwrap_or(scenario).notes()
}
