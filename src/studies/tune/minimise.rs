//! The lowest point of a cheap function with kinks, by differential evolution.

use rand::{Rng, RngExt};

use crate::studies::vary::Span;

const GENERATIONS: usize = 250;

/// Searches within `bounds`, which may be of no width, and never ends worse than at `start`.
pub fn minimise(
    bounds: &[Span],
    start: &[f64],
    cost: impl Fn(&[f64]) -> f64,
    rng: &mut impl Rng,
) -> Vec<f64> {
    let scored = |values: Vec<f64>| {
        let inside = |(value, span): (f64, &Span)| {
            (if span.whole { value.round() } else { value }).clamp(span.low, span.high)
        };
        let values: Vec<f64> = values.into_iter().zip(bounds).map(inside).collect();
        (cost(&values), values)
    };
    let mut population = vec![scored(start.to_vec())];
    for _ in 0..20 + 6 * bounds.len() {
        population
            .push(scored(bounds.iter().map(|span| span.low + rng.random::<f64>() * span.width()).collect()));
    }
    for member in (0..population.len()).cycle().take(GENERATIONS * population.len()) {
        let [a, b, c] =
            [(); 3].map(|()| &population[rng.random_range(0..population.len() as u32) as usize].1);
        let stride = rng.random_range(0.3..0.9);
        let mix = |key: usize| {
            if rng.random_bool(0.8) { a[key] + stride * (b[key] - c[key]) } else { population[member].1[key] }
        };
        let rival = scored((0..bounds.len()).map(mix).collect());
        if rival.0 < population[member].0 {
            population[member] = rival;
        }
    }
    population.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(Vec::new, |(_, values)| values)
}
