//! Lays what one scenario's files set over another scenario.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Library, NOT_RULES, Scenario,
    assignment::Assignment,
    catalogue::{fits, under},
    catalogue_of_chain,
    file::{Opened, ScenarioFile},
};
use crate::error::{Error, Result};

/// What a scenario's files set. It need not be valid by itself.
pub struct Layers {
    pub name: String,
    pub model: &'static str,
    /// Starting with the one that extends no other.
    chain: Vec<ScenarioFile>,
}

impl Layers {
    pub fn open(library: &'static Library, name_or_path: &str) -> Result<Self> {
        let opened = Opened::find(library, name_or_path, Path::new(""))?;
        let (name, chain) = (opened.name(), opened.chain(library)?);
        Ok(Self { name, model: catalogue_of_chain(library, &chain)?.model, chain })
    }

    /// The file that was named, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        self.chain.last()?.path.as_deref()
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.chain.iter().filter_map(|file| file.path.as_ref())
    }
}

impl Scenario {
    /// This scenario with the rules that `layers` set, which outrank its own files, sheet and flags. It keeps its games,
    /// seed, metrics and expectations.
    ///
    /// A file that both extend is left out, since laying it again would undo what this one changed in it.
    pub fn under(&self, layers: &Layers) -> Result<Self> {
        let mut draft = self.draft();
        let top = draft.assignments.last().map_or(0, |last| last.layer);
        for (layer, file) in (1..).zip(&layers.chain) {
            let own = self.assignments.iter().find(|own| own.layer == layer);
            let is_shared =
                own.zip(file.assignments.first()).is_some_and(|(a, b)| a.place.is_in_same_text(&b.place));
            if is_shared && layer < layers.chain.len() {
                continue;
            }
            let is_rule = |set: &&Assignment| {
                !NOT_RULES.contains(&set.name.as_str()) && under("metrics", &set.name).is_none()
            };
            let raised = |set: &Assignment| Arc::new(Assignment { layer: top + layer, ..set.clone() });
            draft.assignments.extend(file.assignments.iter().filter(is_rule).map(raised));
        }
        let laid = draft.finish()?;
        self.refuse_lost_changes(&laid)?;
        let description = layers.chain.last().map(|file| file.description.clone()).unwrap_or_default();
        Self { name: layers.name.clone(), description, adjustments: None, ..laid }.checked_for_saving()
    }

    /// Without a faction that this scenario singles out, `laid` would be no test of it.
    fn refuse_lost_changes(&self, laid: &Self) -> Result<()> {
        let keys = &self.resolved.keys;
        let is_for_all = |name: &str| keys.patterns.iter().any(|(pattern, _)| fits(pattern, name));
        for entry in keys.entries.iter().filter(|entry| entry.is_changed() && !is_for_all(&entry.name)) {
            if let Some((family, member)) = laid.resolved.keys.families.stranger(&entry.name) {
                return Err(Error::Input(format!(
                    "its `{family}` has no `{member}`, so the change to `{}` would be lost",
                    entry.name
                )));
            }
        }
        Ok(())
    }
}
