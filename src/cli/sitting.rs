//! Plays a job into a folder, for every command alike: with checkpoints on the way, and a tidy end on Ctrl-C.

use indicatif::HumanCount;
use rayon::ThreadPool;

use super::{print, simulate::SimulateFlags, warn};
use crate::{
    batch::{Cadence, Journal, Progress},
    error::{Error, Result},
    interrupt,
    output::{Destination, Job, JobFolder, ResultFolder, SoFar},
    wording::printable,
};

pub struct Sitting<'a> {
    flags: &'a SimulateFlags,
    journal: Journal,
    folder: JobFolder,
}

impl<'a> Sitting<'a> {
    /// As [`JobFolder::open`].
    pub fn open(
        flags: &'a SimulateFlags,
        destination: &Destination,
        job: Job,
        files: &[String],
        spools: &[(&str, Vec<u8>)],
    ) -> Result<Option<Self>> {
        let Some((folder, journal)) = JobFolder::open(destination, job, files, spools)? else {
            return Ok(None);
        };
        if journal.games_before() > 0 && !flags.quiet {
            warn(&format!("Resuming after {} games.", HumanCount(journal.games_before())));
        }
        Ok(Some(Self { flags, journal, folder }))
    }

    pub fn games_before(&self) -> u64 {
        self.journal.games_before()
    }

    /// Returns what `work` found, and the folder to write it to. If it is interrupted, `so_far` fills the folder.
    pub fn play<T: Send>(
        self,
        pool: &ThreadPool,
        progress: &Progress,
        work: impl FnOnce(&Journal) -> Result<T> + Send,
        so_far: impl FnOnce(&Journal) -> Result<SoFar>,
    ) -> Result<(T, ResultFolder)> {
        let Self { flags, journal, folder } = self;
        let (mut cadence, mut folder) = (Cadence::new(flags.checkpoint), Some(folder));
        let found = interrupt::watch(
            || pool.install(|| work(&journal)),
            || cadence.tick(&journal),
            |error| {
                progress.clear();
                wind_up(folder.take().expect("a job is wound up once"), &journal, so_far, error)
            },
        )?;
        progress.clear();
        Ok((found, folder.expect("only a job that failed is wound up").finish(journal)?))
    }
}

fn wind_up(
    folder: JobFolder,
    journal: &Journal,
    so_far: impl FnOnce(&Journal) -> Result<SoFar>,
    error: Error,
) -> Error {
    let advice = format!("To go on, repeat the command with --out {} --resume", folder.path().display());
    match error {
        Error::Interrupted => match folder.leave(journal, so_far) {
            Ok(standing) => Error::Unfinished(format!("{standing}.\n{advice}")),
            Err(failure) => failure,
        },
        Error::Io { action: "write", .. } if folder.has_saved_games() => {
            warn(&format!("note: the last checkpoint is kept. {}", printable(&advice)));
            error
        }
        Error::Input(_) => {
            folder.discard();
            error
        }
        _ => error,
    }
}

/// The whole of a command that was asked to resume a finished job.
pub fn already_finished(flags: &SimulateFlags) -> Result<()> {
    if let Some(folder) = flags.out.as_deref().filter(|_| flags.report) {
        super::report::add_to(folder)?;
    }
    if flags.quiet { Ok(()) } else { print("This job is already finished, so there is nothing to resume.\n") }
}

/// `--name value` for each of `values`.
pub fn flag(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().flat_map(|value| [name.to_owned(), value.to_string()]).collect()
}
