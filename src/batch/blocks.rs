//! Shares a range of games among workers, a short block at a time, lowest numbers first.

use std::{
    ops::Range,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use rayon::prelude::*;

use super::Pause;
use crate::{error::Result, interrupt};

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
    let workers: Vec<Mutex<Option<W>>> =
        (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
    let reached = play_blocks(games, pause, workers.len(), &|place, block| {
        let mut worker = workers[place].lock().unwrap_or_else(PoisonError::into_inner);
        play(worker.get_or_insert_with(&new_worker), block)
    })?;
    Ok((workers.into_iter().filter_map(|worker| worker.into_inner().ok().flatten()).collect(), reached))
}

/// Not generic, so that rayon's machinery is compiled once. `play` is given a worker's number.
fn play_blocks(
    games: Range<u64>,
    pause: Pause,
    workers: usize,
    play: &(dyn Fn(usize, Range<u64>) -> Result<()> + Sync),
) -> Result<u64> {
    let unclaimed = Unclaimed { next: AtomicU64::new(games.start), end: games.end, is_closed: false.into() };
    let first_failure = |worker| {
        let (_stops_the_others, mut size) = (CloseOnExit(&unclaimed), 1);
        while interrupt::check().is_ok()
            && !pause()
            && let Some(block) = unclaimed.claim(size)
        {
            let (first, began) = (block.start, Instant::now());
            if let Err(error) = play(worker, block) {
                return Some((first, error));
            }
            size = if began.elapsed() < BLOCK_TIME { size * 2 } else { size / 2 }
                .clamp(1, MOST_GAMES_IN_A_BLOCK);
        }
        None
    };
    let failure = (0..workers)
        .into_par_iter()
        .with_max_len(1)
        .filter_map(first_failure)
        .min_by_key(|&(first, _)| first);
    failure.map_or(Ok(unclaimed.next.into_inner()), |(_, error)| Err(error))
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
