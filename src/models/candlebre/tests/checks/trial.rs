//! A scenario whose games are played on demand, and only once.

use std::{
    collections::HashMap,
    ops::Range,
    sync::{Arc, Mutex},
};

use crate::{
    formula::take_fault,
    model::{Chronicle, GameKey, Model, Record},
    models::candlebre::prelude::*,
    scenario::Scenario,
    stats::{Estimate, Layout, Metric, MetricKind, Observation, Role, Tally},
};

pub struct Trial {
    pub scenario: Scenario,
    model: Box<dyn Model>,
    played: Mutex<HashMap<u64, Arc<[Observation]>>>,
}

impl Trial {
    pub fn new(scenario: Scenario) -> Self {
        let model = scenario.compile().unwrap_or_else(|error| panic!("{error}"));
        Self { scenario, model, played: Mutex::default() }
    }

    pub fn load(name_or_path: &str) -> Self {
        Self::new(Scenario::load(name_or_path, &[]).unwrap_or_else(|error| panic!("{error}")))
    }

    /// The same with each `KEY=VALUE` applied, unless the rules refuse that.
    pub fn try_with(&self, sets: &[String]) -> Option<Self> {
        let scenario = self.scenario.with(sets).ok()?;
        Some(Self { model: scenario.compile().ok()?, scenario, played: Mutex::default() })
    }

    pub fn with(&self, sets: &[impl ToString]) -> Self {
        let sets: Vec<String> = sets.iter().map(ToString::to_string).collect();
        Self::new(self.scenario.with(&sets).unwrap_or_else(|error| panic!("{error}")))
    }

    /// Every metric of one game.
    pub fn game(&self, game: u64) -> Arc<[Observation]> {
        if let Some(known) = self.played.lock().unwrap().get(&game) {
            return known.clone();
        }
        let metrics = self.play(game);
        self.played.lock().unwrap().insert(game, metrics.clone());
        metrics
    }

    /// As [`Trial::game`], with nothing kept.
    pub fn play(&self, game: u64) -> Arc<[Observation]> {
        let mut metrics = vec![Observation::default(); self.model.metrics().len()];
        let mut record = Record { metrics: &mut metrics, detail: None, row: None, events: None, finds: None };
        self.model.runner().play(self.key(game), &mut record).unwrap();
        if let Some(fault) = take_fault() {
            panic!("game {game} of {}: {fault}", self.scenario.name());
        }
        metrics.into()
    }

    pub fn chronicle(&self, game: u64) -> Chronicle {
        self.model.chronicle(self.key(game), false).unwrap()
    }

    /// Whether any of these games goes differently under `other`, on the same luck.
    pub fn differs_from(&self, other: &Self, mut games: Range<u64>) -> bool {
        games.any(|game| {
            let (mine, theirs) = (self.game(game), other.game(game));
            if mine.len() == theirs.len() {
                return mine != theirs;
            }
            // A metric that only one of them has proves nothing.
            let mut named = self.model.metrics().iter().zip(&*mine);
            named.any(|(metric, seen)| other.find(&metric.name).is_some_and(|place| theirs[place] != *seen))
        })
    }

    /// Where a metric stands among those of a game.
    pub fn place(&self, metric: &str) -> usize {
        self.find(metric).expect(metric)
    }

    /// `None` for the action of a variant that is off.
    pub fn place_of_uses(&self, action: ActionKind) -> Option<usize> {
        self.find(&format!("action_uses.{}", action.name()))
    }

    fn find(&self, metric: &str) -> Option<usize> {
        self.model.metrics().iter().position(|known| known.name == metric)
    }

    fn key(&self, game: u64) -> GameKey {
        GameKey { seed: self.scenario.seed(), game }
    }
}

/// The mean of one value a game, with the interval that a run would give it.
pub fn estimate(kind: MetricKind, values: impl IntoIterator<Item = f64>) -> Estimate {
    tally(kind, values).estimate(0).expect("at least one game")
}

pub fn tally(kind: MetricKind, values: impl IntoIterator<Item = f64>) -> Tally {
    let mut tally = Tally::new(&[Metric::new("value", kind, Role::Outcome)], &Layout::default());
    values.into_iter().for_each(|value| tally.add_game(&[Observation::of(value)]));
    tally
}
