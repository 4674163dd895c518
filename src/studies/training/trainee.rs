//! A policy in training, and how each round's lesson changes it.

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::round::{HabitLesson, Lesson};
use crate::{
    model::learning::{Coach, Policy, SENSES, Senses, Shape},
    studies::lab::Whole,
};

/// How far one episode moves a habit, as a share of how far it strayed, for each whole win gained.
const RATE: f32 = 0.015;
/// A learner that is alone in its games has few episodes, and rivals that stand still, so it takes longer steps.
const HASTE_ALONE: f32 = 2.0;
/// The share of each rate that is given up by the end of the course.
const EASING: f32 = 0.8;
/// A habit's many weights on the senses learn more slowly than its mean, and fade unless the games keep them up.
const SENSE_RATE: f32 = 0.06;
const FADING: f32 = 0.0003;
/// A spread widens unless straying costs more than [`CURIOSITY`] of a win, and stays within these factors of its first.
const SPREAD_RATE: f32 = 0.1;
const CURIOSITY: f32 = 0.003;
const SPREAD_LIMITS: [f32; 2] = [0.25, 3.0];
const CRITIC_RATE: f32 = 0.004;
/// The average is of about the last one in so many rounds.
const RECENCY: f32 = 6.0;
/// Far beyond any use, and within what is saved.
const MOST_WEIGHT: f32 = 50.0;

/// The mean and the variance of each sense, over the last few rounds.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Usual {
    pub mean: Senses,
    pub variance: Senses,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trainee {
    pub policy: Policy,
    /// Of the recent policies. It has less luck in it than the last, and is the result.
    pub average: Policy,
    pub usual: Usual,
    /// For each habit, the variance that its mean would have by now if it made no difference to any game.
    pub wander: Vec<f32>,
    coach: Coach,
    rounds: u32,
}

impl Whole for Trainee {
    fn is_like(&self, other: &Self) -> bool {
        [&self.policy, &self.average].iter().all(|policy| policy.is_shaped_like(&other.policy))
            && self.wander.len() == other.wander.len()
    }
}

impl Trainee {
    pub fn new(policy: Policy) -> Self {
        let (average, wander) = (policy.clone(), vec![0.0; policy.habits()]);
        Self { policy, average, usual: Usual::default(), wander, coach: Coach::default(), rounds: 0 }
    }

    /// `progress` runs from 0 to 1 over the course.
    pub fn learn(&mut self, lesson: Lesson, shape: &Shape, progress: f32, is_alone: bool) {
        let easing = 1.0 - EASING * progress;
        let rate = RATE * easing * if is_alone { HASTE_ALONE } else { 1.0 };
        for (place, habit) in lesson.habits.iter().enumerate() {
            self.step(place, habit, rate);
            let [least, most] = SPREAD_LIMITS.map(|factor| factor * shape.habits[place].spread);
            let change =
                libm::expf(rate * SPREAD_RATE * (habit.boldness + CURIOSITY * habit.episodes as f32));
            self.policy.spreads[place] = (self.policy.spreads[place] * change).clamp(least, most);
        }
        self.coach.teach(&mut self.policy.critic, &lesson.games, CRITIC_RATE * easing);
        self.policy.games += lesson.games.len() as u64;
        self.rounds += 1;
        self.average.approach(&self.policy, RECENCY / (self.rounds as f32 + RECENCY - 1.0));

        let share = (1.0 / self.rounds as f32).max(0.2);
        let [means, squares] = lesson.sensed.map(|sums| sums.map(|sum| sum / lesson.looks.max(1.0)));
        let blend = |old: f32, new: f32| old + share * (new - old);
        let Usual { mean, variance } = &self.usual;
        self.usual = Usual {
            mean: from_fn(|sense| blend(mean[sense], means[sense])),
            variance: from_fn(|sense| {
                blend(variance[sense], (squares[sense] - means[sense].powi(2)).max(0.0))
            }),
        };
    }

    fn step(&mut self, place: usize, habit: &HabitLesson, rate: f32) {
        let (mut weights, stride) = (self.policy.weights(place), rate * self.policy.spreads[place]);
        weights[0] += stride * habit.slopes[0];
        self.wander[place] += stride * stride * habit.squares;
        // The first round's slopes were taken before anything was known to be usual.
        for sense in (1..SENSES).filter(|_| self.rounds > 0) {
            let step = stride * SENSE_RATE * habit.slopes[sense] / (self.usual.variance[sense] + 0.02)
                - rate * FADING * habit.episodes as f32 * weights[sense];
            weights[sense] += step;
            // So that the habit's usual value stays.
            weights[0] -= step * self.usual.mean[sense];
        }
        self.policy.set_weights(place, weights.map(|weight| weight.clamp(-MOST_WEIGHT, MOST_WEIGHT)));
    }
}
