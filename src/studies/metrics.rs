//! Metrics by name or pattern.

use crate::{
    error::{Error, Result},
    scenario::{matches_pattern, nearest, quoted},
    stats::{Metric, Role},
};

/// The places of the metrics that any of `patterns` matches, in the model's order. Each must match one.
pub fn matching(metrics: &[Metric], patterns: &[impl AsRef<str>]) -> Result<Vec<usize>> {
    let patterns = || patterns.iter().map(|pattern| pattern.as_ref().trim());
    let is_idle = |pattern: &&str| metrics.iter().all(|metric| !matches_pattern(pattern, &metric.name));
    if let Some(pattern) = patterns().find(is_idle) {
        return Err(unknown(metrics, pattern));
    }
    let is_wanted = |&place: &usize| patterns().any(|pattern| matches_pattern(pattern, &metrics[place].name));
    Ok((0..metrics.len()).filter(is_wanted).collect())
}

/// The places of the metrics that a run's summary lists.
pub fn outcomes(metrics: &[Metric]) -> Vec<usize> {
    (0..metrics.len()).filter(|&place| metrics[place].role == Role::Outcome).collect()
}

fn unknown(metrics: &[Metric], pattern: &str) -> Error {
    let names = || metrics.iter().map(|metric| metric.name.as_str());
    let groups: Vec<String> =
        names().filter_map(|name| name.split_once('.')).map(|(group, _)| format!("{group}.*")).collect();
    let advice = match nearest(pattern, groups.iter().map(String::as_str).chain(names())) {
        Some(guess) => format!("did you mean `{guess}`?"),
        None => "a run's summary.csv lists the metrics".into(),
    };
    Error::Input(format!("no metric matches {}; {advice}", quoted(pattern)))
}
