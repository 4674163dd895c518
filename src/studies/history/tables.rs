//! The tables of a history.

use crate::{
    error::Result,
    model::{MetricIndex, Results, WIN_RATE},
    stats::{Interval, family},
    studies::{
        changes::Change,
        difference::{Difference, Method},
        families::ENDINGS,
        recorded::{SOURCES, SourceRow},
    },
    table::{Cell, Schema, Table, groups, rows},
};

const FIGURES: Schema<FigureRow> = Schema::new("history", "A row for each step and outcome, oldest first.");
const MOVES: Schema<MoveRow> = Schema::new(
    "history_moves",
    "A row for each outcome from each step to the next, and then from the first to the last.",
);
const KEYS: Schema<KeyRow> = Schema::new("changed_keys", "A row for each key that a step changed.");

rows! {
    pub struct FigureRow {
        step: u64 = "The place of the folder or baseline, from 0 for the oldest.",
        name: String = "Its name, as in sources.csv.",
        metric: String as Metric = "What was measured.",
        mean: Interval as Measure = "The mean over its games. A rate is a fraction of 1.",
        n: u64 = "The games that had data for the metric.",
        significant: bool = "1 if it moved beyond luck from the step before, else 0.",
        min: Option<f64> as Measure = "The least that the newest scenario expects.",
        max: Option<f64> as Measure = "The most that the newest scenario expects.",
    }

    pub struct MoveRow {
        from: String = "The older folder or baseline.",
        to: String = "The newer one.",
        metric: String as Metric = "What was measured.",
        a: f64 as Measure = "The older figure.",
        b: f64 as Measure = "The newer figure.",
        diff: Interval as Measure = "The newer less the older. Its interval is taken alone.",
        significant: bool = "1 if the difference stands even among so many metrics and steps, else 0.",
        method: Option<Method> = "paired over the games that both share, unpaired, or exact.",
    }

    pub struct KeyRow {
        from: String = "The older folder or baseline.",
        to: String = "The newer one.",
        key: String = "The key.",
        a: Cell = "Its older value. Empty if it had none.",
        b: Cell = "Its newer value. Empty if it has none.",
    }
}

#[derive(Default)]
pub struct Rows {
    pub sources: Vec<SourceRow>,
    pub figures: Vec<FigureRow>,
    pub moves: Vec<MoveRow>,
    pub keys: Vec<KeyRow>,
}

/// The rows of one comparison.
pub struct StepRows<'a> {
    pub from: &'a SourceRow,
    pub to: &'a SourceRow,
    /// The significant outcomes, clearest first.
    pub moved: Vec<&'a MoveRow>,
    pub keys: Vec<&'a KeyRow>,
}

/// One metric at every step.
pub type Course<'a> = (&'a str, Vec<&'a FigureRow>);

impl Rows {
    pub fn read(results: &Results) -> Result<Self> {
        Ok(Self {
            sources: results.rows(&SOURCES)?,
            figures: results.rows(&FIGURES)?,
            moves: results.rows(&MOVES)?,
            keys: results.rows(&KEYS)?,
        })
    }

    pub fn tables(&self) -> Vec<Table> {
        vec![
            FIGURES.table(&self.figures),
            MOVES.table(&self.moves),
            KEYS.table(&self.keys),
            SOURCES.table(&self.sources),
        ]
    }

    /// From each source to the next.
    pub fn steps(&self) -> Vec<StepRows<'_>> {
        self.sources.windows(2).map(|pair| self.between(&pair[0], &pair[1])).collect()
    }

    /// From the first to the last, unless that is the only step.
    pub fn overall(&self) -> Option<StepRows<'_>> {
        let [first, _, .., last] = &self.sources[..] else { return None };
        Some(self.between(first, last))
    }

    fn between<'a>(&'a self, from: &'a SourceRow, to: &'a SourceRow) -> StepRows<'a> {
        let is_own = |older: &String, newer: &String| *older == from.name && *newer == to.name;
        StepRows {
            from,
            to,
            moved: self.moves.iter().filter(|row| row.significant && is_own(&row.from, &row.to)).collect(),
            keys: self.keys.iter().filter(|row| is_own(&row.from, &row.to)).collect(),
        }
    }

    /// Those with any data, in the model's order.
    pub fn courses(&self) -> Vec<Course<'_>> {
        let mut courses = groups(&self.figures, |row| &*row.metric);
        courses.retain(|(_, rows)| rows.iter().any(|row| row.n > 0));
        courses
    }
}

pub fn blank() -> Vec<Table> {
    Rows::default().tables()
}

/// Why a metric comes before the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lead {
    Win,
    Ending,
    Expected,
}

impl FigureRow {
    pub fn lead(&self) -> Option<Lead> {
        match &*self.metric {
            metric if WIN_RATE.member_of(metric).is_some() => Some(Lead::Win),
            metric if ENDINGS.contains(&family(metric)) => Some(Lead::Ending),
            _ => self.min.or(self.max).map(|_| Lead::Expected),
        }
    }
}

impl MoveRow {
    pub fn of([from, to]: [&str; 2], difference: &Difference) -> Self {
        let [a, b] = difference.means.map(|mean| mean.unwrap_or(f64::NAN));
        let Difference { significant, method, .. } = *difference;
        let metric = difference.metric.clone();
        Self { from: from.into(), to: to.into(), metric, a, b, diff: difference.diff(), significant, method }
    }

    pub fn way(&self) -> &'static str {
        if self.diff.mean < 0.0 { "fell" } else { "rose" }
    }

    pub fn told(&self, metrics: &MetricIndex) -> String {
        let unit = metrics.unit(&self.metric);
        format!("{} {} from {} to {}", self.metric, self.way(), unit.show(self.a), unit.show(self.b))
    }
}

impl KeyRow {
    pub fn of([from, to]: [&str; 2], change: &Change) -> Self {
        let [a, b] = change.cells();
        Self { from: from.into(), to: to.into(), key: change.key.clone(), a, b }
    }
}
