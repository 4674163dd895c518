//! The closing screen of a history.

use super::{
    tables::{Course, Rows, StepRows},
    verdict,
};
use crate::{
    model::MetricIndex,
    studies::recorded::cautions,
    table::{Section, sparkline},
    wording::counted,
};

const MOST_METRICS: usize = 16;

pub fn sections(rows: &Rows, metrics: &MetricIndex) -> Vec<Section> {
    let [first, .., last] = &rows.sources[..] else { return Vec::new() };
    let title =
        format!("From {} to {}, in {}", first.name, last.name, counted(rows.sources.len() - 1, "step"));
    let notes = [cautions(&rows.sources), verdict::conclusion(rows, metrics).lines()].concat();
    let mut sections = vec![Section { title, notes, ..Section::default() }];

    let course = |(metric, figures): &Course| {
        let means: Vec<f64> = figures.iter().map(|row| row.mean.mean).collect();
        // The intervals set the scale, so that luck does not fill it.
        let low = figures.iter().map(|row| row.mean.low).fold(f64::INFINITY, f64::min);
        let high = figures.iter().map(|row| row.mean.high).fold(f64::NEG_INFINITY, f64::max);
        let [oldest, newest] = [0, means.len() - 1].map(|place| metrics.unit(metric).show(means[place]));
        vec![(*metric).to_owned(), oldest, sparkline(&means, low, high), newest]
    };
    let courses = rows.courses();
    let leading: Vec<_> =
        courses.iter().filter(|(_, rows)| rows[0].lead().is_some()).take(MOST_METRICS).map(course).collect();
    if !leading.is_empty() {
        sections.push(Section::new("", &["metric", "oldest", "", "newest"]).with(leading, Vec::new()));
    }

    let told = |step: &StepRows, causes: Vec<String>| {
        let conclusion = step.conclusion(rows, metrics)?;
        Some(Section::new(conclusion.headline, &[]).with(Vec::new(), [conclusion.evidence, causes].concat()))
    };
    sections.extend(rows.steps().iter().filter_map(|step| told(step, step.causes())));
    sections.extend(rows.overall().and_then(|overall| told(&overall, Vec::new())));
    sections
}
