//! The tables of a training.

use crate::{
    stats::Interval,
    studies::training::{Milestone, Trial, words},
    table::{Schema, Table, rows},
};

pub const CURVE: Schema<CurveRow> = Schema::new("training", "A row for each stage of the training.");
pub const RESULT: Schema<ResultRow> =
    Schema::new("trained", "A row for all the seats together, and one for each.");

/// The `seat` of the row that sums the others.
pub const ALL_SEATS: &str = "all";

rows! {
    pub struct CurveRow {
        games: u64 = "The games that it had learnt from.",
        win_rate: Interval = "How often it won alone against the scenario's players.",
        n: u64 = "The games that measured it.",
    }

    pub struct ResultRow {
        seat: String = "The faction that it played. all is each in turn.",
        win_rate: Interval = "How often it won alone against the scenario's players, on fresh games.",
        n: u64 = "The games that measured it.",
        game: Option<u64> = "A game to replay: the one that it won soonest.",
    }
}

pub fn blank() -> Vec<Table> {
    vec![RESULT.blank(), CURVE.blank(), words::HABITS.blank()]
}

pub fn curve(milestones: &[Milestone]) -> Vec<CurveRow> {
    let row = |Milestone { games, trial }: &Milestone| CurveRow { games: *games, win_rate: trial.all(), n: trial.games() };
    milestones.iter().map(row).collect()
}

pub fn result(trial: &Trial, seats: &[&str]) -> Vec<ResultRow> {
    let all = ResultRow { seat: ALL_SEATS.into(), win_rate: trial.all(), n: trial.games(), game: None };
    let each = trial.0.iter().zip(seats).filter(|(trial, _)| trial.games > 0).map(|(trial, &seat)| ResultRow {
        seat: seat.into(),
        win_rate: Interval::of_rate(trial.wins, trial.games),
        n: trial.games,
        game: trial.quickest.map(|(_, game)| game),
    });
    [all].into_iter().chain(each).collect()
}
