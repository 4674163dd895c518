//! Counts in fixed bins, stored only where values have fallen.

use std::{collections::BTreeMap, ops::RangeInclusive};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{MOST_COUNTED, Merge};
use crate::sort::Sort;

/// How values are sorted into bins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bins {
    /// A bin for each whole number. Values beyond the ends count as the ends.
    Points { low: i32, high: i32 },
    /// Any real: a bin for each whole number up to 256 either way, then bins under 1% wide.
    Wide,
}

/// Where [`Bins::Wide`] turns from whole numbers to floats with a short mantissa.
const LINEAR_END: f64 = 256.0;

/// Dropping these bits of a float leaves 128 bins for each doubling.
const DROPPED_BITS: u32 = 45;

impl Bins {
    #[inline]
    pub(super) fn index(self, x: f64) -> i32 {
        let nearest = (x + 0.5f64.copysign(x)) as i32;
        match self {
            Self::Points { low, high } => nearest.max(low).min(high),
            Self::Wide if x.abs() <= LINEAR_END => nearest,
            Self::Wide => {
                let beyond = x.abs().to_bits() - LINEAR_END.to_bits() + (1 << (DROPPED_BITS - 1));
                (LINEAR_END as i32 + (beyond >> DROPPED_BITS) as i32) * nearest.signum()
            }
        }
    }

    pub(super) fn centre(self, index: i32) -> f64 {
        match (self, index.unsigned_abs().checked_sub(LINEAR_END as u32)) {
            (Self::Wide, Some(steps)) => {
                f64::from_bits(LINEAR_END.to_bits() + (u64::from(steps) << DROPPED_BITS))
                    .copysign(index.into())
            }
            _ => index.into(),
        }
    }
}

/// Bins this far from zero are never held densely, so that one wild value costs one entry.
const DENSE_REACH: u32 = 2048;

/// The dense window grows in steps of this many bins.
const GROWTH: i32 = 16;

/// A bin's count is its place in `dense`, plus its entry in `sparse`, plus its mentions in `recent`.
///
/// Every game touches thousands of histograms once each, which is more than the cache holds. So counters
/// are small, and values wait in `recent` to be counted in a burst, where the misses overlap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "Vec<(i32, u64)>", try_from = "Vec<(i32, u64)>")]
pub struct Histogram {
    recent: ArrayVec<i16, 30>,
    first: i32,
    dense: Box<[u16]>,
    sparse: BTreeMap<i32, u64>,
}

impl Histogram {
    #[inline]
    pub fn add(&mut self, bin: i32) {
        if !i16::try_from(bin).is_ok_and(|short| self.recent.try_push(short).is_ok()) {
            self.count_recent_and(bin);
        }
    }

    #[inline(never)]
    fn count_recent_and(&mut self, last: i32) {
        for &bin in &self.recent.take() {
            self.count(bin.into());
        }
        self.count(last);
    }

    /// For values that come in a burst already.
    #[inline]
    pub fn count(&mut self, bin: i32) {
        match self.dense.get_mut(bin.wrapping_sub(self.first) as usize) {
            Some(count) if *count < u16::MAX => *count += 1,
            _ => self.add_many(bin, 1),
        }
    }

    #[cold]
    fn add_many(&mut self, bin: i32, mut count: u64) {
        if bin.unsigned_abs() < DENSE_REACH {
            self.cover(bin);
            let slot = &mut self.dense[(bin - self.first) as usize];
            count += u64::from(std::mem::take(slot));
            if let Ok(small) = u16::try_from(count) {
                *slot = small;
                return;
            }
        }
        *self.sparse.entry(bin).or_default() += count;
    }

    fn cover(&mut self, bin: i32) {
        let block = bin - bin.rem_euclid(GROWTH);
        if self.dense.is_empty() {
            self.first = block;
        }
        let first = self.first.min(block);
        let length = ((self.first + self.dense.len() as i32).max(block + GROWTH) - first) as usize;
        if length > self.dense.len() {
            let mut dense = vec![0; length];
            dense[(self.first - first) as usize..][..self.dense.len()].copy_from_slice(&self.dense);
            (self.first, self.dense) = (first, dense.into());
        }
    }

    /// Bins and counts in no order; a bin may come more than once.
    fn entries(&self) -> impl Iterator<Item = (i32, u64)> {
        let dense = (self.first..).zip(self.dense.iter().map(|&count| u64::from(count)));
        let sparse = self.sparse.iter().map(|(&bin, &count)| (bin, count));
        let recent = self.recent.iter().map(|&bin| (bin.into(), 1));
        dense.filter(|&(_, count)| count > 0).chain(sparse).chain(recent)
    }

    /// Each bin that holds anything, lowest first, with its count.
    pub fn counts(&self) -> Vec<(i32, u64)> {
        let mut entries: Vec<_> = self.entries().collect();
        entries.order();
        let same_bin = entries.chunk_by(|a, b| a.0 == b.0);
        same_bin.map(|parts| (parts[0].0, parts.iter().map(|part| part.1).sum())).collect()
    }

    /// Whether it has just `count` values, all in `bins`.
    pub fn holds(&self, count: u64, bins: RangeInclusive<i32>) -> bool {
        self.entries().all(|(bin, _)| bins.contains(&bin))
            && self.entries().map(|entry| entry.1).sum::<u64>() == count
    }

    /// The bin of the value that stands at `rank`, counting from 1 at the lowest.
    pub fn bin_at(&self, rank: u64) -> Option<i32> {
        let mut passed = 0;
        self.counts().into_iter().find_map(|(bin, count)| {
            passed += count;
            (passed >= rank).then_some(bin)
        })
    }
}

impl Merge for Histogram {
    fn merge(&mut self, other: Self) {
        other.entries().for_each(|(bin, count)| self.add_many(bin, count));
    }
}

impl PartialEq for Histogram {
    fn eq(&self, other: &Self) -> bool {
        self.counts() == other.counts()
    }
}

impl From<Histogram> for Vec<(i32, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.counts()
    }
}

impl TryFrom<Vec<(i32, u64)>> for Histogram {
    type Error = &'static str;

    fn try_from(counts: Vec<(i32, u64)>) -> Result<Self, Self::Error> {
        if counts.iter().map(|entry| entry.1).fold(0, u64::saturating_add) > MOST_COUNTED {
            return Err("a histogram counts too many values");
        }
        let mut histogram = Self::default();
        counts.into_iter().for_each(|(bin, count)| histogram.add_many(bin, count));
        Ok(histogram)
    }
}
