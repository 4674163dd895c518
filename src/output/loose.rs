//! A single file that the user named, outside any folder of results.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::error::{Error, Result};

pub struct LooseFile {
    /// Where a link leads, if the name is one.
    path: PathBuf,
}

impl LooseFile {
    /// Makes the file's folder and proves that it can be written, before any work is spent on it.
    pub fn claim(path: &Path) -> Result<Self> {
        let prove = || -> io::Result<PathBuf> {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let existed = path.symlink_metadata().is_ok();
            File::options().append(true).create(true).open(path)?;
            // A pipe, such as /dev/stdout may be, has no real path.
            let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            if !existed {
                fs::remove_file(path)?;
            }
            Ok(real)
        };
        Ok(Self { path: prove().map_err(Error::io("write", path))? })
    }

    pub fn is(&self, other: &Path) -> bool {
        other.canonicalize().as_deref().unwrap_or(other) == self.path
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes in place, which suits a file that a CI server has made to be filled.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<()> {
        fs::write(&self.path, contents).map_err(Error::io("write", &self.path))
    }

    /// Swaps the file whole, so that a failure leaves the old one as it was.
    pub fn replace(&self, contents: &str) -> Result<()> {
        let swap = || -> io::Result<()> {
            let folder = self.path.parent().unwrap_or(&self.path);
            // Made as any file is, so that it gets the usual permissions and not a temporary file's.
            let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            new.write_all(contents.as_bytes())?;
            new.as_file().sync_all()?;
            new.persist(&self.path).map(drop).map_err(|failure| failure.error)
        };
        swap().map_err(Error::io("write", &self.path))
    }
}
