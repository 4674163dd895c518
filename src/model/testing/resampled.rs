//! A model that draws its games from some that a real model played, so that its truths are known exactly and a study
//! can be tried on them thousands of times.

use std::sync::Arc;

use rand::RngExt;

use crate::{
    error::Result,
    model::{Chronicle, GameKey, Model, Record, Runner, stream},
    stats::{Layout, Metric, Observation, Tally},
    table::{Column, Section, Table},
};

/// Two of one size draw the same game for a key, and so share as much luck as their real models did.
#[derive(Clone)]
pub struct Resampled {
    metrics: Vec<Metric>,
    games: Arc<[Vec<Observation>]>,
    /// If not 0, half of the games are drawn apart from those of any other: a change that has no effect.
    pub butterfly: u64,
}

impl Resampled {
    pub fn of(model: &dyn Model, games: u64) -> Self {
        let mut runner = model.runner();
        let play = |game| {
            let mut seen = vec![Observation::default(); model.metrics().len()];
            let mut record =
                Record { metrics: &mut seen, detail: None, row: None, events: None, finds: None };
            runner.play(GameKey { seed: 1, game }, &mut record).unwrap();
            seen
        };
        Self { metrics: model.metrics().into(), games: (0..games).map(play).collect(), butterfly: 0 }
    }

    pub fn truth(&self, metric: &str) -> f64 {
        let place = self.metrics.iter().position(|own| own.name == metric).unwrap();
        let total =
            |part: fn(Observation) -> f64| self.games.iter().map(|seen| part(seen[place])).sum::<f64>();
        total(|seen| seen.value) / total(|seen| seen.weight)
    }
}

impl Runner for &Resampled {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let mut luck = stream(key, [0; 3]);
        if luck.random() {
            luck = stream(key, [1, self.butterfly, 0]);
        }
        record.metrics.copy_from_slice(&self.games[luck.random_range(0..self.games.len() as u32) as usize]);
        Ok(())
    }
}

impl Model for Resampled {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn layout(&self) -> Layout {
        Layout::default()
    }

    fn game_columns(&self) -> Vec<Column> {
        Vec::new()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(self)
    }

    fn tables(&self, _: &Tally) -> Vec<Table> {
        Vec::new()
    }

    fn screen(&self, _: &Tally) -> Vec<Section> {
        Vec::new()
    }

    fn chronicle(&self, _: GameKey, _: bool) -> Result<Chronicle> {
        Ok(Chronicle::default())
    }
}
