//! A policy in training, and how each round's lesson changes it.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::{knob, round::Lesson};
use crate::{
    model::learning::{Coach, Policy, SENSES, Senses, Shape},
    studies::lab::Whole,
};

/// The mean and the variance of each sense, over the last few rounds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usual {
    pub mean: Senses,
    pub variance: Senses,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trainee {
    pub policy: Policy,
    /// Of the recent policies, which has less luck in it than the last, and is the result.
    pub average: Policy,
    pub usual: Usual,
    coach: Coach,
    rounds: u32,
}

impl Whole for Trainee {
    fn is_like(&self, other: &Self) -> bool {
        self.policy.is_shaped_like(&other.policy) && self.average.is_shaped_like(&other.policy)
    }
}

impl Trainee {
    pub fn new(policy: Policy) -> Self {
        Self { average: policy.clone(), policy, usual: Usual::default(), coach: Coach::default(), rounds: 0 }
    }

    /// `progress` runs from 0 to 1 over the course. A learner that `is_alone` in its games takes longer steps.
    pub fn learn(&mut self, lesson: Lesson, shape: &Shape, progress: f32, is_alone: bool) {
        let easing = 1.0 - knob("EASE", 0.8) * progress;
        // The first round's slopes were taken about no usual senses.
        let sense_rate = if self.rounds == 0 { 0.0 } else { knob("SLOPE", 0.25) };
        let rate = knob("RATE", 0.015) * easing * if is_alone { knob("ALONE", 2.0) } else { 1.0 };
        let (decay, bold, entropy) = (knob("DECAY", 0.0003), knob("BOLD", 0.1), knob("ENTROPY", 0.003));
        let Usual { mean, variance } = &self.usual;
        for (place, habit) in lesson.habits.iter().enumerate() {
            let (mut weights, spread) = (self.policy.weights(place), self.policy.spreads[place]);
            let episodes = habit.episodes as f32;
            weights[0] += rate * spread * habit.slopes[0];
            for sense in 1..SENSES {
                let step = rate * sense_rate * spread * habit.slopes[sense] / (variance[sense] + 0.02)
                    - rate * decay * episodes * weights[sense];
                weights[sense] += step;
                weights[0] -= step * mean[sense];
            }
            self.policy.set_weights(place, weights.map(|weight| weight.clamp(-50.0, 50.0)));
            let first = shape.habits[place].spread;
            let change = libm::expf(rate * bold * (habit.boldness + entropy * episodes));
            self.policy.spreads[place] = (spread * change).clamp(0.25 * first, 3.0 * first);
        }
        self.coach.teach(&mut self.policy.critic, &lesson.games, 0.004 * easing);
        self.policy.games += lesson.games.len() as u64;
        self.rounds += 1;
        self.average.approach(&self.policy, (knob("AVERAGE", 6.0) / (self.rounds as f32 + 5.0)).min(1.0));

        let share = (1.0 / self.rounds as f32).max(0.2);
        let [means, squares] = lesson.sensed.map(|sums| sums.map(|sum| sum / lesson.looks.max(1.0)));
        let blend = |old: f32, new: f32| old + share * (new - old);
        self.usual = Usual {
            mean: from_fn(|sense| blend(mean[sense], means[sense])),
            variance: from_fn(|sense| {
                blend(variance[sense], (squares[sense] - means[sense].powi(2)).max(0.0))
            }),
        };
    }
}
