//! Shares a range of games among workers, a short block at a time, lowest numbers first.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::Pause;
use crate::{
    error::{Error, Result},
    interrupt,
};

/// Long enough to hide the cost of claiming a block, short enough that all workers finish together.
const BLOCK_TIME: Duration = Duration::from_millis(2);

const MOST_GAMES_IN_A_BLOCK: u64 = 4096;

/// Calls `play` on blocks that cover `games` once, or its first games if Ctrl-C or `pause` comes first.
/// Returns the workers that took part, and the first game that was not played.
///
/// After a failure no block is begun, but those under way go on. They hold every lower game,
/// so the failure that is returned is the first in game order.
pub fn share_out<W: Send>(
    games: Range<u64>,
    pause: Pause,
    new_worker: impl Fn() -> W + Sync,
    play: impl Fn(&mut W, Range<u64>) -> Result<()> + Sync,
) -> Result<(Vec<W>, u64)> {
    let unclaimed = Unclaimed { next: AtomicU64::new(games.start), end: games.end, is_closed: false.into() };
    let work = |_| -> std::result::Result<Option<W>, (u64, Error)> {
        let _stops_the_others = CloseOnExit(&unclaimed);
        let (mut worker, mut size) = (None, 1);
        while interrupt::check().is_ok()
            && !pause()
            && let Some(block) = unclaimed.claim(size)
        {
            let (first, worker) = (block.start, worker.get_or_insert_with(&new_worker));
            let began = Instant::now();
            play(worker, block).map_err(|error| (first, error))?;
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
    let reached = unclaimed.next.into_inner();
    failures
        .into_iter()
        .min_by_key(|&(first, _)| first)
        .map_or(Ok((workers, reached)), |(_, error)| Err(error))
}

struct Unclaimed {
    next: AtomicU64,
    end: u64,
    is_closed: AtomicBool,
}

impl Unclaimed {
    fn claim(&self, size: u64) -> Option<Range<u64>> {
        if self.is_closed.load(Relaxed) {
            return None;
        }
        let block_end = |start: u64| start.saturating_add(size).min(self.end);
        let start =
            self.next.fetch_update(Relaxed, Relaxed, |start| (start < self.end).then(|| block_end(start)));
        start.ok().map(|start| start..block_end(start))
    }
}

/// Whatever makes a worker leave, be it a pause, a failure or a panic, leaves no work worth starting.
struct CloseOnExit<'a>(&'a Unclaimed);

impl Drop for CloseOnExit<'_> {
    fn drop(&mut self) {
        self.0.is_closed.store(true, Relaxed);
    }
}
