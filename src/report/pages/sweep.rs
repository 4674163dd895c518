//! Response curves and heat maps.

use std::collections::{HashMap, HashSet};

use super::{subject, varied};
use crate::{
    error::Result,
    report::{
        chart::{Chart, Heat, Level, LineStyle, Lines, Point, Series, other_colour},
        columns::Kind,
        page::{Page, Panel, Tone, View},
        row::{Row, groups},
        source::Source,
    },
    studies::families::family,
    wording::{agree, counted, listed},
};

/// About how many points all the metrics' views may hold together, which keeps the page small.
const BUDGET: usize = 12_000;
const MOST_CURVES: usize = 8;

/// A varied key.
struct Axis {
    key: String,
    /// In rising order if they are numbers.
    values: Vec<String>,
    is_numeric: bool,
}

struct Sweep<'a> {
    source: &'a Source,
    axes: Vec<Axis>,
    /// A row for each point, by metric.
    points: HashMap<String, Vec<Row>>,
}

pub fn fill(source: &Source, page: &mut Page) -> Result<()> {
    let moves = source.rows("sweep_moves")?;
    let count = source.stream("sweep")?.count() / moves.len().max(1);
    let stream = source.stream("sweep")?;
    let keys = stream.columns.iter().filter(|column| column.kind == Kind::Value);
    let keys: Vec<String> = keys.map(|column| column.name.clone()).collect();

    let leading = varied(&moves, 2, 6);
    let mut drawn: Vec<&str> = leading.iter().copied().chain(&moves).map(|row| row.text("metric")).collect();
    let mut seen = HashSet::new();
    drawn.retain(|metric| seen.insert(*metric));
    drawn.truncate((BUDGET / (count * keys.len()).max(1)).max(1));
    let is_win_rate = |metric: &str| keys.len() == 1 && family(metric) == "win_rate";
    let mut points: HashMap<String, Vec<Row>> = HashMap::new();
    for row in stream {
        let row = row?;
        if drawn.contains(&row.text("metric")) || is_win_rate(row.text("metric")) {
            points.entry(row.text("metric").into()).or_default().push(row);
        }
    }
    judge(source, &moves, &keys, count, page);
    let Some(first) = drawn.first().and_then(|&metric| points.get(metric)) else { return Ok(()) };
    let axes = keys.iter().map(|key| Axis::of(key, first)).collect();
    let sweep = Sweep { source, axes, points };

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

fn judge(source: &Source, moves: &[Row], keys: &[String], points: usize, page: &mut Page) {
    let moved: Vec<&Row> = moves.iter().filter(|row| row.flag("significant")).collect();
    let (keys, all) = (listed(keys, 4), counted(moves.len(), "metric"));
    let method = format!("The test allows for {} and {all}.", counted(points, "point"));
    if moves.is_empty() {
        return;
    }
    if moved.is_empty() {
        let headline = format!("No metric moves with {keys} by more than luck could explain.");
        return page.find(
            Tone::Unsure,
            "response",
            headline,
            format!("{method} More games would show smaller effects."),
        );
    }
    let headline = format!("{} of {all} {} with {keys}.", moved.len(), agree(moved.len(), "moves", "move"));
    page.find(
        Tone::Fact,
        "response",
        headline,
        format!("Their highest and lowest points differ beyond luck. {method}"),
    );
    for row in varied(moved, 1, 5) {
        let metric = row.text("metric");
        let [low, high] = ["lowest", "highest"].map(|end| source.unit(metric).show(row.number(end)));
        let evidence = format!(
            "{metric} is lowest at {} and highest at {}.",
            row.text("lowest_at"),
            row.text("highest_at")
        );
        page.find(
            Tone::Fact,
            "response",
            format!("{} runs from {low} to {high}.", subject(metric)),
            evidence,
        );
    }
}

impl Axis {
    fn of(key: &str, rows: &[Row]) -> Self {
        let mut values = groups(rows, |row| row.shown(key));
        let is_numeric = rows.iter().all(|row| row.number(key).is_finite());
        if is_numeric {
            values.sort_by(|a, b| a.1[0].number(key).total_cmp(&b.1[0].number(key)));
        }
        Self { key: key.into(), values: values.into_iter().map(|(value, _)| value).collect(), is_numeric }
    }

    fn point(&self, row: &Row) -> Point {
        let place = || {
            let value = row.shown(&self.key);
            self.values.iter().position(|known| *known == value).map_or(f64::NAN, |place| place as f64)
        };
        Point::new(if self.is_numeric { row.number(&self.key) } else { place() }, row.estimate("mean"))
    }
}

impl Sweep<'_> {
    fn rows(&self, metric: &str) -> &[Row] {
        self.points.get(metric).map_or(&[], Vec::as_slice)
    }

    /// Empty axes for a metric, with the designer's expectations of it.
    fn frame(&self, metric: &str, axis: &Axis) -> Lines {
        let expected = self.source.scenario().expectations().iter().filter(|range| range.matches(metric));
        let levels = expected.flat_map(|range| [("expected least", range.min), ("expected most", range.max)]);
        Lines {
            unit: self.source.unit(metric),
            x: axis.key.clone(),
            categories: if axis.is_numeric { Vec::new() } else { axis.values.clone() },
            style: if axis.is_numeric { LineStyle::Dotted } else { LineStyle::Scatter },
            levels: levels.filter_map(|(label, value)| Some(Level::new(label, value?))).collect(),
            ..Lines::default()
        }
    }

    fn series(&self, metric: &str, name: &str, axis: &Axis) -> Series {
        Series::new(name, self.source.colour(metric), self.rows(metric).iter().map(|row| axis.point(row)))
    }

    fn curve(&self, metric: &str, axis: &Axis) -> Lines {
        Lines { series: vec![self.series(metric, metric, axis)], ..self.frame(metric, axis) }
    }

    fn overview(&self, axis: &Axis, leading: &[&Row], page: &mut Page) {
        let factions = &self.source.factions;
        let series = factions.iter().map(|name| self.series(&format!("win_rate.{name}"), name, axis));
        if let Some(first) = factions.first() {
            let chart = Lines {
                y: "games won".into(),
                levels: vec![Level::new("fair share", 1.0 / factions.len() as f64)],
                series: series.filter(|series| !series.points.is_empty()).collect(),
                ..self.frame(&format!("win_rate.{first}"), axis)
            };
            page.show(
                "wins",
                "Who wins",
                "Each faction's win rate, with its 95% interval.",
                Chart::Lines(chart),
            );
        }
        let panels = leading.iter().map(|row| {
            let (metric, doubt) =
                (row.text("metric"), if row.flag("significant") { "" } else { " (could be luck)" });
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
        let unit = self.source.unit(metric);
        let (columns, rows) = (across.values.clone(), down.values.clone());
        let mut heat =
            Heat { unit, x: across.key.clone(), y: down.key.clone(), columns, rows, ..Heat::default() };
        for row in self.rows(metric) {
            let note = unit.with_interval(row.estimate("mean"));
            heat.put(&row.shown(&down.key), &row.shown(&across.key), row.number("mean"), note);
        }
        let mut panels = vec![Panel::new("", Chart::Heat(heat))];
        if down.values.len() <= MOST_CURVES {
            let series = down.values.iter().enumerate().map(|(place, value)| {
                let rows = self.rows(metric).iter().filter(|row| row.shown(&down.key) == *value);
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
