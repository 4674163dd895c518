//! The flags of a command that prints one document, or writes it to a file.

use std::path::PathBuf;

use super::print;
use crate::{error::Result, files::Claims, interrupt, jobs::init::write_new};

#[derive(clap::Args)]
pub struct OutFlags {
    /// Write to this file, in UTF-8, in place of printing
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

impl OutFlags {
    pub fn has_extension(&self, extension: &str) -> bool {
        self.out
            .as_ref()
            .and_then(|path| path.extension())
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// `inputs` are the files that `text` was made from.
    pub fn deliver(&self, text: &str, inputs: &[PathBuf]) -> Result<()> {
        let Some(path) = &self.out else { return print(text) };
        interrupt::defer()?;
        let file = Claims::reading(inputs).file("--out", path)?;
        file.prepare()?;
        write_new(&file, &anstream::adapter::strip_str(text).to_string(), self.force)
    }
}
