//! Says how long a job will take: while it is played, or from a moment's trial of it.

use super::{Context, Notice, Outcome};
use crate::{
    batch::{Forecaster, Journal, Progress, Workload, on_pool},
    error::{Error, Result},
    interrupt,
    wording::printable,
};

impl Context<'_> {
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
