//! A folder of results, for any command: it fills whole or not at all, and harms no file of the user's.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use super::{
    Job,
    csv::{self, Dialect},
    manifest::{Digests, MANIFEST_FILE, Manifest, Provenance},
    ownership::EarlierFiles,
    saved::digest,
    staging::{self, Staging},
};
use crate::{
    batch::{Checkpoint, Shard},
    error::{Error, Result},
    files::{Claims, refuse_if_open},
    table::Table,
    wording::shell_path,
};

/// Where fresh folders are made.
const RUNS: &str = "reports/runs";

/// Where results go, and in what form.
#[derive(Clone, Default)]
pub struct Destination<'a> {
    /// Without one, a new numbered folder is named after `label`.
    pub path: Option<&'a Path>,
    pub label: &'a str,
    pub force: bool,
    /// Go on with the unfinished job that the folder holds, if any.
    pub resume: bool,
    pub dialect: Dialect,
    /// What else the command reads and writes.
    pub claims: Claims,
    /// Files that will be added once the results are in place, as a report is.
    pub additions: &'a [&'a str],
}

/// A folder with its new results in place.
#[derive(Debug)]
pub struct Committed {
    pub path: PathBuf,
    pub files: Vec<String>,
    /// Files of the earlier results that stay, since the user edited them.
    pub kept: Vec<String>,
}

/// Results on their way to a folder. Dropped before [`ResultFolder::commit`], it leaves no trace.
pub struct ResultFolder {
    path: PathBuf,
    force: bool,
    dialect: Dialect,
    flags: Vec<String>,
    bots: Digests,
    shard: Option<Shard>,
    shortfall: Option<String>,
    digests: Digests,
    claims: Claims,
    additions: Vec<String>,
    // Fields drop in this order: the folders can go only once the staging inside them has.
    staging: Staging,
    _created: CreatedFolders,
}

/// A result that is written piece by piece, then given to [`ResultFolder::keep`].
pub struct ResultFile {
    name: String,
    final_path: PathBuf,
    file: BufWriter<File>,
    digest: Sha256,
}

impl ResultFolder {
    /// Claims the folder and proves that `files` can go there, so that no work is wasted on one that is unusable.
    pub fn open(destination: &Destination, files: &[String]) -> Result<Self> {
        let mut folder = Self::claim(destination)?;
        folder.make_ready(files, &Digests::new(), false)?;
        Ok(folder)
    }

    /// Makes the folder if need be, and locks it.
    pub(super) fn claim(destination: &Destination) -> Result<Self> {
        let mut created = CreatedFolders::default();
        let Destination { path, label, force, dialect, .. } = *destination;
        let path = match path {
            None => created.create_fresh(label).map_err(Error::io("write in", RUNS))?,
            Some(path) => {
                created.create_all(path).map_err(Error::io("create the folder", path))?;
                path.to_owned()
            }
        };
        let staging = Staging::open(&path).map_err(Error::io("write in", &path))?;
        let (digests, claims) = (Digests::new(), destination.claims.clone());
        let additions = destination.additions.iter().map(|&name| name.into()).collect();
        Ok(Self {
            path,
            force,
            dialect,
            flags: Vec::new(),
            bots: Digests::new(),
            shard: None,
            shortfall: None,
            digests,
            claims,
            additions,
            staging,
            _created: created,
        })
    }

    /// A job that `resumes` has had leave to replace what it found when it began. `known` has the digests of
    /// those `files` whose contents are settled already.
    pub(super) fn make_ready(&mut self, files: &[String], known: &Digests, resumes: bool) -> Result<()> {
        self.force |= resumes;
        let is_partial = || Manifest::read(&self.path).is_ok_and(|manifest| manifest.partial);
        if !self.force && (Checkpoint::has_games(&self.work()) || is_partial()) {
            return Err(Error::Input(format!(
                "{} holds an unfinished job; add --resume to go on with it or --force to start again, or choose \
                 another --out",
                self.path.display()
            )));
        }
        let files = [files, &self.additions].concat();
        for name in files.iter().map(String::as_str).chain([MANIFEST_FILE, staging::NAME]) {
            self.claims.reserve(&format!("the result {name}"), &self.path.join(name))?;
        }
        self.files_to_replace(&files, known)?;
        if !resumes {
            self.clear_work().map_err(Error::io("write in", &self.path))?;
        }
        fs::create_dir_all(self.work()).map_err(Error::io("write in", &self.path))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub(super) fn work(&self) -> PathBuf {
        self.staging.work()
    }

    pub(super) fn clear_work(&self) -> io::Result<()> {
        self.staging.clear_work()
    }

    /// Counts files of the work, which are already on disk, among the results.
    pub(super) fn adopt(&mut self, digests: Digests) {
        self.digests.extend(digests);
    }

    /// Has the manifest tell the job's flags, bots and shard.
    pub fn stamp(&mut self, job: &Job) {
        self.flags = job.flags.clone();
        self.bots = job.bots.clone();
        self.shard = job.shard;
    }

    /// Has the manifest tell how far a run fell short of its precision.
    pub fn note_shortfall(&mut self, shortfall: Option<String>) {
        self.shortfall = shortfall;
    }

    pub(super) fn how_to_resume(&self) -> String {
        format!("To go on, repeat the command with --out {} --resume", shell_path(&self.path))
    }

    /// Adds how to go on, if a checkpoint with games in it will outlive this process.
    pub(super) fn advised(&self, error: Error) -> Error {
        if !Checkpoint::has_games(&self.work()) {
            return error;
        }
        Error::Advised(error.into(), format!("The games are saved. {}", self.how_to_resume()))
    }

    pub fn create(&self, name: &str) -> Result<ResultFile> {
        let final_path = self.path.join(name);
        let file = BufWriter::new(self.staging.create(name).map_err(Error::io("write", &final_path))?);
        Ok(ResultFile { name: name.to_owned(), final_path, file, digest: Sha256::new() })
    }

    pub fn keep(&mut self, mut result: ResultFile) -> Result<()> {
        // Syncing makes a full disk show now, while the old results are still in place.
        let synced = result.file.flush().and_then(|()| result.file.get_ref().sync_all());
        synced.map_err(Error::io("write", result.final_path))?;
        self.digests.insert(result.name, hex::encode(result.digest.finalize()));
        Ok(())
    }

    pub fn write(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        self.stage(name, contents.as_ref()).map_err(|error| self.advised(error))
    }

    fn stage(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        let mut result = self.create(name)?;
        result.append(contents)?;
        self.keep(result)
    }

    pub fn write_table(&mut self, table: &Table) -> Result<()> {
        self.write(&table.file_name(), csv::encode(table, self.dialect))
    }

    /// Swaps the new results for the old.
    ///
    /// The old manifest leaves first and the new one comes last, so a folder with a manifest has every file.
    pub fn commit(mut self, provenance: &Provenance) -> Result<Committed> {
        self.publish(provenance, false).map_err(|error| self.advised(error))
    }

    pub(super) fn commit_partial(mut self, provenance: &Provenance) -> Result<()> {
        self.publish(provenance, true).map(drop).map_err(|error| self.advised(error))
    }

    fn publish(&mut self, provenance: &Provenance, partial: bool) -> Result<Committed> {
        let mut files: Vec<String> = self.digests.keys().cloned().collect();
        // The user may have added or edited files while the games were played.
        let old = self.files_to_replace(&files, &self.digests)?;
        let (flags, bots, shard) =
            (std::mem::take(&mut self.flags), std::mem::take(&mut self.bots), self.shard);
        let manifest = Manifest {
            flags,
            bots,
            partial,
            shard,
            shortfall: self.shortfall.take(),
            ..Manifest::new(provenance, self.dialect, &self.digests)
        };
        self.stage(MANIFEST_FILE, manifest.encode().as_bytes())?;
        files.push(MANIFEST_FILE.to_owned());
        self.staging.publish_work(&old.replaceable, &files)?;
        Ok(Committed { path: self.path.clone(), files, kept: old.edited })
    }

    /// The earlier results that must make way, or why `files` cannot be written here.
    fn files_to_replace(&self, files: &[String], known: &Digests) -> Result<EarlierFiles> {
        let earlier = EarlierFiles::find(&self.path)?;
        for name in files.iter().map(String::as_str).chain([MANIFEST_FILE]) {
            let (path, is_named) = (self.path.join(name), |other: &String| other == name);
            if path.symlink_metadata().is_ok() && !earlier.replaceable.iter().any(is_named) {
                let cause = if earlier.edited.iter().any(is_named) {
                    "it has changed since candlesim wrote it"
                } else {
                    "no manifest shows that candlesim wrote it"
                };
                return Err(Error::Input(format!(
                    "{} is in the way, and {cause}, so even --force will not replace it; move or delete it, or \
                     choose another --out",
                    path.display()
                )));
            }
        }
        for name in &earlier.replaceable {
            let path = self.path.join(name);
            // Writing the same bytes again loses nothing, and lets a folder's own scenario be run into it.
            if self.claims.is_input(&path) && known.get(name) != Some(&digest(&path)?) {
                return Err(Error::Input(format!(
                    "this command reads {}, which new results in that folder would replace or remove; choose \
                     another --out, or work from a copy",
                    path.display()
                )));
            }
        }
        if !earlier.replaceable.is_empty() && !self.force {
            let path = self.path.display();
            return Err(Error::Input(format!(
                "{path} already holds results; add --force to replace them, or choose another --out"
            )));
        }
        earlier.replaceable.iter().try_for_each(|name| refuse_if_open(&self.path.join(name)))?;
        Ok(earlier)
    }
}

impl ResultFile {
    pub fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.digest.update(bytes);
        self.file.write_all(bytes).map_err(Error::io("write", &self.final_path))
    }
}

/// Folders made for the results, innermost first. Those still empty are removed on drop.
#[derive(Default)]
struct CreatedFolders(Vec<PathBuf>);

impl CreatedFolders {
    fn create_all(&mut self, path: &Path) -> io::Result<()> {
        self.0.extend(path.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned));
        fs::create_dir_all(path)
    }

    /// Numbers go on from the highest there is, so that the newest run sorts last.
    fn create_fresh(&mut self, label: &str) -> io::Result<PathBuf> {
        let runs = Path::new(RUNS);
        self.create_all(runs)?;
        let number_of =
            |entry: fs::DirEntry| entry.file_name().to_str()?.split_once('-')?.0.parse::<u16>().ok();
        let mut number = fs::read_dir(runs)?.flatten().filter_map(number_of).max().map_or(0, u32::from);
        let label: String =
            label.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        loop {
            number += 1;
            let path = runs.join(format!("{number:04}-{label}"));
            match fs::create_dir(&path) {
                Ok(()) => {
                    self.0.insert(0, path.clone());
                    return Ok(path);
                }
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for CreatedFolders {
    fn drop(&mut self) {
        for folder in &self.0 {
            let _ = fs::remove_dir(folder);
        }
    }
}
