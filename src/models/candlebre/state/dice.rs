//! Chance. A roll depends on the turn, the faction, the mechanic and what it decides, such as the province or the
//! letter's recipient. So two variants of the rules share their luck wherever they do the same thing.

use super::Game;
use crate::{
    model::{GameKey, Luck},
    models::candlebre::types::*,
    named::named,
};

named! {
    pub enum Mechanic {
        Setup, Choice, Fate, Diplomacy, Standing, Espionage, Duration, Vigil, Battle, Loyalty, Fog, Murder, Tribute,
        Effects,
    }
}

const COUNTERS: usize = 256;

#[derive(Clone)]
pub struct Dice {
    luck: Luck,
    turn: u32,
    /// The streams opened in that turn, so that a second roll for the same purpose is a new one. Purposes that share a
    /// counter only pair a little less well.
    opened: [u32; COUNTERS],
}

#[inline(always)]
fn purpose(faction: PlayerId, mechanic: Mechanic, subject: usize) -> u32 {
    (subject as u32) << 7 | (mechanic as u32) << 3 | faction.place() as u32
}

/// The turn and the count are spread over the word, so that no two keys of one game are likely to meet.
#[inline(always)]
fn draw(luck: Luck, turn: u32, purpose: u32, count: u32) -> u64 {
    let when = (u64::from(turn) << 32 | u64::from(count)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    luck.draw([when ^ u64::from(purpose)])
}

impl Dice {
    pub fn new(key: GameKey) -> Self {
        Self { luck: Luck::of(key), turn: 0, opened: [0; COUNTERS] }
    }

    #[inline]
    pub fn stream(&mut self, turn: u32, faction: PlayerId, mechanic: Mechanic, subject: usize) -> Stream {
        if self.turn != turn {
            (self.turn, self.opened) = (turn, [0; COUNTERS]);
        }
        let purpose = purpose(faction, mechanic, subject);
        let opened = &mut self.opened[(purpose.wrapping_mul(0x9e37_79b9) >> 24) as usize];
        *opened += 1;
        Stream::new(draw(self.luck, turn, purpose, *opened))
    }

    /// A number in -1..1 that is the same however often it is asked for, so that looking changes nothing.
    #[inline]
    pub fn fog_noise(&self, turn: u32, viewer: PlayerId, province: ProvinceId) -> f64 {
        2.0 * unit_of(draw(self.luck, turn, purpose(viewer, Mechanic::Fog, province.index()), 0)) - 1.0
    }
}

impl Game<'_> {
    /// A fresh stream. `subject` numbers what the roll is about, in any way that is the same under other rules.
    #[inline]
    pub fn dice(&mut self, faction: PlayerId, mechanic: Mechanic, subject: usize) -> Stream {
        self.dice.stream(self.turn, faction, mechanic, subject)
    }
}

/// A player's own luck, for choices that it makes by lot. It tells nothing of the game's.
#[derive(Clone)]
pub struct PlayerDice {
    luck: Luck,
    player: PlayerId,
    /// With the turn that it was seeded for.
    stream: Option<(u32, Stream)>,
}

impl PlayerDice {
    pub fn new(key: GameKey, player: PlayerId) -> Self {
        Self { luck: Luck::of(key), player, stream: None }
    }

    pub fn in_turn(&mut self, turn: u32) -> &mut Stream {
        self.stream.take_if(|(seeded, _)| *seeded != turn);
        let seed = || draw(self.luck, turn, purpose(self.player, Mechanic::Choice, 0), 0);
        &mut self.stream.get_or_insert_with(|| (turn, Stream::new(seed()))).1
    }
}

#[cfg(test)]
#[test]
fn a_roll_is_new_each_time_and_does_not_wait_on_rolls_about_other_things() {
    let roll =
        |dice: &mut Dice, turn, subject| dice.stream(turn, PlayerId::First, Mechanic::Battle, subject).bits();
    let [mut quiet, mut busy] = [(); 2].map(|()| Dice::new(GameKey { seed: 1, game: 2 }));
    roll(&mut busy, 1, 7);
    roll(&mut busy, 2, 8);
    assert_eq!(roll(&mut quiet, 2, 7), roll(&mut busy, 2, 7));

    let rolls = (0..1 << 15).map(|count| roll(&mut quiet, 3 + count / 4096, count as usize % 1024));
    let rolls: std::collections::HashSet<u64> = rolls.collect();
    assert_eq!(rolls.len(), 1 << 15);
    let mut counts = [0; 64];
    rolls.iter().for_each(|roll| counts[(roll >> 58) as usize] += 1);
    assert!(crate::stats::chi_square_uniform_p(&counts) > 0.001);
}
