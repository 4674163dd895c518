//! Pieces of the default game, for benchmarks.

use std::sync::LazyLock;

use super::Candlebre;
use crate::{
    bots::Bots,
    model::{GameKey, Model, Record},
    models::candlebre::{players::Match, prelude::*},
    scenario::Library,
    stats::{Detail, Observation},
};

pub use super::prelude::Track;

pub struct Baseline {
    model: Candlebre,
    detail: Detail,
    metrics: Vec<Observation>,
}

/// A game under way.
pub struct Position<'r>(Match<'r>);

impl Baseline {
    pub fn load() -> Result<Self, String> {
        static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new([super::KIND.files()]));
        let scenario = LIBRARY.defaults(None);
        let model = scenario
            .and_then(|scenario| Candlebre::compile(&scenario, &Bots::default()))
            .map_err(|error| error.to_string())?;
        Ok(Self {
            detail: Detail::new(&model.layout()),
            metrics: vec![Observation::default(); model.metrics.len()],
            model,
        })
    }

    /// Plays one game with all that `run` measures.
    pub fn play(&mut self, game: u64) {
        let mut record = Record {
            metrics: &mut self.metrics,
            detail: Some(&mut self.detail),
            row: None,
            events: None,
            finds: None,
        };
        self.model.runner().play(GameKey { seed: 1, game }, &mut record).expect("the default rules play");
    }

    /// A game after so many turns, unless it is over by then.
    pub fn position(&self, game: u64, turns: u32) -> Option<Position<'_>> {
        let mut position = Position(self.model.start(GameKey { seed: 1, game }, Log::default()).ok()?);
        while position.0.game.turn < turns && position.0.game.ending.is_none() {
            position.play_turn();
        }
        position.0.game.ending.is_none().then_some(position)
    }

    pub fn rules(&self) -> &Rules {
        &self.model.book.common
    }
}

impl Position<'_> {
    /// Every living faction takes its turn.
    pub fn play_turn(&mut self) {
        self.0.play_turn().expect("personas answer legally");
    }
}
