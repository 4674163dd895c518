//! The files that one command reads and writes, so that no output lands on an input or on another output.

use std::path::{Path, PathBuf};

use super::{OutputFile, paths::resolve};
use crate::error::{Error, Result};

#[derive(Clone, Default)]
pub struct Claims {
    inputs: Vec<PathBuf>,
    outputs: Vec<Output>,
}

#[derive(Clone)]
struct Output {
    /// Resolved, and in lower case: Windows and macOS take `A.xml` and `a.xml` for one file.
    path: PathBuf,
    writer: String,
}

impl Claims {
    pub fn reading(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), outputs: Vec::new() }
    }

    /// Whether `path` is an input, under any of its names.
    pub fn is_input(&self, path: &Path) -> bool {
        // Comparing opens both files, which would wait for ever on a pipe.
        let is_same =
            |input: &PathBuf| input.is_file() && same_file::is_same_file(input, path).unwrap_or(false);
        path.is_file() && self.inputs.iter().any(is_same)
    }

    /// Claims the file that `flag` names.
    pub fn file(&mut self, flag: &str, path: &Path) -> Result<OutputFile> {
        if self.is_input(path) {
            return Err(Error::Input(format!(
                "{flag} would overwrite {}, which this command reads; name another file",
                path.display()
            )));
        }
        let file = OutputFile::new(path)?;
        if !file.is_stream() {
            self.reserve(flag, path)?;
        }
        Ok(file)
    }

    /// Keeps every other output off `path`, the folders above it and anything below it.
    pub fn reserve(&mut self, writer: &str, path: &Path) -> Result<()> {
        let resolved = resolve(path).map_err(Error::io("write", path))?;
        let folded = PathBuf::from(resolved.to_string_lossy().to_lowercase());
        let overlaps = |other: &&Output| other.path.starts_with(&folded) || folded.starts_with(&other.path);
        if let Some(other) = self.outputs.iter().find(overlaps) {
            return Err(Error::Input(format!(
                "{} and {writer} would overwrite each other at {}; give them different names",
                other.writer,
                path.display()
            )));
        }
        self.outputs.push(Output { path: folded, writer: writer.into() });
        Ok(())
    }
}
