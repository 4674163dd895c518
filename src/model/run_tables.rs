//! The tables that a run of any model has.

use super::Model;
use crate::{
    stats::{Interval, MetricSpec, Role, Tally},
    table::{Column, ColumnKind, Row, Schema, Table, rows},
};

/// A model with factions reports this for each, and pages put it first.
pub const WIN_RATE: MetricSpec = MetricSpec::rate("win_rate", "the win rate of {}");

pub const SUMMARY: Schema<SummaryRow> = Schema::new("summary", "A row for each outcome.");
pub const EVENTS: Schema<EventRow> = Schema::new("events", "A row for each event of the traced games.");
const GAMES: &str = "games";
const GAMES_ABOUT: &str = "A row for each game.";

rows! {
    pub struct SummaryRow {
        metric: String as Metric = "What was measured.",
        mean: Interval as Measure = "The mean over the games. A rate is a fraction of 1.",
        n: u64 = "The games that had data for the metric.",
    }

    pub struct EventRow {
        game: u64 = "The game's number.",
        turn: u64 = "The turn.",
        kind: String = "The kind of event.",
        name: String = "Which one. For a change in a figure, its cause.",
        actor: String = "Who acted, or whose figure changed.",
        target: String = "Who it was done to.",
        amount: f64 = "Its size, such as the change in a figure or a price.",
        chance: f64 as Rate = "Its chance of success.",
        success: Option<bool> = "1 if it worked and 0 if not. Empty where nothing was left to chance.",
    }
}

pub fn summary_rows(model: &dyn Model, tally: &Tally) -> Vec<SummaryRow> {
    let outcomes = model.metrics().iter().enumerate().filter(|(_, metric)| metric.role == Role::Outcome);
    let rows = outcomes.map(|(index, metric)| {
        let estimate = tally.estimate(index);
        SummaryRow {
            metric: metric.name.clone(),
            mean: estimate.into(),
            n: estimate.map_or(0, |seen| seen.n),
        }
    });
    rows.collect()
}

/// `games.csv`, read as the columns that `R` has of a model's own.
pub const fn games_as<R: Row>() -> Schema<R> {
    Schema::new(GAMES, GAMES_ABOUT)
}

/// The columns of `games.csv`, with no rows.
pub fn games_table(model: &dyn Model) -> Table {
    let game =
        Column::new("game", ColumnKind::Count, "The game's number, from 0, as replay --game takes it.");
    Table {
        name: GAMES,
        about: GAMES_ABOUT,
        columns: [vec![game], model.game_columns()].concat(),
        rows: Vec::new(),
    }
}
