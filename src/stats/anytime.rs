//! Intervals that hold however often they are looked at: Robbins's normal-mixture confidence sequence.

use statrs::distribution::{ContinuousCDF, Normal};

/// The mixture's weight, in games. The sequence is tightest at about ten times as many, and loosens only slowly.
const PRIOR_GAMES: f64 = 100.0;

/// The tail to give to a `bounds` of `games` games, so that the chance that it misses on one side, at any number of
/// games whatever, is about `tail` or less.
pub fn anytime_tail(tail: f64, games: u64) -> f64 {
    let growth = games.max(1) as f64 / PRIOR_GAMES;
    let critical = ((1.0 + 1.0 / growth) * (libm::log1p(growth) - 2.0 * libm::log(2.0 * tail))).sqrt();
    // Student's quantiles are found from 1 less the tail, which cannot hold a smaller one.
    Normal::standard().sf(critical).max(1e-15)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::stats::Figure;

    #[test]
    fn a_worked_boundary() {
        // At 1,000 games the square of the bar is 1.1 * (ln 11 + 2 ln 20) = 9.228, and 3.038 leaves 0.00119.
        assert!((anytime_tail(0.025, 1000) - 0.00119).abs() < 1e-5);
    }

    #[test]
    fn a_watched_rate_seldom_leaves_its_sequence_but_often_leaves_its_plain_interval() {
        const WATCHES: u64 = 300;
        let mut missed = [0; 2];
        for seed in 0..WATCHES {
            let (mut luck, mut hits, mut ever) = (Xoshiro256PlusPlus::seed_from_u64(seed), 0, [false; 2]);
            for games in (1..=100).map(|look| 100 * look) {
                hits += (0..100).filter(|_| luck.random_bool(0.2)).count() as u64;
                for (ever, tail) in ever.iter_mut().zip([anytime_tail(0.025, games), 0.025]) {
                    let (low, high) = Figure::rate(hits, games).bounds(tail);
                    *ever |= !(low..=high).contains(&0.2);
                }
            }
            missed.iter_mut().zip(ever).for_each(|(missed, ever)| *missed += u64::from(ever));
        }
        println!(
            "of {WATCHES} rates looked at 100 times, the sequence and the plain interval missed {missed:?}"
        );
        assert!(missed[0] <= WATCHES / 20 && missed[1] >= WATCHES / 5);
    }
}
