//! Scenarios: a model's catalogue of keys, with files and flags laid over it and all of it checked.
//!
//! `file`, `sheet` and `assignment` read what was written, `keys` applies it to the `catalogue`, `resolved`
//! links the formulas and works out the numbers, and `scope` and `rule` hand the result to a model.

mod assignment;
mod catalogue;
mod declaration;
mod editing;
mod expectation;
mod families;
mod file;
mod game_formulas;
mod keys;
mod laying;
mod library;
mod link;
mod listing;
mod mixture;
mod notes;
mod place;
mod position;
mod resolved;
mod rule;
mod schema;
mod scope;
mod sheet;
mod slips;
mod starter;
mod steps;
mod suggest;
#[cfg(test)]
mod tests;
mod traits;
mod value;
mod written;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use assignment::Assignment;
pub use assignment::refuse_undone;
use catalogue::Catalogue;
pub use catalogue::fits;
pub use declaration::Kind;
pub use editing::with_keys_written;
pub use expectation::{Expectation, matches_pattern, no_metric_matches};
use file::{Opened, ScenarioFile};
pub use game_formulas::OpenFormula;
use keys::Keys;
pub use laying::Layers;
pub use library::{Library, ModelFiles};
pub use listing::{KeyView, keys_to_toml};
pub use mixture::{Mixer, Swap};
pub use position::is_position_key;
use resolved::Resolved;
pub(crate) use rule::rules;
pub use rule::{Rule, variant_named};
pub use schema::schema;
pub use scope::Scope;
use sheet::Edits;
pub use sheet::Sheet;
pub use slips::SHOWN_WITH_EXPONENT;
pub use steps::{steps, tidy};
pub use suggest::{nearest, one_of};
pub use traits::Levelling;
pub use value::{Value, toml_text};
pub use written::Written;

use crate::{
    error::Result,
    wording::{printable, quoted},
};

/// The keys that choose which games are played and what is written of them, and not how they are played.
pub const NOT_RULES: [&str; 6] =
    ["run.games", "run.seed", "run.trace", "run.trace_kinds", "run.snapshots", "run.find"];

/// Every key of one model, with a valid value.
#[derive(Clone)]
pub struct Scenario {
    name: String,
    origin: Arc<Origin>,
    /// As its file has it.
    description: String,
    /// What stands in for that, if a sheet or a flag changed a rule.
    adjustments: Option<String>,
    /// Notes on the slips in a saved file.
    slips: Vec<String>,
    expectations: Vec<Expectation>,
    games: u64,
    seed: u64,
    /// In the order that they apply.
    assignments: Vec<Arc<Assignment>>,
    edits: Arc<Edits>,
    resolved: Arc<Resolved>,
}

/// The files that a scenario was read from.
#[derive(Clone, Default)]
struct Origin {
    /// `None` for a built-in one.
    own: Option<PathBuf>,
    /// Its own, those that it extends, and sheets.
    all: Vec<PathBuf>,
    /// Notes on the slips that reading a saved one found.
    slips: Vec<String>,
}

/// A scenario as it was written, before any of it is checked.
struct Draft {
    name: String,
    origin: Arc<Origin>,
    description: String,
    expectations: Vec<Expectation>,
    catalogue: &'static Catalogue,
    assignments: Vec<Arc<Assignment>>,
    edits: Arc<Edits>,
}

impl Scenario {
    /// This scenario with each `KEY=VALUE` of `sets` applied. No file is read again.
    pub fn with(&self, sets: &[String]) -> Result<Self> {
        self.with_flag("--set", sets)
    }

    /// As [`Scenario::with`], for values that came from another flag, which messages then name.
    pub fn with_flag(&self, flag: &str, sets: &[String]) -> Result<Self> {
        let (draft, keys) = (self.draft().with_flags(flag, sets)?, &self.resolved.keys);
        let further = &draft.assignments[self.assignments.len()..];
        if further.iter().all(|assignment| keys.keeps_shape_under(assignment)) {
            let keys = keys.with_values(further)?;
            draft.finish_with(keys)
        } else {
            draft.finish()
        }
    }

    /// As [`Scenario::with`], and with a further sheet, which yields to every flag.
    pub fn with_sheet(&self, sheet: Option<&Sheet>, sets: &[String]) -> Result<Self> {
        refuse_undone(sets)?;
        self.draft().with_sheet(sheet)?.with_flags("--set", sets)?.finish()?.checked_for_saving()
    }

    /// A key in which the two differed until one sheet was laid over both.
    pub fn edited_unlike<'a>(&'a self, other: &'a Self) -> Option<&'a str> {
        let (own, others) = (&self.edits.replaced, &other.edits.replaced);
        let unlike = own.iter().find(|edit| !others.contains(edit));
        unlike.or_else(|| others.iter().find(|edit| !own.contains(edit))).map(|(key, _)| key.as_str())
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: printable(name), ..self }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Without the folder that a built-in or a saved one may be in.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The file that was named, unless the scenario is built in.
    pub fn file(&self) -> Option<&Path> {
        self.origin.own.as_deref()
    }

    /// Every file that was read for it: its own, those that it extends, and sheets.
    pub fn files(&self) -> &[PathBuf] {
        &self.origin.all
    }

    pub fn description(&self) -> &str {
        self.adjustments.as_ref().unwrap_or(&self.description)
    }

    pub fn model(&self) -> &'static str {
        self.resolved.keys.catalogue.model
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Remarks on settings that are valid but probably do not do what was meant.
    pub fn notes(&self) -> Vec<String> {
        let yielded = notes::yielded(self.resolved.keys.catalogue, &self.assignments);
        [&self.origin.slips[..], &self.slips, &self.edits.notes, &notes::notes(&self.resolved), &yielded]
            .concat()
    }

    /// The wanted keys, with the marks that a file needs if those are to adjust built-in members, and not replace them.
    pub fn keys_to_write(&self, is_wanted: impl Fn(&KeyView) -> bool) -> impl Iterator<Item = KeyView<'_>> {
        let mut names: Vec<&str> = self.keys().filter(is_wanted).map(|key| key.name).collect();
        for (table, mark) in self.resolved.keys.catalogue.marks() {
            if names.iter().any(|name| catalogue::under(table, name).is_some()) {
                names.push(&mark.name);
            }
        }
        self.keys().filter(move |key| names.contains(&key.name))
    }

    /// The reason, if no game would be played by the value that `key` was given. It may have a `*`.
    pub fn why_idle(&self, key: &str) -> Option<String> {
        notes::why_idle(&self.resolved, key)
    }

    /// The remarks that `earlier` did not give rise to.
    pub fn notes_beyond(&self, earlier: &Self) -> Vec<String> {
        let said = earlier.notes();
        self.notes().into_iter().filter(|note| !said.contains(note)).collect()
    }

    /// The library that it was loaded from.
    pub fn library(&self) -> &'static Library {
        self.resolved.keys.catalogue.library
    }

    pub fn vocabulary(&self) -> &'static crate::formula::Vocabulary {
        self.resolved.keys.catalogue.vocabulary
    }

    /// In the order that the scenario lists them. None for a model without factions.
    pub fn factions(&self) -> Vec<&str> {
        self.resolved.keys.factions.iter().map(|faction| faction.name.as_str()).collect()
    }

    /// The keys with no faction's overrides.
    pub fn root(&self) -> Scope<'_> {
        Scope::new(&self.resolved, Ok(None))
    }

    /// The keys as one faction sees them. If there is no such faction, reading any of them fails.
    pub fn faction(&self, name: &str) -> Scope<'_> {
        let factions = self.factions();
        let viewer =
            factions.iter().position(|faction| *faction == name).map(Some).ok_or_else(
                || match factions[..] {
                    [] => format!("the model `{}` has no factions", self.model()),
                    _ => format!("unknown faction {}{}", quoted(name), one_of(name, &factions)),
                },
            );
        Scope::new(&self.resolved, viewer)
    }

    fn checked_for_saving(self) -> Result<Self> {
        file::check_saved_size(&self.name, &self.to_toml()).map(|()| self)
    }

    fn draft(&self) -> Draft {
        let Self { name, origin, description, expectations, assignments, edits, resolved, .. } = self.clone();
        Draft {
            name,
            origin,
            description,
            expectations,
            catalogue: resolved.keys.catalogue,
            assignments,
            edits,
        }
    }
}

impl Draft {
    fn blank(name: String, catalogue: &'static Catalogue) -> Self {
        let (origin, description, expectations, assignments, edits) = Default::default();
        Self { name, origin, description, expectations, catalogue, assignments, edits }
    }

    fn open(library: &'static Library, opened: Opened) -> Result<Self> {
        let name = opened.name();
        let files = opened.chain(library)?;
        let mut draft = Self::blank(name, catalogue_of_chain(library, &files)?);
        draft.origin = Arc::new(Origin {
            own: files.last().and_then(|file| file.path.clone()),
            all: files.iter().filter_map(|file| file.path.clone()).collect(),
            slips: slips::refuse(files.iter().flat_map(|file| file.slips.clone()))?,
        });
        for (layer, file) in (1..).zip(files) {
            // A base's description would be untrue of a file that changes it.
            draft.description = file.description;
            if let Some(own) = file.expectations {
                Expectation::inherit(&mut draft.expectations, own);
            }
            let layered = file.assignments.into_iter().map(|own| Arc::new(Assignment { layer, ..own }));
            draft.assignments.extend(layered);
        }
        Expectation::check_count(&draft.expectations)?;
        Ok(draft)
    }

    fn with_sheet(mut self, sheet: Option<&Sheet>) -> Result<Self> {
        if let Some(sheet) = sheet {
            Arc::make_mut(&mut self.origin).all.push(sheet.path.clone());
            sheet.lay(self.catalogue, &mut self.assignments, Arc::make_mut(&mut self.edits))?;
        }
        Ok(self)
    }

    fn with_flags(mut self, flag: &str, sets: &[String]) -> Result<Self> {
        let layer = self.assignments.last().map_or(0, |last| last.layer) + 1;
        for set in sets {
            self.assignments.push(Arc::new(Assignment::from_flag(flag, set, layer)?));
        }
        Ok(self)
    }

    fn finish(self) -> Result<Scenario> {
        let keys = Keys::new(self.catalogue, &self.assignments)?;
        self.finish_with(keys)
    }

    fn finish_with(self, keys: Keys) -> Result<Scenario> {
        let Self { name, origin, description, expectations, assignments, edits, .. } = self;
        let resolved = Arc::new(Resolved::new(keys)?);
        notes::refuse_stray_params(&resolved, &assignments)?;
        let slips = slips::refuse(slips::in_keys(&resolved, &assignments))?;
        let root = Scope::new(&resolved, Ok(None));
        let (games, seed) = (root.read("run.games")?, root.read("run.seed")?);
        let scenario = Scenario {
            name,
            origin,
            description,
            adjustments: None,
            slips,
            expectations,
            games,
            seed,
            assignments,
            edits,
            resolved,
        };
        Ok(Scenario { adjustments: scenario.describe_adjustments(), ..scenario })
    }
}

/// The file that extends no other decides the model. The rest may only repeat it.
fn catalogue_of_chain(library: &'static Library, files: &[ScenarioFile]) -> Result<&'static Catalogue> {
    let catalogue = match &files[0].model {
        Some((model, place)) => library.catalogue(Some(model)).map_err(|error| place.error(error))?,
        None => library.catalogue(None)?,
    };
    let base = catalogue.model;
    match files.iter().filter_map(|file| file.model.as_ref()).find(|(model, _)| model != base) {
        Some((model, place)) => Err(place
            .error(format!("`model` is {}, but this file extends a scenario of `{base}`", quoted(model)))),
        None => Ok(catalogue),
    }
}
