//! One total over another, where both vary from game to game and either may be 0 in a game.

use serde::{Deserialize, Serialize};

use super::{
    Interval, Merge, Restorable,
    exact::{Fixed, Total, ratio},
    interval::t_95,
};

/// Fewer games with a numerator than this say too little of its spread.
const FEWEST_TELLING_GAMES: u64 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RatioSum {
    games: u64,
    /// Those whose numerator was not 0, and those in which it was negative.
    telling_games: u64,
    negative_games: u64,
    numerators: Total,
    denominators: Total,
    numerators_squared: Total,
    denominators_squared: Total,
    products: Total,
}

impl RatioSum {
    /// Adds one whole game. The denominator is never negative.
    pub fn add(&mut self, numerator: f64, denominator: f64) {
        self.games += 1;
        self.telling_games += u64::from(numerator != 0.0);
        self.negative_games += u64::from(numerator < 0.0);
        let (numerator, denominator) = (Fixed(numerator), Fixed(denominator));
        self.numerators.add(numerator);
        self.denominators.add(denominator);
        self.numerators_squared.add_product(numerator, numerator);
        self.denominators_squared.add_product(denominator, denominator);
        self.products.add_product(numerator, denominator);
    }

    /// With Fieller's interval, which has no ends while the games cannot tell the denominator from 0.
    pub fn interval(&self) -> Interval {
        let (top, bottom) = (self.numerators.units(), self.denominators.units());
        let mean = ratio(top.clone(), bottom.clone());
        if !mean.is_finite() {
            return Interval::NO_DATA;
        }
        if self.telling_games < FEWEST_TELLING_GAMES {
            return Interval::bare(mean);
        }
        // The variances and the covariance of the two means, in units of the denominator's mean squared.
        let scaled = |products: &Total, of_totals| {
            ratio(products.units() * self.games - of_totals, bottom.pow(2) * (self.games - 1))
        };
        let of_top = scaled(&self.numerators_squared, top.pow(2));
        let of_bottom = scaled(&self.denominators_squared, bottom.pow(2));
        let of_both = scaled(&self.products, &top * &bottom);
        // The ends are the roots of (mean - r)² = t² (of_top - 2 r of_both + r² of_bottom).
        let t_squared = t_95(self.telling_games - 1).powi(2);
        let (a, b) = (1.0 - t_squared * of_bottom, mean - t_squared * of_both);
        if a <= 0.0 {
            return Interval::bare(mean);
        }
        let reach = (b * b - a * (mean * mean - t_squared * of_top)).max(0.0).sqrt();
        let floor = if self.negative_games == 0 { 0.0 } else { f64::NEG_INFINITY };
        Interval::new(mean, (((b - reach) / a).max(floor).min(mean), ((b + reach) / a).max(mean)))
    }
}

impl Merge for RatioSum {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.telling_games += other.telling_games;
        self.negative_games += other.negative_games;
        self.numerators.merge(other.numerators);
        self.denominators.merge(other.denominators);
        self.numerators_squared.merge(other.numerators_squared);
        self.denominators_squared.merge(other.denominators_squared);
        self.products.merge(other.products);
    }
}

impl Restorable for RatioSum {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.negative_games <= self.telling_games && self.telling_games <= self.games && self.games <= games
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::model::{GameKey, stream};

    fn interval_of(games: impl IntoIterator<Item = (f64, f64)>) -> Interval {
        let mut sum = RatioSum::default();
        games.into_iter().for_each(|(numerator, denominator)| sum.add(numerator, denominator));
        sum.interval()
    }

    /// 1 to 10 have a mean of 5.5 and a standard error of 0.9574, and t is 2.2622.
    #[test]
    fn over_a_constant_it_is_students_interval() {
        let Interval { mean, low, high } = interval_of((1..=10).map(|x| (x.into(), 2.0)));
        assert_eq!(mean, 2.75);
        assert!((low - 1.6671).abs() < 1e-4 && (high - 3.8329).abs() < 1e-4, "{low} to {high}");
    }

    #[test]
    fn too_little_data_gives_no_ends_and_no_denominator_gives_no_ratio() {
        let paid_once = interval_of((0..50).map(|game| (3.0, if game == 0 { 10.0 } else { 0.0 })));
        assert!(paid_once.mean == 15.0 && paid_once.high.is_nan());
        assert!(interval_of([(1.0, 2.0), (3.0, 2.0)]).high.is_nan());
        assert!(interval_of([(1.0, 0.0); 20]).mean.is_nan());
    }

    /// A game has one to five tries. Each either brings 1 to 6 or costs 21, with a chance that the game sets.
    #[test]
    fn its_interval_covers_the_truth_when_the_tries_of_a_game_are_alike() {
        for (chances, games) in [([0.6, 0.9], 60), ([0.05, 0.25], 100)] {
            let chance = (chances[0] + chances[1]) / 2.0;
            let truth = 3.5 * chance / (21.0 * (1.0 - chance));
            let covers = |&trial: &u64| {
                let mut dice = stream(GameKey { seed: 15, game: trial }, [0; 3]);
                let Interval { low, high, .. } = interval_of((0..games).map(|_| {
                    let chance = chances[dice.random_range(0..2)];
                    (0..dice.random_range(1..=5)).fold((0.0, 0.0), |(brought, cost), _| {
                        match dice.random_bool(chance) {
                            true => (brought + f64::from(dice.random_range(1..=6)), cost),
                            false => (brought, cost + 21.0),
                        }
                    })
                }));
                (low..=high).contains(&truth)
            };
            let covered = (0..1000).filter(covers).count();
            assert!((930..=980).contains(&covered), "{covered} at {chances:?}");
        }
    }
}
