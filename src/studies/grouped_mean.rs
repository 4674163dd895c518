//! A metric's mean, with enough of its luck kept to pair it later with any other on the same games.
//!
//! Games are dealt into a fixed number of groups, so memory does not grow with them.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal};

use crate::stats::{Merge, Observation, Restorable, Sum};

const MOST_GROUPS: u64 = 128;

#[derive(Clone, Serialize, Deserialize)]
pub struct GroupSums {
    values: Vec<Sum>,
    weights: Vec<Sum>,
}

impl GroupSums {
    /// For this many consecutive games.
    pub fn new(games: u64) -> Self {
        let sums = vec![Sum::default(); games.min(MOST_GROUPS) as usize];
        Self { values: sums.clone(), weights: sums }
    }

    pub fn add(&mut self, game: u64, seen: Observation) {
        if seen.has_data() {
            let group = (game % self.values.len() as u64) as usize;
            self.values[group].add(seen.value);
            self.weights[group].add(seen.weight);
        }
    }

    pub fn grouped_mean(&self) -> Option<GroupedMean> {
        let totals = |sums: &[Sum]| sums.iter().map(Sum::total).collect::<Vec<_>>();
        let (values, weights) = (totals(&self.values), totals(&self.weights));
        let weight: f64 = weights.iter().sum();
        let mean = values.iter().sum::<f64>() / weight;
        let errors = values.iter().zip(&weights).map(|(value, own)| (value - mean * own) / weight).collect();
        mean.is_finite().then_some(GroupedMean { mean, errors })
    }
}

impl Merge for GroupSums {
    fn merge(&mut self, other: Self) {
        self.values.merge(other.values);
        self.weights.merge(other.weights);
    }
}

impl Restorable for GroupSums {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.values.could_come_from(&empty.values, games)
            && self.weights.could_come_from(&empty.weights, games)
    }
}

#[derive(Clone, Debug)]
pub struct GroupedMean {
    pub mean: f64,
    /// How far each group pulled the mean.
    errors: Vec<f64>,
}

impl GroupedMean {
    /// The paired difference from a mean of the same games.
    pub fn minus(&self, other: &Self) -> Self {
        let errors = self.errors.iter().zip(&other.errors).map(|(mine, theirs)| mine - theirs).collect();
        Self { mean: self.mean - other.mean, errors }
    }

    /// How much luck moves this mean together with that of a mean of the same games.
    pub fn covariance(&self, other: &Self) -> f64 {
        let products: f64 = self.errors.iter().zip(&other.errors).map(|(mine, theirs)| mine * theirs).sum();
        products * self.errors.len() as f64 / self.freedom().max(1) as f64
    }

    /// The variance of the mean that is due to luck.
    pub fn variance(&self) -> f64 {
        self.covariance(self)
    }

    /// The variance that the mean would have if its truth were zero. A test that divides by this is not
    /// misled by a few games that happen to agree.
    pub fn variance_about_zero(&self) -> f64 {
        let squares: f64 = self.errors.iter().map(|error| error * error).sum();
        squares + self.mean * self.mean / self.errors.len() as f64
    }

    /// The mean of each group, were all of one size.
    pub fn groups(&self) -> impl Iterator<Item = f64> {
        self.errors.iter().map(|error| self.mean + error * self.errors.len() as f64)
    }

    fn freedom(&self) -> u64 {
        self.errors.len() as u64 - 1
    }
}

/// How many standard errors luck exceeds, either way, once in twenty sets of this many tests.
pub fn critical_among(tests: usize) -> f64 {
    -Normal::standard().inverse_cdf(0.025 / tests.max(1) as f64)
}

pub fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_of(games: &[(f64, f64)]) -> Option<GroupedMean> {
        let mut groups = GroupSums::new(games.len() as u64);
        (0..).zip(games).for_each(|(game, &(value, weight))| groups.add(game, Observation { value, weight }));
        groups.grouped_mean()
    }

    #[test]
    fn a_paired_difference_cancels_shared_luck() {
        let a = mean_of(&[(1.0, 1.0), (5.0, 1.0), (9.0, 1.0)]).unwrap();
        let b = mean_of(&[(2.0, 1.0), (7.0, 1.0), (12.0, 1.0)]).unwrap();
        // The sample variances are 16 for a, and 1 for the differences 1, 2 and 3.
        assert!((a.variance() - 16.0 / 3.0).abs() < 1e-12);
        let difference = b.minus(&a);
        assert_eq!(difference.mean, 2.0);
        assert!((difference.variance() - 1.0 / 3.0).abs() < 1e-12);
        assert!((difference.variance_about_zero() - 14.0 / 9.0).abs() < 1e-12);
    }

    #[test]
    fn a_share_weighs_games_by_their_attempts_and_may_have_no_data() {
        assert_eq!(mean_of(&[(1.0, 1.0), (0.0, 3.0), (0.0, 0.0)]).unwrap().mean, 0.25);
        assert!(mean_of(&[(0.0, 0.0), (0.0, 0.0)]).is_none());
    }

    #[test]
    fn the_bar_rises_with_the_number_of_tests() {
        assert!((critical_among(1) - 1.96).abs() < 0.001 && (critical_among(10) - 2.807).abs() < 0.001);
    }
}
