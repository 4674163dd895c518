//! Draws a sweep's metrics as curves, heat maps or scattered points, whichever its keys allow.

use std::{collections::HashMap, sync::Arc};

use super::points::{Axis, Mean, each_row};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Panel, View,
            chart::{Chart, Heat, INK, Level, LineStyle, Lines, Series, other_colour},
        },
    },
    studies::families::member,
    table::Cell,
    wording::counted,
};

const MOST_CURVES: usize = 8;

pub struct Sweep<'a> {
    results: &'a Results<'a>,
    /// Those that are drawn.
    pub axes: Vec<Axis>,
    /// Whether there are two keys, and a point for each pair of their values.
    pub is_grid: bool,
    has_one_key: bool,
    /// For each point, the value of every key, where one axis does not tell which point it is.
    names: Vec<Arc<str>>,
    means: HashMap<&'a str, Vec<Mean>>,
}

impl<'a> Sweep<'a> {
    pub fn new(results: &'a Results, keys: &[String], points: &[Vec<Cell>]) -> Self {
        let axis = |(place, key): (usize, &String)| {
            Axis::of(key, &points.iter().map(|values| &values[place]).collect::<Vec<_>>())
        };
        let mut axes: Vec<Axis> = keys.iter().enumerate().map(axis).collect();
        let is_grid = matches!(&axes[..], [a, b] if a.values.len() * b.values.len() == points.len());
        // The first runs across.
        if is_grid && (axes[1].is_numeric, axes[1].values.len()) > (axes[0].is_numeric, axes[0].values.len())
        {
            axes.swap(0, 1);
        }
        let name = |values: &Vec<Cell>| {
            let each = keys.iter().zip(values).map(|(key, value)| format!("{key} = {value}"));
            if keys.len() == 1 {
                "".into()
            } else {
                format!("at {}", each.collect::<Vec<_>>().join(", ")).into()
            }
        };
        Self {
            results,
            axes,
            is_grid,
            has_one_key: keys.len() == 1,
            names: points.iter().map(name).collect(),
            means: HashMap::new(),
        }
    }

    pub fn read(&mut self, metrics: &[&'a str]) -> Result<()> {
        self.means = metrics.iter().map(|&metric| (metric, Vec::new())).collect();
        each_row(self.results, |point, row| {
            if let Some(means) = self.means.get_mut(&*row.metric) {
                means.push(Mean { point, interval: row.mean, games: row.n });
            }
        })
    }

    fn means(&self, metric: &str) -> &[Mean] {
        self.means.get(metric).map_or(&[], Vec::as_slice)
    }

    /// Empty axes for some metrics of one unit, with what the designer expects of them all.
    fn frame(&self, metrics: &[&str], axis: &Axis) -> Lines {
        let expectations = self.results.scenario.expectations().iter();
        let expected = expectations.filter(|range| metrics.iter().all(|metric| range.matches(metric)));
        let levels = expected.flat_map(|range| [("expected least", range.min), ("expected most", range.max)]);
        let is_curve = axis.is_numeric && (self.is_grid || self.has_one_key);
        Lines {
            unit: self.results.unit(metrics[0]),
            x: axis.key.clone(),
            categories: if axis.is_numeric { Vec::new() } else { axis.values.clone() },
            style: if is_curve { LineStyle::Dotted } else { LineStyle::Scatter },
            levels: levels.filter_map(|(label, value)| Some(Level::new(label, value?))).collect(),
            ..Lines::default()
        }
    }

    pub fn wins(&self, metrics: &[&str], method: &str, page: &mut Page) {
        if metrics.is_empty() {
            return;
        }
        let factions = self.results.scenario.factions();
        let always_plays = |metric: &&str| {
            self.means(metric).len() == self.names.len()
                && factions.iter().any(|&name| member(metric) == name)
        };
        // Where the points have other factions, no one share is the fair one.
        let fair = metrics.iter().all(always_plays).then(|| 1.0 / factions.len() as f64);
        let tints = if self.is_grid && fair.is_some() { " Blue is above the fair share." } else { "" };
        let caption = format!("Each faction's win rate.{tints} {method}");
        page.show_views(
            "wins",
            "Who wins",
            &caption,
            [View::new("", self.together(metrics, "games won", fair))],
        );
    }

    /// The members of a family: a heat map of each for a grid, and otherwise all of them against each key.
    pub fn together(&self, metrics: &[&str], y: &str, fair: Option<f64>) -> Vec<Panel> {
        if self.is_grid {
            let heat = |metric| Heat { centre: fair, ..self.heat(metric) };
            return metrics
                .iter()
                .map(|metric| Panel::new(member(metric), Chart::Heat(heat(metric))))
                .collect();
        }
        let panel = |axis| {
            let series = metrics.iter().enumerate().map(|(place, metric)| {
                let own = Some(self.results.colour(metric)).filter(|&colour| colour != INK);
                Series {
                    name: member(metric).into(),
                    colour: own.unwrap_or(other_colour(place)),
                    ..self.series(metric, axis)
                }
            });
            let mut chart = Lines { y: y.into(), series: series.collect(), ..self.frame(metrics, axis) };
            chart.levels.extend(fair.map(|share| Level::new("fair share", share)));
            Panel::new("", Chart::Lines(chart))
        };
        self.axes.iter().map(panel).collect()
    }

    fn series(&self, metric: &str, axis: &Axis) -> Series {
        let points = self.means(metric).iter().map(|mean| (axis.point(mean), self.names[mean.point].clone()));
        Series::noted(metric, self.results.colour(metric), points)
    }

    /// One metric: a heat map for a grid, and otherwise a chart against each key.
    pub fn titled(&self, metric: &str, title: &str) -> Vec<Panel> {
        if self.is_grid {
            return vec![Panel::new(title, Chart::Heat(self.heat(metric)))];
        }
        let chart = |axis| Lines { series: vec![self.series(metric, axis)], ..self.frame(&[metric], axis) };
        self.axes.iter().map(|axis| Panel::new(title, Chart::Lines(chart(axis)))).collect()
    }

    pub fn view(&self, metric: &str) -> View {
        let mut panels = self.titled(metric, "");
        if let [across, down] = &self.axes[..]
            && self.is_grid
            && down.values.len() <= MOST_CURVES
        {
            let series = down.values.iter().enumerate().map(|(place, value)| {
                let means = self.means(metric).iter().filter(|mean| down.value(mean) == value);
                Series::new(
                    format!("{} = {value}", down.key),
                    other_colour(place),
                    means.map(|mean| across.point(mean)),
                )
            });
            let chart = Lines { series: series.collect(), ..self.frame(&[metric], across) };
            panels.push(Panel::new("", Chart::Lines(chart)));
        }
        View::new(metric, panels)
    }

    fn heat(&self, metric: &str) -> Heat {
        let (unit, across, down) = (self.results.unit(metric), &self.axes[0], &self.axes[1]);
        let (columns, rows) = (across.values.clone(), down.values.clone());
        let mut heat =
            Heat { unit, x: across.key.clone(), y: down.key.clone(), columns, rows, ..Heat::default() };
        for mean in self.means(metric) {
            let note = format!("{} over {}", unit.with_interval(mean.interval), counted(mean.games, "game"));
            heat.put(down.value(mean), across.value(mean), mean.interval.mean, note);
        }
        heat
    }
}
