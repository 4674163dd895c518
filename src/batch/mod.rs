//! Plays many games on the threads of the current rayon pool. No result depends on how many there are.

mod blocks;
mod checkpoint;
mod forecast;
mod in_order;
mod journal;
mod progress;
mod shard;
mod spool;
#[cfg(test)]
mod tests;
mod timer;
mod worker;

use std::{io, ops::Range};

pub use checkpoint::{CHECKPOINT_FILE, Checkpoint};
pub use forecast::{Forecaster, Workload};
use in_order::InOrder;
pub use journal::{JOURNAL_FILE, Journal};
pub use progress::Progress;
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use shard::Shard;
pub use timer::CheckpointTimer;
use worker::Worker;
pub use worker::{chronicle, episode, playback, position, row};

use crate::{
    error::{Error, Result},
    model::{Event, Finds, GameKey, Model},
    sort::Sort,
    stats::{Layout, Merge, Observation, Tally},
    table::Cell,
};

/// Says when to begin no more games. Those under way are finished, so the games played have no gaps.
pub type Pause<'a> = &'a (dyn Fn() -> bool + Sync);

const NEVER: Pause = &|| false;

/// A pool of this many threads, or of one for each core.
pub fn pool(threads: Option<usize>) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(io::Error::other).map_err(Error::io("start", "the worker threads"))
}

/// Does `work` on a pool. Rayon sees one type of closure, so that its machinery is compiled once.
pub fn on_pool<T: Send>(pool: &ThreadPool, work: impl FnOnce() -> T + Send) -> T {
    let mut result = None;
    let work: Box<dyn FnOnce() + Send + '_> = Box::new(|| result = Some(work()));
    pool.install(work);
    result.expect("the work was done")
}

/// Does `count` jobs side by side and returns their results in order, or the error of the lowest job.
///
/// A job may play batches of its own. Threads that find no job left join in those.
pub fn each<T: Send>(count: usize, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let (workers, reached) = blocks::share_out(0..count as u64, NEVER, Vec::new, |done, block| {
        block.into_iter().try_for_each(|index| job(index as usize).map(|result| done.push((index, result))))
    })?;
    if reached < count as u64 {
        return Err(Error::Interrupted);
    }
    let mut done: Vec<_> = workers.into_iter().flatten().collect();
    done.order_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}

/// Which games to play. Batches may run side by side in one pool, and share one progress bar.
///
/// When games fail, the error is that of the lowest-numbered one.
pub struct Batch<'a> {
    pub seed: u64,
    pub games: Range<u64>,
    pub progress: &'a Progress,
}

/// The rows and events of consecutive games, which a worker encodes and a single writer takes in order.
pub trait Chunk: Send {
    fn add_game(&mut self, game: u64, row: &[Cell], events: &[Event], finds: &Finds);

    /// What the game that was just added gave for each metric.
    fn add_observations(&mut self, _observations: &[Observation]) {}

    /// The memory that it holds.
    fn bytes(&self) -> usize;
}

impl Batch<'_> {
    /// Plays each game under every one of `models`, on the same luck, and folds what they observed.
    pub fn fold<T: Merge + Send, const N: usize>(
        &self,
        models: [&dyn Model; N],
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, [&[Observation]; N]) + Sync,
    ) -> Result<T> {
        let (folded, reached) = self.fold_until_pause(models, [self.seed; N], empty, add, NEVER)?;
        if reached < self.games.end { Err(Error::Interrupted) } else { Ok(folded) }
    }

    /// As [`Batch::fold`], with a seed for each model in place of the batch's, and only until a pause or Ctrl-C.
    /// Also returns the first game that was not played.
    pub fn fold_until_pause<T: Merge + Send, const N: usize>(
        &self,
        models: [&dyn Model; N],
        seeds: [u64; N],
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, [&[Observation]; N]) + Sync,
        pause: Pause,
    ) -> Result<(T, u64)> {
        self.progress.begin();
        let new_worker = || (models.map(Worker::new), empty());
        let (workers, reached) =
            blocks::share_out(self.games.clone(), pause, new_worker, |(sides, folded), block| {
                self.progress.proceed()?;
                for game in block.clone() {
                    sides
                        .iter_mut()
                        .zip(seeds)
                        .try_for_each(|(worker, seed)| worker.observe(GameKey { seed, game }))?;
                    add(folded, game, sides.each_ref().map(Worker::observations));
                }
                self.progress.advance((block.end - block.start) * N as u64);
                Ok(())
            })?;
        Ok((merged(workers.into_iter().map(|(_, folded)| folded)).unwrap_or_else(empty), reached))
    }

    /// As [`Batch::fold_until_pause`], for a `play` that makes `sides` games of each key in a way of its own.
    pub fn fold_keys<T: Merge + Send>(
        &self,
        sides: u64,
        empty: impl Fn() -> T + Sync,
        play: impl Fn(&mut T, GameKey) -> Result<()> + Sync,
        pause: Pause,
    ) -> Result<(T, u64)> {
        self.progress.begin();
        let (parts, reached) = blocks::share_out(self.games.clone(), pause, &empty, |folded, block| {
            for key in block.map(|game| self.key(game)) {
                let played = play(folded, key);
                worker::check_formulas(key).and(played)?;
                self.progress.advance(sides);
            }
            Ok(())
        })?;
        Ok((merged(parts.into_iter()).unwrap_or_else(empty), reached))
    }

    /// The metrics alone, with no detail.
    pub fn tally(&self, model: &dyn Model) -> Result<Tally> {
        let empty = || Tally::new(model.metrics(), &Layout::default());
        self.fold([model], empty, |tally, _, [observations]| tally.add_game(observations))
    }

    /// Metrics and detail, while every game's row, and the events of games below `traced`, go to `write`.
    /// After a pause or Ctrl-C, the tally is of the first games only.
    pub fn record<P: Chunk>(
        &self,
        model: &dyn Model,
        traced: u64,
        blank: impl Fn() -> P + Sync,
        write: impl FnMut(P) -> Result<()> + Send,
        pause: Pause,
    ) -> Result<Tally> {
        let layout = model.layout();
        let empty = || Tally::new(model.metrics(), &layout);
        let chunks = InOrder::new(self.games.start, write);
        self.progress.begin();
        let new_worker = || (Worker::new(model), empty());
        let (workers, _) =
            blocks::share_out(self.games.clone(), pause, new_worker, |(worker, tally), block| {
                let place = chunks.reserve(block.clone());
                self.progress.proceed()?;
                let mut chunk = blank();
                for game in block.clone() {
                    worker.record(self.key(game), tally.detail_mut(), game < traced)?;
                    tally.add_game(worker.observations());
                    chunk.add_game(game, worker.row(), worker.events(), worker.finds());
                    chunk.add_observations(worker.observations());
                }
                self.progress.advance(block.end - block.start);
                place.fill(chunk)
            })?;
        Ok(merged(workers.into_iter().map(|(_, tally)| tally)).unwrap_or_else(empty))
    }

    fn key(&self, game: u64) -> GameKey {
        GameKey { seed: self.seed, game }
    }
}

fn merged<T: Merge>(parts: impl Iterator<Item = T>) -> Option<T> {
    parts.reduce(|mut whole, part| {
        whole.merge(part);
        whole
    })
}
