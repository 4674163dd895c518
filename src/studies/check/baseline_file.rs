//! Baselines as a TOML file to commit: a line for each figure and each key, sorted, so that it diffs well.

use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;

use super::Baseline;
use crate::{
    error::{Error, Result},
    files::{OutputFile, TextFile, relative, resolve},
    scenario::{Scenario, one_of},
    stats::{Figure, Noise},
    studies::{changes::RuleKeys, study::MOST_GAMES},
    wording::{number_text, quoted},
};

const FORMAT: u32 = 1;
const MOST_MIB: u64 = 16;

/// The baselines of one or more scenarios, by name.
#[derive(Debug, Default, PartialEq)]
pub struct BaselineFile(pub BTreeMap<String, Baseline>);

#[derive(Deserialize)]
struct Header {
    baseline_format: Option<u32>,
}

#[derive(Deserialize)]
struct Stored {
    scenarios: BTreeMap<String, StoredBaseline>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBaseline {
    source: Option<String>,
    model: String,
    seed: u64,
    games: u64,
    metrics: BTreeMap<String, StoredFigure>,
    keys: RuleKeys,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFigure {
    n: u64,
    mean: Option<f64>,
    spread: Option<f64>,
    trials: Option<f64>,
}

impl BaselineFile {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&Self::text_of(path)?).map_err(|cause| {
            Error::Input(format!("the baseline {} {cause}", quoted(&path.to_string_lossy())))
        })
    }

    pub fn text_of(path: &Path) -> Result<String> {
        let refuse =
            |cause: &str| Error::Input(format!("the baseline {} {cause}", quoted(&path.to_string_lossy())));
        if !path.exists() {
            return Err(refuse("does not exist; add --update to record it"));
        }
        TextFile::read(path, MOST_MIB)
            .and_then(TextFile::whole)
            .map_err(|error| refuse(&format!("cannot be read: {error}")))
    }

    /// The text of `file` with these baselines put in, unless that would lose another or be too large to read.
    pub fn updated<'a>(
        file: &OutputFile,
        recorded: impl IntoIterator<Item = (&'a Scenario, Baseline)>,
    ) -> Result<String> {
        let path = file.name();
        let refuse =
            |cause: String| Error::Input(format!("the baseline {} {cause}", quoted(&path.to_string_lossy())));
        let mut all = Self::read_or_start(file)?;
        let folder = resolve(path).unwrap_or_default().with_file_name("");
        for (scenario, baseline) in recorded {
            let (name, source) = (scenario.name(), source_of(scenario, &folder));
            let earlier = all.0.get(name).and_then(|earlier| earlier.source.as_ref());
            if let Some(other) = earlier.filter(|other| is_another_scenario(other, scenario, &folder)) {
                return Err(refuse(format!(
                    "already holds a scenario called {}, recorded from {}; rename one of the two, or give each a \
                     baseline file of its own",
                    quoted(name),
                    quoted(other)
                )));
            }
            all.0.insert(name.into(), Baseline { source, ..baseline });
        }
        let text = all.to_toml();
        if text.len() as u64 > MOST_MIB << 20 {
            return Err(refuse(format!(
                "would be larger than the limit of {MOST_MIB} MiB with {} scenarios; share them among several files",
                all.0.len()
            )));
        }
        Ok(text)
    }

    /// The file that `--update` adds to. One that holds anything else is refused, so that it is not lost.
    pub fn read_or_start(file: &OutputFile) -> Result<Self> {
        let path = file.name();
        let holds_something = path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0);
        if file.is_stream() || !holds_something {
            return Ok(Self::default());
        }
        Self::read(path).map_err(|error| {
            Error::Input(format!("{error}\n--update will not replace it; remove it, or name another file"))
        })
    }

    pub(super) fn parse(text: &str) -> std::result::Result<Self, String> {
        let damaged = |error: toml_edit::de::Error| format!("is damaged: {}", error.to_string().trim_end());
        match toml_edit::de::from_str::<Header>(text).map_err(damaged)?.baseline_format {
            Some(FORMAT) => {}
            Some(other) => {
                return Err(format!(
                    "has format {other}, and this candlesim reads {FORMAT}; use a newer release"
                ));
            }
            None => return Err("has no `baseline_format`, so `check --update` did not write it".into()),
        }
        let Stored { scenarios } = toml_edit::de::from_str(text).map_err(damaged)?;
        let checked = scenarios.into_iter().map(|(name, stored)| match stored.checked() {
            Ok(baseline) => Ok((name, baseline)),
            Err(cause) => Err(format!("is damaged: under {}, {cause}", quoted(&name))),
        });
        let baselines: BTreeMap<_, _> = checked.collect::<std::result::Result<_, _>>()?;
        if baselines.is_empty() { Err("holds no scenario".into()) } else { Ok(Self(baselines)) }
    }

    /// The baseline of this name. A lone scenario is held to a lone baseline whatever their names.
    pub fn find(&self, scenario: &Scenario, is_only_scenario: bool, path: &Path) -> Result<&Baseline> {
        let name = scenario.name();
        // Earlier releases named a saved scenario without its folder.
        let short = || self.0.get(scenario.short_name()).filter(|_| scenario.file().is_some());
        let lone = self.0.values().next().filter(|_| is_only_scenario && self.0.len() == 1);
        self.0.get(name).or_else(short).or(lone).ok_or_else(|| {
            Error::Input(format!(
                "the baseline {} has no scenario {} (--update would add it){}",
                quoted(&path.to_string_lossy()),
                quoted(name),
                one_of(name, &self.0.keys().collect::<Vec<_>>())
            ))
        })
    }

    pub fn to_toml(&self) -> String {
        let (key, string) = (toml_edit::Key::new, toml_edit::Value::from);
        let mut text = format!(
            "# Written by `candlesim check --update`. Commit it with the rules.\nbaseline_format = {FORMAT}\n"
        );
        for (name, Baseline { source, model, seed, games, metrics, keys }) in &self.0 {
            let table = format!("scenarios.{}", key(name));
            text += &format!("\n[{table}]\n");
            text.extend(source.iter().map(|source| format!("source = {}\n", string(source))));
            text += &format!("model = {}\nseed = {seed}\ngames = {games}\n", string(model));
            text += &format!("\n[{table}.metrics]\n");
            text.extend(
                metrics.iter().map(|(name, figure)| format!("{} = {}\n", key(name), figure_text(*figure))),
            );
            text += &format!("\n[{table}.keys]\n");
            text.extend(keys.iter().map(|(name, value)| format!("{} = {}\n", key(name), string(value))));
        }
        text
    }
}

/// `None` for one that came through a pipe.
fn source_of(scenario: &Scenario, folder: &Path) -> Option<String> {
    match scenario.file() {
        None => Some(scenario.name().into()),
        Some(file) => Some(relative(folder, &resolve(file).ok().filter(|file| file.is_file())?)),
    }
}

/// A source that is gone was moved, so it is no rival for the name.
fn is_another_scenario(source: &str, scenario: &Scenario, folder: &Path) -> bool {
    let exists = folder.join(source).is_file() || scenario.library().built_in(source).is_some();
    let resolved = resolve(&folder.join(source)).map_or(source.into(), |file| relative(folder, &file));
    exists && source_of(scenario, folder) != Some(resolved)
}

fn figure_text(figure: Option<Figure>) -> String {
    let Some(Figure { mean, n, noise }) = figure else { return "{ n = 0 }".into() };
    let (name, noise) = match noise {
        Noise::Spread(spread) => ("spread", spread),
        Noise::Trials(trials) => ("trials", trials),
    };
    format!("{{ mean = {}, {name} = {}, n = {n} }}", number_text(mean), number_text(noise))
}

impl StoredBaseline {
    fn checked(self) -> std::result::Result<Baseline, String> {
        let Self { source, model, seed, games, metrics: stored, keys } = self;
        if !(1..=MOST_GAMES).contains(&games) {
            return Err(format!("`games` is {games}"));
        }
        if stored.is_empty() {
            return Err("there are no metrics".into());
        }
        let mut metrics = BTreeMap::new();
        for (name, StoredFigure { n, mean, spread, trials }) in stored {
            let possible =
                (1..=games).contains(&n) && [mean, spread, trials].iter().flatten().all(|x| x.is_finite());
            let figure = match (mean, spread, trials) {
                (None, None, None) if n == 0 => None,
                (Some(mean), Some(spread @ 0.0..), None) if possible => {
                    Some(Figure { mean, n, noise: Noise::Spread(spread) })
                }
                (Some(mean @ 0.0..=1.0), None, Some(trials @ 1.0..)) if possible => {
                    Some(Figure { mean, n, noise: Noise::Trials(trials) })
                }
                _ => return Err(format!("{} has figures that no {games} games could give", quoted(&name))),
            };
            metrics.insert(name, figure);
        }
        Ok(Baseline { source, model, seed, games, metrics, keys })
    }
}
