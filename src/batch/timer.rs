//! Decides when checkpoints are written.

use std::time::{Duration, Instant};

use super::Journal;
use crate::error::Result;

/// The interval between checkpoints is a tenth of the time played so far, within these.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(2);
const LONGEST_INTERVAL: Duration = Duration::from_secs(60);

/// Threads may idle from the end of an interval until its slowest game is over. An interval is at least this many times
/// as long as that wait, for waits of up to [`LONGEST_INTERVAL`].
const PLAY_PER_WAIT: u32 = 20;

pub struct CheckpointTimer {
    fixed_interval: Option<Duration>,
    began: Instant,
    interval_began: Instant,
    wait: Duration,
}

impl CheckpointTimer {
    pub fn new(fixed_interval: Option<Duration>) -> Self {
        let now = Instant::now();
        Self { fixed_interval, began: now, interval_began: now, wait: Duration::ZERO }
    }

    pub fn tick(&mut self, journal: &Journal) -> Result<()> {
        if journal.take_news() {
            self.wait = self.interval_began.elapsed().min(LONGEST_INTERVAL);
            journal.save()?;
        }
        let usual = (self.began.elapsed() / 10)
            .clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL)
            .max(PLAY_PER_WAIT * self.wait);
        if self.interval_began.elapsed() >= self.fixed_interval.unwrap_or(usual) {
            journal.request_checkpoint();
            self.interval_began = Instant::now();
        }
        Ok(())
    }
}
