//! The findings of a sweep, and which metrics its page draws.

mod panels;
mod points;

use std::collections::HashSet;

use panels::Sweep;
use points::Outline;

use super::{
    tables::{MOVES, MoveRow, POINTS},
    verdict::conclusion,
};
use crate::{
    error::Result,
    model::{
        Results, WIN_RATE,
        page::{Page, Tone, View},
    },
    stats::family,
    studies::families::{ENDINGS, varied},
    table::groups,
    wording::counted,
};

/// About how many marks all the metrics' views may hold together, which keeps the page small.
const BUDGET: usize = 12_000;
/// The metrics that are always drawn may take this many. Past it they lose keys, but never points.
const LEADING_BUDGET: usize = 40_000;
/// The expected metrics that the page opens on.
const MOST_EXPECTED: usize = 6;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (moves, keys, outline) = (results.rows(&MOVES)?, results.keys(&POINTS)?, Outline::read(results)?);
    let count = outline.points.len();
    let found = judge(results, &moves, &keys, count, page);

    let with_data: HashSet<&str> = moves.iter().map(|row| &*row.metric).collect();
    let those = |is_wanted: &dyn Fn(&str) -> bool| -> Vec<&str> {
        let metrics = outline.metrics.iter().map(String::as_str);
        metrics.filter(|metric| with_data.contains(metric) && is_wanted(metric)).collect()
    };
    let wins = those(&|metric| WIN_RATE.member_of(metric).is_some());
    let endings = those(&|metric| ENDINGS.contains(&family(metric)));
    let expected = those(&|metric| {
        let is_expected = results.scenario.expectations().iter().any(|range| range.matches(metric));
        is_expected && !wins.contains(&metric) && !endings.contains(&metric)
    });
    let (opening, later) = expected.split_at(expected.len().min(MOST_EXPECTED));
    let clearest: Vec<&MoveRow> = varied(&moves, |row| &row.metric, [2, 6]);

    let mut seen = HashSet::new();
    let mut drawn = [&wins, &endings, opening, &found].concat();
    drawn.extend(
        clearest.iter().take(if keys.len() == 1 { clearest.len() } else { 1 }).map(|row| &*row.metric),
    );
    drawn.retain(|metric| seen.insert(*metric));
    let leading = drawn.len();
    let others = later.iter().copied().chain(clearest.iter().copied().chain(&moves).map(|row| &*row.metric));
    drawn.extend(others.filter(|metric| seen.insert(*metric)));
    if count == 0 || drawn.is_empty() || keys.is_empty() {
        return Ok(());
    }

    let mut sweep = Sweep::new(results, &keys, &outline.points);
    if !sweep.is_grid {
        sweep.axes.truncate((LEADING_BUDGET / (count * leading)).max(1));
    }
    drawn.truncate(leading.max(BUDGET / (count * sweep.axes.len())));
    sweep.read(&drawn)?;

    let mut method = "Every point plays the same games.".to_owned();
    if sweep.axes.len() < keys.len() {
        let (all, shown) = (counted(keys.len(), "key"), sweep.axes.len());
        method += &format!(" Of {all}, only the first {shown} can be drawn for so many points.");
    }
    sweep.wins(&wins, &method, page);
    let panels = groups(&endings, |metric| (family(metric), results.unit(metric))).into_iter().flat_map(
        |(_, metrics)| {
            sweep.together(&metrics.into_iter().copied().collect::<Vec<_>>(), "share of endings", None)
        },
    );
    page.show_views("endings", "How it ends", "The share of each kind of ending.", [View::new("", panels)]);
    let panels = opening.iter().flat_map(|metric| sweep.titled(metric, metric));
    let caption = "The other metrics that the scenario has expectations of.";
    page.show_views("expected", "What is expected", caption, [View::new("", panels)]);
    if keys.len() == 1 {
        let panels = clearest.iter().flat_map(|MoveRow { metric, significant, .. }| {
            sweep.titled(metric, &format!("{metric}{}", if *significant { "" } else { " (could be luck)" }))
        });
        let caption = "The metrics that move most clearly, at most two of a family, with 95% intervals.";
        page.show_views("curves", "Response curves", caption, [View::new("", panels)]);
    }

    let mut caption = format!(
        "Win rates, endings and expected metrics come first, then those that move most clearly. {method}"
    );
    if drawn.len() < moves.len() {
        caption += &format!(" Of {}, the first {} are drawn.", counted(moves.len(), "metric"), drawn.len());
    }
    page.show_views("response", "Metric by metric", &caption, drawn.iter().map(|metric| sweep.view(metric)));
    Ok(())
}

/// Returns the metrics that its findings link to.
fn judge<'a>(
    results: &Results,
    moves: &'a [MoveRow],
    keys: &[String],
    points: usize,
    page: &mut Page,
) -> Vec<&'a str> {
    let Some(clearest) = moves.first() else { return Vec::new() };
    page.conclude(("response", &*clearest.metric), conclusion(moves, keys, points));
    let real = varied(moves.iter().filter(|row| row.significant), |row| &row.metric, [1, 5]);
    for row in &real {
        let [low, high] = [row.lowest, row.highest].map(|mean| results.unit(&row.metric).show(mean));
        let headline = format!("{} runs from {low} to {high}.", results.metrics.subject(&row.metric));
        let evidence =
            format!("{} is lowest at {} and highest at {}.", row.metric, row.lowest_at, row.highest_at);
        page.find(Tone::Fact, ("response", &*row.metric), headline, evidence);
    }
    [clearest].into_iter().chain(real).map(|row| &*row.metric).collect()
}
