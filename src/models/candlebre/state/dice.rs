//! Chance. Each turn, faction and mechanic has a stream of its own, so that two variants of the rules share
//! their luck wherever they do the same thing.

use enum_map::EnumMap;

use super::Game;
use crate::{
    model::{GameKey, Luck},
    models::candlebre::types::*,
    named::named,
};

named! {
    pub enum Mechanic { Setup, Choice, Fate, Diplomacy, Standing, Espionage, Battle, Loyalty, Fog, Murder, Tribute, Effects }
}

#[derive(Clone)]
pub struct Dice {
    luck: Luck,
    /// Each with the turn that it was seeded for: most are not needed in most turns.
    streams: ByPlayer<EnumMap<Mechanic, (u32, Stream)>>,
}

impl Dice {
    pub fn new(key: GameKey) -> Self {
        let luck = Luck::of(key);
        let unseeded = (u32::MAX, Stream(luck.stream([0; 3])));
        Self { luck, streams: ByPlayer::from_fn(|_| EnumMap::from_fn(|_| unseeded.clone())) }
    }

    #[inline]
    pub fn stream(&mut self, turn: u32, faction: PlayerId, mechanic: Mechanic) -> &mut Stream {
        if self.streams[faction][mechanic].0 != turn {
            self.seed(turn, faction, mechanic);
        }
        &mut self.streams[faction][mechanic].1
    }

    #[inline(never)]
    fn seed(&mut self, turn: u32, faction: PlayerId, mechanic: Mechanic) {
        let parts = [turn.into(), faction.place() as u64, mechanic as u64];
        self.streams[faction][mechanic] = (turn, Stream(self.luck.stream(parts)));
    }

    /// A number in -1..1 that is the same however often it is asked for, so that looking changes nothing.
    pub fn fog_noise(&self, turn: u32, viewer: PlayerId, province: ProvinceId) -> f64 {
        let subject = Mechanic::Fog as u64 | (province.index() as u64) << 8;
        2.0 * unit_of(self.luck.draw([turn.into(), viewer.place() as u64, subject])) - 1.0
    }
}

impl Game<'_> {
    pub fn dice(&mut self, faction: PlayerId, mechanic: Mechanic) -> &mut Stream {
        self.dice.stream(self.turn, faction, mechanic)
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
        let parts = [turn.into(), self.player.place() as u64, Mechanic::Choice as u64];
        &mut self.stream.get_or_insert_with(|| (turn, Stream(self.luck.stream(parts)))).1
    }
}
