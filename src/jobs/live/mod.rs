//! A run that is watched as it is played, beside the rules that were pinned.

mod page;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use page::{Look, Watch};

use super::{Context, Outcome, Output, add_report, commit, run};
use crate::{
    batch::{Batch, Chunk, Journal, Pause, Progress},
    error::Result,
    files::Claims,
    model::{
        Compiler, Event, Finds, MetricIndex, Model, Results, games_table,
        page::{Page, outcomes},
        refuse_futile_expectations,
    },
    output::{Job, ResultFolder, RunFiles, SCENARIO_FILE, Settings},
    scenario::Scenario,
    stats::{Merge, Metric, Observation, Tally},
    studies::{
        study::{self, Study},
        watch,
    },
    table::{Cell, HeldTables, Table},
};

/// Each game's row and outcomes are kept, so this bounds memory.
pub const MOST_GAMES: u64 = 20_000;

/// One set of rules, and the games that it has played so far.
pub struct Version {
    pub scenario: Scenario,
    pub model: Box<dyn Model>,
    /// The places of the metrics that are kept game by game. Exact ones come last, and are not.
    outcomes: Vec<usize>,
    rolled: usize,
    /// The games that were asked for.
    pub asked: u64,
    played: Mutex<Played>,
}

struct Played {
    tally: Tally,
    games: Arc<Table>,
    /// For each game, the value and the weight of each outcome that has luck in it. Half the digits are plenty for a test.
    seen: Vec<[f32; 2]>,
}

impl Version {
    /// `games` outranks the scenario's own number.
    pub fn new(compiler: &Compiler, scenario: Scenario, games: Option<u64>) -> Result<Self> {
        let model = compiler.compile(&scenario)?;
        refuse_futile_expectations(&scenario, &*model)?;
        let played = Played {
            tally: RunFiles::of(&*model, &scenario)?.no_games(),
            games: games_table(&*model).into(),
            seen: Vec::new(),
        };
        let outcomes = watch::outcomes(&*model);
        let rolled = outcomes.partition_point(|&place| !model.metrics()[place].is_exact());
        Ok(Self {
            asked: games.unwrap_or(scenario.games()),
            scenario,
            model,
            outcomes,
            rolled,
            played: played.into(),
        })
    }

    /// The games that a watch of it ends at.
    pub fn goal(&self) -> u64 {
        self.asked.min(MOST_GAMES)
    }

    pub fn games(&self) -> u64 {
        self.played().tally.games()
    }

    /// The first rows of `games.csv`.
    pub fn first_games(&self, most: usize) -> Table {
        let games = &self.played().games;
        Table { rows: games.rows.iter().take(most).cloned().collect(), ..games_table(&*self.model) }
    }

    fn played(&self) -> MutexGuard<'_, Played> {
        self.played.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn outcome_metrics(&self) -> Vec<Metric> {
        self.outcomes.iter().map(|&place| self.model.metrics()[place].clone()).collect()
    }

    /// Plays on toward `games`, on the current pool. One thread at a time may call it.
    fn play(&self, games: u64, pause: Pause, progress: &Progress) -> Result<()> {
        let blank = || Kept { places: &self.outcomes[..self.rolled], rows: Vec::new(), seen: Vec::new() };
        let (mut new, first) = (blank(), self.games());
        if first >= games {
            return Ok(());
        }
        let append = |chunk: Kept| {
            new.rows.extend(chunk.rows);
            new.seen.extend(chunk.seen);
            Ok(())
        };
        let batch = Batch { seed: self.scenario.seed(), games: first..games, progress };
        let tally = batch.record(&*self.model, 0, blank, append, pause)?;
        let played = &mut *self.played();
        played.tally.merge(tally);
        Arc::make_mut(&mut played.games).rows.extend(new.rows);
        played.seen.extend(new.seen);
        Ok(())
    }

    /// What a game gave for the outcome at a place.
    fn observation(&self, played: &Played, game: usize, place: usize) -> Observation {
        if place < self.rolled {
            let [value, weight] = played.seen[game * self.rolled + place].map(f64::from);
            return Observation { value, weight };
        }
        let exact = self.model.exact_metrics();
        exact[self.outcomes[place] + exact.len() - self.model.metrics().len()]
    }

    /// The tables of a run of the games so far, and how many those are.
    fn tables(&self) -> (HeldTables, u64) {
        let played = self.played();
        let mut tables = HeldTables::new(RunFiles::with_every_stream(&*self.model).tables(&played.tally));
        tables.0.push(Arc::clone(&played.games));
        (tables, played.tally.games())
    }

    /// The page that `report` would make of the games so far, with what `add` makes of the same results.
    fn page(&self, add: impl FnOnce(&Results, &mut Page) -> Result<()>) -> Result<Page> {
        let ((tables, games), model, mut page) = (self.tables(), &*self.model, Page::default());
        let metrics = MetricIndex::new(model.metrics());
        let results = Results { tables: &tables, scenario: &self.scenario, model, metrics, games };
        outcomes::fill_run(&results, &mut page)?;
        page::trim_thin_ends(&mut page);
        add(&results, &mut page).map(|()| page)
    }

    /// Writes the games so far to a fresh folder with its report, as `run --report` would, but for any trace.
    pub fn write_folder(&self, context: &Context) -> Result<(Outcome, u64)> {
        let (tables, games) = self.tables();
        let untraced =
            ["run.trace=0", "run.trace_kinds=[]", "run.snapshots=[]", "run.find=0"].map(String::from);
        let scenario = self.scenario.with(&[&untraced[..], &[format!("run.games={games}")]].concat())?;
        let output = Output { report: true, ..Output::default() };
        let job =
            Job::new(run::COMMAND, &[(SCENARIO_FILE.into(), &scenario)], output.dialect, Settings::default());
        let names = tables.0.iter().map(|table| table.file_name()).chain([SCENARIO_FILE.into()]);
        let destination = output.destination(scenario.short_name(), Claims::reading(scenario.files()));
        let mut folder = ResultFolder::open(&destination, &names.collect::<Vec<_>>())?;
        tables.0.iter().try_for_each(|table| folder.write_table(table))?;
        folder.write(SCENARIO_FILE, scenario.to_toml())?;
        Ok((add_report(context, &output, commit(context, folder, &job, games)?)?, games))
    }
}

/// Plays a study on the current pool, and gives the page of its report. Nothing is written.
pub fn study_page(compiler: &Compiler, study: &dyn Study, progress: &Progress) -> Result<Page> {
    progress.expect(study.plan().games);
    let (findings, games) = study::conduct(study, progress, &Journal::default())?;
    let (scenario, mut page) = (study.scenarios()[0].1, Page::default());
    let (model, tables) = (&*compiler.compile(scenario)?, &HeldTables::new(findings.tables));
    let results = Results { tables, scenario, model, metrics: MetricIndex::new(model.metrics()), games };
    (study.kind().page)(&results, &mut page).map(|()| page)
}

struct Kept<'a> {
    places: &'a [usize],
    rows: Vec<Vec<Cell>>,
    seen: Vec<[f32; 2]>,
}

impl Chunk for Kept<'_> {
    fn add_game(&mut self, game: u64, row: &[Cell], _: &[Event], _: &Finds) {
        self.rows.push([&[game.into()], row].concat());
    }

    fn add_observations(&mut self, observations: &[Observation]) {
        let narrowed = |&place: &usize| [observations[place].value as f32, observations[place].weight as f32];
        self.seen.extend(self.places.iter().map(narrowed));
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.seen[..]) + self.rows.iter().map(|row| size_of_val(&row[..])).sum::<usize>()
    }
}
