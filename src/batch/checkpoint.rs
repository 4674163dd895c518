//! `checkpoint.jsonl`: a header, a line for each batch under way, and the digest of those lines.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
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

impl Checkpoint {
    pub(super) fn new(
        folder: &Path,
        games: u64,
        job: serde_json::Value,
        spools: BTreeMap<String, Mark>,
        batches: Vec<String>,
    ) -> Self {
        Self { folder: folder.to_owned(), header: Header { format: FORMAT, games, job, spools }, batches }
    }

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
        let (body, seal) = text.split_at(text.trim_end().rfind('\n').map_or(0, |end| end + 1));
        if seal != seal_of(body) {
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

    /// Swaps it for the last one in one step, and returns the digest of the file.
    pub(super) fn write(&self) -> Result<String> {
        let mut text = serde_json::to_string(&self.header).expect("a header has only text keys") + "\n";
        self.batches.iter().for_each(|line| text.extend([line, "\n"]));
        text += &seal_of(&text);
        let (path, next) = (self.folder.join(CHECKPOINT_FILE), self.folder.join("next-checkpoint"));
        let swap = || -> io::Result<()> {
            let mut file = File::create(&next)?;
            file.write_all(text.as_bytes())?;
            file.sync_data()?;
            fs::rename(&next, &path)
        };
        swap().map_err(Error::io("write", &path))?;
        Ok(hex::encode(Sha256::digest(text)))
    }
}

fn seal_of(lines: &str) -> String {
    format!("\"{}\"\n", hex::encode(Sha256::digest(lines)))
}

pub(super) fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::Input(format!(
        "cannot resume, because {} is damaged: {cause}. To start again, use --force in place of --resume",
        path.display()
    ))
}
