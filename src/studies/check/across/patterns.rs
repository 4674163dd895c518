//! The scenarios that the patterns of `--across` stand for.

use std::path::{Path, PathBuf};

use crate::{
    error::{Error, Result},
    files::{expand, resolve},
    scenario::{Layers, Library, Scenario, matches_pattern},
    wording::{agree, counted, listed, printable, quoted},
};

const MOST: usize = 500;

pub struct Others {
    /// Each once, in the order that they were given.
    pub layers: Vec<Layers>,
    /// Every file that was read, for those that were skipped too.
    pub(super) files: Vec<PathBuf>,
    pub(super) notes: Vec<String>,
}

impl Others {
    /// Leaves out `own` itself, and the scenarios of other models.
    pub fn find(own: &Scenario, patterns: &[String]) -> Result<Self> {
        let library = own.library();
        let mut seen = vec![own.file().map_or_else(|| own.name().into(), identity)];
        let (mut layers, mut files, mut foreign) = (Vec::<Layers>::new(), Vec::new(), Vec::new());
        for pattern in patterns {
            for name in matching(library, pattern)? {
                let source =
                    library.built_in(&name).map_or_else(|| identity(name.as_ref()), |_| (&name).into());
                if seen.contains(&source) {
                    continue;
                }
                if seen.len() > MOST {
                    return Err(Error::Input(format!("--across may match at most {MOST} scenarios")));
                }
                seen.push(source);
                let mut other = Layers::open(library, &name)?;
                files.extend(other.files().cloned());
                if other.model != own.model() {
                    foreign.push(other.name);
                    continue;
                }
                let is_taken =
                    other.name == own.name() || layers.iter().any(|earlier| earlier.name == other.name);
                if let Some(folder) = other.file().filter(|_| is_taken).and_then(folder_name) {
                    other.name = format!("{folder}/{}", other.name);
                }
                layers.push(other);
            }
        }
        if layers.is_empty() {
            return Err(Error::Input(format!(
                "--across matches no other scenario of the model `{}`{}",
                own.model(),
                if foreign.is_empty() { "" } else { "; a file says its model with `model` or `extends`" }
            )));
        }
        let skipped = format!(
            "--across skips {} that {} not of the model `{}`: {}",
            counted(foreign.len(), "scenario"),
            agree(foreign.len(), "is", "are"),
            own.model(),
            listed(&foreign, 3)
        );
        Ok(Self { layers, files, notes: (!foreign.is_empty()).then_some(skipped).into_iter().collect() })
    }
}

fn identity(file: &Path) -> PathBuf {
    resolve(file).unwrap_or_else(|_| file.into())
}

fn folder_name(file: &Path) -> Option<String> {
    Some(printable(&identity(file).parent()?.file_name()?.to_string_lossy()))
}

/// The built-in scenarios that match, then the TOML files.
fn matching(library: &Library, pattern: &str) -> Result<Vec<String>> {
    if !pattern.contains(['*', '?']) || Path::new(pattern).exists() {
        return Ok(vec![pattern.into()]);
    }
    let mut names = library.built_in_names();
    names.retain(|name| matches_pattern(&pattern.replace('\\', "/"), name));
    let paths = match expand(pattern.as_ref()) {
        Err(Error::Input(_)) => Vec::new(),
        paths => paths?,
    };
    let is_toml = |path: &&PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"));
    names.extend(
        paths.iter().filter(is_toml).filter(|path| path.is_file()).map(|path| path.display().to_string()),
    );
    if names.is_empty() {
        return Err(Error::Input(format!(
            "--across {} matches no built-in scenario and no .toml file",
            quoted(pattern)
        )));
    }
    Ok(names)
}
