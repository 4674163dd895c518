//! `check`: did balance regress? Judges expectations, and drift from a baseline, on as few games as will decide them.

mod across;
mod baseline;
mod baseline_file;
mod compiled;
mod drift;
mod entries;
mod finding;
mod looks;
mod page;
mod paired;
mod range;
mod screen;
mod sequential;
pub mod tables;
#[cfg(test)]
mod tests;
mod update;
mod verdict;

use std::path::{Path, PathBuf};

pub use across::Others;
use across::{Across, grid::Grid, rows::ACROSS};
pub use baseline::{BASELINE_GAMES, Baseline};
pub use baseline_file::BaselineFile;
pub use compiled::{Compiled, compile_all};
pub use drift::Tolerances;
pub use entries::edit_entries;
use finding::Verdict;
use screen::Checked;
use sequential::Check;
pub use sequential::Options;
use sha2::{Digest, Sha256};
pub use update::Update;

use crate::{
    error::{Error, Result},
    model::Compiler,
    output::{SCENARIO_FILE, Settings, flag, render_markdown},
    scenario::Scenario,
    studies::{
        lab::Lab,
        study::{Findings, Plan, Study, StudyKind},
    },
    table::{Section, Table},
    wording::{counted, quoted},
};

pub static KIND: StudyKind =
    StudyKind { command: "check", question: "balance check", tables: tables::blank, page: page::fill };

const MARKDOWN_FILE: &str = "check.md";

/// The checks of one or more scenarios.
pub struct Gate {
    scenarios: Vec<Compiled>,
    /// Laid over the only scenario.
    across: Option<Across>,
    baselines: Option<(BaselineFile, PathBuf)>,
    options: Options,
    most_games: u64,
}

impl Gate {
    pub fn new(
        compiler: &Compiler,
        scenarios: Vec<Scenario>,
        others: Option<Others>,
        baseline: Option<&Path>,
        mut options: Options,
    ) -> Result<Self> {
        let holds_every_outcome = baseline.is_some() && options.metrics.is_empty();
        let compiler =
            if holds_every_outcome { compiler.clone() } else { compiler.measuring(&options.metrics) };
        let scenarios = compile_all(&compiler, scenarios)?;
        let across =
            others.map(|others| Across::new(&compiler, &scenarios[0].scenario, others)).transpose()?;
        options.across = across.as_ref().map(|across| across.played().count());
        let baselines =
            baseline.map(|path| BaselineFile::read(path).map(|file| (file, path.to_owned()))).transpose()?;
        let gate = Self { scenarios, across, baselines, options, most_games: 0 };
        let checks = gate.checks()?;
        let mut most_games = checks.iter().map(|(compiled, _, check)| check.cap() * compiled.sides()).sum();
        for (_, compiled) in gate.laid() {
            most_games += Check::of(compiled, None, &gate.options)?.cap() * compiled.sides();
        }
        Ok(Self { most_games, ..gate })
    }

    fn checks(&self) -> Result<Vec<(&Compiled, Option<&Baseline>, Check<'_>)>> {
        let (mut checks, is_only_scenario) = (Vec::new(), self.scenarios.len() == 1);
        for compiled @ Compiled { scenario, .. } in &self.scenarios {
            if self.baselines.is_none() && scenario.all_expectations().is_empty() {
                return Err(Error::Input(format!(
                    "there is nothing to check in {}: give it an [[expect]], or add --baseline FILE",
                    quoted(scenario.name())
                )));
            }
            let found =
                self.baselines.as_ref().map(|(file, path)| file.find(scenario, is_only_scenario, path));
            let baseline = found.transpose()?;
            checks.push((compiled, baseline, Check::of(compiled, baseline, &self.options)?));
        }
        Ok(checks)
    }

    fn laid(&self) -> impl Iterator<Item = (String, &Compiled)> {
        self.across.iter().flat_map(Across::played)
    }

    fn scenario_file(&self, index: usize) -> String {
        if self.scenarios.len() == 1 { SCENARIO_FILE.into() } else { format!("scenario_{}.toml", index + 1) }
    }
}

impl Study for Gate {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        let own =
            self.scenarios.iter().enumerate().map(|(index, compiled)| (self.scenario_file(index), compiled));
        own.chain(self.laid()).map(|(file, compiled)| (file, &compiled.scenario)).collect()
    }

    /// The baseline goes by its file's name, since no result holds a path.
    fn settings(&self) -> Settings {
        let (Options { cap, tolerances, metrics, fail_fast, .. }, usual) =
            (&self.options, Tolerances::default());
        let name = self.baselines.as_ref().and_then(|(_, path)| path.file_name());
        let flags = [
            self.across.as_ref().map(Across::flags).unwrap_or_default(),
            flag("--baseline", name.map(|name| name.display())),
            flag("--metric", metrics),
            flag("--rate-tolerance", Some(tolerances.rate).filter(|&own| own != usual.rate)),
            flag("--spread-tolerance", Some(tolerances.spread).filter(|&own| own != usual.spread)),
            flag("--games", cap),
            fail_fast.then(|| "--fail-fast".into()).into_iter().collect(),
        ];
        let baseline = self.baselines.as_ref().map(|(file, _)| hex::encode(Sha256::digest(file.to_toml())));
        Settings { flags: flags.concat(), baseline, ..Settings::default() }
    }

    fn inputs(&self) -> Vec<PathBuf> {
        let files = self.scenarios.iter().flat_map(|compiled| compiled.scenario.files());
        let files = files.chain(self.across.iter().flat_map(Across::inputs));
        files.chain(self.baselines.iter().map(|(_, path)| path)).cloned().collect()
    }

    fn label(&self) -> String {
        KIND.command.into()
    }

    fn is_gate(&self) -> bool {
        true
    }

    fn plan(&self) -> Plan {
        let scenarios = self.options.across.map(|others| format!("{}; ", counted(others + 1, "scenario")));
        let grid = self.across.as_ref().map(|_| ACROSS.file_name());
        Plan {
            games: self.most_games,
            spending: scenarios.unwrap_or_default() + "fewer if every verdict is decided sooner",
            files: tables::of(&[])
                .iter()
                .map(Table::file_name)
                .chain(grid)
                .chain([MARKDOWN_FILE.into()])
                .collect(),
            notes: self.across.iter().flat_map(|across| across.notes.clone()).collect(),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let mut all = Vec::new();
        for (place, (compiled, baseline, check)) in self.checks()?.into_iter().enumerate() {
            let outcome = check.play(lab.progress, lab.journal, place)?;
            all.push(Checked::new(&compiled.scenario, self.scenario_file(place), baseline, outcome));
        }
        let mut sections: Vec<Section> = all.iter().flat_map(Checked::sections).collect();
        let (mut tables, mut suites) = (tables::of(&all), all.iter().map(Checked::suite).collect::<Vec<_>>());
        let mut games = all.iter().map(|checked| checked.outcome.played).sum();
        let mut worst =
            all.iter().map(|checked| checked.outcome.verdict()).max().unwrap_or(Verdict::Inconclusive);
        let mut culprits = screen::metrics_with(&all, worst);
        if let Some(across) = &self.across {
            let survey = across.conduct(&all[0], &self.options, lab)?;
            let grid = Grid::new(&survey.rows);
            // The grid has the scenario's own row, so only a baseline leaves more to say of it. The worse comes first.
            sections.retain(|_| self.baselines.is_some());
            let place = if worst > grid.verdict() { sections.len() } else { 0 };
            sections.splice(place..place, grid.sections(survey.remarks));
            if grid.verdict() >= worst {
                (worst, culprits) = (grid.verdict(), grid.culprits());
            }
            tables.push(ACROSS.table(&survey.rows));
            suites.extend(across::rows::suites(&survey.rows));
            games += survey.games;
        }
        Ok(Findings {
            tables,
            files: vec![(MARKDOWN_FILE.into(), render_markdown(&sections))],
            sections,
            suites,
            failure: match worst {
                Verdict::Pass => None,
                Verdict::Inconclusive => Some(Error::CheckInconclusive(culprits)),
                Verdict::Fail => Some(Error::CheckFailed(culprits)),
            },
            games: Some(games),
            ..Findings::default()
        })
    }
}
