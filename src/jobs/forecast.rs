//! Says how long a job will take: while it is played, or from a moment's trial of it.

use std::time::Duration;

use super::{Context, Notice, Outcome, Output};
use crate::{
    batch::{Batch, Forecaster, Journal, Progress, Workload, on_pool},
    error::{Error, Result},
    interrupt,
    studies::study::{MOST_GAMES, Sketch},
    wording::printable,
};

/// Checking this many sets of rules can hold up the first game for a second.
const MANY_CHECKS: usize = 100;
const TRIAL_BEFORE_CHECKS: Duration = Duration::from_millis(400);

impl Context<'_> {
    /// Gives a rough time from a few games of the rules as they are, if the real games are slow to begin.
    /// Whatever is wrong with the input is left to the checks.
    pub fn forecast_before_checks(
        &self,
        Sketch { scenario, checks, games }: &Sketch,
        output: &Output,
    ) -> Result<()> {
        if *checks < MANY_CHECKS || *games > MOST_GAMES {
            return Ok(());
        }
        let (progress, threads) = (&Progress::hidden(), self.pool.current_num_threads());
        let trial = || {
            let (model, seed) = (self.compiler.compile(scenario)?, scenario.seed());
            let is_enough = || progress.pace(threads).time >= TRIAL_BEFORE_CHECKS;
            let batch = Batch { seed, games: 0..*games, progress };
            batch.fold_until_pause([&*model], [seed], || (), |(), _, _| (), &is_enough)
        };
        let played = interrupt::watch(|| on_pool(&self.pool, trial), || Ok(()), |error| error);
        interrupt::check()?;
        // A job that resumes may have played most of them.
        let (workload, pace) =
            (Workload { games: *games, may_stop_early: output.resume }, progress.pace(threads));
        if played.is_ok() && workload.is_long(pace) {
            let news =
                format!("Checking the input first. Its games should then take {}.", workload.duration(pace));
            self.say(Notice::Status, &news);
        }
        Ok(())
    }

    /// To be called now and then while the games are played.
    pub(super) fn forecaster(&self, progress: &Progress, workload: Workload) -> impl FnMut() {
        let mut forecaster = Forecaster::new(workload);
        move || {
            let pace = progress.pace(self.pool.current_num_threads());
            if let Some(news) = forecaster.news(pace, self.started.elapsed()) {
                progress.above(|| self.say(Notice::Status, &news));
            }
        }
    }
}

/// A dry run of a job that would play `intent`. It plays the first second of `work`, and keeps nothing.
pub(super) fn rehearse<T: Send>(
    context: &Context,
    intent: &str,
    workload: Workload,
    work: impl FnOnce(&Progress, &Journal) -> Result<T> + Send,
) -> Result<Outcome> {
    let (progress, journal, threads) =
        (Progress::hidden(), Journal::default(), context.pool.current_num_threads());
    let mut measured = None;
    let stop_when_measured = || {
        let pace = progress.pace(threads);
        if measured.is_some() || pace.games > 0 && pace.is_telling(context.started.elapsed()) {
            measured.get_or_insert(pace);
            journal.close()?;
            journal.request_checkpoint();
        }
        Ok(())
    };
    let ended = interrupt::watch(
        || on_pool(&context.pool, || work(&progress, &journal)),
        stop_when_measured,
        |error| error,
    );
    interrupt::check()?;
    let duration = match (ended, measured) {
        (Ok(_) | Err(Error::Interrupted), Some(pace)) => workload.duration(pace),
        (Err(error), _) => return Err(error),
        (Ok(_), None) => {
            let pace = progress.pace(threads);
            Workload { games: pace.games, may_stop_early: false }.duration(pace)
        }
    };
    let rehearsal = format!("This would play {}.\nIt would take {duration}.", printable(intent));
    Ok(Outcome { rehearsal: Some(rehearsal), ..Outcome::default() })
}
