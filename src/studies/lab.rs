//! Where a study plays its games: it counts them, and moves the progress bar.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::reading::{Groups, Reading};
use crate::{
    batch::{Batch, Progress, stream},
    error::Result,
    models::{GameKey, Model},
    stats::Metric,
};

pub struct Lab<'a> {
    progress: &'a Progress,
    played: AtomicU64,
}

impl<'a> Lab<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self { progress, played: AtomicU64::new(0) }
    }

    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    /// A batch to be played under two models.
    pub fn paired_batch(&self, seed: u64, games: Range<u64>) -> Batch<'a> {
        self.played.fetch_add(games.end - games.start, Relaxed);
        self.batch(seed, games)
    }

    pub fn batch(&self, seed: u64, games: Range<u64>) -> Batch<'a> {
        self.played.fetch_add(games.end - games.start, Relaxed);
        Batch { seed, games, progress: self.progress }
    }

    /// A reading of each of `metrics`; `None` where no game had data, or these rules have no such metric.
    pub fn read<'m>(
        &self,
        model: &dyn Model,
        metrics: impl IntoIterator<Item = &'m Metric>,
        seed: u64,
        games: Range<u64>,
    ) -> Result<Vec<Option<Reading>>> {
        let place = |wanted: &Metric| model.metrics().iter().position(|metric| metric == wanted);
        let places: Vec<Option<usize>> = metrics.into_iter().map(place).collect();
        let empty = || vec![Groups::new(games.end - games.start); places.len()];
        let sums = self.batch(seed, games.clone()).fold([model], empty, |sums, game, [seen]| {
            for (groups, place) in sums.iter_mut().zip(&places) {
                groups.add(game, place.map(|place| seen[place]).unwrap_or_default());
            }
        })?;
        Ok(sums.iter().map(Groups::reading).collect())
    }
}

/// The `index`th stretch of `size` games. Different stretches share no luck.
pub fn stretch(index: usize, size: u64) -> Range<u64> {
    index as u64 * size..(index as u64 + 1) * size
}

/// Chance for a study's own use, apart from that of any game.
pub fn own_chance(seed: u64, purpose: u64) -> Xoshiro256PlusPlus {
    stream(GameKey { seed, game: u64::MAX }, [purpose, 0, 0])
}

/// The seed on which a study searches, which keeps the scenario's own fresh for confirming what it finds.
pub fn search_seed(seed: u64) -> u64 {
    // Halved so that `--seed` takes it, should a game fail.
    own_chance(seed, u64::MAX).next_u64() >> 1
}
