//! How a policy does alone against the scenario's players, in each seat in turn.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Course, deeds::Deed};
use crate::{
    batch,
    error::Result,
    model::{
        GameKey,
        learning::{Noise, Policy, Seat},
    },
    stats::Interval,
    studies::lab::{Lab, Whole},
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Trial {
    pub seats: Vec<SeatTrial>,
    /// For each of the arena's actions.
    pub deeds: Vec<Deed>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SeatTrial {
    pub games: u64,
    pub wins: u64,
    /// The last turn and the number of the game that it won soonest.
    pub quickest: Option<(u32, u64)>,
}

impl Trial {
    pub fn games(&self) -> u64 {
        self.seats.iter().map(|seat| seat.games).sum()
    }

    pub fn all(&self) -> Interval {
        Interval::of_rate(self.seats.iter().map(|seat| seat.wins).sum(), self.games())
    }
}

impl Whole for Trial {
    fn is_like(&self, other: &Self) -> bool {
        (self.seats.len(), self.deeds.len()) == (other.seats.len(), other.deeds.len())
            && self.games() > 0
            && self.deeds.iter().all(|deed| deed.could_come_from(self.games()))
    }
}

impl Course<'_> {
    /// `name` tells the policy from the course's others.
    pub fn trial(
        &self,
        name: &str,
        policy: &Policy,
        seed: u64,
        games: Range<u64>,
        lab: &Lab,
    ) -> Result<Trial> {
        let (own, count) = (self.seats(), self.arena.seats().len());
        let actions = self.arena.actions().len();
        let empty =
            || Trial { seats: vec![SeatTrial::default(); count], deeds: vec![Deed::default(); actions] };
        let play = |step: usize| {
            let (game, mut seats) = (games.start + step as u64, vec![Seat::AsGiven; count]);
            let seat = own[game as usize % own.len()];
            seats[seat] = Seat::Learnt { player: self.player, policy, noise: Noise::default() };
            let episode = batch::episode(self.arena, GameKey { seed, game }, &seats, u32::MAX)?;
            lab.progress.advance(1);
            Ok((seat, (episode.winner == seat).then_some((episode.last_turn, game)), episode.uses))
        };
        lab.whole(
            &format!("trial of {name} of {} in {games:?} of {seed}", self.name),
            games.clone(),
            &empty(),
            || {
                let mut trial = empty();
                for (seat, quickest, uses) in batch::each((games.end - games.start) as usize, play)? {
                    for (deed, uses) in trial.deeds.iter_mut().zip(uses.chunks(count)) {
                        deed.add_game(uses, seat);
                    }
                    let seat = &mut trial.seats[seat];
                    seat.games += 1;
                    seat.wins += u64::from(quickest.is_some());
                    seat.quickest = seat.quickest.into_iter().chain(quickest).min();
                }
                Ok(trial)
            },
        )
    }
}
