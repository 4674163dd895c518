//! Which metrics move across the points by more than luck.

use super::{PointResults, Sweep, tables::MoveRow};
use crate::{
    sort::Sort,
    stats::{Estimate, Metric, Z_95},
    studies::grouped_mean::critical_among,
};
use std::collections::HashMap;

/// One metric's lowest and highest points.
pub struct Move<'a> {
    pub metric: &'a Metric,
    pub lowest: (usize, Estimate),
    pub highest: (usize, Estimate),
}

impl Move<'_> {
    /// The gap in standard errors, as if the points shared no luck. Sharing it only makes a gap surer.
    fn strength(&self) -> f64 {
        let (low, high) = (self.lowest.1, self.highest.1);
        let strength = (high.mean - low.mean) * Z_95 / libm::hypot(low.high - low.mean, high.mean - high.low);
        if strength.is_nan() { 0.0 } else { strength }
    }
}

pub struct Moves<'a> {
    /// Strongest first.
    pub all: Vec<Move<'a>>,
    /// How many of them luck cannot explain.
    real: usize,
}

impl<'a> Moves<'a> {
    pub fn find(results: &'a [PointResults]) -> Self {
        let all = strongest_first(results);
        let pairs = results.len() * (results.len() - 1) / 2;
        let critical = critical_among(pairs * all.len());
        Self { real: all.partition_point(|moved| moved.strength() > critical), all }
    }

    pub fn real(&self) -> &[Move<'a>] {
        &self.all[..self.real]
    }

    pub fn rows(&self, sweep: &Sweep) -> Vec<MoveRow> {
        let row = |(rank, Move { metric, lowest, highest }): (usize, &Move)| MoveRow {
            metric: metric.name.clone(),
            lowest: lowest.1.mean,
            lowest_at: sweep.sets(lowest.0).join(" "),
            highest: highest.1.mean,
            highest_at: sweep.sets(highest.0).join(" "),
            significant: rank < self.real,
        };
        self.all.iter().enumerate().map(row).collect()
    }
}

fn strongest_first(results: &[PointResults]) -> Vec<Move<'_>> {
    let (mut moves, mut places) = (Vec::new(), HashMap::new());
    for (point, results) in results.iter().enumerate() {
        for (metric, estimate) in results {
            let Some(seen) = estimate.map(|estimate| (point, estimate)) else { continue };
            let place = *places.entry(&metric.name).or_insert_with(|| {
                moves.push(Move { metric, lowest: seen, highest: seen });
                moves.len() - 1
            });
            let known = &mut moves[place];
            if seen.1.mean < known.lowest.1.mean {
                known.lowest = seen;
            } else if seen.1.mean > known.highest.1.mean {
                known.highest = seen;
            }
        }
    }
    moves.order_by(|a, b| b.strength().total_cmp(&a.strength()));
    moves
}
