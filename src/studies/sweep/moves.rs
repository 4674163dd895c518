//! Which metrics move across the points by more than luck.

use std::collections::HashMap;

use super::{
    AtPoint, PointResults, Sweep,
    shapes::{self, Placed},
    tables::{MoveRow, Shape},
};
use crate::{
    sort::Sort,
    stats::{FEWEST_GAMES, Interval, Metric, Sample, family},
    studies::families::shares,
    table::Added,
};

/// The chance that luck alone gives some metric a trend, a bend, or a gap between two points.
const FALSE_TRENDS: f64 = 0.025;
const FALSE_BENDS: f64 = 0.005;
const FALSE_GAPS: f64 = 0.02;

/// How one metric runs across the points.
pub struct Move<'a> {
    pub metric: &'a Metric,
    pub lowest: (usize, Sample),
    pub highest: (usize, Sample),
    /// The clearest of its trends, with the key.
    trend: Option<(usize, Sample)>,
    /// `None` if luck could explain it all.
    pub shape: Option<Shape>,
}

impl<'a> Move<'a> {
    /// `share` is the metric's, of each chance of a false alarm. `keys` have each point's place along each key.
    fn judge(metric: &'a Metric, seen: &[(usize, &AtPoint)], keys: &[Vec<f64>], share: f64) -> Self {
        let ends = || seen.iter().map(|&(point, seen)| (point, seen.sample));
        let end =
            |sign: f64| ends().min_by(|a, b| (sign * a.1.figure.mean).total_cmp(&(sign * b.1.figure.mean)));
        let [lowest, highest] = [1.0, -1.0].map(|sign| end(sign).expect("it has data at some point"));

        let enough = || seen.iter().filter(|(_, seen)| seen.estimate.n >= FEWEST_GAMES);
        let games = enough().map(|(_, seen)| seen.estimate.n).min().unwrap_or(0);
        let along = |places: &Vec<f64>| {
            let points = enough().filter_map(|&(point, seen)| Some((places[point], seen.grouped.as_ref()?)));
            shapes::trend_and_bend(&points.collect::<Vec<Placed>>(), metric.kind, games)
        };
        let fits: Vec<_> = keys.iter().map(along).collect();
        let [trend, bend] = [0, 1].map(|term| {
            let each = fits.iter().enumerate().filter_map(|(key, fits)| Some((key, fits[term]?)));
            each.min_by(|a, b| clarity(&b.1).total_cmp(&clarity(&a.1)))
        });
        let sign = |fit: Option<(usize, Sample)>, false_alarms: f64, [up, down]: [Shape; 2]| {
            let (low, high) = fit?.1.bounds(false_alarms * share / (2 * keys.len()) as f64);
            (low > 0.0).then_some(up).or((high < 0.0).then_some(down))
        };
        let moved = Self { metric, lowest, highest, trend, shape: None };
        let pairs = seen.len() * (seen.len() - 1) / 2;
        let shape = sign(trend, FALSE_TRENDS, [Shape::Rises, Shape::Falls])
            .or_else(|| sign(bend, FALSE_BENDS, [Shape::Peaks, Shape::Dips]))
            .or_else(|| {
                moved.has_gap(FALSE_GAPS * share / (2 * pairs.max(1)) as f64).then_some(Shape::Differs)
            });
        Self { shape, ..moved }
    }

    fn gap(&self) -> f64 {
        self.highest.1.figure.mean - self.lowest.1.figure.mean
    }

    fn games(&self) -> u64 {
        self.lowest.1.figure.n.min(self.highest.1.figure.n)
    }

    /// As if the points shared no luck. Sharing it only makes a gap surer.
    fn bounds(&self, tail: f64) -> (f64, f64) {
        self.highest.1.bounds_less(&self.lowest.1, tail)
    }

    /// Whether every game at one end differs from every game at the other, and by the same amount.
    fn is_certain(&self) -> bool {
        self.gap() > 0.0 && self.lowest.1.is_constant() && self.highest.1.is_constant()
    }

    fn has_gap(&self, tail: f64) -> bool {
        (self.games() >= FEWEST_GAMES || self.metric.is_exact())
            && (self.is_certain() || self.bounds(tail).0 > 0.0)
    }

    /// The gap or the trend, over how far luck could lower it.
    fn strength(&self) -> f64 {
        let of_gap = match self.gap() {
            _ if self.is_certain() => f64::INFINITY,
            gap if gap > 0.0 => gap / (gap - self.bounds(0.025).0),
            _ => 0.0,
        };
        of_gap.max(self.trend.map_or(0.0, |(_, trend)| clarity(&trend)))
    }
}

/// A figure's size over how far luck could bring it toward zero.
fn clarity(sample: &Sample) -> f64 {
    let (mean, (low, high)) = (sample.figure.mean, sample.bounds(0.025));
    (mean / (mean - if mean > 0.0 { low } else { high })).max(0.0)
}

pub struct Moves<'a> {
    /// The real ones first, and the strongest first.
    pub all: Vec<Move<'a>>,
}

impl<'a> Moves<'a> {
    pub fn find(sweep: &Sweep, results: &'a [PointResults]) -> Self {
        let values = |key: usize| sweep.points.iter().map(|point| &*point[key]).collect::<Vec<_>>();
        let keys: Vec<Vec<f64>> = (0..sweep.keys.len()).map(|key| shapes::places(&values(key))).collect();
        let metrics = by_metric(results);
        let rolled = metrics.iter().map(|&(metric, _)| metric).filter(|metric| !metric.is_exact());
        let mut shares = shares(&rolled.map(|metric| family(&metric.name)).collect::<Vec<_>>()).into_iter();
        let judged = metrics.iter().map(|(metric, seen)| {
            let share = if metric.is_exact() { None } else { shares.next() };
            let moved = Move::judge(metric, seen, &keys, share.unwrap_or(1.0));
            (moved.strength(), moved)
        });
        let mut judged: Vec<_> = judged.collect();
        judged.order_by(|a, b| b.1.shape.is_some().cmp(&a.1.shape.is_some()).then(b.0.total_cmp(&a.0)));
        Self { all: judged.into_iter().map(|(_, moved)| moved).collect() }
    }

    pub fn real(&self) -> &[Move<'a>] {
        &self.all[..self.all.partition_point(|moved| moved.shape.is_some())]
    }

    pub fn rows(&self, sweep: &Sweep) -> Vec<MoveRow> {
        let row = |moved: &Move| MoveRow {
            metric: moved.metric.name.clone(),
            lowest: moved.lowest.1.figure.mean,
            lowest_at: sweep.sets(moved.lowest.0).join(" "),
            highest: moved.highest.1.figure.mean,
            highest_at: sweep.sets(moved.highest.0).join(" "),
            significant: moved.shape.is_some(),
            gap_high: Added(Some(moved.bounds(0.025).1).filter(|high| high.is_finite())),
            n: Added(Some(moved.games())),
            shape: Added(Some(moved.shape)),
            trend_key: Added(moved.trend.map(|(key, _)| sweep.keys[key].clone())),
            trend: Added(moved.trend.map(|(_, trend)| Interval::new(trend.figure.mean, trend.bounds(0.025)))),
        };
        self.all.iter().map(row).collect()
    }
}

/// Each metric that has data anywhere, with the points at which it has.
fn by_metric(results: &[PointResults]) -> Vec<(&Metric, Vec<(usize, &AtPoint)>)> {
    let (mut metrics, mut places) = (Vec::new(), HashMap::new());
    for (point, results) in results.iter().enumerate() {
        for (metric, seen) in results.iter().filter_map(|(metric, seen)| Some((metric, seen.as_ref()?))) {
            let place = *places.entry(&metric.name).or_insert_with(|| {
                metrics.push((metric, Vec::new()));
                metrics.len() - 1
            });
            metrics[place].1.push((point, seen));
        }
    }
    metrics
}
