//! What every simulated system offers. Batches, studies and outputs know a game only through these traits.

mod chronicle;
mod compiler;
mod contender;
pub mod kit;
mod luck;
#[cfg(test)]
pub mod testing;

pub use chronicle::{Chronicle, Entry, Event};
pub use compiler::{Compiler, ModelKind};
pub use contender::{Choice, Contender, Goal, Options, Restriction, Strategy};
pub use luck::{Luck, stream};

use crate::{
    error::Result,
    scenario::Scenario,
    stats::{Detail, Layout, Metric, Observation, Tally},
    table::{Cell, Section, Table},
};

/// Together with the rules, this decides everything that happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameKey {
    pub seed: u64,
    pub game: u64,
}

/// Compiled rules, shared by every worker.
pub trait Model: Send + Sync {
    fn metrics(&self) -> &[Metric];

    /// The shape of the [`Detail`] behind [`Model::tables`].
    fn layout(&self) -> Layout;

    /// The columns of `games.csv` that follow `game`.
    fn game_columns(&self) -> Vec<String>;

    fn runner(&self) -> Box<dyn Runner + '_>;

    /// The model's own tables. `summary.csv`, `games.csv` and `events.csv` are written for it.
    ///
    /// A run first calls this with a tally of no games, to learn which files it will need room for.
    fn tables(&self, tally: &Tally) -> Vec<Table>;

    /// The closing screen of a run.
    fn screen(&self, tally: &Tally) -> Vec<Section>;

    /// Plays one game and tells it; with `why`, also what the players weighed.
    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle>;

    /// The players that have something to choose, if any, under the `scenario` that this was compiled from.
    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>>;
}

/// One worker's game state. It is reused, so nothing of one game may reach the next.
pub trait Runner: Send {
    /// An error ends the job. A study that searches takes `Error::Input` for rules that cannot be played, and may
    /// pass over that point.
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()>;
}

/// Where a game reports. A part that is `None` is not wanted, and must not change how the game is played.
pub struct Record<'a> {
    /// In the order of [`Model::metrics`], and blank before each game.
    pub metrics: &'a mut [Observation],
    /// The worker's running detail, which already holds earlier games.
    pub detail: Option<&'a mut Detail>,
    /// Empty, to receive a cell for each of [`Model::game_columns`].
    pub row: Option<&'a mut Vec<Cell>>,
    /// Empty, to receive what happened, in order.
    pub events: Option<&'a mut Vec<Event>>,
}
