//! The tables of a training.

use crate::{
    stats::Interval,
    studies::training::{Milestone, Trial, deeds, words},
    table::{Schema, Table, rows},
};

pub const CURVE: Schema<CurveRow> = Schema::new("training", "A row for each stage of the training.");
pub const RESULT: Schema<ResultRow> =
    Schema::new("trained", "A row for all the seats together, and one for each.");

pub const CALIBRATION: Schema<CalibrationRow> =
    Schema::new("calibration", "A row for each tenth of the chances of winning that were forecast.");
pub const ERRORS: Schema<ErrorRow> = Schema::new("forecasts", "A row for each way to forecast the winner.");

/// The `seat` of the row that sums the others.
pub const ALL_SEATS: &str = "all";

rows! {
    pub struct CurveRow {
        games: u64 = "The games that it had learnt from.",
        win_rate: Interval = "How often it won alone against the scenario's players.",
        n: u64 = "The games that measured it.",
    }

    pub struct CalibrationRow {
        tenth: u64 = "1 holds the chances under 10%, and 10 those from 90%.",
        forecast: f64 = "Their mean.",
        won: f64 = "How often those factions went on to win.",
        forecasts: u64 = "How many there were. Those of one game are not independent.",
    }

    pub struct ErrorRow {
        forecast: String = "model, or score for the best power of the game's own score, such as the provinces held.",
        brier: f64 = "Its squared error, summed over the factions and averaged over the turns. Less is better.",
        n: u64 = "The fresh games that tested it.",
    }

    pub struct ResultRow {
        seat: String = "The faction that it played. all is each in turn.",
        win_rate: Interval = "How often it won alone against the scenario's players, on fresh games.",
        n: u64 = "The games that measured it.",
        game: Option<u64> = "A game to replay: the one that it won soonest.",
    }
}

pub fn blank() -> Vec<Table> {
    of_a_player().into_iter().chain([CALIBRATION.blank(), ERRORS.blank()]).collect()
}

pub fn of_a_player() -> [Table; 4] {
    [RESULT.blank(), CURVE.blank(), words::HABITS.blank(), deeds::DEEDS.blank()]
}

pub fn curve(milestones: &[Milestone]) -> Vec<CurveRow> {
    let row = |Milestone { games, trial }: &Milestone| CurveRow {
        games: *games,
        win_rate: trial.all(),
        n: trial.games(),
    };
    milestones.iter().map(row).collect()
}

pub fn result(trial: &Trial, seats: &[&str]) -> Vec<ResultRow> {
    let all = ResultRow { seat: ALL_SEATS.into(), win_rate: trial.all(), n: trial.games(), game: None };
    let each =
        trial.seats.iter().zip(seats).filter(|(trial, _)| trial.games > 0).map(|(trial, &seat)| ResultRow {
            seat: seat.into(),
            win_rate: Interval::of_rate(trial.wins, trial.games),
            n: trial.games,
            game: trial.quickest.map(|(_, game)| game),
        });
    [all].into_iter().chain(each).collect()
}
