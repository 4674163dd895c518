//! A scenario file that holds only what a study changed.

use std::collections::HashMap;

use crate::{
    error::Result,
    output::SCENARIO_FILE,
    scenario::{Scenario, built_in_names, keys_to_toml, toml_text},
    table::printable,
};

/// What the files that a study writes will extend.
pub struct Base {
    extends: String,
    scenario: Scenario,
}

impl Base {
    /// A built-in scenario can be named from anywhere. Any other is extended through its copy in the folder.
    pub fn of(name_or_path: &str, scenario: &Scenario) -> Result<Self> {
        Ok(if built_in_names().iter().any(|name| name == name_or_path) {
            Self { extends: name_or_path.into(), scenario: Scenario::load(name_or_path, &[])? }
        } else {
            Self { extends: SCENARIO_FILE.into(), scenario: scenario.clone() }
        })
    }

    /// The file that gives the rules and seed of `changed`.
    pub fn file(&self, comment: &str, changed: &Scenario) -> String {
        let old: HashMap<_, _> = self.scenario.keys().map(|key| (key.name, key.value)).collect();
        let differing =
            changed.keys().filter(|key| key.name != "run.games" && old.get(key.name) != Some(&key.value));
        format!(
            "# {}\nextends = {}\n{}",
            printable(comment),
            toml_text(&self.extends),
            keys_to_toml(differing)
        )
    }
}
