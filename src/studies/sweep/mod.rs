//! `sweep`: the metrics at every point of a grid, or at points spread evenly through the ranges.

mod moves;
mod page;
mod remarks;
mod screen;
mod shapes;
mod shards;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

use std::{
    ops::Range,
    sync::{Mutex, MutexGuard, PoisonError},
};

use serde::{Deserialize, Serialize};
use tables::{MOVES, POINTS, PointRow};

use super::{
    grouped_mean::{GroupSums, GroupedMean},
    lab::{Lab, no_games},
    metrics::{self, Measured},
    notes,
    study::{Findings, Plan, Sketch, Study, refuse_oversized},
    vary::{self, Axis},
};
use crate::{
    batch::{self, Journal, Shard},
    error::{Error, Result},
    model::{Compiler, Model, refuse_futile_expectations},
    output::{SCENARIO_FILE, Settings, SoFar, TALLIES_FILE, flag},
    scenario::{Scenario, matches_pattern},
    stats::{Estimate, FEWEST_GAMES, Metric, Observation, Role, Sample, Tally},
    studies::study::StudyKind,
    table::{Cell, KeyValues, Table},
    wording::counted,
};

pub static KIND: StudyKind = StudyKind {
    command: "sweep",
    question: "how the outcome moves",
    tables: tables::blank,
    page: |results, page| page::fill(results, page).and_then(|()| remarks::add(results, page)),
};

pub const MOST_POINTS: usize = 10_000;

/// The results are held until the last point is played, and this many cells take about a gigabyte.
const MOST_CELLS: usize = 20_000_000;

/// Compiling costs as much as several games, so the first points keep the models that checking them made.
const MOST_KEPT: usize = 256;

/// To pair the points, each one's games are dealt into groups: fewer of them where there are many rows to hold.
const GROUPS: (usize, usize) = (8, 64);
const GROUPS_IN_ALL: usize = 1_000_000;

/// A point's tally, and the groups of each wanted metric that has luck in it.
type Sums = (Tally, Vec<GroupSums>);

/// A point's model, and its seed.
type Compiled = (Box<dyn Model>, u64);

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    /// Each `KEY=VALUES`.
    pub vary: Vec<String>,
    /// So many points spread evenly, in place of the grid.
    pub samples: Option<usize>,
    /// Patterns of the metrics to write. Without any, all outcomes are, and whatever else is expected.
    pub metrics: Vec<String>,
}

pub struct Sweep {
    request: Request,
    compiler: Compiler,
    scenario: Scenario,
    keys: Vec<String>,
    /// For each point, a value for each key.
    points: Vec<Vec<String>>,
    games: u64,
    /// Where each point's games lie among all of the sweep's.
    stretches: Vec<Range<u64>>,
    groups: u64,
    kept: Vec<Mutex<Option<Compiled>>>,
    shard: Option<Shard>,
    /// For each point, its games and its results, once they are played.
    done: Mutex<Vec<(u64, PointResults)>>,
}

/// The wanted metrics at one point. Which there are can depend on the point, as the factions can.
type PointResults = Vec<(Metric, Option<AtPoint>)>;

#[derive(Clone)]
struct AtPoint {
    estimate: Estimate,
    sample: Sample,
    /// `None` for an exact metric.
    grouped: Option<GroupedMean>,
}

impl Sweep {
    /// `None` for input that will be refused.
    pub fn sketch(scenario: &Scenario, request: &Request, shard: Option<Shard>) -> Option<Sketch> {
        let axes = Axis::read_all(scenario, &request.vary, request.samples.is_some(), MOST_POINTS).ok()?;
        let grid = || axes.iter().map(|axis| axis.list().len()).fold(1, usize::saturating_mul);
        let points = Some(request.samples.unwrap_or_else(grid)).filter(|&points| points <= MOST_POINTS)?;
        let share = shard.unwrap_or(Shard::WHOLE).share(points as u64 * scenario.games());
        Some(Sketch { scenario: scenario.clone(), checks: points, games: share.end - share.start })
    }

    /// Checks every point, on the current pool.
    pub fn new(compiler: &Compiler, scenario: Scenario, request: &Request) -> Result<Self> {
        let (samples, patterns) = (request.samples, &request.metrics);
        let compiler = &if patterns.is_empty() { compiler.clone() } else { compiler.measuring(patterns) };
        refuse_futile_expectations(&scenario, &*compiler.compile(&scenario)?)?;
        if samples.is_some_and(|count| !(1..=MOST_POINTS).contains(&count)) {
            return Err(Error::Input(format!("--samples must be from 1 to {MOST_POINTS}")));
        }
        let axes = Axis::read_all(&scenario, &request.vary, samples.is_some(), MOST_POINTS)?;
        let points = match samples {
            Some(count) => sample(&axes, count, scenario.seed()),
            None => grid(&axes)?,
        };
        let keys: Vec<String> = axes.into_iter().map(|axis| axis.key).collect();
        let games = if keys.iter().any(|key| key == "run.games") { 0 } else { scenario.games() };
        let games = games * points.len() as u64;
        let mut sweep = Self {
            compiler: compiler.clone(),
            scenario,
            keys,
            points,
            request: request.clone(),
            games,
            stretches: Vec::new(),
            groups: 1,
            kept: Vec::new(),
            shard: None,
            done: Mutex::default(),
        };
        refuse_oversized(&sweep.plan())?;

        // A range that overshoots fails at the last point, so that one is tried first.
        let last = sweep.points.len() - 1;
        let model = vary::compile(&sweep.compiler, &sweep.scenario, &sweep.sets(last))?;
        refuse_too_many_cells(sweep.cells(last, &*model) * sweep.points.len())?;
        let checked = batch::each(sweep.points.len(), |point| {
            let scenario = vary::varied(&sweep.scenario, &sweep.sets(point))?;
            let model = compiler.compile(&scenario)?;
            let known = |pattern: &String| metrics::matching(model.metrics(), &[pattern]).is_ok();
            let known: Vec<bool> = patterns.iter().map(known).collect();
            Ok((
                scenario.games(),
                sweep.cells(point, &*model),
                known,
                (point < MOST_KEPT).then_some((model, scenario.seed())),
            ))
        })?;
        let cells: usize = checked.iter().map(|(_, cells, ..)| cells).sum();
        refuse_too_many_cells(cells)?;
        let rows = cells / (sweep.keys.len() + POINTS.blank().columns.len());
        let fewest = checked.iter().map(|&(games, ..)| games).filter(|&games| games >= FEWEST_GAMES).min();
        sweep.groups =
            fewest.unwrap_or(1).min((GROUPS_IN_ALL / rows.max(1)).clamp(GROUPS.0, GROUPS.1) as u64);
        if let Some(idle) =
            (0..patterns.len()).find(|&pattern| checked.iter().all(|(.., known, _)| !known[pattern]))
        {
            metrics::matching(
                vary::compile(&sweep.compiler, &sweep.scenario, &sweep.sets(0))?.metrics(),
                &[&patterns[idle]],
            )?;
        }
        sweep.games = 0;
        for (games, .., compiled) in checked {
            sweep.kept.push(Mutex::new(compiled));
            sweep.stretches.push(sweep.games..sweep.games + games);
            sweep.games += games;
        }
        refuse_oversized(&sweep.plan())?;
        Ok(sweep)
    }

    fn sets(&self, point: usize) -> Vec<String> {
        self.keys.iter().zip(&self.points[point]).map(|(key, value)| format!("{key}={value}")).collect()
    }

    fn compiled(&self, point: usize) -> Result<Compiled> {
        if let Some(kept) = self.kept[point].lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Ok(kept);
        }
        let scenario = vary::varied(&self.scenario, &self.sets(point))?;
        Ok((self.compiler.compile(&scenario)?, scenario.seed()))
    }

    fn own_games(&self, point: usize) -> Range<u64> {
        self.share(point, self.shard.unwrap_or(Shard::WHOLE))
    }

    fn done(&self) -> MutexGuard<'_, Vec<(u64, PointResults)>> {
        self.done.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the point's line in a shard's tallies, if it has one.
    fn play(&self, point: usize, lab: &Lab) -> Result<Option<String>> {
        let (sets, games) = (self.sets(point), self.own_games(point));
        if games.is_empty() {
            return Ok(None);
        }
        let (model, seed) = self.compiled(point)?;
        let grouped: Vec<usize> = self.grouped(&*model).collect();
        let add = |(tally, groups): &mut Sums, game, [seen]: [&[Observation]; 1]| {
            tally.add_game(seen);
            groups.iter_mut().zip(&grouped).for_each(|(groups, &place)| groups.add(game, seen[place]));
        };
        let sums = lab.gather(&batch_name(point), &*model, seed, games, || self.no_sums(&*model), add);
        let sums = sums.map_err(vary::at_point(&sets))?;
        let results = self.results(&*model, &sums);
        if let Some(slot) = self.done().get_mut(point) {
            *slot = (sums.0.games(), results);
        }
        Ok(self.shard.map(|_| serde_json::to_string(&sums).expect("sums have only text keys") + "\n"))
    }

    /// The places of the metrics whose games are kept in groups.
    fn grouped<'a>(&'a self, model: &'a dyn Model) -> impl Iterator<Item = usize> + 'a {
        let metrics = model.metrics().iter().enumerate();
        metrics.filter(|(_, metric)| !metric.is_exact() && self.is_wanted(metric)).map(|(place, _)| place)
    }

    fn no_sums(&self, model: &dyn Model) -> Sums {
        (no_games(model), vec![GroupSums::new(self.groups); self.grouped(model).count()])
    }

    fn is_expected(&self, metric: &Metric) -> bool {
        self.scenario.expectations().iter().any(|expected| expected.matches(&metric.name))
    }

    fn is_wanted(&self, metric: &Metric) -> bool {
        match &self.request.metrics[..] {
            [] => metric.role == Role::Outcome || self.is_expected(metric),
            patterns => patterns.iter().any(|pattern| matches_pattern(pattern.trim(), &metric.name)),
        }
    }

    /// The size of a point's rows. A value that is long counts as several cells.
    fn cells(&self, point: usize, model: &dyn Model) -> usize {
        let keys: usize = self.points[point].iter().map(|value| 1 + value.len() / size_of::<Cell>()).sum();
        let rows = model.metrics().iter().filter(|metric| self.is_wanted(metric)).count();
        rows * (keys + POINTS.blank().columns.len())
    }

    fn results(&self, model: &dyn Model, (tally, groups): &Sums) -> PointResults {
        let wanted = model.metrics().iter().enumerate().filter(|(_, metric)| self.is_wanted(metric));
        // Exact metrics come last, so the groups run out where they begin.
        let at_point = |(rank, (place, metric)): (usize, (usize, &Metric))| {
            let grouped = groups.get(rank).and_then(GroupSums::grouped_mean);
            let seen = Measured::of(tally, place).map(|Measured { estimate, sample }| AtPoint {
                estimate,
                sample,
                grouped,
            });
            (metric.clone(), seen)
        };
        let mut results: PointResults = wanted.enumerate().map(at_point).collect();
        results.shrink_to_fit();
        results
    }

    fn findings(&self, results: Vec<PointResults>) -> Findings {
        let moves = moves::Moves::find(self, &results);
        let rows = moves.rows(self);
        let sections = screen::sections(self, &results, &moves, &rows);
        Findings { sections, tables: vec![self.table(results), MOVES.table(&rows)], ..Findings::default() }
    }

    fn table(&self, results: Vec<PointResults>) -> Table {
        let mut table =
            POINTS.table_with_keys(&self.keys.iter().map(String::as_str).collect::<Vec<_>>(), &[]);
        for (values, results) in self.points.iter().zip(results) {
            for (metric, measured) in results {
                let estimate = measured.map(|measured| measured.estimate);
                let keys = KeyValues(values.iter().map(|value| Cell::of_key(value)).collect());
                let n = estimate.map_or(0, |estimate| estimate.n);
                table.extend(&[PointRow { keys, metric: metric.name, mean: estimate.into(), n }]);
            }
        }
        table
    }
}

impl Study for Sweep {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        vec![(SCENARIO_FILE.into(), &self.scenario)]
    }

    fn settings(&self) -> Settings {
        let Request { vary, samples, metrics } = &self.request;
        let flags = [flag("--vary", vary), flag("--samples", samples), flag("--metric", metrics)].concat();
        Settings { flags, shard: self.shard, request: serde_json::json!(self.request), ..Settings::default() }
    }

    fn plan(&self) -> Plan {
        let (points, each) = (counted(self.points.len(), "point"), self.scenario.games());
        let is_even = self.games == each * self.points.len() as u64;
        let spending = if is_even { format!("{points} of {}", counted(each, "game")) } else { points };
        let share = self.shard.map_or(0..self.games, |shard| shard.share(self.games));
        let files = [POINTS.file_name(), MOVES.file_name()]
            .into_iter()
            .chain(self.shard.map(|_| TALLIES_FILE.into()));
        Plan {
            games: share.end - share.start,
            spending: self.shard.map_or(spending.clone(), |shard| format!("shard {shard} of {spending}")),
            files: files.collect(),
            notes: notes::on_varied(&self.scenario, [0, self.points.len() - 1].map(|point| self.sets(point))),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        *self.done() = vec![Default::default(); self.points.len()];
        let lines = batch::each(self.points.len(), |point| self.play(point, lab))?;
        let results = self.done().drain(..).map(|(_, results)| results).collect();
        let mut findings = self.findings(results);
        if self.shard.is_some() {
            findings.sections.clear();
            findings.files.push((TALLIES_FILE.into(), lines.into_iter().flatten().collect()));
        }
        Ok(findings)
    }

    fn so_far(&self, journal: &Journal) -> Result<SoFar> {
        let mut done = std::mem::take(&mut *self.done());
        done.resize(self.points.len(), Default::default());
        for point in (0..self.points.len()).filter(|&point| journal.is_under_way(&batch_name(point))) {
            let (model, _) = self.compiled(point)?;
            if let Some(entry) =
                journal.recall(&batch_name(point), &self.own_games(point), || self.no_sums(&*model))?
            {
                done[point] = (entry.gathered.0.games(), self.results(&*model, &entry.gathered));
            }
        }
        let (games, results): (Vec<u64>, _) = done.into_iter().unzip();
        Ok(SoFar { tables: self.findings(results).tables, games: games.iter().sum() })
    }
}

fn refuse_too_many_cells(cells: usize) -> Result<()> {
    if cells <= MOST_CELLS {
        return Ok(());
    }
    Err(Error::Input(format!(
        "{} would have {}, and the limit is {}; name fewer metrics with --metric, or play fewer points",
        POINTS.file_name(),
        counted(cells, "cell"),
        counted(MOST_CELLS, "cell")
    )))
}

fn batch_name(point: usize) -> String {
    format!("point {point}")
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
