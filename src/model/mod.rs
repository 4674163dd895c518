//! What every simulated system offers. Batches, studies and outputs know a game only through these traits.

mod chronicle;
mod compiler;
mod contender;
mod expected;
pub mod learning;
mod luck;
pub mod page;
pub mod playback;
pub mod questions;
mod results;
mod row_metric;
mod run_tables;
#[cfg(test)]
pub mod testing;
pub mod trial;

pub use chronicle::{Chronicle, Entry, Event, check_event_pattern, is_event};
pub use compiler::{Compiler, ModelKind};
pub use contender::{Branch, Branching, Choice, Contender, Goal, Options, Restriction, Strategy, Tier};
pub use expected::{Allowed, Slip, allowed_ranges, expected_ranges, refuse_futile_expectations};
pub use luck::{Luck, stream};
use page::Page;
use playback::Playback;
pub use results::{MetricIndex, Results, Summary, members};
pub use row_metric::RowMetric;
pub use run_tables::{EVENTS, SUMMARY, SummaryRow, WIN_RATE, games_as, games_table, summary_rows};

use crate::{
    error::{Error, Result},
    scenario::Scenario,
    stats::{Detail, Layout, Metric, Observation, Tally},
    table::{Cell, Column, Section, Table},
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

    /// Appends the metrics that cost extra work, in families of their own. The compiler calls it once, if they are wanted.
    fn add_costly_metrics(&mut self) {}

    /// The last metrics, where no luck is in them. A runner leaves their slots alone.
    fn exact_metrics(&self) -> &[Observation] {
        &[]
    }

    /// The families of metrics whose members add up to 1.
    fn partitions(&self) -> &[&str] {
        &[]
    }

    /// The shape of the [`Detail`] behind [`Model::tables`].
    fn layout(&self) -> Layout;

    /// The columns of `games.csv` that follow `game`.
    fn game_columns(&self) -> Vec<Column>;

    /// The outcomes that those columns tell, game by game.
    fn row_metrics(&self) -> Vec<RowMetric> {
        Vec::new()
    }

    /// Every `KIND.NAME` that an event can have, a kind at a time. One without a name is its bare kind.
    fn event_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// The columns of `snapshots.csv` that follow `game`. Empty for a model that keeps no turns.
    fn snapshot_columns(&self) -> Vec<Column> {
        Vec::new()
    }

    /// The columns of `found.csv` that come between `game` and [`Model::game_columns`].
    fn found_columns(&self) -> Vec<Column> {
        Vec::new()
    }

    fn runner(&self) -> Box<dyn Runner + '_>;

    /// The model's own tables. `summary.csv`, `games.csv` and `events.csv` are written for it.
    ///
    /// A run first calls this with a tally of no games, to learn their names and columns.
    fn tables(&self, tally: &Tally) -> Vec<Table>;

    /// The closing screen of a run.
    fn screen(&self, tally: &Tally) -> Vec<Section>;

    /// Adds its own findings and figures to the report of a run. The outcomes and the tables are there already.
    fn page(&self, _results: &Results, _summary: &Summary, _page: &mut Page) -> Result<()> {
        Ok(())
    }

    /// Plays one game and tells it; with `why`, also what the players weighed.
    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle>;

    /// Whether it has a [`Model::playback`].
    fn has_map(&self) -> bool {
        false
    }

    /// Plays one game, and gives its map after each turn.
    fn playback(&self, _key: GameKey) -> Result<Playback> {
        Err(Error::Input(
            "this model is not played on a map; `candlesim replay` without --html tells a game".into(),
        ))
    }

    /// The values that an input of its formulas mostly takes. It only chooses the axis on which a formula is first drawn.
    fn usual_range(&self, _input: &str) -> Option<(f64, f64)> {
        None
    }

    /// Plays one game to the end of `turn`, and gives the `scenario` that this was compiled from, starting there.
    fn position(&self, scenario: &Scenario, _key: GameKey, _turn: u32) -> Result<Scenario> {
        Err(Error::Input(format!(
            "the model `{}` cannot start from a position, so it saves none",
            scenario.model()
        )))
    }

    /// The players that have something to choose, if any, under the `scenario` that this was compiled from.
    fn contenders(&self, _scenario: &Scenario) -> Result<Vec<Contender>> {
        Ok(Vec::new())
    }

    /// Its way of seating players, if they can be seated and can learn.
    fn arena(&self) -> Option<&dyn learning::Arena> {
        None
    }

    fn branching(&self) -> Option<&dyn Branching> {
        None
    }

    /// How often a contender tried each of its actions, over all games of the tally.
    fn action_counts(&self, _tally: &Tally, _contender: &str) -> Vec<(String, u64)> {
        Vec::new()
    }

    /// Whether a key says what players want or where they stand, and not what they may do. A screening of the rules leaves it out.
    fn is_player_key(&self, _key: &str) -> bool {
        false
    }

    /// Whether a key belongs to rules that the `scenario`, which this was compiled from, has switched off. A screening
    /// leaves it out too.
    fn is_switched_off(&self, _scenario: &Scenario, _key: &str) -> bool {
        false
    }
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
    pub finds: Option<&'a mut Finds>,
}

/// What a run's `--snapshots` and `--find` asked of one game. It is empty before each.
#[derive(Default)]
pub struct Finds {
    /// Rows of [`Model::snapshot_columns`], one after another.
    pub snapshots: Vec<Cell>,
    /// If the game is one to list, its cells of [`Model::found_columns`].
    pub found: Option<Vec<Cell>>,
}
