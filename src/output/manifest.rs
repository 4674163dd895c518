//! `manifest.json`: what made a folder of results, and which of its files are the tool's.

use std::{collections::BTreeMap, fs, io, path::Path};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{BUILD, csv::Dialect, exact_json, run::LISTENING_FILES};
use crate::{
    batch::Shard,
    error::{Error, Result},
};

pub const MANIFEST_FILE: &str = "manifest.json";

/// The resolved scenario. A job of several numbers or letters them, as `scenario_a.toml`.
pub const SCENARIO_FILE: &str = "scenario.toml";
/// The page and the workbook.
pub const REPORT_FILES: [&str; 2] = ["report.html", "report.xlsx"];
const FORMAT: u32 = 1;
pub(super) const TOOL: &str = env!("CARGO_PKG_NAME");

/// What made the results. It holds no time, thread count or path, so that a rerun gives the same bytes.
pub struct Provenance<'a> {
    pub command: &'a str,
    pub model: &'a str,
    pub seed: u64,
    /// How many were played.
    pub games: u64,
}

/// The SHA-256 of each file in hexadecimal, by name.
pub type Digests = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub tool: String,
    pub version: String,
    /// Release 0.1.0 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) build: Option<String>,
    pub command: String,
    /// Those that no scenario holds, as words of a command line.
    #[serde(default)]
    pub flags: Vec<String>,
    /// The digest of each bot's command, by the bot's name.
    #[serde(default, skip_serializing_if = "Digests::is_empty")]
    pub bots: Digests,
    pub model: String,
    #[serde(with = "exact_json")]
    pub seed: u64,
    pub games: u64,
    #[serde(default, skip_serializing_if = "Dialect::is_default")]
    pub csv_dialect: Dialect,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// How far a run fell short of the precision that `--until` asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortfall: Option<String>,
    pub fingerprint: String,
    pub files: Digests,
    /// Fields that someone added, which are kept when a report joins the folder.
    #[serde(flatten)]
    pub(super) others: serde_json::Map<String, serde_json::Value>,
}

impl Manifest {
    /// The candlesim that played the games.
    pub fn build(&self) -> &str {
        self.build.as_ref().unwrap_or(&self.version)
    }

    /// Its files but for a report, which is made from the others, and may since have been edited or deleted.
    pub fn results(&self) -> impl Iterator<Item = &String> {
        self.files.keys().filter(|name| !REPORT_FILES.contains(&name.as_str()))
    }

    pub fn scenario_files(&self) -> impl Iterator<Item = &String> {
        self.files.keys().filter(|name| name.starts_with("scenario") && name.ends_with(".toml"))
    }

    pub(super) fn new(provenance: &Provenance, csv_dialect: Dialect, files: &Digests) -> Self {
        Self {
            format: FORMAT,
            tool: TOOL.into(),
            version: env!("CARGO_PKG_VERSION").into(),
            build: Some(BUILD.into()),
            command: provenance.command.into(),
            model: provenance.model.into(),
            seed: provenance.seed,
            games: provenance.games,
            flags: Vec::new(),
            bots: Digests::new(),
            csv_dialect,
            partial: false,
            shard: None,
            shortfall: None,
            fingerprint: fingerprint(files),
            files: files.clone(),
            others: serde_json::Map::new(),
        }
    }

    /// Every name in its `files` is that of a file directly in `folder`, though the file may be gone.
    pub fn read(folder: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u64,
        }

        let path = folder.join(MANIFEST_FILE);
        let refuse = |cause: String| Error::Input(format!("{} {cause}", path.display()));
        let bytes = match fs::read(&path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                let cause = if folder.is_dir() { "has no manifest.json" } else { "is not a folder" };
                return Err(Error::Input(format!("{} {cause}, so it holds no results", folder.display())));
            }
            other => other.map_err(Error::io("read", &path))?,
        };
        let damaged = |error| refuse(format!("is damaged, or is not candlesim's: {error}"));
        let Versioned { format } = serde_json::from_slice(&bytes).map_err(damaged)?;
        if format > FORMAT.into() {
            return Err(refuse(format!(
                "has format {format}, the work of a newer candlesim; upgrade to read it"
            )));
        }
        let manifest: Self = serde_json::from_slice(&bytes).map_err(damaged)?;
        if manifest.tool != TOOL {
            return Err(refuse("is not candlesim's".into()));
        }
        match manifest.files.keys().find(|name| !is_plain_name(name)) {
            Some(name) => {
                Err(refuse(format!("is damaged: `{name}` is not the name of a file in its folder")))
            }
            None => Ok(manifest),
        }
    }

    pub fn encode(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest has only text keys") + "\n"
    }
}

pub(super) fn is_plain_name(name: &str) -> bool {
    Path::new(name).file_name().is_some_and(|last| last == name)
}

/// The digest of what `sha256sum` prints for the tables. Those that only listen are left out.
pub(super) fn fingerprint(files: &Digests) -> String {
    let tables =
        files.iter().filter(|(name, _)| name.ends_with(".csv") && !LISTENING_FILES.contains(&name.as_str()));
    let listing: String = tables.map(|(name, digest)| format!("{digest}  {name}\n")).collect();
    hex::encode(Sha256::digest(listing))
}
