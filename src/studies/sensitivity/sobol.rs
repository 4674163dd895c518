//! Sobol's indices by Saltelli's design and estimator (first order) and Jansen's (total).
//!
//! A sample is two points, A and B, and for each key a mix: A with B's value of that key. They all play the
//! same games, so what luck adds to each sum of squares can be measured and taken out.

use rand::RngExt;

use super::Sensitivity;
use crate::{
    error::Result,
    sort::Sort,
    studies::{
        grouped_mean::{GroupedMean, mean},
        lab::{Lab, stretch, study_rng},
        vary::{self, Knob},
    },
};

const RESAMPLES: usize = 1000;

/// Resampling fewer samples than this gives intervals that are too narrow.
pub const FEWEST_SAMPLES: usize = 30;

/// The resamples beyond each end of a 95% interval.
const TAIL: usize = RESAMPLES / 40;

pub struct Sample {
    /// A, each mix, then B.
    pub points: Vec<Vec<f64>>,
    /// For each metric, if every point had data.
    pub outputs: Vec<Option<Outputs>>,
}

pub struct Outputs {
    /// In the order of the points.
    pub means: Vec<f64>,
    /// What luck adds to the variance of A and B.
    luck: f64,
    /// For each key, what it adds to the sums of the first-order and the total index.
    luck_of_keys: Vec<[f64; 2]>,
}

pub fn sample(study: &Sensitivity, index: usize, lab: &Lab) -> Result<Sample> {
    let (knobs, seed) = (&study.knobs, study.scenario.seed());
    let places = vary::even_point(index, 2 * knobs.len(), seed, 0);
    let values: Vec<f64> =
        knobs.iter().cycle().zip(places).map(|(knob, place)| knob.span.at(place)).collect();
    let (a, b) = values.split_at(knobs.len());
    let mixes = (0..knobs.len()).map(|key| [&a[..key], &b[key..=key], &a[key + 1..]].concat());
    let points: Vec<Vec<f64>> = [a.to_vec()].into_iter().chain(mixes).chain([b.to_vec()]).collect();

    let read =
        |values: &Vec<f64>| study.read(&Knob::sets(knobs, values), seed, stretch(index, study.games), lab);
    let measured = points.iter().map(read).collect::<Result<Option<Vec<_>>>>()?;
    let outputs = |metric: usize| {
        let measured = measured.as_ref()?.iter().map(|point| point[metric].as_ref());
        Outputs::of(&measured.collect::<Option<Vec<_>>>()?)
    };
    Ok(Sample { outputs: (0..study.metrics.len()).map(outputs).collect(), points })
}

impl Outputs {
    fn of(measured: &[&GroupedMean]) -> Option<Self> {
        let [a, mixes @ .., b] = measured else { return None };
        let luck_of_key = |mix: &&GroupedMean| {
            let change = mix.minus(a);
            [b.covariance(&change), change.variance() / 2.0]
        };
        Some(Self {
            means: measured.iter().map(|point| point.mean).collect(),
            luck: (a.variance() + b.variance()) / 2.0,
            luck_of_keys: mixes.iter().map(luck_of_key).collect(),
        })
    }

    /// This sample's part in each mean that the indices are made of, about `centre`: the level, its square,
    /// then each key's first-order and total variance.
    fn parts(&self, centre: f64) -> Vec<f64> {
        let (a, b) = (self.means[0] - centre, self.means[self.means.len() - 1] - centre);
        let keys = self.means[1..].iter().zip(&self.luck_of_keys).flat_map(|(mix, [first, total])| {
            let change = mix - self.means[0];
            [b * change - first, change * change / 2.0 - total]
        });
        [(a + b) / 2.0, (a * a + b * b) / 2.0 - self.luck].into_iter().chain(keys).collect()
    }
}

/// An index with the ends of its interval.
pub type Index = [f64; 3];

pub struct Indices {
    /// For each key, its first-order and its total index.
    pub keys: Vec<[Index; 2]>,
    /// The standard deviation that the keys give the metric.
    pub spread: f64,
    /// The one that luck gives the mean at one point.
    pub noise: f64,
    pub samples: usize,
}

impl Indices {
    pub fn of(outputs: &[&Outputs], keys: usize, seed: u64) -> Self {
        let noise = mean(outputs.iter().map(|output| output.luck)).sqrt();
        let all_alike =
            |index, spread| Self { keys: vec![[index; 2]; keys], spread, noise, samples: outputs.len() };
        let means = || outputs.iter().flat_map(|output| &output.means).copied();
        if outputs.len() < 2 {
            return all_alike([f64::NAN; 3], f64::NAN);
        }
        if means().all(|seen| seen == outputs[0].means[0]) {
            return all_alike([0.0; 3], 0.0);
        }
        let centre = mean(means());
        let parts: Vec<Vec<f64>> = outputs.iter().map(|output| output.parts(centre)).collect();
        let (variance, estimates) = shares(parts.iter());

        if outputs.len() < FEWEST_SAMPLES {
            let keys = estimates.chunks(2).map(|pair| [pair[0], pair[1]].map(|share| [share, 0.0, 1.0]));
            return Self {
                keys: keys.collect(),
                spread: variance.max(0.0).sqrt(),
                noise,
                samples: outputs.len(),
            };
        }

        let rng = &mut study_rng(seed, 1);
        let mut resample =
            || shares(parts.iter().map(|_| &parts[rng.random_range(0..parts.len() as u32) as usize]));
        let resamples: Vec<_> = (0..RESAMPLES).map(|_| resample()).collect();
        if variance <= 0.0 || resamples.iter().filter(|(variance, _)| *variance <= 0.0).count() > TAIL {
            // Luck could explain all the differences between points, so any share is possible.
            return all_alike([0.0, 0.0, 1.0], variance.max(0.0).sqrt());
        }
        let index = |place: usize| {
            let mut shares: Vec<f64> = resamples.iter().map(|(_, shares)| shares[place]).collect();
            shares.order_by(f64::total_cmp);
            let estimate = estimates[place];
            [estimate, shares[TAIL].min(estimate), shares[RESAMPLES - 1 - TAIL].max(estimate)]
        };
        let keys = (0..keys).map(|key| [index(2 * key), index(2 * key + 1)]).collect();
        Self { keys, spread: variance.sqrt(), noise, samples: outputs.len() }
    }
}

/// The variance that the keys cause, and each of their variances as a share of it.
fn shares<'a>(parts: impl ExactSizeIterator<Item = &'a Vec<f64>>) -> (f64, Vec<f64>) {
    let count = parts.len() as f64;
    let mut means = Vec::new();
    for part in parts {
        means.resize(part.len(), 0.0);
        means.iter_mut().zip(part).for_each(|(mean, part)| *mean += part / count);
    }
    let variance = means[1] - means[0] * means[0];
    let share = |part: &f64| if variance > 0.0 { (part / variance).clamp(0.0, 1.0) } else { 0.0 };
    (variance, means[2..].iter().map(share).collect())
}
