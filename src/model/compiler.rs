//! Turns a scenario into a model that can be played.

use std::sync::Arc;

use include_dir::Dir;

use super::Model;
use crate::{
    bots::Bots,
    error::Result,
    formula::Vocabulary,
    scenario::{ModelFiles, Scenario, matches_pattern},
};

/// A model before it has rules.
pub struct ModelKind {
    /// As a scenario's `model` has it.
    pub name: &'static str,
    /// As a report's heading has it.
    pub title: &'static str,
    /// The annotated TOML files that declare its keys.
    pub catalogue: &'static [&'static str],
    /// Its built-in scenarios. Each goes by its path here, without `.toml`.
    pub scenarios: Dir<'static>,
    /// The built-in scenario that has every key at its default.
    pub default_scenario: &'static str,
    /// What its formulas can read of a game.
    pub vocabulary: &'static Vocabulary,
    pub compile: fn(&Scenario, &Bots) -> Result<Box<dyn Model>>,
}

impl ModelKind {
    pub fn files(&'static self) -> ModelFiles {
        ModelFiles {
            name: self.name,
            catalogue: self.catalogue,
            scenarios: &self.scenarios,
            vocabulary: self.vocabulary,
        }
    }
}

/// The only way from a scenario to a model. A command makes one, and its studies share it through clones, so it is the
/// place for anything that must outlive a single model.
#[derive(Clone)]
pub struct Compiler {
    kinds: &'static [ModelKind],
    pub bots: Bots,
    /// Patterns of the metrics that will be read, if not all will.
    wanted: Option<Arc<[String]>>,
}

impl Compiler {
    pub fn new(kinds: &'static [ModelKind]) -> Self {
        Self { kinds, bots: Bots::default(), wanted: None }
    }

    pub fn with_bots(self, bots: Bots) -> Self {
        Self { bots, ..self }
    }

    /// Its models may leave out costly metrics that neither these patterns nor an expectation can match.
    pub fn measuring(&self, patterns: &[String]) -> Self {
        let wanted = patterns.iter().map(|pattern| pattern.trim().to_owned()).collect();
        Self { wanted: Some(wanted), ..self.clone() }
    }

    pub fn kind_of(&self, scenario: &Scenario) -> &'static ModelKind {
        let kind = self.kinds.iter().find(|kind| kind.name == scenario.model());
        kind.expect("the library and the compiler are made from one list of models")
    }

    /// Builds the model, which runs its own checks, and refuses an expectation that matches no metric.
    pub fn compile(&self, scenario: &Scenario) -> Result<Box<dyn Model>> {
        let mut model = (self.kind_of(scenario).compile)(scenario, &self.bots)?;
        let expected = scenario.all_expectations().iter().map(|expectation| &expectation.metric);
        let is_served = |pattern: &String| stays_among(pattern, &*model);
        if !self.wanted.as_ref().is_some_and(|wanted| wanted.iter().chain(expected).all(is_served)) {
            model.add_costly_metrics();
        }
        // A model with a vocabulary answers for itself.
        if self.kind_of(scenario).vocabulary.groups.is_empty() {
            model = super::questions::with_questions(model, scenario)?;
        }
        let metrics: Vec<&str> = model.metrics().iter().map(|metric| metric.name.as_str()).collect();
        scenario.all_expectations().iter().try_for_each(|expectation| expectation.check_against(&metrics))?;
        Ok(model)
    }
}

/// Whether `pattern` matches a metric of the model, and cannot match one of another family.
fn stays_among(pattern: &str, model: &dyn Model) -> bool {
    let names_its_family = pattern.split_once('*').is_none_or(|(start, _)| start.contains('.'));
    names_its_family && model.metrics().iter().any(|metric| matches_pattern(pattern, &metric.name))
}
