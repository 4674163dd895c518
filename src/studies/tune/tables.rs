//! The tables of a tuning.

use crate::{
    named::named,
    stats::{Fit, Interval},
    table::{Added, Cell, KeyValues, Schema, Table, rows},
};

pub const TARGETS: Schema<TargetRow> = Schema::new("tune", "A row for each expected metric.");
pub const KEYS: Schema<KeyRow> = Schema::new("tune_keys", "A row for each key that could change.");
pub const ROUNDS: Schema<RoundRow> =
    Schema::new("tune_rounds", "A row for each round of the search, and metric.");

named! {
    pub enum Status {
        Changed,
        #[strum(serialize = "at its limit")]
        AtItsLimit,
        Kept,
        #[strum(serialize = "no effect seen")]
        NoEffectSeen,
    }
}

rows! {
    pub struct TargetRow {
        metric: String as Metric = "What was measured.",
        min: f64 as Measure = "The least that is expected, if any.",
        max: f64 as Measure = "The most that is expected, if any.",
        before: f64 as Measure = "Its mean before tuning.",
        after: Interval as Measure = "Its mean with the tuned values, on games that the search never played.",
        n: u64 = "The games that had data for the metric.",
        verdict: Fit = "met, unsure or missed.",
        could_miss: Added<f64> as Measure = "How large an effect of a key, across its range, the search could have missed.",
    }

    pub struct KeyRow {
        key: String = "The key.",
        low: Cell = "The least that it was allowed.",
        high: Cell = "The most that it was allowed.",
        before: Cell = "Its value before tuning; LOW..HIGH for a pattern whose members differ.",
        after: Cell = "Its tuned value.",
        status: Status = "changed, at its limit, kept or no effect seen.",
    }

    pub struct RoundRow {
        round: u64 = "The round. 0 is the start.",
        games: u64 = "The games played so far.",
        radius: f64 = "How far the search looked, as a share of each range.",
        change: f64 = "The sum of how far each key had moved, as a share of its range.",
        keys: KeyValues = "Where the search stood.",
        metric: String as Metric = "What was measured.",
        mean: f64 as Measure = "Its mean where the search stood.",
    }
}

pub fn blank() -> Vec<Table> {
    vec![TARGETS.blank(), KEYS.blank(), ROUNDS.blank()]
}

impl TargetRow {
    /// How far it lies outside its range.
    pub fn shortfall(&self) -> f64 {
        (self.min - self.after.mean).max(self.after.mean - self.max)
    }
}

impl KeyRow {
    pub fn has_moved(&self) -> bool {
        matches!(self.status, Status::Changed | Status::AtItsLimit)
    }
}
