//! The few kinds of picture that every report is made of. `report/assets/page.d.ts` describes the same shapes.
//!
//! A number that is not finite means no data, and reaches the browser as `null`.

use std::sync::Arc;

use serde::Serialize;

use super::Tone;
use crate::{
    sort::Sort,
    stats::Interval,
    table::{Cell, Unit},
};

/// A colour, as `#rrggbb`.
pub type Colour = &'static str;

pub const INK: Colour = "#33415c";
pub const GREY: Colour = "#9aa3b2";
pub const BLUE: Colour = "#0072b2";
pub const VERMILION: Colour = "#d55e00";

/// Okabe and Ito's colours for colour-blind readers, with their yellow darkened to show on white.
pub fn colour(place: usize) -> Colour {
    const COLOURS: [Colour; 8] =
        [BLUE, "#e69f00", "#009e73", "#cc79a7", VERMILION, "#56b4e9", "#222222", "#bfb42a"];
    COLOURS[place % COLOURS.len()]
}

/// For series that are not factions, in a report that has some. These are from Paul Tol's muted scheme.
pub fn other_colour(place: usize) -> Colour {
    const COLOURS: [Colour; 8] =
        ["#332288", "#cc6677", "#44aa99", "#882255", "#999933", "#aa4499", "#117733", "#888888"];
    COLOURS[place % COLOURS.len()]
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Chart {
    Intervals(Intervals),
    Lines(Lines),
    Stacks(Stacks),
    Heat(Heat),
    Table(Listing),
}

/// A row for each estimate, with its interval.
#[derive(Default, Serialize)]
pub struct Intervals {
    pub unit: Unit,
    pub axis: String,
    /// A line across all rows, such as the fair share.
    pub reference: Option<Level>,
    /// What the hollow marks of [`IntervalRow::other`] stand for.
    pub other: &'static str,
    /// What a row's low and high are, if not a 95% interval.
    #[serde(skip)]
    pub whiskers: Option<&'static str>,
    /// Bars from zero, in place of dots.
    pub bars: bool,
    pub rows: Vec<IntervalRow>,
}

#[derive(Serialize)]
pub struct IntervalRow {
    pub label: String,
    pub colour: Colour,
    pub value: f64,
    pub low: f64,
    pub high: f64,
    /// A second figure to set beside the first.
    pub other: Option<f64>,
    /// The range that the value should lie in. Either end may be open.
    pub allowed: Option<[f64; 2]>,
    /// More to say in its tooltip.
    #[serde(skip)]
    pub note: String,
    /// The metric that it shows, if its label is not that metric's name.
    #[serde(skip)]
    pub metric: Option<String>,
    /// The same figure under the pinned rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinned: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub badge: Option<Badge>,
}

/// A word or a number that stands out at the end of a row.
#[derive(Serialize)]
pub struct Badge {
    pub text: String,
    pub tone: Tone,
}

impl IntervalRow {
    pub fn new(label: impl Into<String>, colour: Colour, Interval { mean, low, high }: Interval) -> Self {
        let (other, allowed, note, metric, pinned, badge) = Default::default();
        Self {
            label: label.into(),
            colour,
            value: mean,
            low,
            high,
            other,
            allowed,
            note,
            metric,
            pinned,
            badge,
        }
    }

    pub fn of_metric(self, metric: impl Into<String>) -> Self {
        Self { metric: Some(metric.into()), ..self }
    }
}

#[derive(Clone, Serialize)]
pub struct Level {
    pub label: String,
    pub value: f64,
}

impl Level {
    pub fn new(label: &str, value: f64) -> Self {
        Self { label: label.into(), value }
    }
}

#[derive(Clone, Default, Serialize)]
pub struct Lines {
    pub unit: Unit,
    pub x: String,
    pub y: String,
    /// If there are any, a point's x is a place in this list.
    pub categories: Vec<String>,
    /// What a point's low and high are, if not a 95% interval.
    #[serde(skip)]
    pub band: Option<&'static str>,
    pub style: LineStyle,
    /// The ends of the y axis, where panels share one.
    pub domain: Option<[f64; 2]>,
    pub zones: Vec<Zone>,
    pub levels: Vec<Level>,
    pub series: Vec<Series>,
    /// The same lines under the pinned rules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pinned: Vec<Series>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LineStyle {
    #[default]
    Line,
    Dotted,
    Scatter,
}

/// A stripe behind the lines.
#[derive(Clone, Serialize)]
pub struct Zone {
    pub label: String,
    pub from: f64,
    pub to: f64,
    /// From -1, the worst, to 1, the best.
    pub tint: f64,
}

#[derive(Clone, Serialize)]
pub struct Series {
    pub name: String,
    pub colour: Colour,
    pub points: Vec<Point>,
    /// For each point, more to say in its tooltip.
    #[serde(skip)]
    pub notes: Vec<Arc<str>>,
}

/// x, y, the low and high ends of the band, and the games behind it (0 if not known).
#[derive(Clone, Copy, Serialize)]
pub struct Point(pub f64, pub f64, pub f64, pub f64, #[serde(skip)] pub u64);

impl Point {
    pub fn new(x: f64, Interval { mean, low, high }: Interval, games: u64) -> Self {
        Self(x, mean, low, high, games)
    }

    pub fn bare(x: f64, y: f64) -> Self {
        Self(x, y, f64::NAN, f64::NAN, 0)
    }
}

impl Series {
    pub fn new(name: impl Into<String>, colour: Colour, points: impl IntoIterator<Item = Point>) -> Self {
        let none = Arc::<str>::from("");
        Self::noted(name, colour, points.into_iter().map(|point| (point, none.clone())))
    }

    /// In order of x, without the points that have no data.
    pub fn noted(
        name: impl Into<String>,
        colour: Colour,
        points: impl IntoIterator<Item = (Point, Arc<str>)>,
    ) -> Self {
        let mut points: Vec<_> =
            points.into_iter().filter(|(point, _)| point.0.is_finite() && point.1.is_finite()).collect();
        points.order_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
        let (points, notes) = points.into_iter().unzip();
        Self { name: name.into(), colour, points, notes }
    }
}

/// Bars made of parts. Negative parts stack the other way.
#[derive(Default, Serialize)]
pub struct Stacks {
    pub unit: Unit,
    pub axis: String,
    /// What the categories count, if they run along the bottom like a histogram's and not down the side.
    pub along: Option<&'static str>,
    pub categories: Vec<String>,
    pub parts: Vec<Part>,
}

impl Stacks {
    /// The sum of a category's parts.
    pub fn total(&self, category: usize) -> f64 {
        net(self.parts.iter().map(|part| part.values[category]))
    }
}

/// The sum of figures from a table. Those that cancel come to 0, though the table rounded each.
pub fn net(figures: impl IntoIterator<Item = f64>) -> f64 {
    let known = figures.into_iter().filter(|figure| figure.is_finite() && *figure != 0.0);
    let (sum, rounding) = known.fold((0.0, 0.0), |(sum, rounding), figure| (sum + figure, rounding + 5e-7));
    if f64::abs(sum) <= rounding { 0.0 } else { sum }
}

#[derive(Serialize)]
pub struct Part {
    pub name: String,
    pub colour: Colour,
    /// One for each category.
    pub values: Vec<f64>,
}

#[derive(Default, Serialize)]
pub struct Heat {
    pub unit: Unit,
    pub x: String,
    pub y: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// The value that gets no colour, with one hue on each side. Without it, one hue deepens as values rise.
    pub centre: Option<f64>,
    pub cells: Vec<HeatCell>,
}

#[derive(Serialize)]
pub struct HeatCell {
    pub column: usize,
    pub row: usize,
    pub value: f64,
    #[serde(skip)]
    pub note: String,
}

impl Heat {
    /// Rows and columns that are new go after those already there.
    pub fn put(&mut self, row: &str, column: &str, value: f64, note: String) {
        let place = |names: &mut Vec<String>, name: &str| {
            names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.into());
                names.len() - 1
            })
        };
        let (row, column) = (place(&mut self.rows, row), place(&mut self.columns, column));
        if value.is_finite() {
            self.cells.push(HeatCell { column, row, value, note });
        }
    }
}

/// A table that the reader can sort.
#[derive(Default, Serialize)]
pub struct Listing {
    pub columns: Vec<Heading>,
    /// As each cell would be typed, with every digit.
    pub rows: Vec<Vec<String>>,
}

#[derive(Serialize)]
pub struct Heading {
    pub name: String,
    pub about: String,
}

impl Listing {
    pub fn new(columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&name| Heading { name: name.into(), about: String::new() });
        Self { columns: columns.collect(), rows: Vec::new() }
    }

    pub fn push(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) {
        self.rows.push(cells.into_iter().map(|cell| cell.into().to_string()).collect());
    }
}

impl Chart {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Intervals(chart) => !chart.rows.iter().any(|row| row.value.is_finite()),
            Self::Lines(chart) => chart.series.iter().all(|series| series.points.is_empty()),
            Self::Stacks(chart) => chart.categories.is_empty(),
            Self::Heat(chart) => chart.cells.is_empty(),
            Self::Table(table) => table.rows.is_empty(),
        }
    }
}
