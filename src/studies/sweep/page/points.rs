//! The points of `sweep.csv`, and where each lies along its keys.

use std::collections::{HashMap, HashSet};

use crate::{
    error::Result,
    model::{Results, page::chart::Point},
    stats::Interval,
    studies::sweep::tables::{POINTS, PointRow},
    table::{Cell, groups, ranked},
};

/// A varied key.
pub struct Axis {
    pub key: String,
    /// In rising order if they are numbers.
    pub values: Vec<String>,
    pub is_numeric: bool,
    /// For each point, the place of its value among `values`, and where that lies along a chart.
    positions: Vec<(usize, f64)>,
}

/// What `sweep.csv` holds, without its figures.
#[derive(Default)]
pub struct Outline {
    /// For each point, a value for each key.
    pub points: Vec<Vec<Cell>>,
    /// In the model's order.
    pub metrics: Vec<String>,
}

/// One metric at one point.
pub struct Mean {
    pub point: usize,
    pub interval: Interval,
    pub games: u64,
}

/// Visits each row of `sweep.csv` with the number of its point, however a spreadsheet has sorted them.
pub fn each_row(results: &Results, mut visit: impl FnMut(usize, PointRow)) -> Result<()> {
    let mut numbers: HashMap<Vec<String>, usize> = HashMap::new();
    let mut last: Option<(Vec<Cell>, usize)> = None;
    for row in results.stream(&POINTS)? {
        let row = row?;
        let point = match &last {
            Some((values, point)) if *values == row.keys.0 => *point,
            _ => {
                let next = numbers.len();
                let point = *numbers.entry(row.keys.0.iter().map(Cell::to_string).collect()).or_insert(next);
                last = Some((row.keys.0.clone(), point));
                point
            }
        };
        visit(point, row);
    }
    Ok(())
}

impl Outline {
    pub fn read(results: &Results) -> Result<Self> {
        let (mut outline, mut seen) = (Self::default(), HashSet::new());
        each_row(results, |point, row| {
            if point == outline.points.len() {
                outline.points.push(row.keys.0);
            }
            if seen.insert(row.metric.clone()) {
                outline.metrics.push(row.metric);
            }
        })?;
        Ok(outline)
    }
}

impl Axis {
    /// `cells` has the key's value at each point.
    pub fn of(key: &str, cells: &[&Cell]) -> Self {
        let is_numeric = cells.iter().all(|cell| cell.number().is_finite());
        let in_order = ranked(cells, |cell| if is_numeric { -cell.number() } else { 0.0 });
        let values: Vec<String> =
            groups(in_order, |cell| cell.to_string()).into_iter().map(|(value, _)| value).collect();
        let places: HashMap<&String, usize> = values.iter().zip(0..).collect();
        let position = |cell: &&Cell| {
            let place = places[&cell.to_string()];
            (place, if is_numeric { cell.number() } else { place as f64 })
        };
        let positions = cells.iter().map(position).collect();
        Self { key: key.into(), values, is_numeric, positions }
    }

    pub fn value(&self, mean: &Mean) -> &str {
        &self.values[self.positions[mean.point].0]
    }

    pub fn point(&self, mean: &Mean) -> Point {
        Point::new(self.positions[mean.point].1, mean.interval, mean.games)
    }
}
