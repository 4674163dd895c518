//! A scenario file that holds only what a study changed.

use std::collections::HashMap;

use crate::{
    error::Result,
    output::SCENARIO_FILE,
    scenario::{KeyView, Scenario, keys_to_toml, toml_text},
    wording::printable,
};

/// Writes scenario files that extend the one studied.
pub struct Overlay {
    extends: String,
    scenario: Scenario,
}

impl Overlay {
    /// A built-in scenario can be named from anywhere. Any other is extended through its copy in the folder.
    pub fn of(scenario: &Scenario) -> Result<Self> {
        let (name, library) = (scenario.name(), scenario.library());
        Ok(if scenario.file().is_none() && library.built_in(name).is_some() {
            Self { extends: name.into(), scenario: library.load(name, None, &[])? }
        } else {
            Self { extends: SCENARIO_FILE.into(), scenario: scenario.clone() }
        })
    }

    /// The file that gives the rules and seed of `changed`.
    pub fn file(&self, comment: &str, changed: &Scenario) -> String {
        let old: HashMap<_, _> = self.scenario.keys().map(|key| (key.name, key.value)).collect();
        let differs = |key: &KeyView| key.name != "run.games" && old.get(key.name) != Some(&key.value);
        format!(
            "# {}\nextends = {}\n{}",
            printable(comment),
            toml_text(&self.extends),
            keys_to_toml(changed.keys_to_write(differs))
        )
    }
}
