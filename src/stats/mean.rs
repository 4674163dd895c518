//! Estimates from one value a game: rates and means.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::{
    Estimate, Figure, Merge, Noise, Restorable, Sample, Span,
    exact::{Fixed, SCALE, Total, ratio},
    interval::{Z_95, wilson},
};

/// How often something happened, at most once a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RateSum {
    count: u64,
    hits: u64,
}

impl RateSum {
    #[inline]
    pub fn add(&mut self, hit: bool) {
        self.count += 1;
        self.hits += u64::from(hit);
    }

    pub fn estimate(&self) -> Option<Estimate> {
        (self.count > 0).then(|| {
            let mean = self.hits as f64 / self.count as f64;
            let (low, high) = wilson(mean, self.count as f64, Z_95);
            Estimate { mean, low, high, n: self.count }
        })
    }
}

impl Merge for RateSum {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.hits += other.hits;
    }
}

/// The first two moments of a series, and its ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MeanSum {
    count: u64,
    sum: Total,
    squares: Total,
    span: Span,
}

impl MeanSum {
    #[inline]
    pub fn add(&mut self, x: f64) {
        self.count += 1;
        self.sum.add(Fixed(x));
        self.squares.add_product(Fixed(x), Fixed(x));
        self.span.add(x);
    }

    /// Whether so few values are so small that their squares add up in machine words.
    pub fn can_add_at_once(values: &[f64]) -> bool {
        values.len() <= 64 && values.iter().fold(true, |small, x| small & (x.abs() < 1e8))
    }

    pub fn add_at_once(&mut self, values: &[f64]) {
        let units = values.iter().map(|&x| Fixed(x).rounded());
        let (sum, squares) =
            units.fold((0, 0), |(sum, squares), x| (sum + x, squares + i128::from(x) * i128::from(x)));
        self.count += values.len() as u64;
        self.sum.merge(Total::of_units(sum.into()));
        self.squares.merge(Total::of_units(squares));
        values.iter().for_each(|&x| self.span.add(x));
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn span(&self) -> Span {
        self.span
    }

    /// The sample standard deviation; NaN for fewer than two values.
    fn spread(&self) -> f64 {
        // Exact integers, so a small spread around a large mean loses nothing in the subtraction.
        let deviations = self.squares.units() * self.count - self.sum.units().pow(2);
        let divisor = BigInt::from(SCALE).pow(2) * self.count * self.count.saturating_sub(1);
        ratio(deviations, divisor).sqrt()
    }

    /// Unless it is `signed`, what has never been negative is taken to stay so, as a count does.
    pub fn sample(&self, signed: bool) -> Option<Sample> {
        (self.count > 0).then(|| {
            let mean = ratio(self.sum.units(), BigInt::from(SCALE) * self.count);
            let noise = Noise::Spread(if self.count > 1 { self.spread() } else { 0.0 });
            let floor = if signed || self.span.least < 0.0 { f64::NEG_INFINITY } else { 0.0 };
            Sample::of_mean(Figure { mean, n: self.count, noise }, self.span, floor)
        })
    }
}

impl From<Sample> for Estimate {
    fn from(sample: Sample) -> Self {
        let (Figure { mean, n, .. }, (low, high)) = (sample.figure, sample.bounds(0.025));
        let (low, high) = if n < 2 && low < high { (f64::NAN, f64::NAN) } else { (low, high) };
        Self { mean, low, high, n }
    }
}

impl Merge for MeanSum {
    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum.merge(other.sum);
        self.squares.merge(other.squares);
        self.span.merge(other.span);
    }
}

impl Restorable for RateSum {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.hits <= self.count && self.count <= games
    }
}

impl Restorable for MeanSum {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.count <= games && self.span.is_empty() == (self.count == 0)
    }
}
