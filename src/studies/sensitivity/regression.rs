//! Moves every key at once, at random, and fits a parabola to each. Every game then tells of every key.

use rand::RngExt;

use super::{Sensitivity, settle::settle, tables::Effect};
use crate::{
    batch,
    error::Result,
    interrupt,
    stats::{Coefficient, FEWEST_GAMES, Interval, Regression, critical, sparse_fit},
    studies::{
        lab::{Lab, stretch, study_rng},
        vary::Knob,
    },
};

/// Where in its range a key may stand. The ends tell of its slope, and the middle of its bend.
const PLACES: [f64; 8] = [0.0, 0.0, 0.0, 0.5, 0.5, 1.0, 1.0, 1.0];

const POINTS_FOR_A_SAMPLE: usize = 32;

/// Two keys that clash at their ends do so at one point in seven, so this many points seldom miss a clash.
const TRIAL_POINTS: u64 = 32;

/// The chance that luck alone gives some key a slope, and a bend.
const FALSE_SLOPES: f64 = 0.04;
const FALSE_BENDS: f64 = 0.01;

/// A step of Morris's on the parabola `b x²`, from -1 to 1, changes it by this many `b` either way.
const STEP_OF_A_BEND: f64 = 4.0 / 3.0;

struct Point {
    /// For each key, from -1 at its low end to 1 at its high one.
    places: Vec<f64>,
    /// For each metric.
    means: Vec<Option<f64>>,
}

/// The points of one stage. A test of so many keys needs several for each of its terms.
pub fn points(tested_keys: usize, samples: usize) -> usize {
    (POINTS_FOR_A_SAMPLE * samples).max(8 * tested_keys + FEWEST_GAMES as usize)
}

/// The keys, with each range cut back to the key's own value on a side where it clashes with others. Among many keys,
/// most points would otherwise be refused.
pub fn compatible(study: &Sensitivity, seed: u64) -> Result<Vec<Knob>> {
    let mut knobs = study.knobs.clone();
    for trial in 0..TRIAL_POINTS {
        interrupt::check()?;
        let moves: Vec<(usize, f64)> =
            draw(&knobs, seed, u64::MAX - 1 - trial).into_iter().enumerate().collect();
        let mut values = vec![None; knobs.len()];
        settle(study, &knobs, &mut values, &moves)?;
        for (key, refused) in moves.into_iter().filter(|&(key, _)| values[key].is_none()) {
            let Knob { span, current, .. } = &mut knobs[key];
            if let Some(own) = current.filter(|&own| span.low < own && own < span.high) {
                *(if refused < own { &mut span.low } else { &mut span.high }) = own;
            }
        }
    }
    Ok(knobs)
}

/// Rough effects of any number of keys, by metric and then by key. They are for choosing what to test.
pub fn survey(study: &Sensitivity, knobs: &[Knob], seed: u64, lab: &Lab) -> Result<Vec<Vec<Effect>>> {
    let points = play(study, knobs, points(0, study.samples), seed, lab)?;
    batch::each(study.metrics.len(), |metric| {
        let (places, means) = with_data(&points, metric);
        let column = |term: usize| places.iter().map(|places| value_of(term, places)).collect();
        let fitted = sparse_fit((0..2 * knobs.len()).map(column).collect(), means);
        let freedom = places.len().saturating_sub(1);
        Ok(fitted.chunks(2).map(|terms| effect([terms[0], terms[1]], places.len(), freedom, 1)).collect())
    })
}

/// The effects of a few keys, by metric and then by key, each allowing for all the others.
pub fn test(study: &Sensitivity, knobs: &[Knob], seed: u64, lab: &Lab) -> Result<Vec<Vec<Effect>>> {
    let (terms, tests) = (2 * knobs.len(), knobs.len() * study.metrics.len());
    let points = play(study, knobs, points(knobs.len(), study.samples), seed, lab)?;
    batch::each(study.metrics.len(), |metric| {
        let (places, means) = with_data(&points, metric);
        if places.len() < terms + FEWEST_GAMES as usize {
            return Ok(vec![Effect::unknown(places.len()); knobs.len()]);
        }
        let row = |(places, mean): (&&[f64], f64)| {
            [1.0].into_iter().chain((0..terms).map(|term| value_of(term, places))).chain([mean]).collect()
        };
        let fit = Regression::new(1 + terms, places.iter().zip(means).map(row));
        let terms_of = |key: usize| [1, 2].map(|power| fit.coefficient(2 * key + power));
        Ok((0..knobs.len()).map(|key| effect(terms_of(key), places.len(), fit.freedom, tests)).collect())
    })
}

/// Each key has two terms: its place, and the square of that.
fn value_of(term: usize, places: &[f64]) -> f64 {
    let place = places[term / 2];
    if term.is_multiple_of(2) { place } else { place * place }
}

fn draw(knobs: &[Knob], seed: u64, point: u64) -> Vec<f64> {
    let rng = &mut study_rng(seed, point);
    knobs.iter().map(|knob| knob.span.at(PLACES[rng.random_range(0..PLACES.len() as u32) as usize])).collect()
}

/// Each point has games of its own. One that the model refuses is left out.
fn play(study: &Sensitivity, knobs: &[Knob], count: usize, seed: u64, lab: &Lab) -> Result<Vec<Point>> {
    let points = batch::each(count, |index| {
        let values = draw(knobs, seed, index as u64);
        let means = study.read(&Knob::sets(knobs, &values), seed, stretch(index, study.games), lab)?;
        Ok(means.map(|means| Point {
            places: knobs
                .iter()
                .zip(values)
                .map(|(knob, value)| 2.0 * knob.span.place(value) - 1.0)
                .collect(),
            means: means.into_iter().map(|seen| Some(seen?.mean)).collect(),
        }))
    })?;
    Ok(points.into_iter().flatten().collect())
}

/// The means are less the first of them, so that a constant gives exact zeros.
fn with_data(points: &[Point], metric: usize) -> (Vec<&[f64]>, Vec<f64>) {
    let seen = || points.iter().filter_map(|point| Some((&point.places[..], point.means[metric]?)));
    let first = seen().next().map_or(0.0, |(_, mean)| mean);
    seen().map(|(places, mean)| (places, mean - first)).unzip()
}

/// What the steps of Morris's method would show on the parabola, so that the figures of the two can be compared.
fn effect([slope, bend]: [Option<Coefficient>; 2], points: usize, freedom: usize, tests: usize) -> Effect {
    let Some(slope) = slope.filter(|_| freedom > 0) else { return Effect::unknown(points) };
    let (mu, error) = (2.0 * slope.weight, 2.0 * slope.error);
    let [swing, swing_error] =
        bend.map_or([0.0; 2], |bend| [bend.weight.abs(), bend.error].map(|size| STEP_OF_A_BEND * size));
    let bar = |false_alarms: f64| critical(false_alarms / (2 * tests) as f64, freedom as u64);
    let reach = critical(0.025, freedom as u64) * error;
    let sigma_squared = (swing * swing - swing_error * swing_error).max(0.0);
    Effect {
        mu: Interval::new(mu, (mu - reach, mu + reach)),
        mu_star: mu.abs().max(swing),
        size: ((mu * mu - error * error).max(0.0) + sigma_squared).sqrt(),
        sigma: sigma_squared.sqrt(),
        noise: error * (points as f64).sqrt(),
        n: points as u64,
        // A bend holds more luck than a slope, and is rarer.
        promise: mu.abs().max(swing - 1.5 * swing_error),
        is_real: slope.strength() > bar(FALSE_SLOPES) || swing > bar(FALSE_BENDS) * swing_error,
    }
}
