//! Where a study plays its games: it counts them, and moves the progress bar.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::grouped_mean::{GroupSums, GroupedMean};
use crate::{
    batch::{Batch, Chunk, Journal, Pause, Progress},
    error::Result,
    model::{Event, GameKey, Model, stream},
    stats::{Layout, Merge, Metric, Observation, Restorable, Tally},
    table::Cell,
};

/// The journal knows a batch by its name, so `rules` must tell a model from every other in the study.
pub struct Lab<'a> {
    pub progress: &'a Progress,
    pub journal: &'a Journal,
    played: AtomicU64,
}

impl<'a> Lab<'a> {
    pub fn new(progress: &'a Progress, journal: &'a Journal) -> Self {
        Self { progress, journal, played: AtomicU64::new(0) }
    }

    /// Counting those that the journal recalled.
    pub fn played(&self) -> u64 {
        self.played.load(Relaxed)
    }

    fn batch(&self, seed: u64, games: Range<u64>, sides: u64) -> Batch<'a> {
        self.played.fetch_add((games.end - games.start) * sides, Relaxed);
        Batch { seed, games, progress: self.progress }
    }

    /// The metrics alone. `name` is the batch's whole name.
    pub fn tally(&self, name: &str, model: &dyn Model, seed: u64, games: Range<u64>) -> Result<Tally> {
        let add = |tally: &mut Tally, _, [seen]: [&[Observation]; 1]| tally.add_game(seen);
        self.gather(name, model, seed, games, || no_games(model), add)
    }

    /// Folds what each game observed. `name` is the batch's whole name.
    pub fn gather<T: Restorable>(
        &self,
        name: &str,
        model: &dyn Model,
        seed: u64,
        games: Range<u64>,
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, [&[Observation]; 1]) + Sync,
    ) -> Result<T> {
        self.journal.fold(name, &self.batch(seed, games, 1), [model], [seed], empty, add)
    }

    /// The metrics, and the detail behind the model's tables.
    pub fn detail(&self, rules: &str, model: &dyn Model, seed: u64, games: Range<u64>) -> Result<Tally> {
        let name = format!("detail of {rules} in {games:?} of {seed}");
        let empty = || Tally::new(model.metrics(), &model.layout());
        self.journal.play(&name, &self.batch(seed, games, 1), 1, empty, |rest, pause| {
            let tally = rest.record(model, 0, || Unwritten, |Unwritten| Ok(()), pause)?;
            let reached = rest.games.start + tally.games();
            Ok((tally, reached))
        })
    }

    /// Games that depend on each other, so that they are saved only once all are played. `play` moves the bar.
    pub fn whole<T: Whole>(
        &self,
        name: &str,
        games: Range<u64>,
        like: &T,
        play: impl Fn() -> Result<T>,
    ) -> Result<T> {
        self.progress.begin();
        let play = |rest: &Batch, _: Pause| Ok((Undivided(play()?), rest.games.end));
        Ok(self.journal.play(name, &self.batch(0, games, 1), 1, || Undivided(like.clone()), play)?.0)
    }

    /// Plays each game under both models, and folds what they observed.
    pub fn pair<T: Restorable + Default>(
        &self,
        rules: &str,
        models: [&dyn Model; 2],
        seed: u64,
        games: Range<u64>,
        add: impl Fn(&mut T, u64, [&[Observation]; 2]) + Sync,
    ) -> Result<T> {
        let name = format!("pairs of {rules} in {games:?} of {seed}");
        self.journal.fold(&name, &self.batch(seed, games, 2), models, [seed; 2], T::default, add)
    }

    /// Folds whatever `play` makes of each game, which counts as `sides` games. `what` tells it from other batches.
    pub fn fold<T: Restorable>(
        &self,
        what: &str,
        seed: u64,
        games: Range<u64>,
        sides: u64,
        empty: impl Fn() -> T + Sync,
        play: impl Fn(&mut T, GameKey) -> Result<()> + Sync,
    ) -> Result<T> {
        let name = format!("{what} in {games:?} of {seed}");
        self.journal.play(&name, &self.batch(seed, games, sides), sides, &empty, |rest, pause| {
            rest.fold_keys(sides, &empty, &play, pause)
        })
    }

    /// The mean of each of `metrics`; `None` where no game had data, or these rules have no such metric.
    pub fn grouped_means<'m>(
        &self,
        rules: &str,
        model: &dyn Model,
        metrics: impl IntoIterator<Item = &'m Metric>,
        seed: u64,
        games: Range<u64>,
    ) -> Result<Vec<Option<GroupedMean>>> {
        let place = |wanted: &Metric| model.metrics().iter().position(|metric| metric == wanted);
        let places: Vec<Option<usize>> = metrics.into_iter().map(place).collect();
        let empty = || vec![GroupSums::new(games.end - games.start); places.len()];
        let name = format!("metrics {places:?} of {rules} in {games:?} of {seed}");
        let batch = self.batch(seed, games.clone(), 1);
        let sums = self.journal.fold(&name, &batch, [model], [seed], empty, |sums, game, [seen]| {
            for (groups, place) in sums.iter_mut().zip(&places) {
                groups.add(game, place.map(|place| seen[place]).unwrap_or_default());
            }
        })?;
        Ok(sums.iter().map(GroupSums::grouped_mean).collect())
    }
}

/// A tally of the metrics alone.
pub fn no_games(model: &dyn Model) -> Tally {
    Tally::new(model.metrics(), &Layout::default())
}

/// What [`Lab::whole`] gives.
pub trait Whole: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Whether a saved one can be used in place of `other`.
    fn is_like(&self, other: &Self) -> bool;
}

#[derive(Clone, Serialize, Deserialize)]
struct Undivided<T>(T);

impl<T> Merge for Undivided<T> {
    fn merge(&mut self, _: Self) {
        unreachable!("it is never saved in parts")
    }
}

impl<T: Whole> Restorable for Undivided<T> {
    fn could_come_from(&self, other: &Self, _: u64) -> bool {
        self.0.is_like(&other.0)
    }
}

struct Unwritten;

impl Chunk for Unwritten {
    fn add_game(&mut self, _: u64, _: &[Cell], _: &[Event], _: &crate::model::Finds) {}

    fn bytes(&self) -> usize {
        size_of::<u64>()
    }
}

/// The `index`th stretch of `size` games. Different stretches share no luck.
pub fn stretch(index: usize, size: u64) -> Range<u64> {
    index as u64 * size..(index as u64 + 1) * size
}

/// A generator for a study's own use, apart from that of any game.
pub fn study_rng(seed: u64, purpose: u64) -> Xoshiro256PlusPlus {
    stream(GameKey { seed, game: u64::MAX }, [purpose, 0, 0])
}

/// The seed on which a study searches, which keeps the scenario's own fresh for confirming what it finds.
pub fn search_seed(seed: u64) -> u64 {
    // Halved so that `--seed` takes it, should a game fail.
    study_rng(seed, u64::MAX).next_u64() >> 1
}
