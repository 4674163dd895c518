//! Compares a run's folder with a scenario. Only the scenario is played, on the run's luck.

use std::{collections::HashMap, path::PathBuf};

use super::{KIND, SCENARIO_FILES, Side, goals::Goals, refuse_unlike, remark, saved, tables};
use crate::{
    error::{Error, Result},
    model::{Compiler, Model},
    output::{BUILD, Settings, flag},
    scenario::Scenario,
    stats::{Layout, Metric, Observation, PairSum, Tally},
    studies::{
        lab::{Lab, no_games},
        recorded::{Pairs, Recorded, SOURCES, Source, SourceKind, SourceRow, Step},
        study::{Findings, Plan, Study, StudyKind},
    },
    table::{Table, to_six_places},
    wording::{counted, texts},
};

/// The most of the run's games that are held at once.
const MOST_HELD: u64 = 50_000;

/// All of the played games; those of each side that both have; and what ties those together.
type Sums = (Tally, (Vec<Tally>, Vec<PairSum>));

/// A run's folder, as one side.
pub struct SavedRun {
    pub source: Source,
    pub scenario: Scenario,
    pub files: Vec<PathBuf>,
    /// Tells it from any other run.
    pub fingerprint: String,
    pub is_a: bool,
}

pub struct AgainstRun {
    run: SavedRun,
    scenario: Scenario,
    model: Box<dyn Model>,
    /// Those that the run's `games.csv` tells, and their places in the model.
    paired: (Vec<Metric>, Vec<usize>),
    goals: Goals,
    flags: Vec<String>,
    notes: Vec<String>,
}

impl AgainstRun {
    /// `other` plays the run's seed, and `games` or else as many as the run.
    pub fn new(
        compiler: &Compiler,
        run: SavedRun,
        other: Side,
        games: Option<u64>,
        until: &[String],
    ) -> Result<Self> {
        refuse_unlike(&run.scenario, &other.scenario)?;
        let (seed, count) = (run.source.row.seed, games.unwrap_or(run.source.row.games));
        let luck = [format!("run.games={count}"), format!("run.seed={seed}")];
        let scenario = other.scenario.with(&luck)?.with_sheet(other.sheet.as_ref(), other.sets)?;
        if (scenario.seed(), scenario.games()) != (seed, count) {
            return Err(Error::Input(format!(
                "the games are paired with those of {}, so they take its seed; --games sets how many",
                run.source.row.path
            )));
        }
        let model = compiler.compile(&scenario)?;
        let place = |metric: &Metric| model.metrics().iter().position(|own| own.name == metric.name);
        let rows = run.source.recorded.row_metrics()?.into_iter();
        let saved: Vec<Metric> = run.source.recorded.metrics().cloned().collect();
        Ok(Self {
            paired: rows.filter_map(|metric| Some((metric.clone(), place(&metric)?))).unzip(),
            goals: Goals::new(until, [model.metrics(), &saved])?,
            flags: [flag("--until", until), flag("--games", games)].concat(),
            notes: scenario.notes_beyond(&other.scenario),
            run,
            scenario,
            model,
        })
    }

    /// A, then B.
    fn in_order<T>(&self, saved: T, played: T) -> [T; 2] {
        if self.run.is_a { [saved, played] } else { [played, saved] }
    }

    fn no_sums(&self) -> Sums {
        let metrics = &self.paired.0;
        let shared = vec![Tally::new(metrics, &Layout::default()); 2];
        (no_games(&*self.model), (shared, vec![PairSum::default(); metrics.len()]))
    }

    fn add(&self, (all, (shared, pairs)): &mut Sums, saved: Option<&Vec<Observation>>, seen: &[Observation]) {
        all.add_game(seen);
        let Some(saved) = saved else { return };
        let rounded = |&place: &usize| Observation { value: to_six_places(seen[place].value), ..seen[place] };
        let played: Vec<Observation> = self.paired.1.iter().map(rounded).collect();
        let [a, b] = self.in_order(saved, &played);
        shared[0].add_game(a);
        shared[1].add_game(b);
        pairs.iter_mut().zip(a.iter().zip(b)).for_each(|(pair, (&a, &b))| pair.add(a, b));
    }

    fn step(&self, (all, (shared, pairs)): &Sums) -> (Recorded, Step) {
        let played = Recorded::of_tally(all, &self.scenario, &*self.model);
        let pairs = Pairs::of(&self.paired.0, [&shared[0], &shared[1]], pairs.clone(), |_| true);
        let sides = self.in_order(&self.run.source.recorded, &played);
        let step = Step::of(sides, &pairs, 1, &|metric, tail| self.goals.tails(metric, tail, all.games()));
        (played, step)
    }
}

impl Study for AgainstRun {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        texts(SCENARIO_FILES).into_iter().zip(self.in_order(&self.run.scenario, &self.scenario)).collect()
    }

    fn settings(&self) -> Settings {
        let request = serde_json::json!({ "run": self.run.fingerprint, "is_a": self.run.is_a });
        Settings { flags: self.flags.clone(), request, ..Settings::default() }
    }

    fn plan(&self) -> Plan {
        Plan {
            games: self.scenario.games(),
            spending: format!(
                "one side, against the {} of a run",
                counted(self.run.source.row.games, "saved game")
            ),
            files: tables::blank().iter().map(Table::file_name).chain([SOURCES.file_name()]).collect(),
            notes: self.notes.clone(),
        }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        [&self.run.files, self.scenario.files()].concat()
    }

    fn label(&self) -> String {
        KIND.command.into()
    }

    fn may_stop_early(&self) -> bool {
        self.goals.are_set()
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let mut rows = self.run.source.recorded.rows(&self.paired.0)?.peekable();
        let play = |stage: std::ops::Range<u64>| {
            let is_due = |row: &Result<(u64, _)>| row.as_ref().map_or(true, |&(game, _)| game < stage.end);
            let saved: HashMap<_, _> = std::iter::from_fn(|| rows.next_if(is_due)).collect::<Result<_>>()?;
            let add =
                |sums: &mut Sums, game, [seen]: [&[Observation]; 1]| self.add(sums, saved.get(&game), seen);
            lab.gather(
                &format!("games {stage:?}"),
                &*self.model,
                self.scenario.seed(),
                stage,
                || self.no_sums(),
                add,
            )
        };
        let stages = self.goals.stages(self.scenario.games(), MOST_HELD);
        let sums = self.goals.play(stages, self.no_sums(), play, |sums| self.step(sums).1.outcomes)?;

        let ((played, step), games) = (self.step(&sums), sums.0.games());
        let row = SourceRow {
            name: self.scenario.name().into(),
            path: SCENARIO_FILES[usize::from(self.run.is_a)].into(),
            kind: SourceKind::Played,
            scenario: String::new(),
            build: BUILD.into(),
            seed: played.seed,
            games,
            paired_games: 0,
            caution: String::new(),
        };
        let stop = self.goals.remark(&step.outcomes, games);
        let sides = self.in_order((&self.run.source.row, &self.run.source.recorded), (&row, &played));
        Ok(remark(Findings { games: Some(games), ..saved::of_step(sides, step) }, stop))
    }
}
