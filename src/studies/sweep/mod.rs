//! `sweep`: the metrics at every point of a grid, or at points spread evenly through the ranges.

#[cfg(test)]
mod tests;
mod verdict;

use super::{
    lab::Lab,
    metrics,
    study::{Findings, Plan, Study, refuse_oversized},
    vary::{self, Axis},
    wording::counted,
};
use crate::{
    batch,
    error::{Error, Result},
    scenario::{Scenario, matches_pattern},
    stats::{Estimate, Metric},
    table::Table,
};

pub const MOST_POINTS: usize = 10_000;

pub struct Sweep {
    scenario: Scenario,
    keys: Vec<String>,
    /// For each point, a value for each key.
    points: Vec<Vec<String>>,
    /// The metrics to write. Without any, all outcomes are.
    patterns: Vec<String>,
    games: u64,
}

/// The wanted metrics at one point. Which there are can depend on the point, as the factions can.
type Results = Vec<(Metric, Option<Estimate>)>;

impl Sweep {
    /// Checks every point, on the current pool.
    pub fn new(
        scenario: Scenario,
        flags: &[String],
        samples: Option<usize>,
        patterns: &[String],
    ) -> Result<Self> {
        let axes = Axis::read_all(&scenario, flags, samples.is_some(), MOST_POINTS)?;
        let points = match samples {
            Some(count) => sample(&axes, count, scenario.seed()),
            None => grid(&axes)?,
        };
        let keys: Vec<String> = axes.into_iter().map(|axis| axis.key).collect();
        let games = if keys.iter().any(|key| key == "run.games") { 0 } else { scenario.games() };
        let games = games * points.len() as u64;
        let mut sweep = Self { scenario, keys, points, patterns: patterns.to_vec(), games };
        refuse_oversized(&sweep.plan())?;

        // A range that overshoots fails at the last point, so that one is tried first.
        vary::compile(&sweep.scenario, &sweep.sets(sweep.points.len() - 1))?;
        let checked = batch::each(sweep.points.len(), |point| {
            let scenario = vary::varied(&sweep.scenario, &sweep.sets(point))?;
            let model = scenario.compile()?;
            let known = |pattern: &String| metrics::matching(model.metrics(), &[pattern]).is_ok();
            Ok((scenario.games(), patterns.iter().map(known).collect::<Vec<_>>()))
        })?;
        if let Some(idle) =
            (0..patterns.len()).find(|&pattern| checked.iter().all(|(_, known)| !known[pattern]))
        {
            metrics::matching(vary::compile(&sweep.scenario, &sweep.sets(0))?.metrics(), &[&patterns[idle]])?;
        }
        sweep.games = checked.iter().map(|(games, _)| games).sum();
        refuse_oversized(&sweep.plan())?;
        Ok(sweep)
    }

    fn sets(&self, point: usize) -> Vec<String> {
        self.keys.iter().zip(&self.points[point]).map(|(key, value)| format!("{key}={value}")).collect()
    }

    fn play(&self, point: usize, lab: &Lab) -> Result<Results> {
        let sets = self.sets(point);
        let scenario = vary::varied(&self.scenario, &sets)?;
        let model = scenario.compile()?;
        let batch = lab.batch(scenario.seed(), 0..scenario.games());
        let tally = batch.tally(&*model).map_err(vary::at_point(&sets))?;
        let all = model.metrics();
        let is_named = |&place: &usize| {
            self.patterns.iter().any(|pattern| matches_pattern(pattern.trim(), &all[place].name))
        };
        let places = if self.patterns.is_empty() {
            metrics::outcomes(all)
        } else {
            (0..all.len()).filter(is_named).collect()
        };
        Ok(places.into_iter().map(|place| (all[place].clone(), tally.estimate(place))).collect())
    }

    fn table(&self, results: Vec<Results>) -> Table {
        let columns =
            self.keys.iter().map(String::as_str).chain(["metric", "mean", "ci_low", "ci_high", "n"]);
        let mut table = Table::new("sweep", &columns.collect::<Vec<_>>());
        for (values, results) in self.points.iter().zip(results) {
            for (metric, estimate) in results {
                let figures = [
                    metric.name.into(),
                    estimate.map(|estimate| estimate.mean).into(),
                    estimate.map(|estimate| estimate.low).into(),
                    estimate.map(|estimate| estimate.high).into(),
                    estimate.map_or(0, |estimate| estimate.n).into(),
                ];
                table.push(values.iter().map(|value| vary::value_cell(value)).chain(figures).collect());
            }
        }
        table
    }
}

impl Study for Sweep {
    fn plan(&self) -> Plan {
        let (points, each) = (counted(self.points.len(), "point"), self.scenario.games());
        let is_even = self.games == each * self.points.len() as u64;
        Plan {
            games: self.games,
            spending: if is_even { format!("{points} of {}", counted(each, "game")) } else { points },
            files: vec!["sweep.csv".into(), "sweep_moves.csv".into()],
            notes: vary::new_notes(&self.scenario, &self.sets(self.points.len() - 1)),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let results = batch::each(self.points.len(), |point| self.play(point, lab))?;
        let (sections, moves) = verdict::judge(self, &results);
        Ok(Findings { sections, tables: vec![self.table(results), moves], ..Findings::default() })
    }
}

/// Every combination, with the last key changing fastest.
fn grid(axes: &[Axis]) -> Result<Vec<Vec<String>>> {
    let sizes = || axes.iter().map(|axis| axis.list().len());
    if sizes().fold(1, usize::saturating_mul) > MOST_POINTS {
        return Err(Error::Input(format!(
            "a grid of {} values is over the limit of {}; take larger steps, or spread fewer points through \
             the ranges with --samples",
            sizes().map(|size| size.to_string()).collect::<Vec<_>>().join(" x "),
            counted(MOST_POINTS, "point")
        )));
    }
    Ok(axes.iter().fold(vec![Vec::new()], |points, axis| {
        let longer = |point: Vec<String>| {
            axis.list().iter().map(move |value| point.iter().chain([value]).cloned().collect())
        };
        points.into_iter().flat_map(longer).collect()
    }))
}

/// Lists and whole numbers can give a point twice. It would play the same games, so it is kept once.
fn sample(axes: &[Axis], count: usize, seed: u64) -> Vec<Vec<String>> {
    let point = |index: usize| -> Vec<String> {
        axes.iter()
            .zip(vary::even_point(index, axes.len(), seed, 0))
            .map(|(axis, place)| axis.at(place))
            .collect()
    };
    let mut seen = std::collections::HashSet::new();
    (0..count).map(point).filter(|point| seen.insert(point.clone())).collect()
}
