//! Every text that the page shows for a chart's numbers. The scripts place these, and round nothing themselves.

use std::collections::HashMap;

use serde::Serialize;

use super::INTERVAL;
use crate::{
    model::page::chart::{Chart, Heat, IntervalRow, Intervals, LineStyle, Lines, Point, Stacks},
    sort::Sort,
    table::Unit,
    wording::{counted, number_text},
};

/// The lines of all tooltips. Many recur, so each is held once and known by its place.
#[derive(Default)]
pub struct Texts(HashMap<String, usize>);

impl Texts {
    /// Leaves out the empty ones.
    fn places(&mut self, lines: Vec<String>) -> Vec<usize> {
        let place = |line| {
            let next = self.0.len();
            *self.0.entry(line).or_insert(next)
        };
        lines.into_iter().filter(|line| !line.is_empty()).map(place).collect()
    }

    pub fn into_list(self) -> Vec<String> {
        let mut list = vec![String::new(); self.0.len()];
        self.0.into_iter().for_each(|(text, place)| list[place] = text);
        list
    }
}

#[derive(Default, Serialize)]
pub struct Readings {
    /// What is printed beside each row, or in each cell.
    labels: Vec<String>,
    /// The lines of a tooltip, heading first, for each row, category, cell or anchor.
    tooltips: Vec<Vec<usize>>,
    /// In a chart of lines, the series and the point that each tooltip is at, in order of x.
    anchors: Vec<Anchor>,
}

type Anchor = (usize, usize);

impl Readings {
    pub fn of(chart: &Chart, texts: &mut Texts) -> Self {
        let mut readings = Self::default();
        match chart {
            Chart::Intervals(chart) => {
                for row in &chart.rows {
                    readings.labels.push(label(chart.unit, row.value));
                    readings.tooltips.push(texts.places(interval(chart, row)));
                }
            }
            Chart::Stacks(chart) => {
                for category in 0..chart.categories.len() {
                    readings.labels.push(label(chart.unit, chart.total(category)));
                    readings.tooltips.push(texts.places(stack(chart, category)));
                }
            }
            Chart::Heat(chart) => {
                for (place, cell) in chart.cells.iter().enumerate() {
                    readings.labels.push(label(chart.unit, cell.value));
                    readings.tooltips.push(texts.places(heat_cell(chart, place)));
                }
            }
            Chart::Lines(chart) => {
                let x = |&(series, point): &Anchor| chart.series[series].points[point].0;
                let each = chart.series.iter().enumerate();
                let mut anchors: Vec<Anchor> = each
                    .flat_map(|(place, series)| (0..series.points.len()).map(move |point| (place, point)))
                    .collect();
                anchors.order_by(|a, b| x(a).total_cmp(&x(b)));
                for together in anchors.chunk_by(|a, b| chart.style != LineStyle::Scatter && x(a) == x(b)) {
                    readings.anchors.push(together[0]);
                    readings.tooltips.push(texts.places(points(chart, together)));
                }
            }
            Chart::Table(_) => {}
        }
        readings
    }
}

fn label(unit: Unit, value: f64) -> String {
    if unit == Unit::Points { unit.signed(value) } else { unit.bare(value) }
}

/// `low to high`, unless an end is missing.
fn span(unit: Unit, low: f64, high: f64) -> Option<String> {
    (low.is_finite() && high.is_finite()).then(|| format!("{} to {}", label(unit, low), label(unit, high)))
}

/// Empty without a text.
fn named(name: &str, text: Option<String>) -> String {
    text.map(|text| if name.is_empty() { text } else { format!("{name}: {text}") }).unwrap_or_default()
}

fn interval(chart: &Intervals, row: &IntervalRow) -> Vec<String> {
    let unit = chart.unit;
    let points = if unit == Unit::Points && row.value.is_finite() { " points" } else { "" };
    let allowed = row.allowed.filter(|ends| ends.iter().any(|end| end.is_finite()));
    vec![
        format!("{}: {}{points}", row.label, label(unit, row.value)),
        named(chart.whiskers.unwrap_or(INTERVAL), span(unit, row.low, row.high)),
        named(chart.other, row.other.filter(|other| other.is_finite()).map(|other| label(unit, other))),
        named("pinned", row.pinned.map(|pinned| label(unit, pinned))),
        named("allowed", allowed.map(|[min, max]| unit.range(min, max))),
        row.note.clone(),
    ]
}

fn stack(chart: &Stacks, category: usize) -> Vec<String> {
    let along = chart.along.map(|along| format!(" {along}")).unwrap_or_default();
    let total =
        format!("{}{along}: {}", chart.categories[category], label(chart.unit, chart.total(category)));
    let parts =
        chart.parts.iter().map(|part| named(&part.name, Some(label(chart.unit, part.values[category]))));
    [total].into_iter().chain(parts).collect()
}

fn heat_cell(chart: &Heat, place: usize) -> Vec<String> {
    let cell = &chart.cells[place];
    vec![
        label(chart.unit, cell.value),
        named(&chart.y, Some(chart.rows[cell.row].clone())),
        named(&chart.x, Some(chart.columns[cell.column].clone())),
        cell.note.clone(),
    ]
}

/// `anchors` are those at one x.
fn points(chart: &Lines, anchors: &[Anchor]) -> Vec<String> {
    let (unit, x) = (chart.unit, chart.series[anchors[0].0].points[anchors[0].1].0);
    let heading = chart.categories.get(x as usize).cloned().unwrap_or_else(|| number_text(x));
    let mut lines = vec![named(&chart.x, Some(heading))];
    for &(series, place) in anchors {
        let (series, first) = (&chart.series[series], lines.len());
        let Point(_, y, low, high, games) = series.points[place];
        let (value, span) = (named(&series.name, Some(label(unit, y))), span(unit, low, high));
        if anchors.len() > 1 {
            lines.push(value + &span.map(|span| format!(" ({span})")).unwrap_or_default());
        } else {
            let games = if games > 0 { counted(games, "game") } else { String::new() };
            lines.extend([value, named(chart.band.unwrap_or(INTERVAL), span), games]);
        }
        let mut twin =
            chart.pinned.iter().filter(|twin| twin.name == series.name).flat_map(|twin| &twin.points);
        if let (Some(point), Some(line)) = (twin.find(|point| point.0 == x), lines.get_mut(first)) {
            *line += &format!("; pinned {}", label(unit, point.1));
        }
        lines.push(series.notes[place].to_string());
    }
    lines
}
