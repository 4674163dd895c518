//! What a sweep comes to: which metrics moved by more than luck, and where the expectations hold.

use std::collections::HashMap;

use super::{Results, Sweep};
use crate::{
    stats::{Estimate, Metric, Z_95},
    studies::{reading::critical_among, wording::level},
    table::{Section, Table},
    wording::{counted, listed},
};

const SHOWN_MOVES: usize = 8;
const SHOWN_COLUMNS: usize = 5;
const SHOWN_POINTS: usize = 25;

/// One metric's lowest and highest points.
struct Move<'a> {
    metric: &'a Metric,
    lowest: (usize, Estimate),
    highest: (usize, Estimate),
}

impl Move<'_> {
    /// The gap in standard errors, as if the points shared no luck. Sharing it only makes a gap surer.
    fn strength(&self) -> f64 {
        let (low, high) = (self.lowest.1, self.highest.1);
        let strength = (high.mean - low.mean) * Z_95 / libm::hypot(low.high - low.mean, high.mean - high.low);
        if strength.is_nan() { 0.0 } else { strength }
    }
}

/// The closing screen, and `sweep_moves.csv`.
pub fn judge(sweep: &Sweep, results: &[Results]) -> (Vec<Section>, Table) {
    let moves = moves(results);
    let pairs = results.len() * (results.len() - 1) / 2;
    let critical = critical_among(pairs * moves.len());
    let real = &moves[..moves.partition_point(|moved| moved.strength() > critical)];

    let mut table =
        Table::new("sweep_moves", &["metric", "lowest", "lowest_at", "highest", "highest_at", "significant"]);
    for (rank, Move { metric, lowest, highest }) in moves.iter().enumerate() {
        table.push(vec![
            metric.name.as_str().into(),
            lowest.1.mean.into(),
            sweep.sets(lowest.0).join(" ").into(),
            highest.1.mean.into(),
            sweep.sets(highest.0).join(" ").into(),
            u32::from(rank < real.len()).into(),
        ]);
    }
    let mut verdict =
        Section::new(headline(sweep, real, moves.len()), &["metric", "lowest", "at", "highest", "at"]);
    for Move { metric, lowest, highest } in real.iter().take(SHOWN_MOVES) {
        let [low, high] =
            [lowest, highest].map(|(point, seen)| [level(metric.kind, seen.mean), place(sweep, *point)]);
        verdict.rows.push([metric.name.clone()].into_iter().chain(low).chain(high).collect());
    }
    verdict.notes.extend(expectations(sweep, results));
    let columns = if sweep.patterns.is_empty() { real } else { &moves };
    (vec![verdict, by_point(sweep, results, &columns[..columns.len().min(SHOWN_COLUMNS)])], table)
}

/// Strongest first.
fn moves(results: &[Results]) -> Vec<Move<'_>> {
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
    moves.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
    moves
}

fn headline(sweep: &Sweep, real: &[Move], all: usize) -> String {
    let keys = listed(&sweep.keys, 3);
    match real.len() {
        _ if sweep.points.len() == 1 => "There is only one point, so nothing can move.".into(),
        0 => format!("No metric moves with {keys} by more than luck could explain."),
        1 => format!("{} moves with {keys}.", real[0].metric.name),
        count => format!("{count} of {all} metrics move with {keys}; {} most clearly.", real[0].metric.name),
    }
}

fn place(sweep: &Sweep, point: usize) -> String {
    sweep.points[point].join(", ")
}

/// Judged by the means of the metrics that were written.
fn expectations(sweep: &Sweep, results: &[Results]) -> Option<String> {
    let verdicts = |results: &Results| -> Vec<bool> {
        let judged = sweep.scenario.expectations().iter().flat_map(|expected| {
            let range = expected.min.unwrap_or(f64::MIN)..=expected.max.unwrap_or(f64::MAX);
            let matched = results.iter().filter(|(metric, _)| expected.matches(&metric.name));
            matched.map(move |(_, estimate)| estimate.is_some_and(|estimate| range.contains(&estimate.mean)))
        });
        judged.collect()
    };
    results.iter().find(|results| !verdicts(results).is_empty())?;
    let meeting = (0..results.len()).filter(|&point| verdicts(&results[point]).iter().all(|&met| met));
    let places: Vec<String> = meeting.map(|point| format!("({})", place(sweep, point))).collect();
    let which = if sweep.patterns.is_empty() { "every expectation" } else { "what is expected of them" };
    Some(match places.len() {
        0 => format!("At no point do the means meet {which}."),
        count => format!("The means meet {which} at {}: {}.", counted(count, "point"), listed(&places, 6)),
    })
}

fn by_point(sweep: &Sweep, results: &[Results], columns: &[Move]) -> Section {
    if columns.is_empty() || results.len() > SHOWN_POINTS {
        return Section::default();
    }
    let header = sweep.keys.iter().chain(columns.iter().map(|column| &column.metric.name)).cloned().collect();
    let row = |(values, results): (&Vec<String>, &Results)| {
        let mean = |column: &Move| {
            let estimate =
                results.iter().find(|(metric, _)| metric == column.metric).and_then(|found| found.1);
            level(column.metric.kind, estimate.map_or(f64::NAN, |estimate| estimate.mean))
        };
        values.iter().cloned().chain(columns.iter().map(mean)).collect()
    };
    let rows = sweep.points.iter().zip(results).map(row).collect();
    Section { title: "Point by point".into(), header, rows, notes: Vec::new() }
}
