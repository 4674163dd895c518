//! The mean of cases that come several to a game, and may then be alike.

use serde::{Deserialize, Serialize};

use super::{Figure, Merge, Noise, Restorable, Sample, ShareSum, Span};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PooledSum {
    /// Of values over cases, as of successes over attempts.
    sums: ShareSum,
    /// Of each game's own mean.
    span: Span,
}

impl PooledSum {
    /// Adds one whole game.
    pub fn add(&mut self, total: f64, cases: f64) {
        self.sums.add(total, cases);
        self.span.add(total / cases);
    }

    /// As a mean of games whose spread gives the variance of the ratio.
    pub fn sample(&self, signed: bool) -> Option<Sample> {
        let n = self.sums.games();
        (n > 0).then(|| {
            let noise = Noise::Spread(if n > 1 { (self.sums.variance() * n as f64).sqrt() } else { 0.0 });
            let floor = if signed || self.span.least < 0.0 { f64::NEG_INFINITY } else { 0.0 };
            Sample::of_mean(
                Figure { mean: self.sums.successes() / self.sums.attempts(), n, noise },
                self.span,
                floor,
            )
        })
    }
}

impl Merge for PooledSum {
    fn merge(&mut self, other: Self) {
        self.sums.merge(other.sums);
        self.span.merge(other.span);
    }
}

impl Restorable for PooledSum {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.sums.could_come_from(&empty.sums, games) && self.span.is_empty() == (self.sums.games() == 0)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::model::{GameKey, stream};

    /// A game has a level of its own, and more cases the higher that is: 1 at 0 and 9 at 10. So the cases' mean is
    /// 9, and an interval that took them for independent would be a third as wide as it should.
    #[test]
    fn its_interval_covers_the_truth_when_the_cases_of_a_game_are_alike() {
        let covers = |&trial: &u64| {
            let (mut sum, mut dice) =
                (PooledSum::default(), stream(GameKey { seed: 15, game: trial }, [0; 3]));
            for _ in 0..100 {
                let (level, cases) = if dice.next_u64() & 1 == 0 { (0.0, 1.0) } else { (10.0, 9.0) };
                sum.add((level + (dice.next_u64() % 7) as f64 - 3.0) * cases, cases);
            }
            let (low, high) = sum.sample(true).unwrap().bounds(0.025);
            low <= 9.0 && 9.0 <= high
        };
        let covered = (0..1000).filter(covers).count();
        assert!((935..=990).contains(&covered), "{covered}");
    }
}
