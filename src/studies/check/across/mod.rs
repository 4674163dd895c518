//! `check --across`: which expectations survive when other scenarios' changes are laid over one?

pub mod grid;
pub mod page;
mod patterns;
pub mod rows;

use std::path::PathBuf;

pub use patterns::Others;

use super::{
    Compiled,
    compiled::refuse_namesakes,
    screen::Checked,
    sequential::{Check, Options},
};
use crate::{
    error::{Error, Result},
    model::Compiler,
    output::flag,
    scenario::{Layers, Scenario},
    studies::{
        changes::{changes, rule_keys},
        lab::Lab,
    },
    wording::{clipped, listed, quoted},
};
use rows::AcrossRow;

/// One scenario under each of some others.
pub struct Across {
    layings: Vec<Laying>,
    files: Vec<PathBuf>,
    pub notes: Vec<String>,
}

struct Laying {
    name: String,
    is_built_in: bool,
    /// Or why it cannot be laid over.
    laid: std::result::Result<Compiled, String>,
}

impl Across {
    pub fn new(compiler: &Compiler, own: &Scenario, Others { layers, files, notes }: Others) -> Result<Self> {
        if own.all_expectations().is_empty() {
            return Err(Error::Input(format!(
                "--across judges expectations, and {} has none; give it an [[expect]]",
                quoted(own.name())
            )));
        }
        let names = layers.iter().map(|other| other.name.as_str());
        refuse_namesakes(&names.chain([own.name()]).collect::<Vec<_>>())?;
        let (compiler, mut across) = (compiler.measuring(&[]), Self { layings: Vec::new(), files, notes });
        for other in layers {
            let laid = match lay(&compiler, own, &other) {
                Ok(compiled) => Ok(compiled),
                Err(Error::Input(message)) => {
                    let cause = message.lines().next().unwrap_or_default().to_owned();
                    across.notes.push(format!("{} cannot be laid over {}: {cause}", other.name, own.name()));
                    Err(cause)
                }
                Err(error) => return Err(error),
            };
            across.layings.push(Laying { is_built_in: other.file().is_none(), name: other.name, laid });
        }
        Ok(across)
    }

    /// Those that can be played, each with the name of its copy among the results.
    pub fn played(&self) -> impl Iterator<Item = (String, &Compiled)> {
        let laid = self.layings.iter().filter_map(|laying| laying.laid.as_ref().ok());
        (2..).map(|number| format!("scenario_{number}.toml")).zip(laid)
    }

    pub fn inputs(&self) -> &[PathBuf] {
        &self.files
    }

    /// These lay the same rules from the folder of results. A file that could not be laid has no copy there.
    pub fn flags(&self) -> Vec<String> {
        let mut copies = self.played().map(|(file, _)| file);
        let mut flags = Vec::new();
        for Laying { name, is_built_in, laid } in &self.layings {
            let source = if laid.is_ok() { copies.next() } else { is_built_in.then(|| name.clone()) };
            if let Some(source) = source {
                flags.extend([flag("--across", [source]), flag("--name", [name])].concat());
            }
        }
        flags
    }

    /// The rows of `own` and of every other, and remarks on what each laying did.
    pub fn conduct(&self, own: &Checked, options: &Options, lab: &Lab) -> Result<Surveyed> {
        let mut survey = Surveyed { rows: rows::judged(own), remarks: Vec::new(), games: 0 };
        let mut played = self.played().zip(1..);
        for Laying { name, laid, .. } in &self.layings {
            if let Err(cause) = laid {
                survey.rows.extend(rows::not_played(name, own.scenario, cause));
            } else if let Some(((file, compiled), place)) = played.next() {
                let outcome = Check::of(compiled, None, options)?.play(lab.progress, lab.journal, place)?;
                survey.games += outcome.played;
                survey.rows.extend(rows::judged(&Checked::new(&compiled.scenario, file, None, outcome)));
                survey.remarks.extend(remark(own.scenario, &compiled.scenario));
            }
        }
        Ok(survey)
    }
}

pub struct Surveyed {
    pub rows: Vec<AcrossRow>,
    pub remarks: Vec<String>,
    /// Those of the others.
    pub games: u64,
}

/// Among other factions, the metric with the nearest name is no answer to a missing one, so that advice is left out.
fn lay(compiler: &Compiler, own: &Scenario, other: &Layers) -> Result<Compiled> {
    let laid = own.under(other)?;
    let factions = (laid.factions() != own.factions()).then(|| listed(&laid.factions(), 8));
    Compiled::new(compiler, laid).map_err(|error| match (error, factions) {
        (Error::Input(message), Some(factions)) => {
            let cause = message.split([';', '\n']).next().unwrap_or_default();
            Error::Input(format!("its factions are {factions}, and {cause}"))
        }
        (error, _) => error,
    })
}

/// Says so if `laid` changes nothing, or takes the place of something that `own` changed.
fn remark(own: &Scenario, laid: &Scenario) -> Option<String> {
    let differing = changes(&rule_keys(own), &rule_keys(laid));
    if differing.is_empty() {
        return Some(format!("{} changes nothing in {}.", laid.name(), own.name()));
    }
    let changed: Vec<&str> = own.keys().filter(|key| key.is_changed()).map(|key| key.name).collect();
    let replaced = differing.iter().filter(|change| changed.contains(&change.key.as_str())).map(|change| {
        let [before, after] =
            [&change.before, &change.after].map(|value| value.as_ref().map(|text| clipped(text, 40)));
        match after {
            Some(after) => format!("{} ({} becomes {after})", change.key, before.unwrap_or_default()),
            None => format!("{} (dropped)", change.key),
        }
    });
    let replaced: Vec<String> = replaced.collect();
    (!replaced.is_empty())
        .then(|| format!("{} overrides {} in {}.", laid.name(), own.name(), listed(&replaced, 3)))
}
