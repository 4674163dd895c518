//! A policy as one line of JSON. Habits go by name, so it can be read under rules with other actions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Critic, Policy, SENSES, Shape};
use crate::wording::quoted;

const FORMAT: u32 = 1;
/// Numbers are saved as whole numbers of these parts.
const HABIT_PARTS: f32 = 100.0;
const CRITIC_PARTS: f32 = 1000.0;

/// What must be readable in every format.
#[derive(Deserialize)]
struct Label {
    format: u32,
    model: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: u32,
    model: String,
    games: u64,
    senses: Vec<String>,
    /// Its spread, and then a weight for each sense. A habit that never had a say is left out.
    habits: BTreeMap<String, Vec<i16>>,
    critic: Vec<i16>,
    checksum: String,
}

impl Saved {
    fn text(&self) -> String {
        serde_json::to_string(self).expect("its keys are text")
    }

    /// Of the content, so that spaces and line ends do not matter.
    fn signed(mut self) -> Self {
        self.checksum.clear();
        Self { checksum: hex::encode(&Sha256::digest(self.text())[..8]), ..self }
    }
}

fn whole(number: f32, parts: f32) -> i16 {
    (number * parts).round() as i16
}

impl Critic {
    fn to_parts(&self) -> Vec<i16> {
        self.0.iter().map(|&weight| whole(weight, CRITIC_PARTS)).collect()
    }
}

impl Policy {
    pub fn to_text(&self, shape: &Shape) -> String {
        let learnt = shape.habits.iter().enumerate().filter_map(|(place, habit)| {
            let weights = self.weights(place).into_iter().take(shape.senses.len());
            let numbers: Vec<i16> =
                [self.spreads[place]].into_iter().chain(weights).map(|x| whole(x, HABIT_PARTS)).collect();
            numbers[1..].iter().any(|&weight| weight != 0).then(|| (habit.name.clone(), numbers))
        });
        let saved = Saved {
            format: FORMAT,
            model: shape.model.into(),
            games: self.games,
            senses: shape.senses.iter().map(|sense| sense.name.into()).collect(),
            habits: learnt.collect(),
            critic: self.critic.to_parts(),
            checksum: String::new(),
        };
        saved.signed().text()
    }

    /// The error is the cause. A habit that the text lacks stays at 0, and one that the shape lacks is passed over.
    pub fn from_text(text: &str, shape: &Shape) -> Result<Self, String> {
        let damaged = |cause: &dyn std::fmt::Display| {
            format!("this trained player is damaged: {cause}. Copy it again from the results of `train`")
        };
        let Label { format, model } = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        if format != FORMAT {
            return Err(format!(
                "this trained player has format {format}, and this candlesim reads format {FORMAT}"
            ));
        }
        if model != shape.model {
            return Err(format!(
                "this player was trained for the model {}, not `{}`",
                quoted(&model),
                shape.model
            ));
        }
        let saved: Saved = serde_json::from_str(text).map_err(|error| damaged(&error))?;
        let (checksum, saved) = (saved.checksum.clone(), saved.signed());
        let critic = Critic(saved.critic.iter().map(|&parts| f32::from(parts) / CRITIC_PARTS).collect());
        let fits = |numbers: &Vec<i16>| numbers.len() == 1 + shape.senses.len();
        if checksum != saved.checksum {
            return Err(damaged(&"its checksum does not match its numbers"));
        }
        if !saved.senses.iter().eq(shape.senses.iter().map(|sense| sense.name))
            || !saved.habits.values().all(fits)
            || !critic.is_whole()
        {
            return Err(damaged(&"its numbers do not fit this model's senses"));
        }
        let mut policy = Self::blank(shape, critic);
        policy.games = saved.games;
        for (place, habit) in shape.habits.iter().enumerate() {
            let Some(numbers) = saved.habits.get(&habit.name) else { continue };
            let number = |at: usize| numbers.get(at).map_or(0.0, |&parts| f32::from(parts) / HABIT_PARTS);
            policy.spreads[place] = number(0);
            policy.set_weights(place, std::array::from_fn::<_, SENSES, _>(|sense| number(1 + sense)));
        }
        Ok(policy)
    }

    /// As it is once saved and read again.
    pub fn rounded(&self, shape: &Shape) -> Self {
        Self::from_text(&self.to_text(shape), shape).expect("it reads what it wrote")
    }
}
