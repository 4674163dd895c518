//! Which files of a folder candlesim may replace: those that its manifest lists, for as long as nobody changes them.

use std::{collections::BTreeMap, fs, io, path::Path};

use serde::Deserialize;

use super::{
    manifest::{MANIFEST_FILE, TOOL, is_plain_name},
    saved::digest,
    shards::{SHARD_FILE, TALLIES_FILE},
};
use crate::{
    batch::{CHECKPOINT_FILE, JOURNAL_FILE},
    error::{Error, Result},
};

/// Only the program writes these, so one that has changed is damaged and not edited.
const BOOKKEEPING: [&str; 4] = [CHECKPOINT_FILE, JOURNAL_FILE, SHARD_FILE, TALLIES_FILE];

/// The files that an earlier command wrote in a folder. There are none without a manifest of candlesim's.
#[derive(Default)]
pub struct EarlierFiles {
    /// The manifest comes first.
    pub replaceable: Vec<String>,
    /// The user has edited them, or put links in their place.
    pub edited: Vec<String>,
}

impl EarlierFiles {
    pub fn find(folder: &Path) -> Result<Self> {
        /// What a manifest of any format has.
        #[derive(Deserialize)]
        struct Listing {
            tool: String,
            files: BTreeMap<String, serde_json::Value>,
        }

        let path = folder.join(MANIFEST_FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Self::default()),
            other => other.map_err(Error::io("read", path))?,
        };
        let Some(listing) =
            serde_json::from_slice::<Listing>(&bytes).ok().filter(|listing| listing.tool == TOOL)
        else {
            return Ok(Self::default());
        };
        let mut earlier = Self { replaceable: vec![MANIFEST_FILE.into()], edited: Vec::new() };
        for (name, listed) in listing.files {
            let path = folder.join(&name);
            // Whatever an edited manifest says, only plain files of this very folder can be the tool's.
            if name == MANIFEST_FILE || !is_plain_name(&name) || !path.is_file() {
                continue;
            }
            let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
            let holds_no_work = is_empty || BOOKKEEPING.contains(&&*name);
            if !path.is_symlink() && (holds_no_work || listed == digest(&path)?) {
                earlier.replaceable.push(name);
            } else {
                earlier.edited.push(name);
            }
        }
        Ok(earlier)
    }
}
