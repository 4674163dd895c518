//! What every simulated system offers. Batches, studies and outputs know a game only through these traits.

pub mod candlebre;
mod colony;
#[cfg(test)]
mod conformance;
mod contender;
mod kit;
mod murder;
mod skirmish;
#[cfg(test)]
pub mod testbed;
#[cfg(test)]
pub mod toy;
mod tribute;

pub use contender::{Choice, Contender, Goal, Options, Restriction, Strategy};

use crate::{
    error::Result,
    scenario::Scenario,
    stats::{Detail, Layout, Metric, Observation, Tally},
    table::{Cell, Section, Table},
};

/// Every model. The first is the default.
pub const KINDS: &[ModelKind] = &[candlebre::KIND, murder::KIND, tribute::KIND, skirmish::KIND, colony::KIND];

/// A model before it has rules.
pub struct ModelKind {
    pub name: &'static str,
    /// The annotated TOML files that declare its keys.
    pub catalogue: &'static [&'static str],
    pub compile: fn(&Scenario) -> Result<Box<dyn Model>>,
}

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
    fn chronicle(&self, key: GameKey, why: bool) -> Chronicle;

    /// The players that have something to choose, if any, under the `scenario` that this was compiled from.
    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>>;
}

/// One worker's game state. It is reused, so nothing of one game may reach the next.
pub trait Runner: Send {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>);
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

/// A row of `events.csv`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub turn: u32,
    pub kind: &'static str,
    pub name: String,
    pub actor: String,
    pub target: String,
    pub amount: Option<f64>,
    /// A fraction of 1.
    pub chance: Option<f64>,
    pub success: Option<bool>,
}

/// One game in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chronicle {
    /// Every faction that an entry could concern.
    pub factions: Vec<String>,
    /// Every kind that an entry could have.
    pub kinds: Vec<&'static str>,
    pub opening: Vec<String>,
    /// In the order that they happened.
    pub entries: Vec<Entry>,
    pub closing: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub turn: u32,
    pub kind: &'static str,
    /// Whom it concerns.
    pub factions: Vec<String>,
    pub text: String,
    /// Shown indented under the text.
    pub notes: Vec<String>,
}
