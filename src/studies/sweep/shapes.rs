//! How a metric runs along one key: its trend and its bend, from every point at once and on paired games.

use crate::{
    sort::Sort,
    stats::{MetricKind, Sample},
    studies::grouped_mean::{GroupedMean, mean},
};

/// A point with enough games: its place along the key, from 0 to 1, and the metric there.
pub type Placed<'a> = (f64, &'a GroupedMean);

/// Each value's place from 0 to 1. Numbers are evenly spaced by rank, and anything else in the order given.
pub fn places(values: &[&str]) -> Vec<f64> {
    let mut seen = std::collections::HashSet::new();
    let mut distinct: Vec<&str> = values.iter().copied().filter(|value| seen.insert(*value)).collect();
    if distinct.iter().all(|value| value.parse::<f64>().is_ok()) {
        let number = |value: &str| value.parse::<f64>().unwrap_or_default();
        distinct.order_by(|a, b| number(a).total_cmp(&number(b)));
    }
    let last = (distinct.len() - 1).max(1) as f64;
    let ranks: std::collections::HashMap<&str, usize> = distinct.into_iter().zip(0..).collect();
    values.iter().map(|value| ranks[value] as f64 / last).collect()
}

/// The rise of the fitted line from the key's first value to its last, and how far the fitted parabola's middle lies
/// above its ends. The first takes two values of the key, and the second three. `games` are the fewest at any point.
pub fn trend_and_bend(points: &[Placed], kind: MetricKind, games: u64) -> [Option<Sample>; 2] {
    let centred = |mut terms: Vec<f64>| {
        let centre = mean(terms.iter().copied());
        terms.iter_mut().for_each(|term| *term -= centre);
        terms
    };
    let line = centred(points.iter().map(|&(place, _)| place).collect());
    let arch = centred(points.iter().map(|&(place, _)| 4.0 * place * (1.0 - place)).collect());
    let lean = dot(&arch, &line) / dot(&line, &line);
    let arch = arch.iter().zip(&line).map(|(arch, line)| arch - lean * line).collect();
    [line, arch].map(|term| coefficient(points, &term, kind, games))
}

/// A group holds the same games at every point, so the luck that they share cancels within it.
fn coefficient(points: &[Placed], term: &[f64], kind: MetricKind, games: u64) -> Option<Sample> {
    let squares = Some(dot(term, term)).filter(|&squares| squares > 1e-9)?;
    let level = points[0].1;
    let mut groups = vec![0.0; level.groups().count()];
    for ((_, seen), weight) in points.iter().zip(term) {
        groups
            .iter_mut()
            .zip(seen.groups())
            .for_each(|(sum, own)| *sum += weight / squares * (own - level.mean));
    }
    Some(Sample::of_grouped_differences(&groups, games, kind, level.mean))
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
