//! A scenario made ready to play: its rules, its players and what is measured of them.

use std::sync::Arc;

use super::{metrics, odds, questions, slots::Slots, snapshots};
use crate::{
    bots::Bots,
    error::{Error, Result},
    formula::take_fault,
    model::{GameKey, learning::Critic, questions::Questions},
    models::candlebre::{
        players::{Lineup, Match},
        prelude::*,
        start::{Position, lots_drawn},
    },
    scenario::Scenario,
    stats::Metric,
};

pub struct Candlebre {
    pub book: Rulebook,
    pub lineup: Lineup,
    /// `None` if games start as usual.
    pub position: Option<Position>,
    /// The lots that every faction draws.
    pub drawn: SeatingRules,
    pub metrics: Vec<Metric>,
    pub slots: Slots,
    /// Their metrics come last.
    pub questions: Arc<Questions>,
    pub snapshot_turns: Vec<u32>,
    /// The scenario's own.
    pub critic: Option<Critic>,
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
        let (position, drawn) = (Position::read(scenario, &book, &lineup)?, lots_drawn(scenario)?);
        let mut metrics = metrics::list(&book);
        let questions = questions::compile(scenario, &mut book, &metrics)?;
        metrics.extend(questions.metrics.iter().cloned());
        let first_turn = position.as_ref().map_or(0, |position| position.turn);
        let snapshot_turns = snapshots::turns(&scenario.root(), first_turn, book.turns)?;
        Ok(Self {
            critic: odds::read_critic(&scenario.root(), &lineup.personas.shape)?,
            metrics,
            slots: Slots::new(&book),
            book,
            lineup,
            position,
            drawn,
            questions: questions.into(),
            snapshot_turns,
        })
    }

    pub fn start(&self, key: GameKey, log: Log) -> Result<Match<'_>> {
        self.start_on(Provinces::default(), key, log)
    }

    /// Whatever is on the board is cleared away.
    pub fn start_on(&self, board: Provinces, key: GameKey, log: Log) -> Result<Match<'_>> {
        let Some(position) = &self.position else {
            return self.lineup.seat(Game::on_board(board, &self.book, key, log), key);
        };
        let (game, memories) = position.lay_out(board, &self.book, key, log)?;
        self.lineup.seat_with(game, key, &memories)
    }
}
