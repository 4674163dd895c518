//! The tables of a comparison.

use super::pairs::Comparison;
use crate::{
    error::Result,
    model::Results,
    stats::Interval,
    studies::{
        changes::Change,
        difference::{Difference, Method},
        recorded::{SOURCES, SourceRow},
    },
    table::{Added, Cell, Schema, Table, rows},
};

pub const OUTCOMES: Schema<DifferenceRow> =
    Schema::new("compare", "A row for each outcome, the significant ones first.");
pub const CAUSES: Schema<DifferenceRow> =
    Schema::new("compare_causes", "A row for each cause, as its net amount per game.");
pub const KEYS: Schema<KeyRow> = Schema::new("changed_keys", "A row for each key that differs.");

rows! {
    pub struct DifferenceRow {
        metric: String as Metric = "What was measured.",
        a: f64 as Measure = "The figure under rules A.",
        b: f64 as Measure = "The figure under rules B.",
        diff: Interval as Measure = "B less A. Its interval is taken alone.",
        significant: bool = "1 if the difference stands even among so many metrics, else 0.",
        effect: f64 = "diff over the metric's standard deviation between games.",
        saving: f64 = "How many times the games this precision would take if the sides shared no luck.",
        method: Added<Option<Method>> = "paired over the games that both sides share, unpaired, or exact.",
    }

    pub struct KeyRow {
        key: String = "The key.",
        a: Cell = "Its value in A. Empty if A lacks it.",
        b: Cell = "Its value in B. Empty if B lacks it.",
    }
}

#[derive(Default)]
pub struct Rows {
    pub outcomes: Vec<DifferenceRow>,
    pub causes: Vec<DifferenceRow>,
    pub keys: Vec<KeyRow>,
    /// A and B, if their results were saved and not played.
    pub sources: Vec<SourceRow>,
}

impl Rows {
    pub fn of(comparison: &Comparison, changes: &[Change]) -> Self {
        let rows = |differences: &[Difference]| differences.iter().map(DifferenceRow::of).collect();
        let key = |change: &Change| {
            let [a, b] = change.cells();
            KeyRow { key: change.key.clone(), a, b }
        };
        Self {
            outcomes: rows(&comparison.outcomes),
            causes: rows(&comparison.causes),
            keys: changes.iter().map(key).collect(),
            sources: Vec::new(),
        }
    }

    pub fn read(results: &Results) -> Result<Self> {
        Ok(Self {
            outcomes: results.rows(&OUTCOMES)?,
            causes: results.rows(&CAUSES)?,
            keys: results.rows(&KEYS)?,
            sources: if results.has(&SOURCES) { results.rows(&SOURCES)? } else { Vec::new() },
        })
    }

    pub fn tables(&self) -> Vec<Table> {
        let mut tables =
            vec![OUTCOMES.table(&self.outcomes), CAUSES.table(&self.causes), KEYS.table(&self.keys)];
        tables.extend((!self.sources.is_empty()).then(|| SOURCES.table(&self.sources)));
        tables
    }
}

pub fn blank() -> Vec<Table> {
    Rows::default().tables()
}

impl DifferenceRow {
    fn of(difference: &Difference) -> Self {
        let Difference { means: [a, b], significant, effect, saving, method, .. } = *difference;
        let [a, b, effect, saving] = [a, b, effect, saving].map(|figure| figure.unwrap_or(f64::NAN));
        let (metric, diff) = (difference.metric.clone(), difference.diff());
        Self { metric, a, b, diff, significant, effect, saving, method: Added(Some(method)) }
    }

    pub fn metric(&self) -> &str {
        &self.metric
    }

    /// The largest change, either way, that its interval allows.
    pub fn reach(&self) -> f64 {
        self.diff.low.abs().max(self.diff.high.abs())
    }

    pub fn way(&self) -> &'static str {
        if self.diff.mean < 0.0 { "fell" } else { "rose" }
    }
}

pub fn significant(rows: &[DifferenceRow]) -> impl Iterator<Item = &DifferenceRow> + Clone {
    rows.iter().filter(|row| row.significant)
}
