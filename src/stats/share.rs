//! Successes over attempts, where the attempts of one game may stand or fall together.

use serde::{Deserialize, Serialize};

use super::{
    Estimate, Merge, Restorable,
    exact::{Fixed, Total, ratio},
    interval::{Z_95, t_95, wilson},
};

/// The sums behind a ratio estimator clustered by game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShareSum {
    games: u64,
    games_with_success: u64,
    games_with_failure: u64,
    successes: Total,
    attempts: Total,
    successes_squared: Total,
    attempts_squared: Total,
    products: Total,
}

impl ShareSum {
    /// Adds one whole game. A game without attempts says nothing.
    #[inline]
    pub fn add(&mut self, successes: f64, attempts: f64) {
        if attempts > 0.0 {
            self.games += 1;
            self.games_with_success += u64::from(successes > 0.0);
            self.games_with_failure += u64::from(successes < attempts);
            let (successes, attempts) = (Fixed(successes), Fixed(attempts));
            self.successes.add(successes);
            self.attempts.add(attempts);
            self.successes_squared.add_product(successes, successes);
            self.attempts_squared.add_product(attempts, attempts);
            self.products.add_product(successes, attempts);
        }
    }

    pub(super) fn games(&self) -> u64 {
        self.games
    }

    pub fn successes(&self) -> f64 {
        self.successes.value()
    }

    pub fn attempts(&self) -> f64 {
        self.attempts.value()
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let mean = ratio(self.successes.units(), self.attempts.units());
        mean.is_finite().then(|| {
            let rate = mean.clamp(0.0, 1.0);
            let (low, high) = match self.games {
                0 | 1 => wilson(rate, 1.0, Z_95),
                games => wilson(rate, self.effective_size(rate), t_95(games - 1)),
            };
            Estimate { mean, low, high, n: self.games }
        })
    }

    /// How many independent attempts would say as much as these did.
    pub(super) fn effective_size(&self, rate: f64) -> f64 {
        // What the attempts are worth if those of a game always fall alike.
        let cautious = ratio(self.attempts_squared.units(), self.attempts.units().pow(2));
        let telling_games = self.games_with_success.min(self.games_with_failure);
        if telling_games == 0 || rate <= 0.0 || rate >= 1.0 {
            return 1.0 / cautious;
        }
        // Chance can make games agree better than independent attempts would; that earns no credit.
        let independent = cautious.min(1.0 / self.attempts());
        let measured = (self.variance() / (rate * (1.0 - rate))).max(independent);
        // A handful of successes, or of failures, cannot show how strongly they cluster.
        let doubt = (1.0 + telling_games as f64).powi(-2);
        1.0 / (measured + doubt * (cautious - measured).max(0.0))
    }

    /// The variance of the rate, from how far each game's successes fall from its attempts' due.
    pub(super) fn variance(&self) -> f64 {
        let (successes, attempts) = (self.successes.units(), self.attempts.units());
        let residuals = self.successes_squared.units() * attempts.pow(2)
            - self.products.units() * &successes * &attempts * 2
            + self.attempts_squared.units() * successes.pow(2);
        ratio(residuals * self.games, attempts.pow(4) * (self.games - 1))
    }
}

impl Merge for ShareSum {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.games_with_success += other.games_with_success;
        self.games_with_failure += other.games_with_failure;
        self.successes.merge(other.successes);
        self.attempts.merge(other.attempts);
        self.successes_squared.merge(other.successes_squared);
        self.attempts_squared.merge(other.attempts_squared);
        self.products.merge(other.products);
    }
}

impl Restorable for ShareSum {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.games_with_success.max(self.games_with_failure) <= self.games && self.games <= games
    }
}
