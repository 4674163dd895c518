//! Shares a gap among causes by Shapley's rule: a cause gets what it adds, on average over the orders of adding them.

use super::gap::Mix;
use crate::{
    stats::{Estimate, FEWEST_GAMES, Interval, Metric, MetricKind, Sample},
    studies::grouped_mean::GroupedMean,
};

/// The metric under every mix of some causes. Bit `c` of a mix's place says whether it has cause `c`.
pub struct Cube {
    /// `None` where the mix could not be played, or had no data.
    mixes: Vec<Option<(GroupedMean, Estimate)>>,
    games: u64,
    is_exact: bool,
    is_fraction: bool,
}

/// A weight, and the mixes before and after a step.
type Step = (f64, usize, usize);

/// A sum of steps.
pub struct Effect {
    pub interval: Interval,
    /// Beyond luck, among as many as were tested with it.
    pub significant: bool,
}

impl Cube {
    pub fn new(metric: &Metric, mixes: Vec<Option<Mix>>) -> Self {
        let games = mixes.iter().flatten().map(|mix| mix.games).max().unwrap_or(0);
        let mixes = mixes.into_iter().map(|mix| mix?.found).collect();
        Self { mixes, games, is_exact: metric.is_exact(), is_fraction: metric.kind != MetricKind::Mean }
    }

    /// As if all the causes were one.
    pub fn ends(self) -> Self {
        Self { mixes: vec![self.mixes[0].clone(), self.mixes[self.all()].clone()], ..self }
    }

    fn all(&self) -> usize {
        self.mixes.len() - 1
    }

    fn causes(&self) -> usize {
        self.all().count_ones() as usize
    }

    fn has(&self, mix: usize) -> bool {
        self.mixes[mix].is_some()
    }

    /// Whether the causes can be added one at a time.
    pub fn has_an_order(&self) -> bool {
        self.orders(0)[self.all()] > 0.0
    }

    /// For each mix, the playable orders that lead to it from the end `start`.
    fn orders(&self, start: usize) -> Vec<f64> {
        let mut orders = vec![0.0; self.mixes.len()];
        for moved in (0..self.mixes.len()).filter(|moved| self.has(moved ^ start)) {
            let bits = (0..self.causes()).map(|cause| 1 << cause).filter(|bit| moved & bit != 0);
            orders[moved ^ start] =
                if moved == 0 { 1.0 } else { bits.map(|bit| orders[moved ^ start ^ bit]).sum() };
        }
        orders
    }

    /// The fewest games with data that a mix had.
    pub fn games_with_data(&self) -> u64 {
        let fewest = self.mixes.iter().flatten().map(|(_, estimate)| estimate.n).min();
        fewest.filter(|_| self.has(0) && self.has(self.all())).unwrap_or(0)
    }

    /// With no cause, and with all.
    pub fn levels(&self) -> [Interval; 2] {
        [0, self.all()].map(|end| self.mixes[end].as_ref().map(|(_, estimate)| *estimate).into())
    }

    pub fn gap(&self) -> Effect {
        self.sum(&[(1.0, 0, self.all())], 1)
    }

    /// Orders that pass through a mix that cannot be played are left out.
    pub fn share(&self, cause: usize) -> Effect {
        let (to, from, bit) = (self.orders(0), self.orders(self.all()), 1 << cause);
        let step = |mix: usize| (to[mix] * from[mix | bit] / to[self.all()], mix, mix | bit);
        self.sum(&self.open_to(cause).map(step).collect::<Vec<_>>(), self.causes())
    }

    /// What it does by itself, or with as few others as it needs.
    pub fn alone(&self, cause: usize) -> Effect {
        self.sum(self.first_step(cause).as_slice(), self.causes())
    }

    /// What it adds to all the others, or to all that can do without it.
    pub fn last(&self, cause: usize) -> Effect {
        let mix = self.open_to(cause).max_by_key(|mix| mix.count_ones());
        self.sum(mix.map(|mix| (1.0, mix, mix | 1 << cause)).as_slice(), self.causes())
    }

    /// The part of the gap that the causes do not make alone.
    pub fn interaction(&self) -> Effect {
        let alone = (0..self.causes()).filter_map(|cause| self.first_step(cause));
        let steps =
            alone.map(|(weight, before, after)| (-weight, before, after)).chain([(1.0, 0, self.all())]);
        self.sum(&steps.collect::<Vec<_>>(), 1)
    }

    /// How much more one cause adds when the other is there, on average over the mixes of the rest.
    pub fn pair(&self, one: usize, other: usize) -> Effect {
        let (own, bit) = (1 << one, 1 << other);
        let is_square = |mix: &usize| mix & bit == 0 && self.has(mix | bit) && self.has(mix | bit | own);
        let squares: Vec<usize> = self.open_to(one).filter(is_square).collect();
        let weight = 1.0 / squares.len() as f64;
        let steps =
            squares.iter().flat_map(|&mix| [(weight, mix | bit, mix | bit | own), (-weight, mix, mix | own)]);
        self.sum(&steps.collect::<Vec<_>>(), self.causes() * (self.causes() - 1) / 2)
    }

    /// The mixes to which a cause can be added.
    fn open_to(&self, cause: usize) -> impl Iterator<Item = usize> {
        let bit = 1 << cause;
        (0..self.mixes.len()).filter(move |&mix| mix & bit == 0 && self.has(mix) && self.has(mix | bit))
    }

    fn first_step(&self, cause: usize) -> Option<Step> {
        self.open_to(cause).min_by_key(|mix| mix.count_ones()).map(|mix| (1.0, mix, mix | 1 << cause))
    }

    /// Every mix played the same games, so the sum is taken in each group of games, and its luck read from their spread.
    fn sum(&self, steps: &[Step], tests: usize) -> Effect {
        let unknown = Effect { interval: Interval::NO_DATA, significant: false };
        let (mut groups, mut level) = (Vec::new(), 0f64);
        for &(weight, before, after) in steps {
            let [Some((before, _)), Some((after, _))] = [&self.mixes[before], &self.mixes[after]] else {
                return unknown;
            };
            let step: Vec<f64> = after.minus(before).groups().collect();
            groups.resize(step.len(), 0.0);
            groups.iter_mut().zip(step).for_each(|(group, step)| *group += weight * step);
            level = level.max(before.mean.abs()).max(after.mean.abs());
        }
        if groups.is_empty() {
            return unknown;
        }
        // An interaction of fractions can lie beyond 1, so every sum is treated as a mean.
        let level = if self.is_fraction { 1.0 } else { level };
        let sample = Sample::of_grouped_differences(&groups, self.games, MetricKind::Mean, level);
        let mean = sample.figure.mean;
        match self.games_with_data() {
            _ if self.is_exact => {
                Effect { interval: Interval::new(mean, (mean, mean)), significant: mean.abs() > 1e-8 }
            }
            ..2 => Effect { interval: Interval::bare(mean), significant: false },
            games => {
                let (low, high) = sample.bounds(0.025 / tests as f64);
                let significant = games >= FEWEST_GAMES && (low > 0.0 || high < 0.0);
                Effect { interval: Interval::new(mean, sample.bounds(0.025)), significant }
            }
        }
    }
}
