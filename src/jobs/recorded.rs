//! Reads run folders and baselines, to be compared without playing.

use std::{
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use super::run;
use crate::{
    error::{Error, Result},
    files::TextFile,
    model::{Compiler, Model, SUMMARY},
    models::LIBRARY,
    output::{GAMES_FILE, MANIFEST_FILE, SCENARIO_FILE, SavedFolder},
    scenario::{Expectation, Scenario},
    studies::{
        check::{Baseline, BaselineFile},
        compare::SavedRun,
        recorded::{Recorded, Source, SourceKind, SourceRow, fill_in_added_keys},
    },
    wording::{counted, listed, printable, quoted},
};

const MOST_SOURCES: usize = 200;
/// The limit of a baseline.
const MOST_MIB: u64 = 16;

/// Folders and baselines of one model, in the order given.
pub struct Records {
    pub sources: Vec<Source>,
    /// The rules of each, as a scenario or a baseline of one entry.
    pub texts: Vec<String>,
    /// The model, with every key at its default.
    pub defaults: Scenario,
    /// Those of the newest source whose scenario can be found.
    pub expectations: Vec<Expectation>,
    /// Every file that they are read from.
    pub files: Vec<PathBuf>,
}

enum Opened {
    Run(Box<SavedFolder>),
    Baselines(BaselineFile),
}

/// Whether it is a folder of results or a baseline. A pipe is neither, since a look would use it up.
pub fn is_record(path: &Path) -> bool {
    let has_header =
        |file: TextFile| file.text.lines().any(|line| line.trim_start().starts_with("baseline_format"));
    path.join(MANIFEST_FILE).is_file()
        || path.is_file() && TextFile::read(path, MOST_MIB).is_ok_and(has_header)
}

/// `name` chooses among the scenarios of a baseline.
pub fn read(compiler: &Compiler, paths: &[PathBuf], name: Option<&str>) -> Result<Records> {
    if paths.len() > MOST_SOURCES {
        let count = counted(paths.len(), "result");
        return Err(Error::Input(format!(
            "that is {count} to draw, and the limit is {MOST_SOURCES}; leave some out"
        )));
    }
    let opened: Vec<Opened> = paths.iter().map(|path| open(path)).collect::<Result<_>>()?;
    let name = scenario_name(paths, &opened, name)?;
    let models: Vec<&str> = opened.iter().map(|opened| opened.model(name.as_deref())).collect();
    if let Some(other) = models.iter().position(|model| *model != models[0]) {
        let [a, b] =
            [0, other].map(|place| format!("{} is of {}", paths[place].display(), quoted(models[place])));
        return Err(Error::Input(format!("{a} and {b}; only results of one model can be compared")));
    }
    let defaults = LIBRARY
        .defaults(Some(models[0]))
        .map_err(|error| Error::Input(format!("{}: {error}", paths[0].display())))?;
    let default_model = compiler.compile(&defaults)?;

    let (sources, texts, expectations, files) = Default::default();
    let mut records = Records { sources, texts, defaults, expectations, files };
    for ((path, label), opened) in paths.iter().zip(short_names(paths)).zip(opened) {
        let row = SourceRow {
            name: label,
            path: path.to_string_lossy().into(),
            kind: SourceKind::Folder,
            scenario: String::new(),
            build: String::new(),
            seed: 0,
            games: 0,
            paired_games: 0,
            caution: String::new(),
        };
        match opened {
            Opened::Run(folder) => records.add_run(compiler, *folder, row)?,
            Opened::Baselines(file) => {
                records.add_baseline(path, entry(&file, name.as_deref()), &*default_model, row)
            }
        }
    }
    fill_in_added_keys(&mut records.sources, &records.defaults);
    Ok(records)
}

/// A run's folder, to be set against a scenario. Results for the two must not go to `out`, if that is the same folder.
pub fn read_run(compiler: &Compiler, path: &Path, is_a: bool, out: Option<&Path>) -> Result<SavedRun> {
    let Records { mut sources, texts, files, .. } = read(compiler, &[path.into()], None)?;
    if let Some(out) = out.filter(|out| out.is_dir() && same_file::is_same_file(out, path).unwrap_or(false)) {
        return Err(Error::Input(format!("this command reads {}; choose another --out", out.display())));
    }
    let scenario = LIBRARY.parse(&path.join(SCENARIO_FILE).to_string_lossy(), &texts[0])?;
    let digests = SavedFolder::open(path)?.manifest.files;
    let fingerprint =
        [&*SUMMARY.file_name(), GAMES_FILE].map(|name| digests.get(name).cloned().unwrap_or_default());
    Ok(SavedRun { source: sources.remove(0), scenario, files, fingerprint: fingerprint.concat(), is_a })
}

fn open(path: &Path) -> Result<Opened> {
    let refuse = |cause: String| Err(Error::Input(format!("{} {cause}", path.display())));
    if !path.exists() {
        return refuse("does not exist; name a run's folder or a baseline".into());
    } else if !path.is_dir() {
        return BaselineFile::read(path).map(Opened::Baselines);
    }
    let folder = SavedFolder::open(path)?;
    if folder.manifest.command != run::COMMAND {
        let command = quoted(&folder.manifest.command);
        return refuse(format!(
            "holds results of {command}; only those of `run`, and baselines, can be compared"
        ));
    } else if folder.manifest.games == 0 {
        return refuse("holds no games".into());
    }
    for name in [&*SUMMARY.file_name(), SCENARIO_FILE] {
        if let Some(fault) = fault(&folder, name)? {
            return Err(Error::Input(format!(
                "{} {fault}, so the folder no longer shows what was played; put the file back, or play the games again",
                path.join(name).display()
            )));
        }
    }
    Ok(Opened::Run(folder.into()))
}

fn fault(folder: &SavedFolder, name: &str) -> Result<Option<&'static str>> {
    Ok(match folder.path.join(name).is_file() {
        true => folder.is_edited(name)?.then_some("has changed since candlesim wrote it"),
        false => Some("is missing"),
    })
}

/// The scenario to take from every baseline. Files of one scenario each need none, whatever their names.
fn scenario_name(paths: &[PathBuf], opened: &[Opened], asked: Option<&str>) -> Result<Option<String>> {
    let files = paths.iter().zip(opened).filter_map(|(path, opened)| match opened {
        Opened::Baselines(file) => Some((path, file.0.keys().map(String::as_str).collect::<Vec<_>>())),
        Opened::Run(_) => None,
    });
    let files: Vec<(&PathBuf, Vec<&str>)> = files.collect();
    let list = |names: &[&str]| listed(&names.iter().map(|name| quoted(name)).collect::<Vec<_>>(), 8);
    if let Some(asked) = asked {
        return match files.iter().find(|(_, names)| !names.contains(&asked)) {
            _ if files.is_empty() => {
                Err(Error::Input("--name chooses a baseline's scenario, and these are folders".into()))
            }
            Some((path, names)) => Err(Error::Input(format!(
                "{} has no scenario {}, only {}",
                path.display(),
                quoted(asked),
                list(names)
            ))),
            None => Ok(Some(asked.into())),
        };
    }
    let Some((path, names)) = files.iter().find(|(_, names)| names.len() > 1) else { return Ok(None) };
    let shared: Vec<&&str> =
        names.iter().filter(|name| files.iter().all(|(_, own)| own.contains(name))).collect();
    match shared[..] {
        [only] => Ok(Some((*only).into())),
        _ => Err(Error::Input(format!("{} holds {}; choose one with --name", path.display(), list(names)))),
    }
}

fn entry<'a>(file: &'a BaselineFile, name: Option<&str>) -> (&'a String, &'a Baseline) {
    let mut entries = file.0.iter();
    entries
        .find(|(own, _)| name.is_none_or(|name| name == *own))
        .expect("every file was seen to have the name")
}

impl Opened {
    fn model(&self, name: Option<&str>) -> &str {
        match self {
            Self::Run(folder) => &folder.manifest.model,
            Self::Baselines(file) => &entry(file, name).1.model,
        }
    }
}

impl Records {
    fn add_run(&mut self, compiler: &Compiler, folder: SavedFolder, row: SourceRow) -> Result<()> {
        let (manifest, text) = (&folder.manifest, folder.text(SCENARIO_FILE)?);
        let scenario = LIBRARY.parse(&folder.path.join(SCENARIO_FILE).to_string_lossy(), &text)?;
        let lost_games = fault(&folder, GAMES_FILE)?;
        let cautions = [
            manifest.shard.map(|shard| format!("is only shard {shard} of a run")),
            manifest.partial.then(|| format!("was interrupted after {}", counted(manifest.games, "game"))),
            lost_games.map(|fault| format!("cannot be paired, as its {GAMES_FILE} {fault}")),
        ];
        let caution = listed(&cautions.into_iter().flatten().collect::<Vec<_>>(), 3);
        let row = SourceRow {
            build: manifest.build().into(),
            seed: manifest.seed,
            games: manifest.games,
            caution,
            ..row
        };
        self.files.extend(manifest.files.keys().map(|name| folder.path.join(name)));
        let recorded =
            Recorded::of_run(folder, &scenario, &*compiler.compile(&scenario)?, lost_games.is_none())?;
        self.expectations = scenario.expectations().into();
        self.sources.push(Source { row, recorded });
        self.texts.push(text);
        Ok(())
    }

    fn add_baseline(
        &mut self,
        path: &Path,
        (name, baseline): (&String, &Baseline),
        model: &dyn Model,
        row: SourceRow,
    ) {
        let Baseline { seed, games, .. } = *baseline;
        let recorded = baseline.recorded(model.metrics());
        let row = SourceRow { kind: SourceKind::Baseline, scenario: name.clone(), seed, games, ..row };
        if let Some(scenario) = scenario_of(baseline, path) {
            self.expectations = scenario.expectations().into();
        }
        self.sources.push(Source { row, recorded });
        self.texts.push(BaselineFile([(name.clone(), baseline.clone())].into()).to_toml());
        self.files.push(path.into());
    }
}

/// A baseline holds no expectations, but names its scenario from its own folder. A copy out of version control lies
/// elsewhere, so the working folder is tried too.
fn scenario_of(baseline: &Baseline, path: &Path) -> Option<Scenario> {
    let source = baseline.source.as_ref()?;
    let file = [path.with_file_name(source), source.into()].into_iter().find(|file| file.is_file());
    let built_in = LIBRARY.built_in(source).map(|_| source.clone());
    let scenario =
        LIBRARY.load(&built_in.or(file.map(|file| file.to_string_lossy().into()))?, None, &[]).ok()?;
    (scenario.model() == baseline.model).then_some(scenario)
}

/// Each path without `.toml` and the parts that all begin or end with. No two are alike.
fn short_names(paths: &[PathBuf]) -> Vec<String> {
    let parts = |path: &PathBuf| path.iter().map(|part| printable(&part.to_string_lossy())).collect();
    let mut all: Vec<Vec<String>> = paths.iter().map(parts).collect();
    for from_end in [false, true] {
        let place = |parts: &[String]| if from_end { parts.len() - 1 } else { 0 };
        while all.iter().all(|parts| parts.len() > 1)
            && all.iter().map(|parts| &parts[place(parts)]).collect::<BTreeSet<_>>().len() == 1
        {
            all.iter_mut().for_each(|parts| drop(parts.remove(place(parts))));
        }
    }
    let mut taken = HashSet::new();
    let unique = |parts: &Vec<String>| {
        let path = parts.join("/").replace("//", "/");
        let name = path.strip_suffix(".toml").filter(|stem| !stem.is_empty()).unwrap_or(&path);
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|copy| format!("{name} ({copy})")));
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    all.iter().map(unique).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_only_what_tells_the_paths_apart() {
        let names = |paths: &[&str]| short_names(&paths.iter().map(PathBuf::from).collect::<Vec<_>>());
        assert_eq!(names(&["old/1.toml", "old/2.toml"]), ["1", "2"]);
        assert_eq!(names(&["ci/mon/results/", "ci/tue/results"]), ["mon", "tue"]);
        assert_eq!(names(&["a/b", "c", "a/b", "a/b.toml"]), ["a/b", "c", "a/b (2)", "a/b (3)"]);
    }
}
