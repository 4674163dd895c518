//! Decides when checkpoints are written.

use std::time::{Duration, Instant};

use super::Journal;
use crate::error::Result;

/// A leg lasts a tenth of the time played so far, within these.
const SHORTEST_LEG: Duration = Duration::from_secs(2);
const LONGEST_LEG: Duration = Duration::from_secs(60);

/// Threads may idle from the end of a leg until its slowest game is over. A leg is at least this many times
/// as long as that wait, for waits of up to [`LONGEST_LEG`].
const PLAY_PER_WAIT: u32 = 20;

pub struct Cadence {
    fixed_leg: Option<Duration>,
    began: Instant,
    leg_began: Instant,
    wait: Duration,
}

impl Cadence {
    pub fn new(fixed_leg: Option<Duration>) -> Self {
        let now = Instant::now();
        Self { fixed_leg, began: now, leg_began: now, wait: Duration::ZERO }
    }

    pub fn tick(&mut self, journal: &Journal) -> Result<()> {
        if journal.take_news() {
            self.wait = self.leg_began.elapsed().min(LONGEST_LEG);
            journal.save()?;
        }
        let usual =
            (self.began.elapsed() / 10).clamp(SHORTEST_LEG, LONGEST_LEG).max(PLAY_PER_WAIT * self.wait);
        if self.leg_began.elapsed() >= self.fixed_leg.unwrap_or(usual) {
            journal.end_leg();
            self.leg_began = Instant::now();
        }
        Ok(())
    }
}
