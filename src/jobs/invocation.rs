//! Plays a job into a folder, for every command alike: with checkpoints on the way, and a tidy end on Ctrl-C.

use std::time::Duration;

use indicatif::HumanCount;

use super::{Context, Notice, Output};
use crate::{
    batch::{CheckpointTimer, Journal, Progress, Workload, on_pool},
    error::{Error, Result},
    interrupt,
    output::{Destination, Job, JobFolder, ResultFolder, SoFar},
};

/// One go at a job, which may have been begun by an earlier one.
pub struct Invocation<'a> {
    context: &'a Context<'a>,
    checkpoint: Option<Duration>,
    journal: Journal,
    folder: JobFolder,
}

impl<'a> Invocation<'a> {
    /// As [`JobFolder::open`].
    pub fn open(
        context: &'a Context<'a>,
        output: &Output,
        destination: &Destination,
        job: Job,
        files: &[String],
        spools: &[(String, Vec<u8>)],
    ) -> Result<Option<Self>> {
        let job = job.played_by(&context.compiler.bots);
        let Some((folder, journal)) = JobFolder::open(destination, job, files, spools)? else {
            return Ok(None);
        };
        if journal.games_before() > 0 {
            context.say(
                Notice::Status,
                &format!("Resuming after {} games.", HumanCount(journal.games_before())),
            );
        }
        Ok(Some(Self { context, checkpoint: output.checkpoint, journal, folder }))
    }

    pub fn games_before(&self) -> u64 {
        self.journal.games_before()
    }

    /// Returns what `work` found, and the folder to write it to. If it is interrupted, `so_far` fills the folder.
    pub fn play<T: Send>(
        self,
        progress: &Progress,
        workload: Workload,
        work: impl FnOnce(&Journal) -> Result<T> + Send,
        so_far: impl FnOnce(&Journal) -> Result<SoFar>,
    ) -> Result<(T, ResultFolder)> {
        let Self { context, checkpoint, journal, folder } = self;
        let (mut timer, mut folder) = (CheckpointTimer::new(checkpoint), Some(folder));
        let mut forecast = context.forecaster(progress, workload.less(journal.games_before()));
        let found = interrupt::watch(
            || on_pool(&context.pool, || work(&journal)),
            || {
                forecast();
                timer.tick(&journal)
            },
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
    let advice = folder.how_to_resume();
    match error {
        Error::Interrupted => match folder.leave(journal, so_far) {
            Ok(standing) => Error::Unfinished(format!("{standing}.\n{advice}")),
            Err(failure) => failure,
        },
        Error::Io { action: "write", .. } => folder.advised(error),
        Error::Input(_) => {
            folder.discard();
            error
        }
        _ => error,
    }
}
