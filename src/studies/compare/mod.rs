//! `compare`: what did my change do? Plays two sets of rules on the same luck, and ranks the differences.

mod against_run;
mod goals;
mod page;
mod pairs;
pub mod saved;
mod screen;
mod tables;
#[cfg(test)]
mod tests;
mod verdict;

pub use against_run::{AgainstRun, SavedRun};
use goals::Goals;
use pairs::{Comparison, Sides};

use super::changes::{Change, changes, rule_keys};
use crate::{
    batch::{Batch, Journal, Progress},
    error::{Error, Result},
    model::{Compiler, Model},
    output::{Settings, SoFar, flag},
    scenario::{Scenario, Sheet},
    studies::{
        lab::Lab,
        study::{Findings, Plan, Study, StudyKind},
    },
    table::Table,
    wording::{counted, quoted, texts},
};

pub static KIND: StudyKind = StudyKind {
    command: "compare",
    question: "what the change did",
    tables: tables::blank,
    page: page::fill,
};

const SCENARIO_FILES: [&str; 2] = ["scenario_a.toml", "scenario_b.toml"];

/// A scenario, and what to change in it for one side alone.
pub struct Side<'a> {
    pub scenario: Scenario,
    pub sheet: Option<Sheet>,
    pub sets: &'a [String],
}

pub struct Compare {
    scenarios: [Scenario; 2],
    models: [Box<dyn Model>; 2],
    changes: Vec<Change>,
    notes: Vec<String>,
    until: Vec<String>,
    goals: Goals,
}

impl Compare {
    /// B plays A's games on A's seed, whatever its file says. Only its own `sets` can give it another seed.
    pub fn new(compiler: &Compiler, [first, second]: [Side; 2]) -> Result<Self> {
        refuse_unlike(&first.scenario, &second.scenario)?;
        let a = first.scenario.with_sheet(first.sheet.as_ref(), first.sets)?;
        let luck = [format!("run.games={}", a.games()), format!("run.seed={}", a.seed())];
        let b = second.scenario.with(&luck)?.with_sheet(second.sheet.as_ref(), second.sets)?;
        if b.games() != a.games() {
            return Err(Error::Input(
                "--set-b cannot change `run.games`, since games are played in pairs; use --games".into(),
            ));
        }
        let notes = [a.notes_beyond(&first.scenario), b.notes_beyond(&second.scenario)].concat();
        let (models, changes) =
            ([compiler.compile(&a)?, compiler.compile(&b)?], changes(&rule_keys(&a), &rule_keys(&b)));
        Ok(Self { scenarios: [a, b], models, changes, notes, until: Vec::new(), goals: Goals::default() })
    }

    /// Stops once these are decided. Each is `METRIC` or `METRIC=TOLERANCE`.
    pub fn until(self, flags: &[String]) -> Result<Self> {
        let goals = Goals::new(flags, self.models.each_ref().map(|model| model.metrics()))?;
        Ok(Self { until: flags.into(), goals, ..self })
    }

    fn sides(&self) -> Sides<'_> {
        let [seed_a, seed_b] = self.scenarios.each_ref().map(Scenario::seed);
        let same_games = self.changes.is_empty() && seed_a == seed_b;
        Sides { models: self.models.each_ref().map(|model| &**model), seed_b, same_games, goals: &self.goals }
    }

    fn batch<'a>(&self, progress: &'a Progress) -> Batch<'a> {
        Batch { seed: self.scenarios[0].seed(), games: 0..self.scenarios[0].games(), progress }
    }

    fn findings(&self, comparison: &Comparison) -> Findings {
        let rows = tables::Rows::of(comparison, &self.changes);
        let sections = screen::sections(self, comparison, &rows);
        Findings { sections, tables: rows.tables(), games: Some(comparison.games), ..Findings::default() }
    }
}

/// Puts why the games stopped under the heading, and has it heard if it is bad news.
fn remark(mut findings: Findings, stop: Option<(String, bool)>) -> Findings {
    if let Some((remark, is_bad)) = stop {
        findings.warning = is_bad.then(|| remark.clone());
        findings.sections[0].notes.insert(0, remark);
    }
    findings
}

fn refuse_unlike(first: &Scenario, second: &Scenario) -> Result<()> {
    if first.model() != second.model() {
        let [a, b] = [first, second].map(|side| format!("{} plays `{}`", quoted(side.name()), side.model()));
        return Err(Error::Input(format!("{a} and {b}; only scenarios of one model can be compared")));
    }
    if let Some(key) = first.edited_unlike(second) {
        return Err(Error::Input(format!(
            "A and B differ in {}, and --rules would give both the sheet's value; use --rules-a or --rules-b, \
             or keep only the rows that both are to share",
            quoted(key)
        )));
    }
    Ok(())
}

impl Study for Compare {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        texts(SCENARIO_FILES).into_iter().zip(&self.scenarios).collect()
    }

    fn settings(&self) -> Settings {
        Settings { flags: flag("--until", &self.until), ..Settings::default() }
    }

    fn label(&self) -> String {
        KIND.command.into()
    }

    fn may_stop_early(&self) -> bool {
        self.goals.are_set()
    }

    fn plan(&self) -> Plan {
        let each = self.scenarios[0].games();
        Plan {
            games: 2 * each,
            spending: format!(
                "{} on each side{}",
                counted(each, "game"),
                if self.may_stop_early() { ", at most" } else { "" }
            ),
            files: tables::blank().iter().map(Table::file_name).collect(),
            notes: self.notes.clone(),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let comparison = pairs::compare(lab.journal, &self.batch(lab.progress), self.sides())?;
        Ok(remark(self.findings(&comparison), self.goals.remark(&comparison.outcomes, comparison.games)))
    }

    fn so_far(&self, journal: &Journal) -> Result<SoFar> {
        Ok(match pairs::so_far(journal, &self.batch(&Progress::hidden()), self.sides())? {
            Some(comparison) => SoFar { tables: self.findings(&comparison).tables, games: comparison.games },
            None => SoFar { tables: Vec::new(), games: 0 },
        })
    }
}
