//! Accumulators and 95% intervals. Everything is kept in integers, so merging is exact in any order.

mod anytime;
mod detail;
mod distribution;
mod exact;
mod figure;
mod histogram;
mod interval;
mod mean;
mod metric;
mod paired;
mod pooled;
mod ratio;
mod regression;
mod restorable;
mod sample;
mod saved;
mod series;
mod share;
mod span;
mod tally;
#[cfg(test)]
mod tests;

pub use anytime::anytime_tail;
pub use detail::{Detail, Extreme, Layout, Sum};
pub use distribution::Distribution;
pub use figure::{Figure, Noise};
pub use histogram::Bins;
pub use interval::{Estimate, Fit, Interval, Z_95, chi_square_uniform_p, critical, likelihood_bounds};
pub use mean::MeanSum;
pub use metric::{Metric, MetricKind, MetricSpec, Observation, Role, family};
pub use paired::PairSum;
use ratio::RatioSum;
pub use regression::{Coefficient, Regression, sparse_fit};
pub use restorable::{MOST_COUNTED, Restorable};
pub use sample::{FEWEST_GAMES, Sample};
pub use saved::SavedFigure;
pub use series::Series;
pub use share::ShareSum;
use span::Span;
pub use tally::Tally;

/// Something gathered in parts.
pub trait Merge {
    /// Takes in another part. The result must not depend on how the parts were cut, or on their order.
    fn merge(&mut self, other: Self);
}

impl Merge for () {
    fn merge(&mut self, (): Self) {}
}

impl<A: Merge, B: Merge> Merge for (A, B) {
    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
        self.1.merge(other.1);
    }
}

impl<T: Merge> Merge for Vec<T> {
    fn merge(&mut self, other: Self) {
        assert_eq!(self.len(), other.len());
        self.iter_mut().zip(other).for_each(|(mine, theirs)| mine.merge(theirs));
    }
}
