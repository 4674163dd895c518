//! One metric under two sets of rules, and which of many such differences are beyond luck.

use super::families::shares;
use crate::{
    named::named,
    sort::Sort,
    stats::{FEWEST_GAMES, Interval, Metric, PairSum, Sample, SavedFigure, family},
};

/// The chance that luck alone flags any outcome, and any cause. Together they leave a margin under 5%.
pub const FALSE_OUTCOMES: f64 = 0.03;
pub const FALSE_CAUSES: f64 = 0.01;

named! {
    /// How a difference got its interval.
    pub enum Method { Paired, Unpaired, Exact }
}

/// The chance, on each side, that luck makes a difference significant, and that its interval misses the truth.
#[derive(Clone, Copy)]
pub struct Tails {
    pub test: f64,
    pub interval: f64,
}

/// For games that are looked at once.
impl From<f64> for Tails {
    fn from(test: f64) -> Self {
        Self { test, interval: 0.025 }
    }
}

pub struct Difference {
    pub metric: String,
    /// `None` unless both sides have data.
    pub method: Option<Method>,
    /// Under A and under B.
    pub means: [Option<f64>; 2],
    /// The 95% interval of B less A.
    pub interval: Option<(f64, f64)>,
    /// Beyond luck, even among so many metrics.
    pub significant: bool,
    /// The difference over the metric's spread between games.
    pub effect: Option<f64>,
    /// How many times as many games the same precision would take without shared luck.
    pub saving: Option<f64>,
}

impl Difference {
    /// `same_games` is whether the sides have the same rules and seed.
    pub fn measure(
        metric: &Metric,
        samples: [Option<Sample>; 2],
        pair: &PairSum,
        games: u64,
        same_games: bool,
        tails: Tails,
    ) -> Self {
        let unknown = Self::of_means(metric, samples.map(|sample| Some(sample?.figure.mean)));
        let ([Some(a), Some(b)], None) = (samples, unknown.method) else { return unknown };
        let (difference, variance) = (pair.sample(metric.kind, [&a, &b]), pair.variance());
        let (change, n) = (difference.figure.mean, difference.figure.n);
        let paired = PairSum::is_telling([&a, &b], games);
        let bounds = |tail| {
            if same_games && change == 0.0 {
                (0.0, 0.0)
            } else {
                pair.bounds(metric.kind, [&a, &b], games, tail)
            }
        };
        let (low, high) = bounds(tails.test);
        Self {
            interval: Some(bounds(tails.interval)).filter(|(low, high)| low.is_finite() && high.is_finite()),
            significant: n >= FEWEST_GAMES && (low > 0.0 || high < 0.0),
            // The spread of the difference of two unrelated games, which for a thin metric is wide.
            effect: Some(change / (variance.apart * games as f64 / 2.0).sqrt())
                .filter(|effect| !effect.is_nan()),
            method: Some(if paired { Method::Paired } else { Method::Unpaired }),
            saving: Some(variance.apart / variance.paired).filter(|saving| paired && saving.is_finite()),
            ..unknown
        }
    }

    /// As [`Difference::measure`], from what files kept of each side's `games`. It takes no credit for shared luck.
    pub fn of_saved(
        metric: &Metric,
        saved: [Option<&SavedFigure>; 2],
        games: [u64; 2],
        same_games: bool,
        tails: Tails,
    ) -> Self {
        let unknown = Self::of_means(metric, saved.map(|saved| Some(saved?.figure.mean)));
        let ([Some(a), Some(b)], None) = (saved, unknown.method) else { return unknown };
        let bounds = |tail| if same_games { (0.0, 0.0) } else { b.bounds_less(a, tail) };
        let (low, high) = bounds(tails.test);
        let variance = |SavedFigure { figure, .. }: &SavedFigure, games: u64| {
            figure.spread().powi(2) * games as f64 / figure.n as f64
        };
        let spread = ((variance(a, games[0]) + variance(b, games[1])) / 2.0).sqrt();
        Self {
            method: Some(Method::Unpaired),
            interval: Some(bounds(tails.interval)).filter(|(low, high)| low.is_finite() && high.is_finite()),
            significant: a.figure.n.min(b.figure.n) >= FEWEST_GAMES && (low > 0.0 || high < 0.0),
            effect: Some((b.figure.mean - a.figure.mean) / spread).filter(|effect| !effect.is_nan()),
            ..unknown
        }
    }

    /// All that the means tell, which for an exact metric is everything.
    fn of_means(metric: &Metric, means: [Option<f64>; 2]) -> Self {
        let (method, interval, effect, saving) = Default::default();
        let unknown =
            Self { metric: metric.name.clone(), method, means, interval, significant: false, effect, saving };
        let Some(change) = unknown.change().filter(|_| metric.is_exact()) else { return unknown };
        Self {
            method: Some(Method::Exact),
            interval: Some((change, change)),
            significant: change != 0.0,
            effect: (change != 0.0).then_some(f64::INFINITY.copysign(change)),
            ..unknown
        }
    }

    /// The change and its interval, as a table holds them.
    pub fn diff(&self) -> Interval {
        let change = self.change().unwrap_or(f64::NAN);
        self.interval.map_or(Interval::bare(change), |ends| Interval::new(change, ends))
    }

    pub fn change(&self) -> Option<f64> {
        Some(self.means[1]? - self.means[0]?)
    }

    /// What it is ranked by: the effect, which is infinite for a constant that changed, and then an exact change.
    fn size(&self) -> [f64; 2] {
        [self.effect, self.change().filter(|_| self.method == Some(Method::Exact))]
            .map(|size| size.map_or(0.0, f64::abs))
    }
}

/// Divides the chance of `false_alarms` among `metrics`, and ranks what `measure` makes of each, given its place and
/// its tail: the significant ones first, and the larger effects first.
pub fn judged(
    metrics: &[&Metric],
    false_alarms: f64,
    measure: &dyn Fn(usize, f64) -> Difference,
) -> Vec<Difference> {
    let rolled = metrics.iter().filter(|metric| !metric.is_exact());
    let mut shares = shares(&rolled.map(|metric| family(&metric.name)).collect::<Vec<_>>()).into_iter();
    let measured = metrics.iter().enumerate().map(|(place, metric)| {
        let share = if metric.is_exact() { None } else { shares.next() };
        measure(place, false_alarms * share.unwrap_or(0.0) / 2.0)
    });
    let mut differences: Vec<Difference> = measured.collect();
    differences.order_by(|x, y| {
        let [by_effect, by_change] = [0, 1].map(|part| y.size()[part].total_cmp(&x.size()[part]));
        y.significant.cmp(&x.significant).then(by_effect).then(by_change)
    });
    differences
}
