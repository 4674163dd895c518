//! Each seat's chance of winning: one small network scores every living seat, and the scores share out the whole.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::Episode;
use crate::model::{GameKey, stream};

pub const FACTS: usize = 40;
/// How a seat stands, each about -1 to 1. The first is always 1, and the second is the game's own score.
pub type Facts = [f32; FACTS];

const HIDDEN: usize = 24;
type Hidden = [f32; HIDDEN];
/// Where the weights of the hidden units' outputs begin, and those that lead straight from a fact to the score.
const OUTPUTS: usize = FACTS * HIDDEN;
const DIRECT: usize = OUTPUTS + HIDDEN;
const WEIGHTS: usize = DIRECT + FACTS;

/// The share of each look's target that comes from further on than the next look. The rest is the critic's own
/// opinion there, which has less luck in it than the result has.
const TRUST_IN_RESULTS: f32 = 0.85;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Critic(pub(super) Vec<f32>);

impl Default for Critic {
    /// It gives every living seat the same chance.
    fn default() -> Self {
        let mut dice = stream(GameKey { seed: 0, game: 0 }, [0; 3]);
        let mut weights = vec![0.0; WEIGHTS];
        weights[..OUTPUTS].fill_with(|| (dice.next_u32() >> 8) as f32 / (1 << 24) as f32 * 0.6 - 0.3);
        Self(weights)
    }
}

impl Critic {
    pub fn is_whole(&self) -> bool {
        self.0.len() == WEIGHTS
    }

    fn score(&self, facts: &Facts) -> (f32, Hidden) {
        let mut hidden = [0.0; HIDDEN];
        for (weights, fact) in self.0[..OUTPUTS].as_chunks::<HIDDEN>().0.iter().zip(facts) {
            for unit in 0..HIDDEN {
                hidden[unit] += weights[unit] * fact;
            }
        }
        let hidden = hidden.map(|sum: f32| sum.max(0.0));
        let dot =
            |weights: &[f32], inputs: &[f32]| weights.iter().zip(inputs).map(|(w, x)| w * x).sum::<f32>();
        (dot(&self.0[OUTPUTS..], &hidden) + dot(&self.0[DIRECT..], facts), hidden)
    }

    fn appraise(&self, episode: &Episode) -> (Vec<f32>, Vec<Hidden>) {
        let score = |facts: &Option<Facts>| match facts {
            Some(facts) => self.score(facts),
            None => (f32::NEG_INFINITY, [0.0; HIDDEN]),
        };
        let (mut chances, hidden): (Vec<f32>, _) = episode.facts.iter().map(score).unzip();
        for scores in chances.chunks_mut(episode.seats()) {
            let best = scores.iter().copied().fold(f32::MIN, f32::max);
            scores.iter_mut().for_each(|score| *score = libm::expf(*score - best));
            let total: f32 = scores.iter().sum();
            scores.iter_mut().for_each(|score| *score /= total);
        }
        chances.extend((0..episode.seats()).map(|seat| f32::from(seat == episode.winner)));
        (chances, hidden)
    }

    /// Each seat's chance at each look of the game, and then the result.
    pub fn chances(&self, episode: &Episode) -> Vec<f32> {
        self.appraise(episode).0
    }

    pub fn approach(&mut self, other: &Self, share: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(weight, target)| *weight += share * (target - *weight));
    }

    /// Adds the slope of the cross-entropy over one game.
    fn add_slope(&self, episode: &Episode, slope: &mut [f32]) {
        let ((chances, hidden), seats) = (self.appraise(episode), episode.seats());
        let mut targets = chances[episode.facts.len()..].to_vec();
        for (place, facts) in episode.facts.iter().enumerate().rev() {
            let target = &mut targets[place % seats];
            *target += (1.0 - TRUST_IN_RESULTS) * (chances[place + seats] - *target);
            let (Some(facts), error) = (facts, chances[place] - *target) else { continue };
            let mut blame = [0.0; HIDDEN];
            for (unit, &output) in hidden[place].iter().enumerate() {
                slope[OUTPUTS + unit] += error * output;
                blame[unit] = if output > 0.0 { error * self.0[OUTPUTS + unit] } else { 0.0 };
            }
            for (slopes, fact) in slope[..OUTPUTS].as_chunks_mut::<HIDDEN>().0.iter_mut().zip(facts) {
                for unit in 0..HIDDEN {
                    slopes[unit] += blame[unit] * fact;
                }
            }
            slope[DIRECT..].iter_mut().zip(facts).for_each(|(slope, fact)| *slope += error * fact);
        }
    }
}

/// Improves a critic by Adam (Kingma and Ba, 2015).
#[derive(Clone, Serialize, Deserialize)]
pub struct Coach {
    /// For each weight, running means of its slope and of the square of that.
    moments: Vec<[f32; 2]>,
    steps: u32,
}

impl Default for Coach {
    fn default() -> Self {
        Self { moments: vec![[0.0; 2]; WEIGHTS], steps: 0 }
    }
}

impl Coach {
    const GAMES_A_STEP: usize = 8;
    const MEMORY: [f32; 2] = [0.9, 0.99];

    pub fn teach(&mut self, critic: &mut Critic, episodes: &[Episode], rate: f32) {
        for games in episodes.chunks(Self::GAMES_A_STEP) {
            let mut slope = [0.0; WEIGHTS];
            games.iter().for_each(|episode| critic.add_slope(episode, &mut slope));
            self.steps = self.steps.saturating_add(1);
            let [first, second] = Self::MEMORY.map(|memory| 1.0 - libm::powf(memory, self.steps as f32));
            for ((weight, [mean, square]), slope) in critic.0.iter_mut().zip(&mut self.moments).zip(slope) {
                *mean += (1.0 - Self::MEMORY[0]) * (slope - *mean);
                *square += (1.0 - Self::MEMORY[1]) * (slope * slope - *square);
                *weight -= rate * *mean / first / ((*square / second).sqrt() + 1e-3);
            }
        }
    }
}
