//! Puts chunks that are finished out of turn back into game order, holding only so many.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use super::Chunk;
use crate::error::Result;

/// Workers run ahead of a slow game until this many bytes wait behind it.
pub const BACKLOG_LIMIT: usize = 8 << 20;

pub struct InOrder<P, W> {
    queue: Mutex<Queue<P, W>>,
    moved: Condvar,
}

struct Queue<P, W> {
    write: W,
    /// The first game that is not yet written.
    next: u64,
    /// By first game: the chunk, and the game that follows it.
    waiting: BTreeMap<u64, (P, u64)>,
    waiting_bytes: usize,
    /// Some chunk will never come, so nobody may wait for it.
    abandoned: bool,
}

/// The promise of a chunk. Dropping it unfilled, by an error or a panic, releases every waiting worker.
pub struct Place<'a, P, W> {
    chunks: &'a InOrder<P, W>,
    games: Range<u64>,
    filled: bool,
}

impl<P, W> InOrder<P, W> {
    pub fn new(first_game: u64, write: W) -> Self {
        let queue =
            Queue { write, next: first_game, waiting: BTreeMap::new(), waiting_bytes: 0, abandoned: false };
        Self { queue: Mutex::new(queue), moved: Condvar::new() }
    }

    pub fn reserve(&self, games: Range<u64>) -> Place<'_, P, W> {
        Place { chunks: self, games, filled: false }
    }

    fn lock(&self) -> MutexGuard<'_, Queue<P, W>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Chunk, W: FnMut(P) -> Result<()>> Place<'_, P, W> {
    /// Hands over the chunk, and writes every chunk whose turn has come.
    pub fn fill(mut self, chunk: P) -> Result<()> {
        let Range { start, end } = self.games;
        let must_wait = |queue: &mut Queue<P, W>| {
            queue.next != start && queue.waiting_bytes >= BACKLOG_LIMIT && !queue.abandoned
        };
        let mut guard = self
            .chunks
            .moved
            .wait_while(self.chunks.lock(), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        let queue = &mut *guard;
        queue.waiting_bytes += chunk.bytes();
        queue.waiting.insert(start, (chunk, end));
        while let Some((chunk, end)) = queue.waiting.remove(&queue.next) {
            queue.waiting_bytes -= chunk.bytes();
            (queue.write)(chunk)?;
            queue.next = end;
        }
        self.filled = true;
        Ok(())
    }
}

impl<P, W> Drop for Place<'_, P, W> {
    fn drop(&mut self) {
        if !self.filled {
            self.chunks.lock().abandoned = true;
        }
        self.chunks.moved.notify_all();
    }
}
