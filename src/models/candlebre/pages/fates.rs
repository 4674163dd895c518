//! Further views of honor and relations: by how factions fared, and by level of honor.

use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Panel, View,
            chart::{Chart, Colour, Lines, Part, Point, Series, Stacks},
        },
    },
    models::candlebre::measure::rows::{
        ALL_FACTIONS, Fate, HONOR_BY_FATE, HONOR_LEVELS, HonorLevelRow, RELATIONS_BY_FATE, SIGNED_LEVELS,
    },
    named::all,
    scenario::Scenario,
    table::Unit::Percent,
};

/// Colours that no faction has.
const FATE_COLOURS: [Colour; 3] = ["#332288", "#44aa99", "#cc6677"];
/// From the most infamous to the most honorable.
const LEVEL_COLOURS: [Colour; SIGNED_LEVELS.len()] = [
    "#6b2600", "#a34400", "#d9711f", "#eda368", "#f7d2b0", "#d5d8de", "#b5d9ee", "#72b4dc", "#2f8ac2",
    "#0b6097", "#063a5e",
];
const MOST_BARS: usize = 16;

const NAME: &str = "by fate";
/// A point from fewer games is mostly luck, and its interval would hide the rest.
const FEWEST_DRAWN: u64 = 5;
pub const CAPTION: &str =
    "By fate, factions are grouped by how their games went on to end, from five games up.";

pub fn honor(results: &Results, backdrop: &Lines) -> Result<View> {
    let mut rows = results.rows_if_saved(&HONOR_BY_FATE)?;
    rows.retain(|row| row.games >= FEWEST_DRAWN);
    let panel = |name: &str| {
        let series = all().map(|fate: Fate| {
            let own = rows.iter().filter(|row| row.faction == name && row.fate == fate);
            let points = own.map(|row| Point::new(row.turn as f64, row.mean, row.games));
            Series::new(fate.name(), FATE_COLOURS[fate as usize], points)
        });
        Panel::new(if name == ALL_FACTIONS { "all factions" } else { name }, lines(series, backdrop))
    };
    Ok(View::new(NAME, [ALL_FACTIONS].into_iter().chain(results.scenario.factions()).map(panel)))
}

pub fn relations(results: &Results, backdrop: &Lines) -> Result<View> {
    let mut rows = results.rows_if_saved(&RELATIONS_BY_FATE)?;
    rows.retain(|row| row.from == ALL_FACTIONS && row.games >= FEWEST_DRAWN);
    let panel = |holder: Fate| {
        let series = all().map(|subject: Fate| {
            let own = rows.iter().filter(|row| (row.from_fate, row.to_fate) == (holder, subject));
            let points = own.map(|row| Point::new(row.turn as f64, row.mean, row.games));
            Series::new(format!("of those who {subject}"), FATE_COLOURS[subject as usize], points)
        });
        Panel::new(format!("Opinions held by those who {holder}"), lines(series, backdrop))
    };
    Ok(View::new(NAME, all().map(panel)))
}

fn lines(series: impl Iterator<Item = Series>, backdrop: &Lines) -> Chart {
    let series = series.filter(|series| !series.points.is_empty()).collect();
    Chart::Lines(Lines { band: None, series, ..backdrop.clone() })
}

pub fn levels(results: &Results) -> Result<View> {
    let (rows, titles) = (results.rows_if_saved(&HONOR_LEVELS)?, titles(results.scenario)?);
    let span = rows.last().zip(rows.first()).map_or(0, |(last, first)| last.turn.saturating_sub(first.turn));
    let least = span.div_ceil(MOST_BARS as u64).max(1);
    let stride = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&stride| stride >= least).unwrap_or(least);
    let shown: Vec<&HonorLevelRow> = rows.iter().filter(|row| row.turn.is_multiple_of(stride)).collect();
    let is_reached = |&place: &usize| shown.iter().any(|row| row.share.0[place] > 0.0);
    let panel = |name: &str| {
        let own = || shown.iter().filter(|row| row.faction == name);
        let part = |place: usize| Part {
            name: titles[place].clone(),
            colour: LEVEL_COLOURS[place],
            values: own().map(|row| row.share.0[place]).collect(),
        };
        let chart = Stacks {
            unit: Percent,
            axis: "share of games".into(),
            along: Some("turns"),
            categories: own().map(|row| row.turn.to_string()).collect(),
            parts: (0..SIGNED_LEVELS.len()).filter(is_reached).map(part).collect(),
        };
        Panel::new(name, Chart::Stacks(chart))
    };
    Ok(View::new("levels", results.scenario.factions().into_iter().map(panel)))
}

/// For each of [`SIGNED_LEVELS`], its number and its title.
fn titles(scenario: &Scenario) -> Result<Vec<String>> {
    let title = |level: i32| {
        let Some(place) = (level.unsigned_abs() as usize).checked_sub(1) else {
            return Ok("0 untitled".into());
        };
        let keys = scenario.root().child("honor.levels").child(super::honor::LEVELS[place]);
        let title: String = keys.read(if level < 0 { "infamous" } else { "honorable" })?;
        Ok(format!("{level:+} {title}"))
    };
    SIGNED_LEVELS.into_iter().map(title).collect()
}
