//! The tables of a sweep.

use crate::{
    named::named,
    stats::Interval,
    table::{Added, KeyValues, Schema, Table, rows},
};

pub const POINTS: Schema<PointRow> = Schema::new("sweep", "A row for each point and metric.");
pub const MOVES: Schema<MoveRow> =
    Schema::new("sweep_moves", "A row for each metric, the clearest move first.");

named! {
    /// The first test that a metric passed: of a trend, of a bend, or of the gap between two points.
    pub enum Shape { Rises, Falls, Peaks, Dips, Differs }
}

rows! {
    pub struct PointRow {
        keys: KeyValues = "The point.",
        metric: String as Metric = "What was measured.",
        mean: Interval as Measure = "The mean over the point's games.",
        n: u64 = "The games that had data for the metric.",
    }

    pub struct MoveRow {
        metric: String as Metric = "What was measured.",
        lowest: f64 as Measure = "Its lowest mean at any point.",
        lowest_at: String = "That point.",
        highest: f64 as Measure = "Its highest mean at any point.",
        highest_at: String = "That point.",
        significant: bool = "1 if luck cannot explain its shape, allowing for all points and metrics.",
        gap_high: Added<f64> as Measure = "The high end of the 95% interval of the gap between the two.",
        n: Added<u64> = "The games that had data for it, at whichever of the two points had fewer.",
        shape: Added<Option<Shape>> = "rises, falls, peaks, dips or differs. Empty if it could be luck.",
        trend_key: Added<String> = "The key along which its trend is clearest.",
        trend: Added<Interval> as Measure = "The rise of the fitted line, from that key's first value to its last.",
    }
}

pub fn blank() -> Vec<Table> {
    vec![POINTS.blank(), MOVES.blank()]
}
