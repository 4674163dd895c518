//! A scenario made ready to play: its rules, its players and what is measured of them.

use std::sync::Arc;

use super::{metrics, questions, slots::Slots, snapshots};
use crate::{
    bots::Bots,
    error::{Error, Result},
    formula::take_fault,
    model::{GameKey, questions::Questions},
    models::candlebre::{
        players::{Lineup, Match},
        prelude::*,
    },
    scenario::Scenario,
    stats::Metric,
};

pub struct Candlebre {
    pub book: Rulebook,
    pub lineup: Lineup,
    pub metrics: Vec<Metric>,
    pub slots: Slots,
    /// Their metrics come last.
    pub questions: Arc<Questions>,
    pub snapshot_turns: Vec<u32>,
}

impl Candlebre {
    pub fn compile(scenario: &Scenario, bots: &Bots) -> Result<Self> {
        let book = Rulebook::compile(scenario);
        // Some formulas are tabulated as they compile.
        if let Some(fault) = take_fault() {
            return Err(Error::Input(fault.to_string()));
        }
        let mut book = book?;
        let lineup = Lineup::read(scenario, &book, bots)?;
        let mut metrics = metrics::list(&book);
        let questions = questions::compile(scenario, &mut book, &metrics)?;
        metrics.extend(questions.metrics.iter().cloned());
        let snapshot_turns = snapshots::turns(&scenario.root(), book.turns)?;
        Ok(Self {
            metrics,
            slots: Slots::new(&book),
            book,
            lineup,
            questions: questions.into(),
            snapshot_turns,
        })
    }

    pub fn start(&self, key: GameKey, log: Log) -> Result<Match<'_>> {
        self.lineup.seat(Box::new(Game::new(&self.book, key, log)), key)
    }
}
