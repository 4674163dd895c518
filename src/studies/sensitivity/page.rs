//! The keys that move a metric, ranked.

use super::{
    tables::{EFFECTS, EffectRow, SHARES, ShareRow},
    verdict,
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Conclusion, Page, Tone, View,
            chart::{Chart, GREY, INK, IntervalRow, Intervals, Level},
        },
    },
    stats::Interval,
    studies::notes,
    table::{
        Unit::{self, Percent},
        groups,
    },
};

const MOST_KEYS: usize = 24;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (metrics, ends, measure): (Vec<_>, _, _) = if results.fits(&SHARES)? {
        let rows = results.rows(&SHARES)?;
        let each = groups(&rows, |row| &*row.metric)
            .into_iter()
            .map(|(metric, keys)| shares(&keys, results.unit(metric)));
        (
            each.collect(),
            notes::ends(
                rows.iter()
                    .filter(|row| row.metric == rows[0].metric)
                    .map(|row| (&row.key, [&row.low, &row.high])),
            ),
            "The share of the metric's variance that each key has any part in, by Sobol's method.",
        )
    } else {
        let rows = results.rows(&EFFECTS)?;
        let each = groups(&rows, |row| &*row.metric)
            .into_iter()
            .map(|(metric, keys)| effects(&keys, results.unit(metric)));
        (
            each.collect(),
            notes::ends(
                rows.iter()
                    .filter(|row| row.metric == rows[0].metric)
                    .map(|row| (&row.key, [&row.low, &row.high])),
            ),
            "The mean change as each key goes from the low end of its range to the high.",
        )
    };
    let (moved, unmoved): (Vec<_>, Vec<_>) =
        metrics.into_iter().partition(|(conclusion, _)| conclusion.tone == Tone::Fact);
    let mut views = Vec::new();
    for (conclusion, view) in moved.into_iter().chain(unmoved) {
        match view.panels[..] {
            [] => page.conclude("ranking", conclusion),
            _ => page.conclude(("ranking", &*view.name), conclusion),
        }
        views.push(view);
    }
    notes::show(results.scenario, ends, "ranking", page);
    let caption = format!(
        "{measure} Whiskers are 95% intervals, and grey keys could be luck. The answer holds only for these ranges."
    );
    page.show_views("ranking", "The keys, strongest first", &caption, views);
    Ok(())
}

fn key_row(key: &str, range: String, is_real: bool, figure: Interval) -> IntervalRow {
    IntervalRow {
        note: format!("varied across {range}"),
        ..IntervalRow::new(key, if is_real { INK } else { GREY }, figure)
    }
}

fn shares(keys: &[&ShareRow], unit: Unit) -> (Conclusion, View) {
    let row = |row: &&ShareRow| IntervalRow {
        other: Some(row.first_order),
        ..key_row(&row.key, row.range(), row.total_low > 0.0, row.in_all())
    };
    let chart = Intervals {
        unit: Percent,
        axis: "share of the variance".into(),
        other: "share that it causes alone",
        bars: true,
        rows: keys.iter().take(MOST_KEYS).map(row).collect(),
        ..Intervals::default()
    };
    (verdict::of_shares(keys, unit), View::of(&keys[0].metric, Chart::Intervals(chart)))
}

fn effects(keys: &[&EffectRow], unit: Unit) -> (Conclusion, View) {
    let metric = &keys[0].metric;
    let chart = Intervals {
        unit: unit.of_change(),
        axis: format!("change in {metric}{}", if unit == Percent { ", in points" } else { "" }),
        reference: Some(Level::new("", 0.0)),
        bars: true,
        rows: keys
            .iter()
            .take(MOST_KEYS)
            .map(|row| key_row(&row.key, row.range(), row.is_real(), row.mu))
            .collect(),
        ..Intervals::default()
    };
    (verdict::of_effects(keys, unit), View::of(metric, Chart::Intervals(chart)))
}
