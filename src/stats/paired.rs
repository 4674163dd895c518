//! The difference between two variants that played the same games.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::{
    FEWEST_GAMES, Figure, Merge, MetricKind, Noise, Observation, Restorable, Sample, Span,
    exact::{Fixed, Total, ratio},
};

/// What ties one metric's two sides together: sums, and sums of products, of both values and both weights.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PairSum {
    /// Those in which either side had data.
    games: u64,
    sums: [Total; 4],
    /// The lower triangle, row by row.
    products: [Total; 10],
    /// Of B less A, where both had data.
    differences: Span,
}

/// The variance of a difference.
#[derive(Clone, Copy, Debug)]
pub struct PairVariance {
    pub paired: f64,
    /// What it would be if the sides shared no luck.
    pub apart: f64,
}

fn triangle() -> impl Iterator<Item = (usize, usize)> {
    (0..4).flat_map(|row| (0..=row).map(move |column| (row, column)))
}

impl PairSum {
    pub fn add(&mut self, a: Observation, b: Observation) {
        let [a, b] = [a, b].map(|seen| if seen.has_data() { seen } else { Observation::default() });
        self.games += u64::from(a.has_data() || b.has_data());
        if a.has_data() && b.has_data() {
            self.differences.add(b.value / b.weight - a.value / a.weight);
        }
        let terms = [a.value, a.weight, b.value, b.weight];
        for row in (0..4).filter(|&row| terms[row] != 0.0) {
            self.sums[row].add(Fixed(terms[row]));
            for column in 0..=row {
                self.products[row * (row + 1) / 2 + column]
                    .add_product(Fixed(terms[row]), Fixed(terms[column]));
            }
        }
    }

    /// Of B less A, given each side's own.
    pub fn sample(&self, kind: MetricKind, [a, b]: [&Sample; 2]) -> Sample {
        let (mean, n) = (b.figure.mean - a.figure.mean, a.figure.n.min(b.figure.n));
        let noise = Noise::Spread((self.variance().paired * n as f64).sqrt());
        let mut seen = self.differences;
        // Games with data on one side alone can put the mean outside the others' differences.
        if self.games > n {
            seen.add(mean);
        }
        Sample::of_differences(Figure { mean, n, noise }, seen, kind, a.scale().max(b.scale()))
    }

    /// Whether `games` games show how the sides vary together. A share with few successes or failures cannot.
    pub fn is_telling(sides: [&Sample; 2], games: u64) -> bool {
        let shows_its_variance = |Sample { figure, .. }: &Sample| match figure.noise {
            Noise::Trials(trials) => figure.mean.min(1.0 - figure.mean) * trials >= FEWEST_GAMES as f64,
            Noise::Spread(_) => true,
        };
        let n = sides[0].figure.n.min(sides[1].figure.n);
        n >= FEWEST_GAMES && (n == games || sides.into_iter().all(shows_its_variance))
    }

    /// As [`Sample::bounds`], for B less A. The sides are taken as unrelated unless their games are telling.
    pub fn bounds(&self, kind: MetricKind, [a, b]: [&Sample; 2], games: u64, tail: f64) -> (f64, f64) {
        if Self::is_telling([a, b], games) {
            self.sample(kind, [a, b]).bounds(tail)
        } else {
            b.bounds_less(a, tail)
        }
    }

    /// By the delta method, in exact integers, so that equal sides give exactly zero. NaN without data.
    pub fn variance(&self) -> PairVariance {
        let [value_a, weight_a, value_b, weight_b] = self.sums.each_ref().map(Total::units);
        let (square_a, square_b) = (weight_a.pow(2), weight_b.pow(2));
        // How much a game's four terms move the difference, times both squares.
        let pulls =
            [-&weight_a * &square_b, value_a * &square_b, &weight_b * &square_a, -value_b * &square_a];
        let (mut within, mut across) = (BigInt::ZERO, BigInt::ZERO);
        for ((row, column), product) in triangle().zip(&self.products) {
            let term = product.units() * &pulls[row] * &pulls[column] * if row == column { 1 } else { 2 };
            *(if row / 2 == column / 2 { &mut within } else { &mut across }) += term;
        }
        let divisor = (square_a * square_b).pow(2) * self.games.saturating_sub(1);
        PairVariance {
            paired: ratio((&within + across) * self.games, divisor.clone()),
            apart: ratio(within * self.games, divisor),
        }
    }
}

impl Merge for PairSum {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.differences.merge(other.differences);
        let mine = self.sums.iter_mut().chain(&mut self.products);
        mine.zip(other.sums.into_iter().chain(other.products)).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}

impl Restorable for PairSum {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.games <= games
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn means_give_the_variance_of_the_paired_t_test() {
        let mut sum = PairSum::default();
        for (a, b) in [(1.0, 2.0), (2.0, 4.0), (3.0, 6.0)] {
            sum.add(Observation::of(a), Observation::of(b));
        }
        // The differences 1, 2, 3 have the variance 1; the sides have 1 and 4.
        let PairVariance { paired, apart } = sum.variance();
        assert_eq!((paired, apart), (1.0 / 3.0, 5.0 / 3.0));
    }

    #[test]
    fn shares_count_games_where_only_one_side_tried() {
        let mut sum = PairSum::default();
        for (a, b) in [((2.0, 2.0), (1.0, 1.0)), ((0.0, 2.0), (0.0, 0.0)), ((0.0, 0.0), (0.0, 1.0))] {
            sum.add(Observation::share(a.0, a.1), Observation::share(b.0, b.1));
        }
        // Both shares are a half. The games pull a by 1/4, -1/4, 0 and b by 1/4, 0, -1/4.
        assert_eq!(sum.variance().paired, 2.0 / 16.0 * 3.0 / 2.0);
    }
}
