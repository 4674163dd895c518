//! A folder of results, with the rules that were played and the command that wrote it.

use crate::{
    error::{Error, Result},
    jobs::run,
    model::{
        Compiler, MetricIndex, Model, ModelKind, Results,
        page::{Page, outcomes},
    },
    models::LIBRARY,
    output::{Manifest, RunFiles, SavedFolder},
    scenario::Scenario,
    stats::Metric,
    studies::{STUDIES, adapt, study::StudyKind},
    table::Table,
    wording::quoted,
};
use std::{collections::HashSet, path::Path};

pub struct SavedJob {
    pub folder: SavedFolder,
    /// By file name. There is at least one.
    pub scenarios: Vec<(String, Scenario)>,
    /// One for each scenario.
    models: Vec<Box<dyn Model>>,
    pub model_kind: &'static ModelKind,
    /// `None` for a run.
    pub study: Option<&'static StudyKind>,
}

impl SavedJob {
    pub fn open(compiler: &Compiler, path: &Path) -> Result<Self> {
        let folder = SavedFolder::open(path)?;
        for file in read_files(&folder.manifest).map(|name| path.join(name)) {
            if !file.try_exists().map_err(Error::io("read", &file))? {
                return Err(Error::Input(format!(
                    "{} is missing, though manifest.json lists it; put it back, or play the games again",
                    file.display()
                )));
            }
        }
        let (mut scenarios, mut models) = (Vec::new(), Vec::new());
        for name in folder.manifest.scenario_files() {
            let scenario = LIBRARY.parse(&path.join(name).to_string_lossy(), &folder.text(name)?)?;
            models.push(compiler.compile(&scenario)?);
            scenarios.push((name.clone(), scenario));
        }
        let Some((_, first)) = scenarios.first() else {
            return Err(Error::Input(format!("{} lists no scenario", path.join("manifest.json").display())));
        };
        let command = &folder.manifest.command;
        let study = STUDIES.iter().copied().find(|study| study.command == command);
        if study.is_none() && command != run::COMMAND {
            return Err(Error::Input(format!(
                "{} holds results of {}, a command that this candlesim cannot report on",
                path.display(),
                quoted(command)
            )));
        }
        Ok(Self { model_kind: compiler.kind_of(first), folder, scenarios, models, study })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.folder.manifest
    }

    /// The first that was played.
    pub fn scenario(&self) -> &Scenario {
        &self.scenarios[0].1
    }

    /// Those of every scenario, each once.
    pub fn metrics(&self) -> impl Iterator<Item = &Metric> {
        let mut seen = HashSet::new();
        self.models.iter().flat_map(|model| model.metrics()).filter(move |metric| seen.insert(&metric.name))
    }

    pub fn results(&self) -> Results<'_> {
        Results {
            tables: &self.folder,
            scenario: self.scenario(),
            model: &*self.models[0],
            metrics: MetricIndex::new(self.metrics()),
            games: self.manifest().games,
        }
    }

    /// Every table that its command may write, for their names and columns.
    pub fn declared_tables(&self) -> Vec<Table> {
        match self.study {
            Some(study) => [(study.tables)(), adapt::tables::blank()].concat(),
            None => {
                let run = RunFiles::with_every_stream(&*self.models[0]);
                [run.tables(&run.no_games()), run.streams()].concat()
            }
        }
    }

    pub fn page(&self) -> Result<Page> {
        let (manifest, results, mut page) = (self.manifest(), self.results(), Page::default());
        if manifest.games == 0 || manifest.partial && self.folder.table_names().next().is_none() {
            return Ok(page);
        }
        match self.study {
            Some(study) => {
                (study.page)(&results, &mut page).and_then(|()| adapt::verdict::fill(&results, &mut page))?
            }
            None => outcomes::fill_run(&results, &mut page)?,
        }
        Ok(page)
    }
}

/// The files that a report is made from.
pub fn read_files(manifest: &Manifest) -> impl Iterator<Item = &String> {
    manifest.files.keys().filter(|name| name.ends_with(".csv")).chain(manifest.scenario_files())
}
