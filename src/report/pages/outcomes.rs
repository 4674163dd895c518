//! What a run of any model has: its outcomes, and the designer's expectations of them.

use crate::{
    report::{
        chart::{Chart, Interval, Intervals},
        page::{Page, Tone, View},
        row::{Row, groups},
        source::Source,
    },
    stats::Estimate,
    studies::families::family,
    wording::{agree, counted, listed},
};

/// The rows of `summary.csv`.
pub struct Summary(pub Vec<Row>);

impl Summary {
    pub fn get(&self, metric: &str) -> Estimate {
        let row = self.0.iter().find(|row| row.text("metric") == metric);
        row.map_or(Estimate { mean: f64::NAN, low: f64::NAN, high: f64::NAN, n: 0 }, |row| {
            row.estimate("mean")
        })
    }

    /// The members of a family, such as `fury` of `win_rate`.
    pub fn family(&self, name: &str) -> Vec<(&str, Estimate)> {
        let members = self.0.iter().filter_map(|row| {
            Some((row.text("metric").strip_prefix(name)?.strip_prefix('.')?, row.estimate("mean")))
        });
        members.collect()
    }
}

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) {
    judge_expectations(source, summary, page);
    let kin = groups(&summary.0, |row| {
        let metric = row.text("metric");
        let unit = source.unit(metric);
        let is_lone_rate = !metric.contains('.') && unit != Default::default();
        (if is_lone_rate { "rates" } else { family(metric) }, unit)
    });
    let views = kin.iter().map(|&((name, unit), ref rows)| {
        let row = |row: &&Row| {
            let metric = row.text("metric");
            Interval::new(metric, source.colour(metric), row.estimate("mean"))
        };
        let rows: Vec<Interval> = rows.iter().map(row).collect();
        let is_split = kin.iter().filter(|((other, _), _)| *other == name).count() > 1;
        let name =
            if is_split && unit != Default::default() { format!("{name} (rates)") } else { name.into() };
        View::of(name, Chart::Intervals(Intervals { unit, rows, ..Intervals::default() }))
    });
    let mut views: Vec<View> = views.collect();
    // Win rates have a figure of their own.
    views.sort_by_key(|view| view.name.contains("win_rate") || view.name == "victory_rate");
    page.show_views(
        "outcomes",
        "Every outcome",
        "Each mean with its 95% interval, a family at a time.",
        views,
    );
}

/// Each interval is taken alone, so this is a reading and not the gate that `check` is.
fn judge_expectations(source: &Source, summary: &Summary, page: &mut Page) {
    let (mut outside, mut unsure, mut count) = (Vec::new(), Vec::new(), 0);
    for expectation in source.scenario().expectations() {
        let (min, max) = (expectation.min.unwrap_or(f64::MIN), expectation.max.unwrap_or(f64::MAX));
        for row in summary.0.iter().filter(|row| expectation.matches(row.text("metric"))) {
            let (metric, estimate) = (row.text("metric"), row.estimate("mean"));
            let said = format!("{metric} is {}", source.unit(metric).with_interval(estimate));
            count += 1;
            if estimate.high < min || estimate.low > max {
                outside.push(said);
            } else if !(estimate.low >= min && estimate.high <= max) {
                unsure.push(said);
            }
        }
    }
    let of = |part: &[String], one, several| {
        format!("{} of {} {}", part.len(), counted(count, "expectation"), agree(part.len(), one, several))
    };
    let (tone, headline, evidence) = match (&outside[..], &unsure[..]) {
        _ if count == 0 => return,
        ([], []) => {
            (Tone::Good, "Every expectation is met".into(), "Each 95% interval lies within its range".into())
        }
        ([], _) => {
            (Tone::Unsure, of(&unsure, "is too close to call", "are too close to call"), listed(&unsure, 3))
        }
        _ => (Tone::Problem, of(&outside, "looks missed", "look missed"), listed(&outside, 3)),
    };
    let gate = "Each interval is taken alone; candlesim check gives a verdict that allows for their number.";
    page.find(tone, "outcomes", headline + ".", format!("{evidence}. {gate}"));
}
