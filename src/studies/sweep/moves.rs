//! Which metrics move across the points by more than luck.

use std::collections::HashMap;

use super::{PointResults, Sweep, tables::MoveRow};
use crate::{
    sort::Sort,
    stats::{FEWEST_GAMES, Metric, Sample},
    table::Added,
};

/// One metric's lowest and highest points.
pub struct Move<'a> {
    pub metric: &'a Metric,
    pub lowest: (usize, Sample),
    pub highest: (usize, Sample),
}

impl Move<'_> {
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

    fn is_real(&self, tail: f64) -> bool {
        (self.games() >= FEWEST_GAMES || self.metric.is_exact())
            && (self.is_certain() || self.bounds(tail).0 > 0.0)
    }

    /// The gap over how far luck could lower it.
    fn strength(&self) -> f64 {
        match self.gap() {
            _ if self.is_certain() => f64::INFINITY,
            gap if gap > 0.0 => gap / (gap - self.bounds(0.025).0),
            _ => 0.0,
        }
    }
}

pub struct Moves<'a> {
    /// The real ones first, and the strongest first.
    pub all: Vec<Move<'a>>,
    /// How many of them luck cannot explain.
    real: usize,
}

impl<'a> Moves<'a> {
    pub fn find(results: &'a [PointResults]) -> Self {
        let moves = extremes(results);
        let pairs = results.len() * (results.len() - 1) / 2;
        let tests = pairs * moves.iter().filter(|moved| !moved.metric.is_exact()).count();
        let judge = |moved: Move<'a>| (moved.is_real(0.025 / tests.max(1) as f64), moved.strength(), moved);
        let mut judged: Vec<_> = moves.into_iter().map(judge).collect();
        judged.order_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let real = judged.partition_point(|&(is_real, ..)| is_real);
        Self { all: judged.into_iter().map(|(.., moved)| moved).collect(), real }
    }

    pub fn real(&self) -> &[Move<'a>] {
        &self.all[..self.real]
    }

    pub fn rows(&self, sweep: &Sweep) -> Vec<MoveRow> {
        let row = |(rank, moved): (usize, &Move)| MoveRow {
            metric: moved.metric.name.clone(),
            lowest: moved.lowest.1.figure.mean,
            lowest_at: sweep.sets(moved.lowest.0).join(" "),
            highest: moved.highest.1.figure.mean,
            highest_at: sweep.sets(moved.highest.0).join(" "),
            significant: rank < self.real,
            gap_high: Added(Some(moved.bounds(0.025).1).filter(|high| high.is_finite())),
            n: Added(Some(moved.games())),
        };
        self.all.iter().enumerate().map(row).collect()
    }
}

fn extremes(results: &[PointResults]) -> Vec<Move<'_>> {
    let (mut moves, mut places) = (Vec::new(), HashMap::new());
    for (point, results) in results.iter().enumerate() {
        for (metric, measured) in results {
            let Some(seen) = measured.map(|measured| (point, measured.sample)) else { continue };
            let place = *places.entry(&metric.name).or_insert_with(|| {
                moves.push(Move { metric, lowest: seen, highest: seen });
                moves.len() - 1
            });
            let known = &mut moves[place];
            if seen.1.figure.mean < known.lowest.1.figure.mean {
                known.lowest = seen;
            } else if seen.1.figure.mean > known.highest.1.figure.mean {
                known.highest = seen;
            }
        }
    }
    moves
}
