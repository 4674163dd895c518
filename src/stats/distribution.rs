//! A series whose quantiles matter as well as its mean.

use serde::{Deserialize, Serialize};

use super::{Bins, Estimate, Merge, Restorable, histogram::Histogram, mean::MeanSum};

/// Moments, extremes and a histogram. Until its first value it takes three words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    bins: Bins,
    seen: Option<Box<Seen>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Seen {
    moments: MeanSum,
    min: f64,
    max: f64,
    histogram: Histogram,
}

impl Seen {
    #[cold]
    fn starting_at(x: f64) -> Box<Self> {
        Box::new(Self { moments: MeanSum::default(), min: x, max: x, histogram: Histogram::default() })
    }
}

impl Distribution {
    pub fn new(bins: Bins) -> Self {
        Self { bins, seen: None }
    }

    /// Adds one game's value. One that is not finite is no data.
    #[inline]
    pub fn add(&mut self, x: f64) {
        if !x.is_finite() {
            return;
        }
        // This turns -0 into 0, or the sign of an extreme would depend on which came first.
        let x = x + 0.0;
        let seen = self.seen.get_or_insert_with(|| Seen::starting_at(x));
        seen.moments.add(x);
        seen.min = if x < seen.min { x } else { seen.min };
        seen.max = if x > seen.max { x } else { seen.max };
        seen.histogram.add(self.bins.index(x));
    }

    /// The same as adding each in turn, but quicker.
    pub fn add_all(&mut self, values: &[f64]) {
        let (Some(seen), true) = (&mut self.seen, MeanSum::can_add_at_once(values)) else {
            return values.iter().for_each(|&x| self.add(x));
        };
        seen.moments.add_at_once(values);
        let (mut min, mut max) = (seen.min, seen.max);
        for &x in values {
            (min, max) = (if x < min { x } else { min }, if x > max { x } else { max });
            seen.histogram.count(self.bins.index(x));
        }
        (seen.min, seen.max) = (min + 0.0, max + 0.0);
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.seen.as_ref()?.moments.estimate()
    }

    /// The middle of each bin that holds anything, lowest first, with its count.
    pub fn counts(&self) -> impl Iterator<Item = (f64, u64)> {
        let bins = self.seen.iter().flat_map(|seen| seen.histogram.counts());
        bins.map(|(bin, count)| (self.bins.centre(bin), count))
    }

    /// The least value that a fraction `q` of the series does not exceed, to the nearest bin.
    pub fn quantile(&self, q: f64) -> Option<f64> {
        let seen = self.seen.as_ref()?;
        let count = seen.moments.count();
        // The allowance stops a product such as 0.07 * 100 from rounding up past its whole number.
        let rank = (q * count as f64 * (1.0 - 2.0 * f64::EPSILON)).ceil() as u64;
        Some(match rank {
            0 | 1 => seen.min,
            _ if rank >= count => seen.max,
            _ => self.bins.centre(seen.histogram.bin_at(rank)?).max(seen.min).min(seen.max),
        })
    }
}

impl Merge for Distribution {
    fn merge(&mut self, other: Self) {
        match (&mut self.seen, other.seen) {
            (_, None) => {}
            (None, theirs) => self.seen = theirs,
            (Some(mine), Some(theirs)) => {
                mine.min = mine.min.min(theirs.min);
                mine.max = mine.max.max(theirs.max);
                mine.moments.merge(theirs.moments);
                mine.histogram.merge(theirs.histogram);
            }
        }
    }
}

impl Restorable for Distribution {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        let is_sound = |seen: &Seen| {
            let (count, bins) = (seen.moments.count(), self.bins.index(seen.min)..=self.bins.index(seen.max));
            (1..=games).contains(&count) && seen.histogram.holds(count, bins)
        };
        self.bins == empty.bins && self.seen.as_deref().is_none_or(is_sound)
    }
}
