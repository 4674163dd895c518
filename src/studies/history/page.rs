//! How balance moved, step by step.

use std::{collections::HashSet, sync::Arc};

use super::{
    tables::{Course, FigureRow, Lead, Rows, StepRows},
    verdict,
};
use crate::{
    error::Result,
    model::{
        Results,
        page::{
            Page, Panel, View,
            chart::{
                BLUE, Chart, INK, Level, LineStyle, Lines, Listing, Part, Point, Series, Stacks, VERMILION,
                other_colour,
            },
        },
    },
    sort::Sort,
    stats::family,
    studies::families::member,
    table::groups,
    wording::{counted, listed},
};

/// About how many points all the metrics' views may hold together, which keeps the page small.
const BUDGET: usize = 12_000;
/// The expected metrics that the page opens on.
const MOST_EXPECTED: usize = 12;
/// The newest steps that moved, each of which gets a finding.
const MOST_FINDINGS: usize = 8;
const HOW_TO_READ: &str = "Bands are 95% intervals. A star marks a step at which a line moved beyond luck.";

struct History<'a> {
    results: &'a Results<'a>,
    rows: &'a Rows,
    steps: Vec<StepRows<'a>>,
}

pub fn fill(results: &Results, page: &mut Page) -> Result<()> {
    let rows = Rows::read(results)?;
    let history = History { results, rows: &rows, steps: rows.steps() };
    let linked = history.judge(page);

    let courses = rows.courses();
    let those = |lead| courses.iter().filter(move |(_, rows)| rows[0].lead() == Some(lead));
    let wins: Vec<&Course> = those(Lead::Win).collect();
    if !wins.is_empty() {
        let mut chart = history.together(&wins, "games won");
        // Where the steps have other factions, no one share is the fair one.
        if wins.iter().all(|(_, rows)| rows.iter().all(|row| row.n > 0)) {
            chart.levels.push(Level::new("fair share", 1.0 / wins.len() as f64));
        }
        page.show(
            "wins",
            "Who wins",
            &format!("Each faction's win rate. {HOW_TO_READ}"),
            Chart::Lines(chart),
        );
    }
    let endings = groups(those(Lead::Ending), |(metric, _)| family(metric));
    let panels = endings
        .iter()
        .map(|(_, courses)| Panel::new("", Chart::Lines(history.together(courses, "share of endings"))));
    let caption = format!("The share of each kind of ending. {HOW_TO_READ}");
    page.show_views("endings", "How it ends", &caption, [View::new("", panels)]);
    let panels =
        those(Lead::Expected).take(MOST_EXPECTED).map(|course| Panel::new(course.0, history.alone(course)));
    let caption = format!("The other metrics that the newest scenario has expectations of. {HOW_TO_READ}");
    page.show_views("expected", "What is expected", &caption, [View::new("", panels)]);

    history.show_steps(page);

    let moved: HashSet<&str> =
        rows.moves.iter().filter(|row| row.significant).map(|row| &*row.metric).collect();
    let mut drawn: Vec<&Course> = courses.iter().collect();
    drawn.order_by_key(|(metric, rows)| {
        [linked.iter().any(|name| name == metric), moved.contains(metric), rows[0].lead().is_some()]
            .map(|first| !first)
    });
    drawn.truncate(BUDGET / rows.sources.len().max(1));
    let mut caption = format!("Those that moved come first. {HOW_TO_READ}");
    if drawn.len() < courses.len() {
        caption += &format!(" Of {}, the first {} are drawn.", counted(courses.len(), "metric"), drawn.len());
    }
    let views = drawn.iter().map(|course| View::of(course.0, history.alone(course)));
    page.show_views("courses", "Metric by metric", &caption, views);
    Ok(())
}

impl History<'_> {
    /// Returns the metrics that its findings link to.
    fn judge(&self, page: &mut Page) -> Vec<String> {
        let (rows, metrics, mut linked) = (self.rows, &self.results.metrics, Vec::new());
        page.conclude("steps", verdict::conclusion(rows, metrics));
        let overall = rows.overall();
        let moved = self.steps.iter().rev().filter(|step| !step.moved.is_empty()).take(MOST_FINDINGS);
        for (step, causes) in
            moved.map(|step| (step, step.causes())).chain(overall.iter().map(|all| (all, Vec::new())))
        {
            let Some(mut conclusion) = step.conclusion(rows, metrics) else { continue };
            conclusion.evidence.extend(causes);
            let metric = step.chief_moves(rows)[0].metric.clone();
            page.conclude(("courses", &*metric), conclusion);
            linked.push(metric);
        }
        linked
    }

    fn show_steps(&self, page: &mut Page) {
        let part = |way: &str, colour| {
            let count = |step: &StepRows| step.moved.iter().filter(|row| row.way() == way).count() as f64;
            Part { name: way.into(), colour, values: self.steps.iter().map(count).collect() }
        };
        if self.steps.iter().any(|step| !step.moved.is_empty()) {
            let chart = Stacks {
                axis: "outcomes that moved beyond luck".into(),
                categories: self.steps.iter().map(|step| step.to.name.clone()).collect(),
                parts: vec![part("rose", BLUE), part("fell", VERMILION)],
                ..Stacks::default()
            };
            page.show("moves", "When it moved", "Each step, against the one before.", Chart::Stacks(chart));
        }
        let mut table = Listing::new(&["step", "keys changed", "moved beyond luck"]);
        for step in &self.steps {
            let chief = step.chief_moves(self.rows);
            let mut moves: Vec<String> = chief.iter().map(|row| row.told(&self.results.metrics)).collect();
            moves.extend(
                (step.moved.len() > chief.len()).then(|| format!("{} more", step.moved.len() - chief.len())),
            );
            table.push([step.to.name.clone(), step.changed_keys(3), listed(&moves, 3)]);
        }
        let caption = "The tables changed_keys and history_moves have them all.";
        page.show("steps", "Step by step", caption, Chart::Table(table));
    }

    /// Empty axes for some metrics of one unit, with what the designer expects of them all.
    fn frame(&self, courses: &[&Course]) -> Lines {
        let figures = || courses.iter().flat_map(|(_, rows)| rows);
        let category =
            |(place, name): (u64, &String)| match figures().any(|row| row.step == place && row.significant) {
                true => format!("{name} ★"),
                false => name.clone(),
            };
        let level = |label, end: fn(&FigureRow) -> Option<f64>| {
            let first = end(figures().next()?)?;
            figures().all(|row| end(row) == Some(first)).then(|| Level::new(label, first))
        };
        let levels = [level("expected least", |row| row.min), level("expected most", |row| row.max)];
        Lines {
            unit: self.results.unit(courses[0].0),
            x: "step".into(),
            categories: (0..)
                .zip(self.rows.sources.iter().map(|source| &source.name))
                .map(category)
                .collect(),
            style: LineStyle::Dotted,
            levels: levels.into_iter().flatten().collect(),
            ..Lines::default()
        }
    }

    /// The tooltip of a step names its keys once, after the last line.
    fn series(&self, (metric, rows): &Course, is_last: bool) -> Series {
        let point = |row: &&FigureRow| {
            let step = (row.step as usize).checked_sub(1).and_then(|place| self.steps.get(place));
            let moved = step.and_then(|step| step.moved.iter().find(|moved| moved.metric == *metric));
            let keys = step.filter(|step| is_last && !step.keys.is_empty()).map(|step| {
                let names: Vec<&str> = step.keys.iter().take(3).map(|row| &*row.key).collect();
                format!(
                    "Changed here: {}{}.",
                    names.join(", "),
                    if step.keys.len() > 3 { " and more" } else { "" }
                )
            });
            let notes: Vec<String> = moved
                .map(|moved| format!("★ It {} beyond luck.", moved.way()))
                .into_iter()
                .chain(keys)
                .collect();
            (Point::new(row.step as f64, row.mean, row.n), Arc::from(notes.join(" ")))
        };
        let drawn = rows.iter().filter(|row| (row.step as usize) < self.rows.sources.len());
        Series::noted(*metric, self.results.colour(metric), drawn.map(point))
    }

    fn alone(&self, course: &Course) -> Chart {
        Chart::Lines(Lines { series: vec![self.series(course, true)], ..self.frame(&[course]) })
    }

    /// The members of a family.
    fn together(&self, courses: &[&Course], y: &str) -> Lines {
        let series = courses.iter().enumerate().map(|(place, course)| {
            let series = self.series(course, place + 1 == courses.len());
            let colour = if series.colour == INK { other_colour(place) } else { series.colour };
            Series { name: member(course.0).into(), colour, ..series }
        });
        Lines { y: y.into(), series: series.collect(), ..self.frame(courses) }
    }
}
