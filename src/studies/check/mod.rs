//! `check`: did balance regress? Judges expectations, and drift from a baseline, on as few games as will decide them.

mod baseline;
mod baseline_file;
mod drift;
mod finding;
mod looks;
mod page;
mod range;
mod screen;
mod sequential;
pub mod tables;
#[cfg(test)]
mod tests;
mod update;
mod verdict;

use std::path::{Path, PathBuf};

pub use baseline::{BASELINE_GAMES, Baseline};
pub use baseline_file::BaselineFile;
pub use drift::Tolerances;
use finding::Verdict;
use screen::Checked;
use sequential::Check;
pub use sequential::Options;
use sha2::{Digest, Sha256};
pub use update::{Update, review};

use crate::{
    error::{Error, Result},
    model::{Compiler, Model, expected_ranges},
    output::{SCENARIO_FILE, Settings, flag, render_markdown},
    scenario::Scenario,
    studies::{
        lab::Lab,
        study::{Findings, Plan, Study, StudyKind},
    },
    table::{Section, Table},
    wording::quoted,
};

pub static KIND: StudyKind =
    StudyKind { command: "check", question: "balance check", tables: tables::blank, page: page::fill };

const MARKDOWN_FILE: &str = "check.md";

pub type Compiled = (Scenario, Box<dyn Model>);

/// Refuses two of one name, since verdicts and baselines go by name.
pub fn compile_all(compiler: &Compiler, scenarios: Vec<Scenario>) -> Result<Vec<Compiled>> {
    let mut compiled: Vec<Compiled> = Vec::new();
    for scenario in scenarios {
        if compiled.iter().any(|(other, _)| other.name() == scenario.name()) {
            return Err(Error::Input(format!(
                "two scenarios are called {}, and verdicts and baselines go by name; rename one, or check them apart",
                quoted(scenario.name())
            )));
        }
        let model = compiler.compile(&scenario)?;
        expected_ranges(&scenario, &*model)?;
        compiled.push((scenario, model));
    }
    Ok(compiled)
}

/// The checks of one or more scenarios.
pub struct Gate {
    scenarios: Vec<Compiled>,
    baselines: Option<(BaselineFile, PathBuf)>,
    options: Options,
    most_games: u64,
}

impl Gate {
    pub fn new(
        compiler: &Compiler,
        scenarios: Vec<Scenario>,
        baseline: Option<&Path>,
        options: Options,
    ) -> Result<Self> {
        let holds_every_outcome = baseline.is_some() && options.metrics.is_empty();
        let compiler =
            if holds_every_outcome { compiler.clone() } else { compiler.measuring(&options.metrics) };
        let scenarios = compile_all(&compiler, scenarios)?;
        let baselines =
            baseline.map(|path| BaselineFile::read(path).map(|file| (file, path.to_owned()))).transpose()?;
        let gate = Self { scenarios, baselines, options, most_games: 0 };
        let most_games = gate.checks()?.iter().map(|(.., check)| check.cap()).sum();
        Ok(Self { most_games, ..gate })
    }

    fn checks(&self) -> Result<Vec<(&Scenario, Option<&Baseline>, Check<'_>)>> {
        let (mut checks, is_only_scenario) = (Vec::new(), self.scenarios.len() == 1);
        for (scenario, model) in &self.scenarios {
            let found =
                self.baselines.as_ref().map(|(file, path)| file.find(scenario, is_only_scenario, path));
            let baseline = found.transpose()?;
            checks.push((scenario, baseline, Check::new(scenario, &**model, baseline, &self.options)?));
        }
        Ok(checks)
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
        self.scenarios
            .iter()
            .enumerate()
            .map(|(index, (scenario, _))| (self.scenario_file(index), scenario))
            .collect()
    }

    /// The baseline goes by its file's name, since no result holds a path.
    fn settings(&self) -> Settings {
        let (Options { cap, tolerances, metrics, fail_fast }, usual) = (&self.options, Tolerances::default());
        let name = self.baselines.as_ref().and_then(|(_, path)| path.file_name());
        let flags = [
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
        let files = self.scenarios.iter().flat_map(|(scenario, _)| scenario.files());
        files.chain(self.baselines.iter().map(|(_, path)| path)).cloned().collect()
    }

    fn label(&self) -> String {
        KIND.command.into()
    }

    fn is_gate(&self) -> bool {
        true
    }

    fn plan(&self) -> Plan {
        Plan {
            games: self.most_games,
            spending: "fewer if every verdict is decided sooner".into(),
            files: tables::blank().iter().map(Table::file_name).chain([MARKDOWN_FILE.into()]).collect(),
            notes: Vec::new(),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let mut all = Vec::new();
        for (place, (scenario, baseline, check)) in self.checks()?.into_iter().enumerate() {
            let outcome = check.play(lab.progress, lab.journal, place)?;
            all.push(Checked::new(scenario, self.scenario_file(place), baseline, outcome));
        }
        let sections: Vec<Section> = all.iter().flat_map(Checked::sections).collect();
        let failure = match all.iter().map(|checked| checked.outcome.verdict()).max() {
            Some(worst @ Verdict::Fail) => Some(Error::CheckFailed(screen::metrics_with(&all, worst))),
            Some(worst @ Verdict::Inconclusive) => {
                Some(Error::CheckInconclusive(screen::metrics_with(&all, worst)))
            }
            _ => None,
        };
        Ok(Findings {
            tables: tables::of(&all),
            files: vec![(MARKDOWN_FILE.into(), render_markdown(&sections))],
            sections,
            suites: all.iter().map(Checked::suite).collect(),
            failure,
            games: Some(all.iter().map(|checked| checked.outcome.games).sum()),
            ..Findings::default()
        })
    }
}
