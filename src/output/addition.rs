//! Files that join a finished folder of results, as its report does.
//!
//! They are listed in the manifest, so that `--force` takes them away with the results they were made from.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use super::{
    manifest::{MANIFEST_FILE, Manifest},
    saved::{SavedFolder, digest},
    staging::Staging,
};
use crate::{
    error::{Error, Result},
    files::refuse_if_open,
    interrupt,
};

/// Dropped before [`Addition::commit`], it leaves the folder as it was.
pub struct Addition {
    folder: PathBuf,
    names: Vec<String>,
    staging: Staging,
}

impl Addition {
    /// Without `force`, a file of one of these names is replaced only if it is as candlesim left it.
    pub fn open(folder: &Path, names: &[&str], force: bool) -> Result<Self> {
        let staging = Staging::open(folder).map_err(Error::io("write in", folder))?;
        let saved = SavedFolder::open(folder)?;
        for (name, path) in names.iter().map(|name| (name, folder.join(name))) {
            if path.is_symlink() || path.exists() && !path.is_file() {
                let cause = "is in the way: it is a folder or a link, and a report replaces only a file";
                return Err(Error::Input(format!("{} {cause}", path.display())));
            }
            if !force && path.exists() && saved.is_edited(name)? {
                return Err(Error::Input(format!(
                    "{} is not as candlesim wrote it; rename it to keep your work, or replace it with \
                     `candlesim report --force`",
                    path.display()
                )));
            }
            refuse_if_open(&path)?;
        }
        Ok(Self {
            folder: folder.to_owned(),
            names: names.iter().map(|&name| name.into()).collect(),
            staging,
        })
    }

    /// A place for temporary files, on the folder's own disk.
    pub fn scratch(&self) -> PathBuf {
        self.staging.incoming()
    }

    pub fn write(&self, name: &str, fill: impl FnOnce(&mut BufWriter<File>) -> Result<()>) -> Result<()> {
        let failed = || Error::io("write", self.folder.join(name));
        let mut file = BufWriter::new(self.staging.create(name).map_err(failed())?);
        fill(&mut file)?;
        file.flush().and_then(|()| file.get_ref().sync_all()).map_err(failed())
    }

    pub fn commit(self, manifest: &Manifest) -> Result<()> {
        let mut manifest = manifest.clone();
        for name in &self.names {
            manifest.files.insert(name.clone(), digest(&self.staging.incoming().join(name))?);
        }
        self.write(MANIFEST_FILE, |file| {
            file.write_all(manifest.encode().as_bytes()).map_err(Error::io("write in", &self.folder))
        })?;
        interrupt::check()?;
        // The old manifest stays until the new one is renamed over it, so the results are never without one.
        let old: Vec<String> =
            self.names.iter().filter(|name| self.folder.join(name).exists()).cloned().collect();
        let new = [&self.names[..], &[MANIFEST_FILE.to_owned()]].concat();
        self.staging.publish(&old, &new)
    }
}
