//! The distributions that intervals and tests are read from.

use std::{cell::RefCell, collections::BTreeMap};

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal, StudentsT};

use crate::named::named;

/// The standard normal's 97.5th percentile.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The most quantiles of t that a thread keeps.
const MOST_REMEMBERED: usize = 4096;

/// A mean with its 95% interval. The bounds are NaN when there are too few games to tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
    /// The number of samples behind it: games that gave data, never attempts.
    pub n: u64,
}

/// A figure and the ends of its interval, as results hold them. NaN stands for no data.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

named! {
    /// How an interval stands to a range, from best to worst.
    pub enum Fit {
        Met,
        /// It reaches across an end of the range.
        Unsure,
        Missed,
    }
}

impl Interval {
    pub const NO_DATA: Self = Self::bare(f64::NAN);

    pub fn new(mean: f64, (low, high): (f64, f64)) -> Self {
        Self { mean, low, high }
    }

    /// A figure whose interval is not known.
    pub const fn bare(mean: f64) -> Self {
        Self { mean, low: f64::NAN, high: f64::NAN }
    }

    /// Of independent trials.
    pub fn of_rate(hits: u64, trials: u64) -> Self {
        let rate = hits as f64 / trials as f64;
        if rate <= 1.0 { Self::new(rate, wilson(rate, trials as f64, Z_95)) } else { Self::NO_DATA }
    }

    pub fn fit(self, min: f64, max: f64) -> Fit {
        match self {
            Self { low, high, .. } if high < min || low > max => Fit::Missed,
            Self { low, high, .. } if low >= min && high <= max => Fit::Met,
            _ => Fit::Unsure,
        }
    }
}

impl From<Estimate> for Interval {
    fn from(Estimate { mean, low, high, .. }: Estimate) -> Self {
        Self { mean, low, high }
    }
}

impl From<Option<Estimate>> for Interval {
    fn from(estimate: Option<Estimate>) -> Self {
        estimate.map_or(Self::NO_DATA, Self::from)
    }
}

/// Student's t at the 97.5th percentile; NaN without a degree of freedom.
pub fn t_95(freedom: u64) -> f64 {
    student(0.975, Z_95, freedom)
}

/// The value that Student's t exceeds with the chance `tail`.
pub fn critical(tail: f64, freedom: u64) -> f64 {
    student(1.0 - tail, -Normal::standard().inverse_cdf(tail), freedom)
}

/// `normal` is the standard normal's quantile at `level`.
fn student(level: f64, normal: f64, freedom: u64) -> f64 {
    let freedom = freedom as f64;
    if freedom < 1000.0 {
        // The search is slow, and the rows of a table ask for the same few values thousands of times.
        thread_local!(static FOUND: RefCell<BTreeMap<[u64; 2], f64>> = RefCell::default());
        let search = || StudentsT::new(0.0, 1.0, freedom).map_or(f64::NAN, |t| t.inverse_cdf(level));
        let key = [level, freedom].map(f64::to_bits);
        return FOUND.with_borrow_mut(|found| {
            if found.len() >= MOST_REMEMBERED {
                found.clear();
            }
            *found.entry(key).or_insert_with(search)
        });
    }
    // The library's search loses accuracy as freedom grows, while Fisher's expansion gains it.
    let square = normal * normal;
    let first = (square + 1.0) / 4.0;
    let second = (5.0 * square * square + 16.0 * square + 3.0) / 96.0;
    normal * (1.0 + (first + second / freedom) / freedom)
}

/// Wilson's score interval for a rate seen in `size` independent trials.
pub fn wilson(rate: f64, size: f64, critical: f64) -> (f64, f64) {
    let pull = critical * critical / size;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let reach = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    ((centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0))
}

/// The likelihood-ratio interval for a rate, with half a trial's allowance for counts being whole.
///
/// Unlike Wilson's, it stays true far into the tails when only a few trials succeeded.
pub fn likelihood_bounds(rate: f64, size: f64, critical: f64) -> (f64, f64) {
    let top = |rate: f64| {
        let seen = (rate + 0.5 / size).min(1.0);
        let part = |seen: f64, truth: f64| if seen > 0.0 { seen * libm::log(seen / truth) } else { 0.0 };
        let (mut likely, mut unlikely) = (seen, 1.0);
        for _ in 0..60 {
            let truth = (likely + unlikely) / 2.0;
            let deviance = 2.0 * size * (part(seen, truth) + part(1.0 - seen, 1.0 - truth));
            *(if deviance > critical * critical { &mut unlikely } else { &mut likely }) = truth;
        }
        unlikely
    };
    (1.0 - top(1.0 - rate), top(rate))
}

/// The chance of counts at least this uneven, were every category equally likely (Pearson's test).
pub fn chi_square_uniform_p(counts: &[u64]) -> f64 {
    let expected = counts.iter().map(|&count| count as f64).sum::<f64>() / counts.len() as f64;
    let squares: f64 = counts.iter().map(|&count| (count as f64 - expected).powi(2)).sum();
    match ChiSquared::new(counts.len() as f64 - 1.0) {
        Ok(distribution) if squares > 0.0 => distribution.sf(squares / expected),
        _ => 1.0,
    }
}
