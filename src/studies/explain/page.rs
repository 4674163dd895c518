//! The causes of a gap, ranked, and how they act in pairs.

use super::{
    tables::{Part, PartRow, Rows},
    verdict,
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page,
            chart::{Chart, GREY, INK, IntervalRow, Intervals, Level},
        },
    },
    sort::Sort,
    stats::Metric,
    table::Unit,
};

const MOST_PAIRS: usize = 10;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let rows = Rows::read(results)?;
    let Some(PartRow { metric, .. }) = rows.parts.first() else { return Ok(()) };
    let (unit, is_exact) = (results.unit(metric), results.metrics.get(metric).is_some_and(Metric::is_exact));
    if let Some(conclusion) = verdict::conclusion(&rows, unit, is_exact) {
        page.conclude("causes", conclusion);
    }
    let chart = |other, rows| {
        Chart::Intervals(Intervals {
            unit: unit.of_change(),
            axis: format!("change in {metric}{}", if unit == Unit::Percent { ", in points" } else { "" }),
            reference: Some(Level::new("", 0.0)),
            other,
            bars: true,
            rows,
            ..Intervals::default()
        })
    };
    let bar = |label: String, row: &PartRow| {
        IntervalRow::new(label, if row.significant { INK } else { GREY }, row.value)
    };

    let cause = |row: &PartRow| IntervalRow {
        other: Some(rows.value(Part::Alone, &row.cause).mean),
        note: format!("swaps {}", verdict::swapped(&rows, &row.cause)),
        ..bar(row.cause.clone(), row)
    };
    page.show(
        "causes",
        "The causes, strongest first",
        "Each cause's share of the gap. A pattern leaves out the keys of narrower rows. Whiskers are 95% intervals, and \
         grey causes could be luck.",
        chart("what it does alone", rows.all(Part::Effect).map(cause).collect()),
    );

    let mut pairs: Vec<&PartRow> = rows.all(Part::Pair).filter(|row| row.value.mean.is_finite()).collect();
    pairs.order_by(|a, b| b.value.mean.abs().total_cmp(&a.value.mean.abs()));
    let pairs =
        pairs.into_iter().take(MOST_PAIRS).map(|row| bar(format!("{} with {}", row.cause, row.other), row));
    page.show(
        "pairs",
        "The pairs that interact most",
        "How much more one cause adds when the other is there. Whiskers are 95% intervals, and grey pairs could be luck.",
        chart("", pairs.collect()),
    );
    Ok(())
}
