//! Response curves and heat maps.

use std::collections::{HashMap, HashSet};

use super::{
    tables::{MOVES, MoveRow, POINTS, PointRow},
    verdict::conclusion,
};
use crate::{
    error::Result,
    model::{
        Results, WIN_RATE,
        page::{
            Page, Panel, Tone, View,
            chart::{Chart, Heat, Level, LineStyle, Lines, Point, Series, other_colour},
        },
    },
    studies::families::varied,
    table::{groups, ranked},
    wording::counted,
};

/// About how many points all the metrics' views may hold together, which keeps the page small.
const BUDGET: usize = 12_000;
const MOST_CURVES: usize = 8;

/// A varied key.
struct Axis {
    key: String,
    /// Among a row's keys.
    place: usize,
    /// In rising order if they are numbers.
    values: Vec<String>,
    is_numeric: bool,
}

struct Sweep<'a> {
    results: &'a Results<'a>,
    axes: Vec<Axis>,
    /// A row for each point, by metric.
    points: HashMap<String, Vec<PointRow>>,
}

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let (moves, keys) = (results.rows(&MOVES)?, results.keys(&POINTS)?);
    let count = results.stream(&POINTS)?.count() / moves.len().max(1);
    let leading = varied(&moves, |row| &row.metric, [2, 6]);
    let mut drawn: Vec<&str> = leading.iter().copied().chain(&moves).map(|row| &*row.metric).collect();
    let mut seen = HashSet::new();
    drawn.retain(|metric| seen.insert(*metric));
    drawn.truncate((BUDGET / (count * keys.len()).max(1)).max(1));
    let is_win_rate = |metric: &str| keys.len() == 1 && WIN_RATE.member_of(metric).is_some();
    let mut points: HashMap<String, Vec<PointRow>> = HashMap::new();
    for row in results.stream(&POINTS)? {
        let row = row?;
        if drawn.contains(&&*row.metric) || is_win_rate(&row.metric) {
            points.entry(row.metric.clone()).or_default().push(row);
        }
    }
    judge(results, &moves, &keys, count, page);
    let Some(first) = drawn.first().and_then(|&metric| points.get(metric)) else { return Ok(()) };
    let axes = keys.iter().enumerate().map(|(place, key)| Axis::of(key, place, first)).collect();
    let sweep = Sweep { results, axes, points };

    if let [axis] = &sweep.axes[..] {
        sweep.overview(axis, &leading, page);
    }
    let mut caption =
        "The metrics that move most clearly come first. Every point plays the same games.".to_owned();
    if drawn.len() < moves.len() {
        caption += &format!(" Of {}, the first {} are drawn.", counted(moves.len(), "metric"), drawn.len());
    }
    page.show_views("response", "Metric by metric", &caption, drawn.iter().map(|metric| sweep.view(metric)));
    Ok(())
}

fn judge(results: &Results, moves: &[MoveRow], keys: &[String], points: usize, page: &mut Page) {
    if !moves.is_empty() {
        page.conclude("response", conclusion(moves, keys, points));
    }
    for row in varied(moves.iter().filter(|row| row.significant), |row| &row.metric, [1, 5]) {
        let [low, high] = [row.lowest, row.highest].map(|mean| results.unit(&row.metric).show(mean));
        let headline = format!("{} runs from {low} to {high}.", results.metrics.subject(&row.metric));
        let evidence =
            format!("{} is lowest at {} and highest at {}.", row.metric, row.lowest_at, row.highest_at);
        page.find(Tone::Fact, "response", headline, evidence);
    }
}

impl Axis {
    fn of(key: &str, place: usize, rows: &[PointRow]) -> Self {
        let number = |row: &PointRow| row.keys.0[place].number();
        let is_numeric = rows.iter().all(|row| number(row).is_finite());
        let rows = if is_numeric { ranked(rows, |row| -number(row)) } else { rows.iter().collect() };
        let values = groups(rows, |row| row.keys.0[place].to_string()).into_iter().map(|(value, _)| value);
        Self { key: key.into(), place, values: values.collect(), is_numeric }
    }

    fn value(&self, row: &PointRow) -> String {
        row.keys.0[self.place].to_string()
    }

    fn point(&self, row: &PointRow) -> Point {
        let category = || {
            let value = self.value(row);
            self.values.iter().position(|known| *known == value).map_or(f64::NAN, |place| place as f64)
        };
        Point::new(
            if self.is_numeric { row.keys.0[self.place].number() } else { category() },
            row.mean,
            row.n,
        )
    }
}

impl Sweep<'_> {
    fn rows(&self, metric: &str) -> &[PointRow] {
        self.points.get(metric).map_or(&[], Vec::as_slice)
    }

    /// Empty axes for a metric, with the designer's expectations of it.
    fn frame(&self, metric: &str, axis: &Axis) -> Lines {
        let expected = self.results.scenario.expectations().iter().filter(|range| range.matches(metric));
        let levels = expected.flat_map(|range| [("expected least", range.min), ("expected most", range.max)]);
        Lines {
            unit: self.results.unit(metric),
            x: axis.key.clone(),
            categories: if axis.is_numeric { Vec::new() } else { axis.values.clone() },
            style: if axis.is_numeric { LineStyle::Dotted } else { LineStyle::Scatter },
            levels: levels.filter_map(|(label, value)| Some(Level::new(label, value?))).collect(),
            ..Lines::default()
        }
    }

    fn series(&self, metric: &str, name: &str, axis: &Axis) -> Series {
        Series::new(name, self.results.colour(metric), self.rows(metric).iter().map(|row| axis.point(row)))
    }

    fn curve(&self, metric: &str, axis: &Axis) -> Lines {
        Lines { series: vec![self.series(metric, metric, axis)], ..self.frame(metric, axis) }
    }

    fn overview(&self, axis: &Axis, leading: &[&MoveRow], page: &mut Page) {
        let factions = self.results.scenario.factions();
        let series = factions.iter().map(|name| self.series(&WIN_RATE.member(name).name, name, axis));
        if let Some(first) = factions.first() {
            let chart = Lines {
                y: "games won".into(),
                levels: vec![Level::new("fair share", 1.0 / factions.len() as f64)],
                series: series.filter(|series| !series.points.is_empty()).collect(),
                ..self.frame(&WIN_RATE.member(first).name, axis)
            };
            page.show(
                "wins",
                "Who wins",
                "Each faction's win rate, with its 95% interval.",
                Chart::Lines(chart),
            );
        }
        let panels = leading.iter().map(|row| {
            let (metric, doubt) = (&row.metric, if row.significant { "" } else { " (could be luck)" });
            Panel::new(format!("{metric}{doubt}"), Chart::Lines(self.curve(metric, axis)))
        });
        let caption = "The metrics that move most clearly, at most two of a family, with 95% intervals.";
        page.show_views("curves", "Response curves", caption, [View::new("", panels)]);
    }

    fn view(&self, metric: &str) -> View {
        match &self.axes[..] {
            [axis] => View::of(metric, Chart::Lines(self.curve(metric, axis))),
            [a, b] if a.values.len() * b.values.len() == self.rows(metric).len() => {
                let (across, down) = if (b.is_numeric, b.values.len()) > (a.is_numeric, a.values.len()) {
                    (b, a)
                } else {
                    (a, b)
                };
                View::new(metric, self.grid(metric, across, down))
            }
            axes => View::new(
                metric,
                axes.iter().map(|axis| {
                    let chart = Lines { style: LineStyle::Scatter, ..self.curve(metric, axis) };
                    Panel::new(format!("Against {}", axis.key), Chart::Lines(chart))
                }),
            ),
        }
    }

    fn grid(&self, metric: &str, across: &Axis, down: &Axis) -> Vec<Panel> {
        let unit = self.results.unit(metric);
        let (columns, rows) = (across.values.clone(), down.values.clone());
        let mut heat =
            Heat { unit, x: across.key.clone(), y: down.key.clone(), columns, rows, ..Heat::default() };
        for row in self.rows(metric) {
            let note = unit.with_interval(row.mean);
            heat.put(&down.value(row), &across.value(row), row.mean.mean, note);
        }
        let mut panels = vec![Panel::new("", Chart::Heat(heat))];
        if down.values.len() <= MOST_CURVES {
            let series = down.values.iter().enumerate().map(|(place, value)| {
                let rows = self.rows(metric).iter().filter(|row| down.value(row) == *value);
                Series::new(
                    format!("{} = {value}", down.key),
                    other_colour(place),
                    rows.map(|row| across.point(row)),
                )
            });
            panels.push(Panel::new(
                "",
                Chart::Lines(Lines { series: series.collect(), ..self.frame(metric, across) }),
            ));
        }
        panels
    }
}
