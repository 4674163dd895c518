//! What a model offers to players that learn, and the two things that are learnt: a policy and a critic.
//!
//! A policy is a correction to a model's own player. From what a seat senses it gives a number for each habit, and the
//! model says what each number does. A critic gives every seat's chance of winning.

mod critic;
mod noise;
mod odds;
mod policy;
mod saved;

pub use critic::{Coach, Critic, FACTS, Facts};
pub use noise::{Noise, STRIDE};
pub use odds::{Odds, TurningPoint};
pub use policy::{Policy, SENSES, Senses};

use super::GameKey;
use crate::error::Result;

/// What a model's policies read and set.
pub struct Shape {
    pub model: &'static str,
    /// The first is always 1.
    pub senses: &'static [Sense],
    pub habits: Vec<Habit>,
}

pub struct Sense {
    pub name: &'static str,
    /// When it is high, as in "late in the game".
    pub when: &'static str,
}

/// A number that changes how a player chooses. At 0 it changes nothing.
pub struct Habit {
    pub name: String,
    /// What it is a liking for, as in "taking provinces by force".
    pub words: String,
    /// How far to stray from it at first, in order to learn.
    pub spread: f32,
}

/// Who takes a seat in one game.
#[derive(Clone, Copy)]
pub enum Seat<'a> {
    /// The player that the scenario names.
    AsGiven,
    /// The scenario's `player` with this policy.
    Learnt { player: &'a str, policy: &'a Policy, noise: Noise<'a> },
}

/// One game, as a learner needs it.
#[derive(Default)]
pub struct Episode {
    /// The turns at whose end the game was looked at. It was not over in any of them.
    pub turns: Vec<u32>,
    /// For each of those turns, each seat; `None` once it has fallen.
    pub facts: Vec<Option<Facts>>,
    pub senses: Vec<Senses>,
    /// For each learnt seat, whether each habit had a say in any choice.
    pub consulted: Vec<Vec<bool>>,
    /// For each of the arena's actions, how often each seat took it.
    pub uses: Vec<u32>,
    pub winner: usize,
    pub last_turn: u32,
}

impl Episode {
    pub fn seats(&self) -> usize {
        self.consulted.len()
    }
}

/// A model in which players can be seated and can learn.
pub trait Arena: Sync {
    fn shape(&self) -> &Shape;

    /// Their names, such as the factions'.
    fn seats(&self) -> Vec<&str>;

    fn actions(&self) -> Vec<&str>;

    /// The players that need no bot.
    fn players(&self) -> Vec<&str>;

    /// `None` for a player that has learnt nothing, or does not exist.
    fn policy_of(&self, player: &str) -> Option<&Policy>;

    /// That of one of the players that the scenario seats, if any has one.
    fn seated_policy(&self) -> Option<&Policy>;

    /// That of the best player that comes with the model.
    fn shipped_policy(&self) -> Option<&Policy>;

    /// Each `KEY=VALUE` that makes `player` one with this saved policy, or with none yet if it is empty.
    fn define(&self, player: &str, policy: &str) -> Vec<String>;

    /// The `KEY=VALUE` that puts a player in a seat.
    fn assign(&self, seat: &str, player: &str) -> String;

    /// The best critic at hand for games of the scenario's own players.
    fn critic(&self) -> Critic;

    /// The `KEY=VALUE` that makes a saved policy's critic that one.
    fn adopt_critic(&self, policy: &str) -> String;

    /// Plays a game. It is looked at as it starts, and after each turn that, added to the game's number, is a multiple
    /// of `stride`. So different games are seen in different turns.
    fn play(&self, key: GameKey, seats: &[Seat], stride: u32) -> Result<Episode>;
}
