//! Morris's elementary effects: walks through the ranges that change one key at each step.
//!
//! All points of a walk play the same games, so the luck in each step can be measured and taken out.

use rand::{RngExt, seq::SliceRandom};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::{
    Sensitivity,
    settle::{sets, settle},
    tables::Effect,
};
use crate::{
    batch,
    error::Result,
    stats::{FEWEST_GAMES, Interval, MetricKind, Sample},
    studies::{
        grouped_mean::{critical_among, mean},
        lab::{Lab, stretch, study_rng},
        vary::Knob,
    },
};

/// A walk starts at one of four evenly spaced levels of each key, and each step crosses two of the gaps.
const GAPS: u32 = 3;
const STEP: f64 = 2.0 / 3.0;

/// What one step did to one metric, scaled to a move from the key's low end to its high one.
#[derive(Clone, Copy)]
struct Step {
    effect: f64,
    variance: f64,
    variance_about_zero: f64,
    /// The metric before the step.
    level: f64,
}

/// One key's steps on one metric, a step from each walk that could take it.
#[derive(Clone, Default)]
struct Effects(Vec<Step>);

/// The effects by metric, then by key.
pub fn walks(
    study: &Sensitivity,
    knobs: &[Knob],
    count: usize,
    seed: u64,
    lab: &Lab,
) -> Result<Vec<Vec<Effect>>> {
    let mut effects = vec![vec![Effects::default(); knobs.len()]; study.metrics.len()];
    let walks = batch::each(count, |index| walk(study, knobs, index, seed, lab))?;
    for (metric, key, step) in walks.into_iter().flatten() {
        effects[metric][key].0.push(step);
    }
    let tests = knobs.len() * study.metrics.len();
    let of_metric = |(keys, kind): (&Vec<Effects>, MetricKind)| {
        keys.iter().map(|key| key.summary(kind, study.games, tests)).collect()
    };
    Ok(effects.iter().zip(study.metrics.iter().map(|metric| metric.kind)).map(of_metric).collect())
}

/// Each step with its metric and key. A step that the model refuses is not taken.
fn walk(
    study: &Sensitivity,
    knobs: &[Knob],
    index: usize,
    seed: u64,
    lab: &Lab,
) -> Result<Vec<(usize, usize, Step)>> {
    let rng = &mut study_rng(seed, index as u64);
    let mut order: Vec<usize> = (0..knobs.len()).collect();
    order.shuffle(rng);
    let mut level = |key: usize| knobs[key].span.at(f64::from(rng.random_range(0..=GAPS)) / f64::from(GAPS));
    let start: Vec<(usize, f64)> = order.iter().map(|&key| (key, level(key))).collect();
    let mut values = vec![None; knobs.len()];
    settle(study, knobs, &mut values, &start)?;

    let read =
        |values: &[Option<f64>]| study.read(&sets(knobs, values), seed, stretch(index, study.games), lab);
    let mut steps = Vec::new();
    let Some(mut here) = read(&values)? else { return Ok(steps) };
    for key in order {
        let (span, old) = (knobs[key].span, values[key]);
        let Some(from) = old.or(knobs[key].current).map(|value| span.place(value)) else { continue };
        let to = span.at(if from < 0.5 { from + STEP } else { from - STEP }.clamp(0.0, 1.0));
        values[key] = Some(to);
        let Some(there) = read(&values)? else {
            values[key] = old;
            continue;
        };
        let length = span.place(to) - from;
        for (metric, (before, after)) in here.iter().zip(&there).enumerate() {
            let (Some(before), Some(after)) = (before, after) else { continue };
            let change = after.minus(before);
            let [variance, variance_about_zero] = [change.variance(), change.variance_about_zero()]
                .map(|variance| variance / (length * length));
            steps.push((
                metric,
                key,
                Step { effect: change.mean / length, variance, variance_about_zero, level: before.mean },
            ));
        }
        here = there;
    }
    Ok(steps)
}

/// Without steps, each figure is NaN.
impl Effects {
    /// Each step played `games` games, and this is one of so many `tests`.
    fn summary(&self, kind: MetricKind, games: u64, tests: usize) -> Effect {
        let n = self.count() as u64;
        Effect {
            mu: Interval::new(self.mean(), self.interval(kind, games)),
            mu_star: self.mean_absolute(),
            size: self.size(),
            sigma: self.spread(),
            noise: self.noise(),
            n,
            promise: self.promise(),
            is_real: n * games >= FEWEST_GAMES && self.is_real(tests),
        }
    }

    fn count(&self) -> usize {
        self.0.len()
    }

    fn mean(&self) -> f64 {
        self.average(|step| step.effect)
    }

    fn interval(&self, kind: MetricKind, games: u64) -> (f64, f64) {
        if self.count() < 2 {
            return (f64::NAN, f64::NAN);
        }
        let effects: Vec<f64> = self.0.iter().map(|step| step.effect).collect();
        let (games, level) = (games * self.count() as u64, self.average(|step| step.level));
        Sample::of_grouped_differences(&effects, games, kind, level).bounds(0.025)
    }

    /// Morris's mu*, luck and all.
    fn mean_absolute(&self) -> f64 {
        self.average(|step| step.effect.abs())
    }

    /// How far luck alone moves one step.
    fn noise(&self) -> f64 {
        self.luck().sqrt()
    }

    /// The root mean square of the true effects, which does not cancel where they change sign.
    fn size(&self) -> f64 {
        root(self.average(|step| step.effect * step.effect) - self.luck())
    }

    /// How much the true effects differ from place to place.
    fn spread(&self) -> f64 {
        root(self.scatter() - self.luck())
    }

    /// For ranking a few walks. The size holds far more luck than the mean, so only its sure part counts.
    fn promise(&self) -> f64 {
        let doubt =
            3.0 * (2.0 * self.average(|step| step.variance * step.variance) / self.count() as f64).sqrt();
        self.mean().abs().max(root(self.size().powi(2) - doubt)).max(0.0)
    }

    /// Whether the steps lean one way, or are larger, by more than luck would make them among this many `tests`.
    fn is_real(&self, tests: usize) -> bool {
        let moved = || self.0.iter().filter(|step| step.effect != 0.0);
        let error = moved().map(|step| step.variance_about_zero).sum::<f64>().sqrt();
        let leans = moved().map(|step| step.effect).sum::<f64>().abs() > critical_among(2 * tests) * error;
        let squares: f64 = moved().map(|step| step.effect * step.effect / step.variance_about_zero).sum();
        leans
            || ChiSquared::new(self.count() as f64).is_ok_and(|luck| luck.sf(squares) < 0.025 / tests as f64)
    }

    fn luck(&self) -> f64 {
        self.average(|step| step.variance)
    }

    fn scatter(&self) -> f64 {
        let (centre, count) = (self.mean(), self.count() as f64);
        self.average(|step| (step.effect - centre).powi(2)) * count / (count - 1.0)
    }

    fn average(&self, part: impl Fn(&Step) -> f64) -> f64 {
        mean(self.0.iter().map(part))
    }
}

/// Taking luck out of a variance can overshoot zero.
fn root(variance: f64) -> f64 {
    if variance < 0.0 { 0.0 } else { variance.sqrt() }
}
