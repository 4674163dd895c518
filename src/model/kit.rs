//! Small parts that the models of single trials have in common.

use crate::{
    formula::{Formula, inputs},
    stats::{Bins, Estimate, Metric, MetricKind, Observation, Role},
    table::Cell,
};

inputs!(
    /// `roll` is drawn evenly from 0 up to 1.
    pub Roll { roll }
);

/// A fact of a trial: given if its key is a number, drawn if it is a formula over `roll`.
pub type Drawn = Formula<Roll>;

/// A metric, and how to read it from a finished trial.
pub type Gauge<T> = (&'static str, MetricKind, fn(&T) -> Observation);

pub fn outcome_metrics<T>(gauges: &[Gauge<T>]) -> impl Iterator<Item = Metric> {
    gauges.iter().map(|&(name, kind, _)| Metric::new(name, kind, Role::Outcome))
}

/// For a distribution of which only the mean is wanted.
pub const MEAN_ONLY: Bins = Bins::Points { low: 0, high: 0 };

/// The cells `mean`, `ci_low` and `ci_high`.
pub fn interval_cells(estimate: Option<Estimate>) -> [Cell; 3] {
    estimate.map_or([f64::NAN; 3], |estimate| [estimate.mean, estimate.low, estimate.high]).map(Cell::from)
}

pub fn percent(estimate: Option<Estimate>) -> String {
    estimate.map_or("-".into(), |estimate| format!("{:.1}%", 100.0 * estimate.mean))
}

/// The mean times `scale`, to one decimal place.
pub fn figure(estimate: Option<Estimate>, scale: f64) -> String {
    estimate.map_or("-".into(), |estimate| format!("{:.1}", scale * estimate.mean))
}

/// The 95% interval times `scale`.
pub fn bounds(estimate: Option<Estimate>, scale: f64) -> String {
    let known = estimate.filter(|estimate| estimate.low.is_finite());
    known
        .map_or("-".into(), |estimate| format!("{:.1} to {:.1}", scale * estimate.low, scale * estimate.high))
}

pub fn texts<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}
