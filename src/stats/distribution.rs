//! A series whose quantiles matter as well as its mean.

use serde::{Deserialize, Serialize};

use super::{Bins, Estimate, Merge, Restorable, Span, histogram::Histogram, mean::MeanSum};

/// Moments, extremes and a histogram. Until its first value it takes three words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    bins: Bins,
    seen: Option<Box<Seen>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Seen {
    moments: MeanSum,
    histogram: Histogram,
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
        let seen = self.seen.get_or_insert_default();
        seen.moments.add(x);
        seen.histogram.add(self.bins.index(x));
    }

    /// The same as adding each in turn, but quicker.
    pub fn add_all(&mut self, values: &[f64]) {
        let (Some(seen), true) = (&mut self.seen, MeanSum::can_add_at_once(values)) else {
            return values.iter().for_each(|&x| self.add(x));
        };
        seen.moments.add_at_once(values);
        values.iter().for_each(|&x| seen.histogram.count(self.bins.index(x)));
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.seen.as_ref()?.moments.sample(false).map(Estimate::from)
    }

    /// The middle of each bin that holds anything, lowest first, with its count.
    pub fn counts(&self) -> impl Iterator<Item = (f64, u64)> {
        let bins = self.seen.iter().flat_map(|seen| seen.histogram.counts());
        bins.map(|(bin, count)| (self.bins.centre(bin), count))
    }

    /// The least value that a fraction `q` of the series does not exceed, to the nearest bin.
    pub fn quantile(&self, q: f64) -> Option<f64> {
        let seen = self.seen.as_ref()?;
        let (count, Span { least, most }) = (seen.moments.count(), seen.moments.span());
        // The allowance stops a product such as 0.07 * 100 from rounding up past its whole number.
        let rank = (q * count as f64 * (1.0 - 2.0 * f64::EPSILON)).ceil() as u64;
        Some(match rank {
            0 | 1 => least,
            _ if rank >= count => most,
            _ => self.bins.centre(seen.histogram.bin_at(rank)?).max(least).min(most),
        })
    }
}

impl Merge for Distribution {
    fn merge(&mut self, other: Self) {
        match (&mut self.seen, other.seen) {
            (_, None) => {}
            (None, theirs) => self.seen = theirs,
            (Some(mine), Some(theirs)) => {
                mine.moments.merge(theirs.moments);
                mine.histogram.merge(theirs.histogram);
            }
        }
    }
}

impl Restorable for Distribution {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        let is_sound = |seen: &Seen| {
            let (count, span) = (seen.moments.count(), seen.moments.span());
            count > 0
                && seen.moments.could_come_from(&MeanSum::default(), games)
                && seen.histogram.holds(count, self.bins.index(span.least)..=self.bins.index(span.most))
        };
        self.bins == empty.bins && self.seen.as_deref().is_none_or(is_sound)
    }
}
