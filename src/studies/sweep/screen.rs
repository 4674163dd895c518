//! The closing screen of a sweep: which metrics moved by more than luck, and where the expectations hold.

use super::{
    PointResults, Sweep,
    moves::{Move, Moves},
    tables::MoveRow,
    verdict::{conclusion, could_miss, too_few},
};
use crate::{
    model::WIN_RATE,
    sort::Sort,
    stats::{Metric, MetricKind, family},
    studies::{doubt, families::varied},
    table::{Section, Unit},
    wording::{counted, listed},
};

const SHOWN_MOVES: usize = 8;
const SHOWN_OF_A_FAMILY: usize = 5;
const SHOWN_COLUMNS: usize = 5;
const SHOWN_POINTS: usize = 25;

pub fn sections(sweep: &Sweep, results: &[PointResults], moves: &Moves, rows: &[MoveRow]) -> Vec<Section> {
    let metrics: Vec<Metric> = results[0].iter().map(|(metric, _)| metric.clone()).collect();
    let real = leading_first(sweep, &metrics, moves.real());
    let headline = conclusion(rows, &sweep.keys, sweep.points.len()).headline;
    let mut verdict = Section::new(headline, &["metric", "lowest", "at", "highest", "at", ""]);
    let shown = varied(real.iter().copied(), |moved| &moved.metric.name, [SHOWN_OF_A_FAMILY, SHOWN_MOVES]);
    for Move { metric, lowest, highest, shape, .. } in shown {
        let [low, high] = [lowest, highest]
            .map(|(point, seen)| [Unit::from(metric.kind).show(seen.figure.mean), place(sweep, *point)]);
        verdict.rows.push(
            [metric.name.clone()]
                .into_iter()
                .chain(low)
                .chain(high)
                .chain(shape.map(|shape| shape.words()))
                .collect(),
        );
    }
    verdict.notes.extend(could_miss(rows, &metrics).filter(|_| sweep.points.len() > 1));
    if too_few(rows).is_none() {
        verdict
            .notes
            .extend(expectations(sweep, results).into_iter().chain(sweep.scenario.unjudged_differences()));
    } else if !real.is_empty() {
        verdict.notes.push(doubt::too_few_for_the_rest());
    }
    let columns = if sweep.request.metrics.is_empty() { real } else { moves.all.iter().collect() };
    vec![verdict, by_point(sweep, results, &columns[..columns.len().min(SHOWN_COLUMNS)])]
}

/// Win rates, then endings, which are the model's first other rates, then what is expected, and then the rest.
fn leading_first<'a>(sweep: &Sweep, metrics: &[Metric], moves: &'a [Move<'a>]) -> Vec<&'a Move<'a>> {
    let rates = metrics.iter().filter(|metric| metric.kind == MetricKind::Rate);
    let endings = rates.map(|metric| family(&metric.name)).find(|&name| name != WIN_RATE.name);
    let mut moves: Vec<&Move> = moves.iter().collect();
    moves.order_by_key(|Move { metric, .. }| {
        let family = family(&metric.name);
        [family != WIN_RATE.name, Some(family) != endings, !sweep.is_expected(metric)]
    });
    moves
}

fn place(sweep: &Sweep, point: usize) -> String {
    sweep.points[point].join(", ")
}

/// Judged by the means of the metrics that were written.
fn expectations(sweep: &Sweep, results: &[PointResults]) -> Option<String> {
    let verdicts = |results: &PointResults| -> Vec<bool> {
        let judged = sweep.scenario.expectations().iter().flat_map(|expected| {
            let (min, max) = expected.range();
            let matched = results.iter().filter(|(metric, _)| expected.matches(&metric.name));
            matched.map(move |(_, seen)| {
                seen.as_ref().is_some_and(|seen| (min..=max).contains(&seen.estimate.mean))
            })
        });
        judged.collect()
    };
    results.iter().find(|results| !verdicts(results).is_empty())?;
    let meeting = (0..results.len()).filter(|&point| verdicts(&results[point]).iter().all(|&met| met));
    let places: Vec<String> = meeting.map(|point| format!("({})", place(sweep, point))).collect();
    let which =
        if sweep.request.metrics.is_empty() { "every expectation" } else { "what is expected of them" };
    Some(match places.len() {
        0 => format!("At no point do the means meet {which}."),
        count => format!("The means meet {which} at {}: {}.", counted(count, "point"), listed(&places, 6)),
    })
}

fn by_point(sweep: &Sweep, results: &[PointResults], columns: &[&Move]) -> Section {
    if columns.is_empty() || results.len() > SHOWN_POINTS {
        return Section::default();
    }
    let header = sweep.keys.iter().chain(columns.iter().map(|column| &column.metric.name)).cloned().collect();
    let row = |(values, results): (&Vec<String>, &PointResults)| {
        let mean = |column: &&Move| {
            let seen =
                results.iter().find(|(metric, _)| metric == column.metric).and_then(|found| found.1.as_ref());
            Unit::from(column.metric.kind).show(seen.map_or(f64::NAN, |seen| seen.estimate.mean))
        };
        values.iter().cloned().chain(columns.iter().map(mean)).collect()
    };
    let rows = sweep.points.iter().zip(results).map(row).collect();
    Section { title: "Point by point".into(), header, rows, notes: Vec::new() }
}
