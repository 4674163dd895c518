//! Small parts that the models of single trials have in common.

use crate::{
    formula::{Formula, inputs},
    stats::{Bins, Metric, MetricSpec, Observation},
};

inputs!(
    /// `roll` is drawn evenly from 0 up to 1.
    pub Roll { roll }
);

/// A fact of a trial: given if its key is a number, drawn if it is a formula over `roll`.
pub type Drawn = Formula<Roll>;

/// A metric, and how to read it from a finished trial.
pub type Gauge<T> = (MetricSpec, fn(&T) -> Observation);

pub fn metrics_of<T>(gauges: &[Gauge<T>]) -> impl Iterator<Item = Metric> {
    gauges.iter().map(|(spec, _)| spec.metric())
}

/// For a distribution of which only the mean is wanted.
pub const MEAN_ONLY: Bins = Bins::Points { low: 0, high: 0 };
