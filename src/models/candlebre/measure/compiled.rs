//! A scenario made ready to play: its rules, its players and what is measured of them.

use super::{metrics, slots::Slots};
use crate::{
    bots::Bots,
    error::{Error, Result},
    formula::take_fault,
    model::GameKey,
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
}

impl Candlebre {
    pub fn compile(scenario: &Scenario, bots: &Bots) -> Result<Self> {
        let book = Rulebook::compile(scenario);
        // Some formulas are tabulated as they compile.
        if let Some(fault) = take_fault() {
            return Err(Error::Input(fault.to_string()));
        }
        let book = book?;
        let lineup = Lineup::read(scenario, &book, bots)?;
        Ok(Self { metrics: metrics::list(&book), slots: Slots::new(&book), book, lineup })
    }

    pub fn start(&self, key: GameKey, log: Log) -> Result<Match<'_>> {
        self.lineup.seat(Box::new(Game::new(&self.book, key, log)), key)
    }
}
