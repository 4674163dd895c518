//! What a change did.

use super::{
    tables::{DifferenceRow, KeyRow, Rows, significant},
    verdict,
};
use crate::{
    error::Result,
    model::{
        Results, WIN_RATE,
        page::{
            Page, Tone, View,
            chart::{Chart, GREY, IntervalRow, Intervals, Level, Listing},
        },
    },
    stats::{FEWEST_GAMES, Interval, family},
    studies::families::varied,
    table::{
        Cell,
        Unit::{self, Points},
        groups, ranked,
    },
    wording::{counted, listed},
};

const MOST_ROWS: usize = 20;

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let rows = Rows::read(results)?;
    judge(results, &rows, page);
    judge_wins(results, &rows.outcomes, page);
    judge_causes(results, &rows.causes, page);

    let mut table = Listing::new(&["key", "A", "B"]);
    rows.keys.iter().for_each(|row| table.push([row.key.clone(), row.a.to_string(), row.b.to_string()]));
    page.show("keys", "What differs", "A is the rules before, and B the rules after.", Chart::Table(table));

    largest(results, &rows.outcomes, page);
    let grey = "Whiskers are 95% intervals, each taken alone. Grey rows could be luck, given how many were looked at.";
    let metrics = results.model.metrics();
    let place = |row: &DifferenceRow| metrics.iter().take_while(|metric| metric.name != row.metric).count();
    let in_order = ranked(&rows.outcomes, |row| -(place(row) as f64));
    let caption = format!("B less A, a family at a time. {grey}");
    page.show_views("differences", "Every difference", &caption, by_family(results, in_order, usize::MAX));
    let views = by_family(results, rows.causes.iter().collect(), MOST_ROWS);
    let caption = format!("The clearest changes, in net points a game. {grey}");
    page.show_views("causes", "The causes behind it", &caption, views);
    Ok(())
}

/// A view of the first rows of each family that share a unit.
fn by_family(results: &Results, rows: Vec<&DifferenceRow>, most: usize) -> Vec<View> {
    let families = groups(rows, |row| (family(&row.metric), results.unit(&row.metric))).into_iter();
    families
        .map(|((name, unit), rows)| View::of(name, differences(results, unit, &rows[..rows.len().min(most)])))
        .collect()
}

fn from_to(results: &Results, row: &DifferenceRow) -> String {
    let unit = results.unit(&row.metric);
    format!("from {} to {}", unit.show(row.a), unit.show(row.b))
}

fn moved(results: &Results, row: &DifferenceRow) -> String {
    format!("{} {} {}", row.metric, row.way(), from_to(results, row))
}

fn change(results: &Results, row: &DifferenceRow) -> String {
    results.unit(&row.metric).of_change().with_interval(row.diff)
}

fn is_win_rate(row: &DifferenceRow) -> bool {
    WIN_RATE.member_of(&row.metric).is_some()
}

fn judge(results: &Results, rows: &Rows, page: &mut Page) {
    let key = |row: &KeyRow| {
        let [a, b] = [&row.a, &row.b]
            .map(|value| if *value == Cell::Empty { "nothing".into() } else { value.to_string() });
        format!("{} from {a} to {b}", row.key)
    };
    let keys: Vec<String> = rows.keys.iter().map(key).collect();
    let mut conclusion = verdict::conclusion(rows, results.games, &results.metrics, results.model.metrics());
    if !keys.is_empty() {
        conclusion.evidence.insert(0, format!("B takes {}.", listed(&keys, 3)));
    }
    let has_differences = rows.outcomes.iter().any(has_effect);
    page.conclude(if has_differences { "largest" } else { "keys" }, conclusion);
    let others = significant(&rows.outcomes).filter(|row| !is_win_rate(row));
    for row in varied(others, DifferenceRow::metric, [1, 3]) {
        let headline =
            format!("{} {} {}.", results.metrics.subject(&row.metric), row.way(), from_to(results, row));
        page.find(
            Tone::Fact,
            ("differences", &*row.metric),
            headline,
            format!("{} changed by {}.", row.metric, change(results, row)),
        );
    }
}

fn judge_wins(results: &Results, outcomes: &[DifferenceRow], page: &mut Page) {
    let wins = || outcomes.iter().filter(|row| is_win_rate(row));
    let shift = |row| format!("{}, by {}", moved(results, row), change(results, row));
    let shifts: Vec<String> = wins().filter(|row| row.significant).map(shift).collect();
    let widest = wins().filter(|row| row.reach() > 0.0).max_by(|a, b| a.reach().total_cmp(&b.reach()));
    if let Some(first) = wins().find(|row| row.significant) {
        let link = ("differences", first.metric());
        page.find(Tone::Problem, link, "The change alters who wins.", shifts.join("; ") + ".");
    } else if let Some(row) = widest.filter(|_| results.games >= FEWEST_GAMES) {
        let evidence =
            format!("The 95% intervals still leave room for a shift of {}.", Points.show(row.reach()));
        page.find(
            Tone::Unsure,
            ("differences", row.metric()),
            "No faction's win rate is shown to move.",
            evidence,
        );
    }
}

fn judge_causes(results: &Results, causes: &[DifferenceRow], page: &mut Page) {
    let moves: Vec<String> = significant(causes).map(|row| moved(results, row)).collect();
    let families = groups(significant(causes), |row| verdict::caused(family(&row.metric)));
    let families: Vec<&str> = families.into_iter().map(|(family, _)| family).collect();
    if let Some(first) = significant(causes).next() {
        let headline =
            format!("{} of {} moved with it.", counted(moves.len(), "cause"), families.join(" or "));
        page.find(
            Tone::Fact,
            ("causes", first.metric()),
            headline,
            format!("Net points a game: {}.", listed(&moves, 2)),
        );
    }
}

fn interval(results: &Results, row: &DifferenceRow, figure: Interval) -> IntervalRow {
    let colour = if row.significant { results.colour(&row.metric) } else { GREY };
    IntervalRow { note: from_to(results, row), ..IntervalRow::new(&row.metric, colour, figure) }
}

fn has_effect(row: &DifferenceRow) -> bool {
    row.effect.abs() > 0.0 && row.diff.mean != 0.0
}

fn differences(results: &Results, unit: Unit, rows: &[&DifferenceRow]) -> Chart {
    Chart::Intervals(Intervals {
        unit: unit.of_change(),
        axis: if unit == Unit::Plain { "B less A" } else { "B less A, in points" }.into(),
        reference: Some(Level::new("no change", 0.0)),
        rows: rows.iter().map(|row| interval(results, row, row.diff)).collect(),
        ..Intervals::default()
    })
}

fn largest(results: &Results, outcomes: &[DifferenceRow], page: &mut Page) {
    let rows = varied(outcomes.iter().filter(|row| has_effect(row)), DifferenceRow::metric, [4, MOST_ROWS]);
    let rows = rows.into_iter().map(|row| {
        let scale = row.effect / row.diff.mean;
        interval(results, row, Interval::new(row.effect, (row.diff.low * scale, row.diff.high * scale)))
    });
    let chart = Intervals {
        axis: "B less A, in standard deviations between games".into(),
        reference: Some(Level::new("no change", 0.0)),
        rows: rows.collect(),
        ..Intervals::default()
    };
    let caption = "On one scale, with at most four of a family. Grey rows could be luck, given how many were looked at.";
    page.show("largest", "The largest differences", caption, Chart::Intervals(chart));
}
