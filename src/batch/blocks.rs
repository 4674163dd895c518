//! Shares a range of games among workers, a short block at a time, lowest numbers first.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::{
    error::{Error, Result},
    interrupt,
};

/// Long enough to hide the cost of claiming a block, short enough that all workers finish together.
const BLOCK_TIME: Duration = Duration::from_millis(2);

const MOST_GAMES_IN_A_BLOCK: u64 = 4096;

/// Calls `play` on blocks that cover `games` once, and returns the workers that took part.
///
/// After a failure no block is begun, but those under way go on. They hold every lower game,
/// so the failure that is returned is the first in game order.
pub fn share_out<W: Send>(
    games: Range<u64>,
    new_worker: impl Fn() -> W + Sync,
    play: impl Fn(&mut W, Range<u64>) -> Result<()> + Sync,
) -> Result<Vec<W>> {
    let unclaimed = Unclaimed { next: AtomicU64::new(games.start), end: games.end };
    let work = |_| -> std::result::Result<Option<W>, (u64, Error)> {
        let _stops_the_others = CloseOnExit(&unclaimed);
        let (mut worker, mut size) = (None, 1);
        while let Some(block) = unclaimed.claim(size) {
            let (first, worker) = (block.start, worker.get_or_insert_with(&new_worker));
            let began = Instant::now();
            interrupt::check().and_then(|()| play(worker, block)).map_err(|error| (first, error))?;
            size = if began.elapsed() < BLOCK_TIME { size * 2 } else { size / 2 }
                .clamp(1, MOST_GAMES_IN_A_BLOCK);
        }
        Ok(worker)
    };
    let outcomes: Vec<_> =
        (0..rayon::current_num_threads()).into_par_iter().with_max_len(1).map(work).collect();

    let (mut workers, mut failures) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(worker) => workers.extend(worker),
            Err(failure) => failures.push(failure),
        }
    }
    failures.into_iter().min_by_key(|&(first, _)| first).map_or(Ok(workers), |(_, error)| Err(error))
}

struct Unclaimed {
    next: AtomicU64,
    end: u64,
}

impl Unclaimed {
    fn claim(&self, size: u64) -> Option<Range<u64>> {
        let block_end = |start: u64| start.saturating_add(size).min(self.end);
        let start =
            self.next.fetch_update(Relaxed, Relaxed, |start| (start < self.end).then(|| block_end(start)));
        start.ok().map(|start| start..block_end(start))
    }
}

/// A worker leaves when the games run out, or one fails, or it panics. None of these leaves work worth starting.
struct CloseOnExit<'a>(&'a Unclaimed);

impl Drop for CloseOnExit<'_> {
    fn drop(&mut self) {
        self.0.next.store(self.0.end, Relaxed);
    }
}
