//! What the tuner found, and how it got there.

use super::{
    TUNED_FILE,
    tables::{KEYS, KeyRow, ROUNDS, RoundRow, Status, TARGETS, TargetRow},
    verdict::conclusion,
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Panel, Tone, View,
            chart::{Chart, INK, IntervalRow, Intervals, Level, LineStyle, Lines, Listing, Point, Series},
        },
    },
    stats::family,
    studies::notes,
    table::{Unit::Plain, groups, ranked},
    wording::{counted, listed},
};

const MOST_PANELS: usize = 24;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (targets, keys, rounds) = (results.rows(&TARGETS)?, results.rows(&KEYS)?, results.rows(&ROUNDS)?);
    let mut conclusion = conclusion(&targets, &keys, !rounds.is_empty(), &results.metrics);
    let worst_first = ranked(&targets, |row| f64::from(row.verdict as u8));
    conclusion.evidence.splice(..0, worst_first.iter().take(3).map(|row| outcome(results, row)));
    page.conclude("targets", conclusion);
    judge_keys(&keys, page);
    let ranges = keys.iter().map(|row| (&row.key, [&row.low, &row.high]));
    notes::show(results.scenario, notes::ends(ranges), "keys", page);

    let families = groups(&targets, |row| (family(&row.metric), results.unit(&row.metric)));
    let panels = families.iter().map(|&((_, unit), ref rows)| {
        let row = |row: &&TargetRow| IntervalRow {
            other: Some(row.before),
            allowed: Some([row.min, row.max]),
            note: row.verdict.name().into(),
            ..IntervalRow::new(&row.metric, results.colour(&row.metric), row.after)
        };
        let chart = Intervals {
            unit,
            other: "before tuning",
            rows: rows.iter().map(row).collect(),
            ..Intervals::default()
        };
        Panel::new("", Chart::Intervals(chart))
    });
    let caption = "Each metric after tuning, with its 95% interval, on games that the search never played.";
    page.show_views("targets", "The targets", caption, [View::new("", panels)]);

    let mut table = Listing::new(&["key", "before", "after", "low", "high", "status"]);
    for KeyRow { key, low, high, before, after, status } in &keys {
        table.push([
            key.as_str().into(),
            before.clone(),
            after.clone(),
            low.clone(),
            high.clone(),
            status.name().into(),
        ]);
    }
    page.show("keys", "The keys", "Each could move between its low and its high.", Chart::Table(table));
    progress(results, &rounds, &targets, &keys, page);
    Ok(())
}

fn outcome(results: &Results, row: &TargetRow) -> String {
    let unit = results.unit(&row.metric);
    let (before, after) = (unit.show(row.before), unit.with_interval(row.after));
    format!("{} went from {before} to {after}, for a target of {}.", row.metric, unit.range(row.min, row.max))
}

fn judge_keys(keys: &[KeyRow], page: &mut Page) {
    let change = |row: &KeyRow| {
        let limit = if row.status == Status::AtItsLimit { " (its limit)" } else { "" };
        format!("{} from {} to {}{limit}", row.key, row.before, row.after)
    };
    let changed: Vec<String> = keys.iter().filter(|row| row.has_moved()).map(change).collect();
    let all = counted(keys.len(), "key");
    if changed.is_empty() {
        page.find(Tone::Fact, "keys", "The tuner changed nothing.", format!("It could move {all}."));
    } else {
        let evidence = format!("It takes {}. {TUNED_FILE} holds just that.", listed(&changed, 8));
        page.find(
            Tone::Fact,
            "keys",
            format!("The best change found moves {} of {all}.", changed.len()),
            evidence,
        );
    }
}

fn progress(results: &Results, rounds: &[RoundRow], targets: &[TargetRow], keys: &[KeyRow], page: &mut Page) {
    let panel = |name: &str, colour, unit, ends: [(&str, f64); 2], points: Vec<Point>| {
        let levels = ends
            .iter()
            .filter(|(_, end)| end.is_finite())
            .map(|&(label, end)| Level::new(label, end))
            .collect();
        let (x, series) = ("round".into(), vec![Series::new(name, colour, points)]);
        Panel::new(
            name,
            Chart::Lines(Lines { unit, x, style: LineStyle::Dotted, levels, series, ..Lines::default() }),
        )
    };
    let metrics = targets.iter().take(MOST_PANELS).map(|TargetRow { metric, min, max, .. }| {
        let points = rounds
            .iter()
            .filter(|row| row.metric == *metric)
            .map(|row| Point::bare(row.round as f64, row.mean));
        panel(
            metric,
            results.colour(metric),
            results.unit(metric),
            [("least", *min), ("most", *max)],
            points.collect(),
        )
    });
    let keys = keys.iter().enumerate().map(|(place, KeyRow { key, low, high, .. })| {
        let once_each = rounds.iter().filter(|row| row.metric == rounds[0].metric);
        let points =
            once_each.filter_map(|row| Some(Point::bare(row.round as f64, row.keys.0.get(place)?.number())));
        panel(key, INK, Plain, [("low", low.number()), ("high", high.number())], points.collect())
    });
    let caption = "Where the search stood after each round. Its own figures are rough; the targets above are measured afresh.";
    let views = [View::new("metrics", metrics), View::new("keys", keys)];
    page.show_views("progress", "The tuner's progress", caption, views);
}
