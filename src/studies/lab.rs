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

    /// A batch, counted as if it were played under one model.
    pub fn batch(&self, seed: u64, games: Range<u64>) -> Batch<'a> {
        self.played.fetch_add(games.end - games.start, Relaxed);
        Batch { seed, games, progress: self.progress }
    }

    /// A reading of the metric at each of `places`; `None` where no game had data.
    pub fn read(
        &self,
        model: &dyn Model,
        places: &[usize],
        seed: u64,
        games: Range<u64>,
    ) -> Result<Vec<Option<Reading>>> {
        let empty = || vec![Groups::new(games.end - games.start); places.len()];
        let sums = self.batch(seed, games.clone()).fold([model], empty, |sums, game, [seen]| {
            sums.iter_mut().zip(places).for_each(|(groups, &place)| groups.add(game, seen[place]));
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
