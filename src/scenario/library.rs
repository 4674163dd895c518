//! The models that scenarios can be of: their keys and their built-in scenarios. Every scenario is loaded from here.

use std::{path::Path, sync::OnceLock};

use include_dir::Dir;

use super::{Draft, Scenario, Sheet, catalogue::Catalogue, file::Opened, one_of, place::Medium};
use crate::{
    error::{Error, Result},
    formula::Vocabulary,
    sort::Sort,
    wording::quoted,
};

/// What a model brings to the library.
pub struct ModelFiles {
    pub name: &'static str,
    /// The annotated TOML files that declare its keys.
    pub catalogue: &'static [&'static str],
    pub scenarios: &'static Dir<'static>,
    pub vocabulary: &'static Vocabulary,
}

pub struct Library {
    /// A catalogue is parsed when it is first needed.
    models: Vec<(ModelFiles, OnceLock<std::result::Result<Catalogue, String>>)>,
}

impl Library {
    /// The first model is the default.
    pub fn new(models: impl IntoIterator<Item = ModelFiles>) -> Self {
        Self { models: models.into_iter().map(|files| (files, OnceLock::new())).collect() }
    }

    /// Loads a built-in scenario or a file, then applies the sheet and each `KEY=VALUE` of `sets`.
    pub fn load(
        &'static self,
        name_or_path: &str,
        sheet: Option<&Sheet>,
        sets: &[String],
    ) -> Result<Scenario> {
        let draft = Draft::open(self, Opened::find(self, name_or_path, Path::new(""))?)?;
        draft.with_sheet(sheet)?.with_flags("--set", sets)?.finish()?.checked_for_saving()
    }

    /// As [`Library::load`], were the file at `path` to hold `text`.
    pub fn load_as(&'static self, path: &Path, text: &str, sheet: Option<&Sheet>) -> Result<Scenario> {
        Draft::open(self, Opened::file(path, text))?.with_sheet(sheet)?.finish()?.checked_for_saving()
    }

    /// Reads a scenario that was saved with results. `label` stands for the file's name in messages.
    pub fn parse(&'static self, label: &str, toml: &str) -> Result<Scenario> {
        Draft::open(self, Opened::text(Medium::Saved, label, toml))?.finish()
    }

    /// A model with every key at its default. `None` is the default model.
    pub fn defaults(&'static self, model: Option<&str>) -> Result<Scenario> {
        let catalogue = self.catalogue(model)?;
        Draft::blank(catalogue.model.into(), catalogue).finish()
    }

    pub fn model_names(&self) -> Vec<&'static str> {
        self.models.iter().map(|(files, _)| files.name).collect()
    }

    /// Sorted.
    pub fn built_in_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        let mut folders: Vec<&Dir> = self.models.iter().map(|(files, _)| files.scenarios).collect();
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            let stems = folder.files().filter_map(|file| file.path().to_str()?.strip_suffix(".toml"));
            names.extend(stems.map(String::from));
        }
        names.order();
        names
    }

    /// The text of a built-in scenario.
    pub fn built_in(&self, name: &str) -> Option<&'static str> {
        self.models
            .iter()
            .find_map(|(files, _)| files.scenarios.get_file(format!("{name}.toml"))?.contents_utf8())
    }

    pub(super) fn catalogue(&'static self, model: Option<&str>) -> Result<&'static Catalogue> {
        let Some((files, parsed)) =
            self.models.iter().find(|(files, _)| model.is_none_or(|name| name == files.name))
        else {
            let model = model.unwrap_or_default();
            return Err(Error::Input(format!(
                "unknown model {}{}",
                quoted(model),
                one_of(model, &self.model_names())
            )));
        };
        let parsed = parsed.get_or_init(|| Catalogue::parse(self, files).map_err(|error| error.to_string()));
        parsed.as_ref().map_err(|message| Error::Input(message.clone()))
    }
}
