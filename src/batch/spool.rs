//! A file that only grows, and can be cut back to the last point that a checkpoint vouches for.

use std::{
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::checkpoint::damaged;
use crate::{
    error::{Error, Result},
    interrupt,
};

/// The first bytes of a spool.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Mark {
    pub length: u64,
    pub sha256: String,
}

pub struct Spool {
    path: PathBuf,
    file: BufWriter<File>,
    digest: Sha256,
    length: u64,
    mark: Mark,
}

impl Spool {
    pub fn create(path: &Path, header: &[u8]) -> Result<Self> {
        let mut spool = Self::open(path)?;
        spool.append(header)?;
        spool.set_mark();
        spool.cut_to_mark()?;
        Ok(spool)
    }

    /// Goes on at `path` from the marked part of `source`, which may be the same file.
    pub fn restore(source: &Path, path: &Path, mark: &Mark) -> Result<Self> {
        let mut saved = match File::open(source) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(damaged(source, "it is missing"));
            }
            other => other.map_err(Error::io("read", source))?.take(mark.length),
        };
        let (mut spool, mut buffer) = (Self::open(path)?, vec![0; 1 << 16]);
        while let count @ 1.. = saved.read(&mut buffer).map_err(Error::io("read", source))? {
            interrupt::check()?;
            if source == path {
                spool.count(&buffer[..count]);
            } else {
                spool.append(&buffer[..count])?;
            }
        }
        spool.set_mark();
        if spool.mark.sha256 != mark.sha256 {
            return Err(damaged(source, "it has changed since it was saved"));
        }
        spool.cut_to_mark()?;
        Ok(spool)
    }

    fn open(path: &Path) -> Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = BufWriter::new(file.map_err(Error::io("write", path))?);
        Ok(Self { path: path.to_owned(), file, digest: Sha256::new(), length: 0, mark: Mark::default() })
    }

    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).map_err(Error::io("write", &self.path))?;
        self.count(bytes);
        Ok(())
    }

    fn count(&mut self, bytes: &[u8]) {
        self.digest.update(bytes);
        self.length += bytes.len() as u64;
    }

    pub fn set_mark(&mut self) {
        self.mark = Mark { length: self.length, sha256: hex::encode(self.digest.clone().finalize()) };
    }

    pub fn mark(&self) -> &Mark {
        &self.mark
    }

    /// Nothing may be appended afterwards, unless the mark was at the end.
    pub fn cut_to_mark(&mut self) -> Result<()> {
        let cut = self.file.seek(SeekFrom::Start(self.mark.length));
        cut.and_then(|length| self.file.get_ref().set_len(length)).map_err(Error::io("write", &self.path))
    }

    /// Returns the slow half of putting the spool on disk, which need not hold up those who append.
    pub fn flush(&mut self) -> Result<impl FnOnce() -> Result<()> + use<>> {
        let file = self.file.flush().and_then(|()| self.file.get_ref().try_clone());
        let (file, path) = (file.map_err(Error::io("write", &self.path))?, self.path.clone());
        Ok(move || file.sync_data().map_err(Error::io("write", path)))
    }
}
