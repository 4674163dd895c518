//! `manifest.json`: what made a folder of results, and which of its files are the tool's.

use std::{collections::BTreeMap, fs, io, path::Path};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::run::EVENTS_FILE;
use crate::error::{Error, Result};

pub const MANIFEST_FILE: &str = "manifest.json";

const FORMAT: u32 = 1;
const TOOL: &str = env!("CARGO_PKG_NAME");

/// What made the results. It holds no time, thread count or path, so that a rerun gives the same bytes.
#[derive(Serialize)]
pub struct Provenance<'a> {
    pub command: &'a str,
    pub model: &'a str,
    pub seed: u64,
    /// How many were played.
    pub games: u64,
}

/// The SHA-256 of each file in hexadecimal, by name.
pub type Digests = BTreeMap<String, String>;

#[derive(Serialize)]
struct Manifest<'a> {
    format: u32,
    tool: &'a str,
    version: &'a str,
    #[serde(flatten)]
    provenance: &'a Provenance<'a>,
    fingerprint: String,
    files: &'a Digests,
}

pub fn encode(provenance: &Provenance, files: &Digests) -> String {
    let version = env!("CARGO_PKG_VERSION");
    let manifest =
        Manifest { format: FORMAT, tool: TOOL, version, provenance, fingerprint: fingerprint(files), files };
    serde_json::to_string_pretty(&manifest).expect("a manifest has only text keys") + "\n"
}

/// The digest of what `sha256sum` prints for the tables. A trace only listens, so it is left out.
fn fingerprint(files: &Digests) -> String {
    let tables = files.iter().filter(|(name, _)| name.ends_with(".csv") && *name != EVENTS_FILE);
    let listing: String = tables.map(|(name, digest)| format!("{digest}  {name}\n")).collect();
    hex::encode(Sha256::digest(listing))
}

/// The names of the files that the tool wrote in `folder`, the manifest first. None without a manifest of ours.
pub fn files_written_in(folder: &Path) -> Result<Vec<String>> {
    #[derive(Deserialize)]
    struct Earlier {
        tool: String,
        files: BTreeMap<String, serde::de::IgnoredAny>,
    }

    let path = folder.join(MANIFEST_FILE);
    let bytes = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        other => other.map_err(Error::io("read", path))?,
    };
    let Some(earlier) = serde_json::from_slice::<Earlier>(&bytes).ok().filter(|earlier| earlier.tool == TOOL)
    else {
        return Ok(Vec::new());
    };
    // Whatever an edited manifest says, only plain files of this very folder can be the tool's.
    let is_here = |name: &String| {
        Path::new(name).file_name().is_some_and(|last| last == name.as_str()) && folder.join(name).is_file()
    };
    let listed = earlier.files.into_keys().filter(|name| name != MANIFEST_FILE).filter(is_here);
    Ok([MANIFEST_FILE.to_owned()].into_iter().chain(listed).collect())
}
