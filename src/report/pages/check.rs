//! The verdicts of a check.

use super::varied;
use crate::{
    error::Result,
    report::{
        chart::{BLUE, Chart, GREY, Interval, Intervals, Listing, VERMILION},
        page::{Page, Tone, View},
        row::{Row, groups, having},
        source::Source,
        unit::Unit::Percent,
    },
    studies::families::family,
    wording::{counted, listed},
};

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let (verdicts, mut tests) = (source.rows("verdicts")?, source.rows("check")?);
    let keys = source.rows("changed_keys")?;
    tests.sort_by_key(|row| {
        ["fail", "inconclusive"].iter().position(|&bad| bad == row.text("verdict")).unwrap_or(2)
    });
    verdicts.iter().for_each(|verdict| judge(verdict, &tests, &keys, page));

    let kin = groups(&tests, |row| {
        let metric = row.text("metric");
        let unit = if row.text("test") == "frequency" { Percent } else { source.unit(metric) };
        (row.text("scenario"), family(metric), row.text("test"), unit)
    });
    let views = kin.iter().map(|&((scenario, family, test, unit), ref rows)| {
        let row = |row: &&Row| {
            let colour = match row.text("verdict") {
                "fail" => VERMILION,
                "pass" => BLUE,
                _ => GREY,
            };
            let label = format!("{} ({})", row.text("metric"), row.text("verdict"));
            Interval {
                other: Some(row.number("baseline")),
                allowed: Some([row.number("min"), row.number("max")]),
                ..Interval::new(label, colour, row.estimate("value"))
            }
        };
        let chart = Intervals {
            unit,
            other: "baseline",
            whiskers: Some("interval"),
            rows: rows.iter().map(row).collect(),
            ..Intervals::default()
        };
        let scenario = if verdicts.len() > 1 { format!("{scenario}: ") } else { String::new() };
        View::of(format!("{scenario}{family}, {test}"), Chart::Intervals(chart))
    });
    let caption = "A metric passes when its whole interval lies in the allowed range. Families with a failure come first.";
    page.show_views("tests", "Each metric against what is allowed", caption, views);

    let columns = ["scenario", "key", "baseline", "value"];
    let mut table = Listing::new(&columns);
    keys.iter().for_each(|row| table.push(columns.map(|column| row.shown(column))));
    page.show(
        "keys",
        "Keys changed since the baseline",
        "The first place to look for the cause of a drift.",
        Chart::Table(table),
    );
    Ok(())
}

fn judge(verdict: &Row, tests: &[Row], keys: &[Row], page: &mut Page) {
    let name = verdict.text("scenario");
    let with = |verdict| having(tests, &[("scenario", name), ("verdict", verdict)]);
    let (failed, open) = (with("fail"), with("inconclusive"));
    let mut evidence = format!(
        "After {}: {} passed, {} failed and {} inconclusive.",
        counted(verdict.number("games") as u64, "game"),
        with("pass").len(),
        failed.len(),
        open.len()
    );
    if verdict.flag("reproduced") {
        evidence += " The baseline's own games gave the very same figures.";
    }
    let changed: Vec<&str> = having(keys, &[("scenario", name)]).iter().map(|row| row.text("key")).collect();
    if !changed.is_empty() {
        evidence += &format!(" Changed since the baseline: {}.", listed(&changed, 4));
    }
    let (tone, said, culprits, what) = match verdict.text("verdict") {
        "pass" => (Tone::Good, "passes the check", Vec::new(), ""),
        "fail" => (Tone::Problem, "fails the check", failed, "fails"),
        _ => (Tone::Unsure, "is inconclusive", open, "is undecided"),
    };
    page.find(tone, "tests", format!("{name} {said}."), evidence);
    for row in varied(culprits, 2, 5) {
        page.find(tone, "tests", format!("{} {what}.", row.text("metric")), row.text("message").into());
    }
}
