//! What a change did.

use super::{subject, varied};
use crate::{
    error::Result,
    report::{
        chart::{Chart, GREY, Interval, Intervals, Level, Listing},
        page::{Page, Tone, View},
        row::{Row, groups},
        source::Source,
        unit::Unit::{self, Points},
    },
    stats::Estimate,
    studies::families::family,
    wording::{counted, listed},
};

const MOST_ROWS: usize = 20;

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let (outcomes, causes) = (source.rows("compare")?, source.rows("compare_causes")?);
    let keys = source.rows("changed_keys")?;
    judge(source, &outcomes, &keys, page);
    judge_wins(source, &outcomes, page);
    let moved: Vec<String> =
        causes.iter().filter(|row| row.flag("significant")).map(|row| moved(source, row)).collect();
    if !moved.is_empty() {
        let headline = format!("{} of honor or standing moved with it.", counted(moved.len(), "cause"));
        page.find(Tone::Fact, "causes", headline, format!("Net points a game: {}.", listed(&moved, 2)));
    }

    let mut table = Listing::new(&["key", "A", "B"]);
    keys.iter().for_each(|row| table.push(["key", "a", "b"].map(|column| row.shown(column))));
    page.show("keys", "What differs", "A is the rules before, and B the rules after.", Chart::Table(table));
    largest(source, &outcomes, page);

    let grey = "Whiskers are 95% intervals, each taken alone. Grey rows could be luck, given how many were looked at.";
    let place = |row: &Row| source.metrics.iter().position(|metric| metric.name == row.text("metric"));
    let mut in_order: Vec<&Row> = outcomes.iter().collect();
    in_order.sort_by_cached_key(|row| place(row).unwrap_or(usize::MAX));
    let views =
        kin(source, in_order).map(|(name, unit, rows)| View::of(name, differences(source, unit, &rows)));
    page.show_views(
        "differences",
        "Every difference",
        &format!("B less A, a family at a time. {grey}"),
        views,
    );
    let views = kin(source, causes.iter().collect()).map(|(name, unit, rows)| {
        View::of(name, differences(source, unit, &rows[..rows.len().min(MOST_ROWS)]))
    });
    page.show_views(
        "causes",
        "The causes behind it",
        &format!("The clearest changes, in net points a game. {grey}"),
        views,
    );
    Ok(())
}

/// The rows of each family that share a unit.
fn kin<'a>(
    source: &Source,
    rows: Vec<&'a Row>,
) -> impl Iterator<Item = (&'a str, Unit, Vec<&'a Row>)> + use<'a> {
    let key = |row: &'a Row| (family(row.text("metric")), source.unit(row.text("metric")));
    groups(rows, key).into_iter().map(|((name, unit), rows)| (name, unit, rows))
}

fn from_to(source: &Source, row: &Row) -> String {
    let unit = source.unit(row.text("metric"));
    format!("from {} to {}", unit.show(row.number("a")), unit.show(row.number("b")))
}

fn way(row: &Row) -> &'static str {
    if row.number("diff") < 0.0 { "fell" } else { "rose" }
}

fn moved(source: &Source, row: &Row) -> String {
    format!("{} {} {}", row.text("metric"), way(row), from_to(source, row))
}

fn change(source: &Source, row: &Row) -> String {
    source.unit(row.text("metric")).of_change().with_interval(row.estimate("diff"))
}

fn judge(source: &Source, outcomes: &[Row], keys: &[Row], page: &mut Page) {
    let key = |row: &Row| {
        let [a, b] = ["a", "b"]
            .map(|side| Some(row.shown(side)).filter(|value| !value.is_empty()).unwrap_or("nothing".into()));
        format!("{} from {a} to {b}", row.text("key"))
    };
    let keys: Vec<String> = keys.iter().map(key).collect();
    let what = if keys.is_empty() {
        "A and B have the same keys.".into()
    } else {
        format!("B takes {}.", listed(&keys, 3))
    };
    let significant: Vec<&Row> = outcomes.iter().filter(|row| row.flag("significant")).collect();
    let all = counted(outcomes.len(), "outcome");
    if outcomes.iter().all(|row| row.cell("a") == row.cell("b")) {
        page.find(
            Tone::Fact,
            "keys",
            "The change made no difference to these games.",
            format!("{what} All {all} are the same."),
        );
    } else if significant.is_empty() {
        let evidence = format!("{what} More games would show smaller effects.");
        page.find(
            Tone::Unsure,
            "largest",
            format!("None of {all} moved by more than luck could explain."),
            evidence,
        );
    } else {
        let headline = format!("{} of {all} moved by more than luck could explain.", significant.len());
        page.find(
            Tone::Fact,
            "largest",
            headline,
            format!("{what} The test allows for how many outcomes were looked at."),
        );
    }
    for row in varied(significant.into_iter().filter(|row| family(row.text("metric")) != "win_rate"), 1, 3) {
        let metric = row.text("metric");
        let headline = format!("{} {} {}.", subject(metric), way(row), from_to(source, row));
        page.find(Tone::Fact, "largest", headline, format!("{metric} changed by {}.", change(source, row)));
    }
}

fn judge_wins(source: &Source, outcomes: &[Row], page: &mut Page) {
    let wins: Vec<&Row> = outcomes.iter().filter(|row| family(row.text("metric")) == "win_rate").collect();
    let shifted: Vec<&Row> = wins.iter().copied().filter(|row| row.flag("significant")).collect();
    let reach = wins
        .iter()
        .flat_map(|row| [row.number("ci_low").abs(), row.number("ci_high").abs()])
        .fold(0.0, f64::max);
    if !shifted.is_empty() {
        let each: Vec<String> =
            shifted.iter().map(|row| format!("{}, by {}", moved(source, row), change(source, row))).collect();
        page.find(Tone::Problem, "differences", "The change alters who wins.", each.join("; ") + ".");
    } else if reach > 0.0 {
        let evidence = format!("The 95% intervals still leave room for a shift of {}.", Points.show(reach));
        page.find(Tone::Unsure, "differences", "No faction's win rate is shown to move.", evidence);
    }
}

fn interval(source: &Source, row: &Row, estimate: Estimate) -> Interval {
    let metric = row.text("metric");
    let colour = if row.flag("significant") { source.colour(metric) } else { GREY };
    Interval { note: from_to(source, row), ..Interval::new(metric, colour, estimate) }
}

fn differences(source: &Source, unit: Unit, rows: &[&Row]) -> Chart {
    Chart::Intervals(Intervals {
        unit: unit.of_change(),
        axis: if unit == Unit::Plain { "B less A" } else { "B less A, in points" }.into(),
        reference: Some(Level::new("no change", 0.0)),
        rows: rows.iter().map(|row| interval(source, row, row.estimate("diff"))).collect(),
        ..Intervals::default()
    })
}

fn largest(source: &Source, outcomes: &[Row], page: &mut Page) {
    let has_effect = |row: &&Row| row.number("effect").abs() > 0.0 && row.number("diff") != 0.0;
    let rows = varied(outcomes.iter().filter(has_effect), 4, MOST_ROWS).into_iter().map(|row| {
        let (mean, scale) = (row.number("effect"), row.number("effect") / row.number("diff"));
        let [low, high] = ["ci_low", "ci_high"].map(|end| row.number(end) * scale);
        interval(source, row, Estimate { mean, low, high, n: 0 })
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
