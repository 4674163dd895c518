//! What a command does, from loaded input to a written folder. Nothing here reads a flag or prints.

mod answers;
pub mod baseline;
pub mod curve;
pub mod eval;
mod forecast;
pub mod init;
mod invocation;
pub mod live;
pub mod merge;
pub mod recorded;
pub mod replay;
pub mod report;
pub mod run;
pub mod study;
pub mod unplayed;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use rayon::ThreadPool;

use crate::{
    batch::{self, Progress},
    error::{Error, Result},
    files::Claims,
    model::Compiler,
    output::{Committed, Destination, Job, Manifest, REPORT_FILES, ResultFolder, csv::Dialect},
    studies::study::NextStep,
    table::Section,
};

/// What a job works with.
pub struct Context<'a> {
    pub compiler: Compiler,
    pub pool: ThreadPool,
    started: Instant,
    shows_progress: bool,
    notify: &'a (dyn Fn(Notice, &str) + Sync),
}

/// A kind of remark that a job makes on its way.
#[derive(Clone, Copy, PartialEq)]
pub enum Notice {
    /// What it is doing.
    Status,
    /// Something valid that may not be what was meant.
    Note,
    Warning,
}

impl<'a> Context<'a> {
    /// With no number of threads, there is one for each core.
    pub fn new(
        compiler: Compiler,
        threads: Option<usize>,
        shows_progress: bool,
        notify: &'a (dyn Fn(Notice, &str) + Sync),
    ) -> Result<Self> {
        Ok(Self { compiler, pool: batch::pool(threads)?, started: Instant::now(), shows_progress, notify })
    }

    fn say(&self, notice: Notice, text: &str) {
        (self.notify)(notice, text);
    }

    fn progress(&self, games: u64) -> Progress {
        if self.shows_progress { Progress::shown(games) } else { Progress::hidden() }
    }
}

/// Where a job's results go, and in what form.
#[derive(Default)]
pub struct Output {
    /// Without one, a new folder is made.
    pub folder: Option<PathBuf>,
    /// Replace earlier results.
    pub force: bool,
    /// Go on with the unfinished job that the folder holds, if any.
    pub resume: bool,
    pub report: bool,
    /// Only say what it would take.
    pub dry_run: bool,
    pub dialect: Dialect,
    /// A fixed time between checkpoints.
    pub checkpoint: Option<Duration>,
    /// Files of their own for a study's verdicts.
    pub junit: Option<PathBuf>,
    pub markdown: Option<PathBuf>,
}

impl Output {
    fn destination<'a>(&'a self, label: &'a str, claims: Claims) -> Destination<'a> {
        let Self { force, resume, dialect, .. } = *self;
        let additions = if self.report { &REPORT_FILES[..] } else { &[] };
        Destination { path: self.folder.as_deref(), label, force, resume, dialect, claims, additions }
    }
}

/// A job whose results are in place.
#[derive(Default)]
pub struct Outcome {
    pub folder: PathBuf,
    pub files: Vec<String>,
    /// The closing screen, verdict first.
    pub sections: Vec<Section>,
    /// The games that a study played, and how long they took.
    pub effort: Option<(u64, Duration)>,
    pub next_steps: Vec<NextStep>,
    /// Bad news that must be heard even when there is no closing screen.
    pub warning: Option<String>,
    /// Why a gate did not pass, or a run fell short.
    pub failure: Option<Error>,
    /// What a dry run found, which has nothing else.
    pub rehearsal: Option<String>,
}

/// Swaps the new results for the old.
fn commit(context: &Context, folder: ResultFolder, job: &Job, games: u64) -> Result<Outcome> {
    let Committed { path, files, kept } = folder.commit(&job.provenance(games))?;
    for file in kept.iter().map(|name| path.join(name)) {
        let note = format!("{} was edited, so it is kept; it belongs to the earlier results", file.display());
        context.say(Notice::Note, &note);
    }
    Ok(Outcome { folder: path, files, ..Outcome::default() })
}

/// Adds the report of results that are safe in their folder, if it was asked for.
fn add_report(context: &Context, output: &Output, mut outcome: Outcome) -> Result<Outcome> {
    if output.report {
        report::write(&context.compiler, &outcome.folder, &report::Options::default()).inspect_err(|_| {
            context.say(
                Notice::Note,
                &format!("the results are in {}, but their report is not", outcome.folder.display()),
            );
        })?;
        outcome.files.extend(REPORT_FILES.map(String::from));
    }
    Ok(outcome)
}

/// All that is left to do for a job that was asked to resume, and is finished. It ends with the status that it had.
fn already_finished(context: &Context, output: &Output) -> Result<Option<Outcome>> {
    let folder = output.folder.clone().unwrap_or_default();
    let Outcome { folder, .. } = add_report(context, output, Outcome { folder, ..Outcome::default() })?;
    Manifest::read(&folder)?.shortfall.map_or(Ok(None), |shortfall| Err(Error::Imprecise(shortfall)))
}
