//! A policy: each habit as a weighted sum of what a seat senses.

use serde::{Deserialize, Serialize};

use super::{Critic, Shape};

pub const SENSES: usize = 16;
pub type Senses = [f32; SENSES];

/// Habits are worked out so many at a time, which the compiler turns into vector instructions. Each lane is a sum of
/// its own, so the result is the same at any vector width.
const LANES: usize = 16;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    blocks: Vec<[[f32; LANES]; SENSES]>,
    /// How far each habit strays in training.
    pub spreads: Vec<f32>,
    pub critic: Critic,
    /// Those that it has learnt from.
    pub games: u64,
}

impl Policy {
    /// One that changes nothing.
    pub fn blank(shape: &Shape, critic: Critic) -> Self {
        Self {
            blocks: vec![[[0.0; LANES]; SENSES]; shape.habits.len().div_ceil(LANES)],
            spreads: shape.habits.iter().map(|habit| habit.spread).collect(),
            critic,
            games: 0,
        }
    }

    pub fn habits(&self) -> usize {
        self.spreads.len()
    }

    /// The length of the list that [`Self::add_stance`] takes.
    pub fn width(&self) -> usize {
        self.blocks.len() * LANES
    }

    pub fn weights(&self, habit: usize) -> Senses {
        self.blocks[habit / LANES].map(|lanes| lanes[habit % LANES])
    }

    pub fn set_weights(&mut self, habit: usize, weights: Senses) {
        for (lanes, weight) in self.blocks[habit / LANES].iter_mut().zip(weights) {
            lanes[habit % LANES] = weight;
        }
    }

    /// Adds to each habit what the policy makes of `senses`.
    pub fn add_stance(&self, senses: &Senses, stance: &mut [f32]) {
        for (block, habits) in self.blocks.iter().zip(stance.as_chunks_mut::<LANES>().0) {
            let mut sums = *habits;
            for (lanes, sense) in block.iter().zip(senses) {
                for lane in 0..LANES {
                    sums[lane] += lanes[lane] * sense;
                }
            }
            *habits = sums;
        }
    }

    /// Moves a `share` of the way to `other`, and takes the rest of it as it is.
    pub fn approach(&mut self, other: &Self, share: f32) {
        let own = self.blocks.as_flattened_mut().as_flattened_mut();
        for (weight, target) in own.iter_mut().zip(other.blocks.as_flattened().as_flattened()) {
            *weight += share * (target - *weight);
        }
        self.critic.approach(&other.critic, share);
        (self.spreads, self.games) = (other.spreads.clone(), other.games);
    }

    pub fn is_shaped_like(&self, other: &Self) -> bool {
        (self.width(), self.habits()) == (other.width(), other.habits()) && self.critic.is_whole()
    }
}
