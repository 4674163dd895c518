//! The files behind the rules: reading them, noticing a change, and adding new ones beside them.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    error::{Error, Result},
    files::{Claims, TextFile},
    models::LIBRARY,
    scenario::{Scenario, Sheet},
    wording::quoted,
};

#[derive(Clone)]
pub struct Source {
    /// A file, or the name of a built-in scenario.
    pub name: String,
    pub sheet: Option<PathBuf>,
    /// How many games to play, if not the scenario's own number.
    pub games: Option<u64>,
}

/// The rules as the files have them.
pub struct Loaded {
    pub scenario: Scenario,
    /// That of the scenario's own file, unless it is built in.
    pub text: Option<String>,
}

/// When each of some files was last written, and its size.
pub type Stamps = Vec<Option<(Option<SystemTime>, u64)>>;

impl Source {
    pub fn load(&self) -> Result<Loaded> {
        let path = Path::new(&self.name);
        let is_file = LIBRARY.built_in(&self.name).is_none() && path.exists() && !path.is_dir();
        let mut files = self.sheet.as_deref().into_iter().chain(is_file.then_some(path));
        if let Some(pipe) = files.find(|file| file.exists() && !file.is_file()) {
            return Err(Error::Input(format!(
                "{} must be a plain file, to be read again when it changes",
                pipe.display()
            )));
        }
        match is_file.then(|| read(path)) {
            Some(Ok(text)) => self.load_as(text),
            // The library says best what is wrong with a name or a file.
            _ => Ok(Loaded { scenario: LIBRARY.load(&self.name, self.sheet()?.as_ref(), &[])?, text: None }),
        }
    }

    /// The rules, were the scenario's file to hold `text`.
    pub fn load_as(&self, text: String) -> Result<Loaded> {
        let scenario = LIBRARY.load_as(Path::new(&self.name), &text, self.sheet()?.as_ref())?;
        Ok(Loaded { scenario, text: Some(text) })
    }

    fn sheet(&self) -> Result<Option<Sheet>> {
        self.sheet.as_deref().map(Sheet::open).transpose()
    }
}

pub fn read(path: &Path) -> Result<String> {
    TextFile::read(path, 1).and_then(TextFile::whole).map_err(Error::io("read", path))
}

pub fn stamps(files: &[PathBuf]) -> Stamps {
    files.iter().map(|file| file.metadata().ok().map(|facts| (facts.modified().ok(), facts.len()))).collect()
}

/// The name of a scenario file in the starting folder, from what a user typed.
pub fn file_name(typed: &str) -> Result<String> {
    let stem = typed.trim().trim_end_matches(".toml");
    let is_plain = stem.starts_with(char::is_alphanumeric)
        && stem.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c));
    is_plain.then(|| format!("{stem}.toml")).ok_or_else(|| {
        Error::Input(format!(
            "{} cannot name a new file: use letters, digits, `-` and `_`. It goes in the folder where the workbench was started",
            quoted(typed)
        ))
    })
}

/// Writes nothing, and returns false, if anything has that name, even a link that leads nowhere.
pub fn create(name: &str, text: &str) -> Result<bool> {
    let path = Path::new(name);
    if path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    Claims::default().file("saving", path)?.create(text.as_bytes())
}
