//! What adapting comes to, on the screen and on the page.

use super::tables::{EFFECTS, EffectRow, LEVELS, LevelRow, Players};
use crate::{
    error::Result,
    model::{
        MetricIndex, Results,
        page::{
            Conclusion, Page, Tone,
            chart::{BLUE, Chart, GREY, IntervalRow, Intervals, Level, Listing},
        },
    },
    output::junit::{Case, Status, Suite},
    stats::Fit,
    table::{Section, Unit},
    wording::{agree, counted, listed},
};

/// The tested outcomes, each before and after the players adapt.
fn headlines(effects: &[EffectRow]) -> impl Iterator<Item = (&EffectRow, &EffectRow)> {
    effects
        .as_chunks()
        .0
        .iter()
        .map(|[before, after]| (before, after))
        .filter(|(before, _)| before.significant.is_some())
}

fn effect(effects: &[EffectRow], metrics: &MetricIndex) -> Conclusion {
    let is_clear = |row: &EffectRow| row.significant == Some(true);
    // Intervals that do not meet are a stricter test than one of their difference.
    let differs = |(before, after): &(&EffectRow, &EffectRow)| {
        (is_clear(before) || is_clear(after))
            && (before.diff.high < after.diff.low || after.diff.high < before.diff.low)
    };
    let told = |(before, after): (&EffectRow, &EffectRow)| {
        let [at_first, later] =
            [before, after].map(|row| metrics.unit(&row.metric).of_change().signed(row.diff.mean));
        format!("{} {at_first} at first and {later} later", before.metric)
    };
    let changed: Vec<String> = headlines(effects).filter(differs).map(told).collect();
    if !changed.is_empty() {
        return Conclusion::new(Tone::Problem, "The change has another effect once players adapt to it.")
            .because(format!("It moves {}.", listed(&changed, 4)));
    }
    let lasting: Vec<String> = headlines(effects).filter(|(_, after)| is_clear(after)).map(told).collect();
    match lasting.is_empty() {
        true => Conclusion::new(Tone::Unsure, "No effect of the change is clear once players adapt to it.")
            .because("More --trainings would narrow the intervals."),
        false => Conclusion::new(Tone::Fact, "The change's effect remains once players adapt to it.")
            .because(format!("It moves {}.", listed(&lasting, 4))),
    }
}

/// The worst verdict on an expectation with adapted players, and the metrics that got it.
pub fn worst(levels: &[LevelRow]) -> Option<(Fit, Vec<&str>)> {
    let adapted = || levels.iter().filter(|row| row.players == Players::Adapted);
    let worst = adapted().filter_map(|row| row.expectation).max()?;
    Some((worst, adapted().filter(|row| row.expectation == Some(worst)).map(|row| &*row.metric).collect()))
}

fn expectations(levels: &[LevelRow]) -> Option<Conclusion> {
    let (fit, metrics) = worst(levels)?;
    let (count, are) = (counted(metrics.len(), "expectation"), agree(metrics.len(), "is", "are"));
    let names = listed(&metrics, 6);
    Some(match fit {
        Fit::Met => Conclusion::new(Tone::Good, "Every expectation is met once players adapt."),
        Fit::Unsure => {
            Conclusion::new(Tone::Unsure, format!("{count} {are} undecided once players adapt: {names}."))
                .because("More --trainings would narrow the intervals.")
        }
        Fit::Missed => {
            Conclusion::new(Tone::Problem, format!("{count} {are} missed once players adapt: {names}."))
        }
    })
}

pub fn sections(
    levels: &[LevelRow],
    effects: &[EffectRow],
    metrics: &MetricIndex,
    method: String,
) -> Vec<Section> {
    let mut sections = Vec::new();
    if !effects.is_empty() {
        let row = |(before, after): (&EffectRow, &EffectRow)| {
            let unit = metrics.unit(&before.metric);
            let shown = |row: &EffectRow| {
                let mark = if row.significant == Some(true) { " *" } else { "" };
                format!("{}{mark}", unit.of_change().with_interval(row.diff))
            };
            vec![before.metric.clone(), unit.show(before.a), shown(before), shown(after)]
        };
        let Conclusion { headline, mut evidence, .. } = effect(effects, metrics);
        evidence.push("A * is beyond the luck of the dice and of training.".into());
        let header = ["metric", "before the change", "effect at first", "once adapted"];
        sections.push(Section::new(headline, &header).with(headlines(effects).map(row).collect(), evidence));
    }
    if let Some(Conclusion { headline, evidence, .. }) = expectations(levels) {
        let pairs = levels.as_chunks().0.iter().filter(|[_, after]| after.expectation.is_some());
        let row = |[before, after]: &[LevelRow; 2]| {
            let shown = |row: &LevelRow| metrics.unit(&row.metric).with_interval(row.mean);
            let fit = after.expectation.map_or("", Fit::name);
            vec![after.scenario.clone(), after.metric.clone(), shown(before), shown(after), fit.into()]
        };
        let header = ["scenario", "metric", "at first", "once adapted", ""];
        sections.push(Section::new(headline, &header).with(pairs.map(row).collect(), evidence));
    }
    sections.last_mut().into_iter().for_each(|section| section.notes.push(method.clone()));
    sections
}

pub fn suite(levels: &[LevelRow]) -> Suite {
    let case = |row: &LevelRow| {
        let status = match row.expectation.filter(|_| row.players == Players::Adapted)? {
            Fit::Met => Status::Passed,
            Fit::Unsure => Status::Skipped,
            Fit::Missed => Status::Failed,
        };
        let message = format!("it is {} once players adapt", Unit::Plain.with_interval(row.mean));
        Some(Case {
            class: row.scenario.clone(),
            name: row.metric.clone(),
            status,
            message,
            details: Vec::new(),
        })
    };
    Suite { name: "once players adapt".into(), cases: levels.iter().filter_map(case).collect() }
}

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (levels, effects) = (results.rows_if_saved(&LEVELS)?, results.rows_if_saved(&EFFECTS)?);
    let label = |metric: &str, players| match players {
        Players::Unadapted => (format!("{metric}, at first"), GREY),
        Players::Adapted => (format!("{metric}, once adapted"), BLUE),
    };
    let is_rate = |metric: &str| results.unit(metric) == Unit::Percent;
    if !effects.is_empty() {
        page.conclude("adapt", effect(&effects, &results.metrics));
        let rows =
            headlines(&effects).flat_map(<[_; 2]>::from).filter(|row| is_rate(&row.metric)).map(|row| {
                let (label, colour) = label(&row.metric, row.players);
                IntervalRow::new(label, colour, row.diff)
            });
        let (reference, axis) = (Some(Level::new("no effect", 0.0)), "B less A, in points".into());
        let chart =
            Intervals { unit: Unit::Points, axis, reference, rows: rows.collect(), ..Intervals::default() };
        let caption = "Trained players in every seat. The intervals allow for the luck of training.";
        page.show("adapt", "Before and after players adapt", caption, Chart::Intervals(chart));
    }
    if let Some(conclusion) = expectations(&levels) {
        page.conclude("adapted", conclusion);
        let mut table = Listing::new(&["scenario", "metric", "mean", "verdict"]);
        for (row, fit) in levels.iter().filter_map(|row| Some((row, row.expectation?))) {
            let mean = results.unit(&row.metric).with_interval(row.mean);
            table.push([&*row.scenario, &label(&row.metric, row.players).0, &mean, fit.name()]);
        }
        let caption = "Trained players in every seat. The intervals allow for the luck of training.";
        page.show("adapted", "Expectations once players adapt", caption, Chart::Table(table));
    }
    Ok(())
}
