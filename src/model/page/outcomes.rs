//! What the page of any run has: its outcomes, and the designer's own metrics and expectations.

use super::{
    Page, Panel, Tone, View,
    chart::{Chart, IntervalRow, Intervals},
};
use crate::{
    error::Result,
    model::{Results, Summary, SummaryRow, WIN_RATE},
    stats::{Fit, family},
    table::{Unit, groups},
    wording::{agree, counted, listed},
};

/// The id of the figure of the scenario's own metrics.
pub const OWN_METRICS: &str = "own-metrics";

/// Any more of a scenario's metrics are only drawn.
const MOST_TOLD: usize = 6;

/// The whole page of a run.
pub fn fill_run(results: &Results, page: &mut Page) -> Result<()> {
    let summary = results.summary()?;
    fill_own(results, &summary, page);
    results.model.page(results, &summary, page)?;
    fill(results, &summary, page);
    Ok(())
}

/// The scenario's own metrics, with which the page opens.
fn fill_own(results: &Results, summary: &Summary, page: &mut Page) {
    let is_own = |row: &&SummaryRow| results.metrics.get(&row.metric).is_some_and(|metric| metric.is_own);
    let own: Vec<&SummaryRow> = summary.rows.iter().filter(is_own).collect();
    let wholes = own.iter().filter(|row| family(&row.metric) == row.metric);
    let (answered, empty): (Vec<&SummaryRow>, Vec<_>) = wholes.partition(|row| row.mean.mean.is_finite());
    let panel = |whole: &&SummaryRow| {
        let row = |row: &&SummaryRow| IntervalRow {
            note: format!("{} with a case", counted(row.n, "game")),
            ..IntervalRow::new(&row.metric, results.colour(&row.metric), row.mean)
        };
        let rows = own.iter().filter(|row| family(&row.metric) == whole.metric).map(row).collect();
        let chart = Intervals { unit: results.unit(&whole.metric), rows, ..Intervals::default() };
        Panel::new(results.metrics.subject(&whole.metric), Chart::Intervals(chart))
    };
    let caption = "The metrics that the scenario declares, each with its 95% interval.";
    page.show_views(OWN_METRICS, "Your metrics", caption, [View::new("", answered.iter().map(panel))]);

    for SummaryRow { metric, mean, n } in answered.into_iter().take(MOST_TOLD) {
        let (unit, games) = (results.unit(metric), counted(*n, "game"));
        let subject = results.metrics.subject(metric);
        let evidence = format!("{subject}: {}, over {games} with a case.", unit.with_interval(*mean));
        page.find(Tone::Fact, OWN_METRICS, format!("“{metric}” is {}.", unit.show(mean.mean)), evidence);
    }
    if !empty.is_empty() {
        let names: Vec<String> = empty.iter().map(|row| format!("“{}”", row.metric)).collect();
        let headline =
            format!("{} {} no cases.", listed(&names, MOST_TOLD), agree(names.len(), "has", "have"));
        let evidence = format!(
            "Nothing in {} met the metric's “for” and “where” and gave a value, so its cells are empty.",
            counted(results.games, "game")
        );
        page.find(Tone::Unsure, OWN_METRICS, headline, evidence);
    }
}

fn fill(results: &Results, summary: &Summary, page: &mut Page) {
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
            let said =
                expectation.introduce(format!("{metric} is {}", results.unit(metric).with_interval(*mean)));
            count += 1;
            first.get_or_insert(metric);
            match mean.fit(min, max) {
                Fit::Missed => outside.push((metric, said)),
                Fit::Unsure => unsure.push((metric, said)),
                Fit::Met => {}
            }
        }
    }
    let mut every = "Every expectation";
    if let Some(why) = results.scenario.unjudged_differences() {
        page.find(Tone::Unsure, "outcomes", "A run cannot judge every expectation.", why);
        every = "Every other expectation";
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
        (Tone::Good, first.clone(), format!("{every} is met"), evidence.into())
    };
    let gate = "Each interval is taken alone; candlesim check gives a verdict that allows for their number.";
    page.find(tone, ("outcomes", &*subject), headline + ".", format!("{evidence}. {gate}"));
}
