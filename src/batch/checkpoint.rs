//! `checkpoint.jsonl`: a header, a line for each batch under way, and the digest of those lines.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::{self, File},
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::spool::Mark;
use crate::error::{Error, Result};

pub const CHECKPOINT_FILE: &str = "checkpoint.jsonl";

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    format: u64,
    /// How many are saved.
    pub games: u64,
    /// What is being played, in the words of whoever keeps the journal.
    pub job: serde_json::Value,
    pub spools: BTreeMap<String, Mark>,
}

pub struct Checkpoint {
    pub(super) folder: PathBuf,
    pub(super) header: Header,
    pub(super) batches: Vec<String>,
}

impl Header {
    pub fn new(games: u64, job: serde_json::Value, spools: BTreeMap<String, Mark>) -> Self {
        Self { format: FORMAT, games, job, spools }
    }

    /// Swaps the last checkpoint for this one in one step, and returns the digest of the file. The lines are
    /// streamed, since they may be larger than all else in memory.
    pub fn write(&self, folder: &Path, batches: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<String> {
        let (path, next) = (folder.join(CHECKPOINT_FILE), folder.join("next-checkpoint"));
        let swap = || -> io::Result<String> {
            let mut sink = BufWriter::new(Digesting { file: File::create(&next)?, digest: Sha256::new() });
            serde_json::to_writer(&mut sink, self)?;
            writeln!(sink)?;
            batches(&mut sink)?;
            let mut sink = sink.into_inner()?;
            sink.write_all(seal(sink.digest.clone()).as_bytes())?;
            sink.file.sync_data()?;
            fs::rename(&next, &path)?;
            Ok(hex::encode(sink.digest.finalize()))
        };
        swap().map_err(Error::io("write", &path))
    }
}

pub(super) type Sink = BufWriter<Digesting>;

pub(super) struct Digesting {
    file: File,
    digest: Sha256,
}

impl Write for Digesting {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.digest.update(&bytes[..written]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Checkpoint {
    /// Whether `folder` has a checkpoint that may be worth something.
    pub fn has_games(folder: &Path) -> bool {
        File::open(folder.join(CHECKPOINT_FILE)).is_ok_and(|file| {
            let line = BufReader::new(file).lines().next().and_then(io::Result::ok).unwrap_or_default();
            !serde_json::from_str::<Header>(&line).is_ok_and(|header| header.games == 0)
        })
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(CHECKPOINT_FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Err(damaged(&path, "it is missing"));
            }
            other => other.map_err(Error::io("read", &path))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let (body, last) = text.split_at(text.trim_end().rfind('\n').map_or(0, |end| end + 1));
        if last != seal(Sha256::new_with_prefix(body)) {
            return Err(damaged(&path, "it has changed since it was saved"));
        }
        let mut lines = body.lines();
        let header: serde_json::Value =
            serde_json::from_str(lines.next().unwrap_or_default()).map_err(|error| damaged(&path, error))?;
        if header["format"].as_u64().is_some_and(|format| format > FORMAT) {
            let path = path.display();
            return Err(Error::Input(format!(
                "{path} is the work of a newer candlesim; resume with that one"
            )));
        }
        let header = serde_json::from_value(header).map_err(|error| damaged(&path, error))?;
        Ok(Self { folder: folder.to_owned(), header, batches: lines.map(String::from).collect() })
    }

    pub fn job<J: for<'de> Deserialize<'de>>(&self) -> Result<J> {
        J::deserialize(&self.header.job).map_err(|error| damaged(&self.folder.join(CHECKPOINT_FILE), error))
    }
}

fn seal(lines: Sha256) -> String {
    format!("\"{}\"\n", hex::encode(lines.finalize()))
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::Input(format!(
        "cannot resume, because {} is damaged: {cause}. To start again, use --force in place of --resume",
        path.display()
    ))
}
