//! What the page of any run has: its outcomes, and the designer's expectations of them.

use super::{
    Page, Tone, View,
    chart::{Chart, IntervalRow, Intervals},
};
use crate::{
    model::{Results, Summary, SummaryRow, WIN_RATE},
    stats::{Fit, family},
    table::{Unit, groups},
    wording::{agree, counted, listed},
};

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) {
    judge_expectations(results, summary, page);
    let families = groups(&summary.rows, |row| {
        let unit = results.unit(&row.metric);
        let is_lone_rate = !row.metric.contains('.') && unit != Unit::Plain;
        (if is_lone_rate { "rates" } else { family(&row.metric) }, unit)
    });
    let views = families.iter().map(|&((name, unit), ref rows)| {
        let counts = |row: &SummaryRow| results.metrics.get(&row.metric).map_or("", |metric| metric.unit);
        let axis = if rows.iter().all(|row| counts(row) == counts(rows[0])) { counts(rows[0]) } else { "" };
        let row = |row: &&SummaryRow| IntervalRow {
            note: results.metrics.subject(&row.metric),
            ..IntervalRow::new(&row.metric, results.colour(&row.metric), row.mean)
        };
        let chart = Intervals {
            unit,
            axis: axis.into(),
            rows: rows.iter().map(row).collect(),
            ..Intervals::default()
        };
        let is_split = families.iter().filter(|((other, _), _)| *other == name).count() > 1;
        let name = if is_split && unit != Unit::Plain { format!("{name} (rates)") } else { name.into() };
        View::of(name, Chart::Intervals(chart))
    });
    let mut views: Vec<View> = views.collect();
    // A model with factions opens its page on who wins and how, so this figure opens on something else.
    if !summary.family(&WIN_RATE).is_empty() {
        let first_mean = families.iter().position(|((_, unit), _)| *unit == Unit::Plain);
        views.rotate_left(first_mean.unwrap_or(0));
    }
    page.show_views(
        "outcomes",
        "Every outcome",
        "Each mean with its 95% interval, a family at a time.",
        views,
    );
}

/// Each interval is taken alone, so this is not the gate that `check` is.
fn judge_expectations(results: &Results, summary: &Summary, page: &mut Page) {
    let (mut outside, mut unsure, mut count) = (Vec::new(), Vec::new(), 0);
    let mut first = None;
    for expectation in results.scenario.expectations() {
        let (min, max) = expectation.range();
        for SummaryRow { metric, mean, .. } in
            summary.rows.iter().filter(|row| expectation.matches(&row.metric))
        {
            let said = format!("{metric} is {}", results.unit(metric).with_interval(*mean));
            count += 1;
            first.get_or_insert(metric);
            match mean.fit(min, max) {
                Fit::Missed => outside.push((metric, said)),
                Fit::Unsure => unsure.push((metric, said)),
                Fit::Met => {}
            }
        }
    }
    let Some(first) = first else { return };
    let told = |tone, part: Vec<(&String, String)>, one, several| {
        let verb = agree(part.len(), one, several);
        let headline = format!("{} of {} {verb}", part.len(), counted(count, "expectation"));
        let said: Vec<&String> = part.iter().map(|(_, said)| said).collect();
        (tone, part[0].0.clone(), headline, listed(&said, 3))
    };
    let (tone, subject, headline, evidence) = if !outside.is_empty() {
        told(Tone::Problem, outside, "looks missed", "look missed")
    } else if !unsure.is_empty() {
        told(Tone::Unsure, unsure, "is too close to call", "are too close to call")
    } else {
        let evidence = "Each 95% interval lies within its range";
        (Tone::Good, first.clone(), "Every expectation is met".into(), evidence.into())
    };
    let gate = "Each interval is taken alone; candlesim check gives a verdict that allows for their number.";
    page.find(tone, ("outcomes", &*subject), headline + ".", format!("{evidence}. {gate}"));
}
