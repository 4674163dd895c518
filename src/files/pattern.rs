//! Wildcards in paths, which the shells of Windows leave to the program.

use std::path::{Path, PathBuf};

use glob::MatchOptions;

use crate::{
    error::{Error, Result},
    wording::quoted,
};

/// The paths that match, in order, if `path` has `*` or `?` and names nothing as it stands. Otherwise `path` itself.
pub fn expand(path: &Path) -> Result<Vec<PathBuf>> {
    let Some(pattern) = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists()) else {
        return Ok(vec![path.to_owned()]);
    };
    let refuse = |cause: &str| Error::Input(format!("{} {cause}", quoted(pattern)));
    let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::default() };
    // On Windows a bracket is a letter like any other.
    let matches = glob::glob_with(&pattern.replace('[', "[[]"), options)
        .map_err(|error| refuse(&format!("is no pattern: {}", error.msg)))?;
    let readable = |found: glob::GlobResult| {
        found.map_err(|error| Error::io("read", error.path().to_owned())(error.into()))
    };
    let paths: Vec<PathBuf> = matches.map(readable).collect::<Result<_>>()?;
    if paths.is_empty() { Err(refuse("matches nothing")) } else { Ok(paths) }
}
