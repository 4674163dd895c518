//! Metrics by name or pattern.

use crate::{
    error::{Error, Result},
    scenario::{matches_pattern, no_metric_matches},
    stats::{Estimate, Metric, Role, Sample, Tally},
};

/// A metric as a run reports it, and what stricter intervals need.
#[derive(Clone, Copy)]
pub struct Measured {
    pub estimate: Estimate,
    pub sample: Sample,
}

impl Measured {
    pub fn of(tally: &Tally, place: usize) -> Option<Self> {
        Some(Self { estimate: tally.estimate(place)?, sample: tally.sample(place)? })
    }
}

/// The places of the metrics that any of `patterns` matches, in the model's order. Each must match one.
pub fn matching(metrics: &[Metric], patterns: &[impl AsRef<str>]) -> Result<Vec<usize>> {
    let patterns = || patterns.iter().map(|pattern| pattern.as_ref().trim());
    let is_idle = |pattern: &&str| metrics.iter().all(|metric| !matches_pattern(pattern, &metric.name));
    if let Some(pattern) = patterns().find(is_idle) {
        let names: Vec<&str> = metrics.iter().map(|metric| metric.name.as_str()).collect();
        return Err(Error::Input(no_metric_matches(pattern, &names)));
    }
    let is_wanted = |&place: &usize| patterns().any(|pattern| matches_pattern(pattern, &metrics[place].name));
    Ok((0..metrics.len()).filter(is_wanted).collect())
}

/// The places of the metrics that a run's summary lists.
pub fn outcomes(metrics: &[Metric]) -> Vec<usize> {
    (0..metrics.len()).filter(|&place| metrics[place].role == Role::Outcome).collect()
}
