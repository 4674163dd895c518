//! When a check stops to look at its games, and how much chance of error each look may spend.

use super::finding::Strictness;
use crate::sort::Sort;

/// The chance, on each side and over all looks, that an interval misses its truth.
pub const TAIL: f64 = 0.025;

/// Before this, an interval of a skewed metric is not to be trusted far into its tails.
const EARLIEST: u64 = 1000;

pub struct Look {
    pub games: u64,
    /// The shares of all looks add up to 1, so the verdict holds at whichever look it stops.
    pub share: f64,
}

impl Look {
    /// For a verdict with this `share` of the chance of a false failure.
    pub fn strictness(&self, share: f64, cap: u64) -> Strictness {
        Strictness { pass: TAIL * self.share, fail: TAIL * self.share * share, last_look: self.games == cap }
    }
}

/// Looks that double up to `cap`, and one at `also`. The later looks can decide more, so they get more.
pub fn schedule(cap: u64, also: Option<u64>) -> Vec<Look> {
    let halvings = std::iter::successors(Some(cap), |games| Some(games / 2).filter(|&half| half >= EARLIEST));
    let mut stops: Vec<u64> = halvings.chain(also.filter(|&games| games < cap)).collect();
    stops.order();
    stops.dedup();
    let total: u64 = stops.iter().sum();
    stops.into_iter().map(|games| Look { games, share: games as f64 / total as f64 }).collect()
}
