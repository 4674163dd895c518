//! The verdicts of a check.

use std::collections::HashSet;

use super::{
    across::{self, rows::ACROSS},
    finding::{Test, Verdict},
    tables::{KEYS, KeyRow, TESTS, TestRow, VERDICTS, VerdictRow},
    verdict::conclusion,
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Link, Page, View,
            chart::{BLUE, Chart, GREY, IntervalRow, Intervals, Listing, VERMILION},
        },
    },
    stats::{Interval, family},
    studies::families::varied,
    table::{
        Unit::{Percent, Plain},
        groups, ranked,
    },
    wording::listed,
};

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (verdicts, tests, keys) = (results.rows(&VERDICTS)?, results.rows(&TESTS)?, results.rows(&KEYS)?);
    if results.has(&ACROSS) {
        across::page::fill(results, page)?;
        if verdicts.iter().all(|verdict| verdict.baseline_games.is_none()) {
            return Ok(());
        }
    }
    let unit = |row: &TestRow| match row.test {
        Test::Frequency => Percent,
        Test::Difference => results.unit(&row.metric).of_change(),
        _ => results.unit(&row.metric),
    };
    let has_means: HashSet<&str> = tests
        .iter()
        .filter(|row| results.unit(&row.metric) != Percent)
        .map(|row| family(&row.metric))
        .collect();
    let view = |row: &TestRow| {
        let scenario = if verdicts.len() > 1 { format!("{}: ", row.scenario) } else { String::new() };
        let family = family(&row.metric);
        let part = if row.test != Test::Frequency && unit(row) != Plain && has_means.contains(family) {
            " (rates)"
        } else {
            ""
        };
        format!("{scenario}{family}{part}, {}", row.test)
    };
    verdicts.iter().for_each(|verdict| judge(verdict, &tests, &keys, &view, page));

    let worst_first = ranked(&tests, |row| f64::from(row.verdict as u8));
    let views = groups(worst_first, view).into_iter().map(|(name, rows)| {
        let row = |row: &&TestRow| {
            let colour = match row.verdict {
                Verdict::Fail => VERMILION,
                Verdict::Pass => BLUE,
                Verdict::Inconclusive => GREY,
            };
            let name = row.name().map(|name| format!("{name}: ")).unwrap_or_default();
            let (label, value) = (
                format!("{name}{} ({})", row.metric, row.verdict),
                Interval::new(row.value, (row.ci_low, row.ci_high)),
            );
            IntervalRow {
                other: Some(row.baseline),
                allowed: Some([row.min, row.max]),
                ..IntervalRow::new(label, colour, value)
            }
        };
        let chart = Intervals {
            unit: unit(rows[0]),
            other: "baseline",
            whiskers: Some("interval"),
            rows: rows.iter().map(row).collect(),
            ..Intervals::default()
        };
        View::of(name, Chart::Intervals(chart))
    });
    let caption = "A metric passes when its whole interval lies in the allowed range. Families with a failure come first.";
    page.show_views("tests", "Each metric against what is allowed", caption, views);

    let mut table = Listing::new(&["scenario", "key", "baseline", "value"]);
    for KeyRow { scenario, key, baseline, value } in keys {
        table.push([scenario, key, baseline.to_string(), value.to_string()]);
    }
    page.show(
        "keys",
        "Keys changed since the baseline",
        "The first place to look for the cause of a drift.",
        Chart::Table(table),
    );
    Ok(())
}

fn judge(
    row: &VerdictRow,
    tests: &[TestRow],
    keys: &[KeyRow],
    view: &dyn Fn(&TestRow) -> String,
    page: &mut Page,
) {
    let changed: Vec<&str> =
        keys.iter().filter(|key| key.scenario == row.scenario).map(|key| &*key.key).collect();
    let mut conclusion = conclusion(row, tests, !changed.is_empty());
    if !changed.is_empty() {
        conclusion.evidence.push(format!("Changed since the baseline: {}.", listed(&changed, 4)));
    }
    let tone = conclusion.tone;
    let culprits = tests.iter().filter(|test| test.scenario == row.scenario && test.verdict == row.verdict);
    page.conclude(("tests", &*culprits.clone().next().map(view).unwrap_or_default()), conclusion);
    let what = match row.verdict {
        Verdict::Pass => return,
        Verdict::Fail => "fails",
        Verdict::Inconclusive => "is undecided",
    };
    for test in varied(culprits, |test| &test.metric, [2, 5]) {
        let subject = test.name().map_or(test.metric.clone(), |name| format!("\"{name}\""));
        let link = if test.value.is_finite() { ("tests", &*view(test)).into() } else { Link::from("tests") };
        page.find(tone, link, format!("{subject} {what}."), test.message.clone());
    }
}
