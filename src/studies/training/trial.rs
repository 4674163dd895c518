//! How a policy does alone against the scenario's players, in each seat in turn.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Course;
use crate::{
    batch,
    error::Result,
    model::{
        GameKey,
        learning::{Policy, Seat},
    },
    stats::{Interval, Merge, Restorable},
    studies::lab::Lab,
};

/// For each of the scenario's seats.
#[derive(Clone, Serialize, Deserialize)]
pub struct Trial(pub Vec<SeatTrial>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SeatTrial {
    pub games: u64,
    pub wins: u64,
    /// The last turn and the number of the game that it won soonest.
    pub quickest: Option<(u32, u64)>,
}

impl Trial {
    pub fn games(&self) -> u64 {
        self.0.iter().map(|seat| seat.games).sum()
    }

    pub fn all(&self) -> Interval {
        Interval::of_rate(self.0.iter().map(|seat| seat.wins).sum(), self.games())
    }
}

impl Merge for Trial {
    fn merge(&mut self, other: Self) {
        for (seat, other) in self.0.iter_mut().zip(other.0) {
            let quickest = seat.quickest.into_iter().chain(other.quickest).min();
            *seat = SeatTrial { games: seat.games + other.games, wins: seat.wins + other.wins, quickest };
        }
    }
}

impl Restorable for Trial {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.0.len() == empty.0.len()
            && self.0.iter().all(|seat| seat.wins <= seat.games && seat.games <= games)
            && self.games() == games
    }
}

impl Course<'_> {
    /// `name` tells the policy from the course's others.
    pub fn trial(&self, name: &str, policy: &Policy, seed: u64, games: Range<u64>, lab: &Lab) -> Result<Trial> {
        let (own, count) = (self.seats(), self.arena.seats().len());
        let empty = || Trial(vec![SeatTrial::default(); count]);
        let play = |step: usize| {
            let (game, mut seats) = (games.start + step as u64, vec![Seat::AsGiven; count]);
            let seat = own[game as usize % own.len()];
            seats[seat] = Seat::Learnt { player: self.player, policy, noise: &[] };
            let episode = batch::episode(self.arena, GameKey { seed, game }, &seats, u32::MAX)?;
            lab.progress.advance(1);
            Ok((seat, (episode.winner == seat).then_some((episode.last_turn, game))))
        };
        lab.whole(&format!("trial of {name} of {} in {games:?} of {seed}", self.name), games.clone(), empty, || {
            let mut trial = empty();
            for (seat, quickest) in batch::each((games.end - games.start) as usize, play)? {
                let mut one = empty();
                one.0[seat] = SeatTrial { games: 1, wins: quickest.is_some().into(), quickest };
                trial.merge(one);
            }
            Ok(trial)
        })
    }
}
