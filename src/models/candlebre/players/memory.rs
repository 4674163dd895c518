//! What a player carries from one turn to the next.

use super::{
    persona::Mood,
    weighing::{Outlook, Plans},
};
use crate::{model::learning::SENSES, models::candlebre::context::Player};

/// It holds no weights, so a change to a persona still reaches a saved position. What is `None` starts afresh.
#[derive(Clone, Default)]
pub struct Memory {
    pub mood: Option<Mood>,
    pub outlook: Option<Outlook>,
    pub plans: Option<Plans>,
    /// The persona whose weights a planner has taken up.
    pub strategy: Option<String>,
    /// What a trained player sensed when it last took its stance.
    pub senses: Option<[f64; SENSES]>,
}

/// A player that can be saved between turns.
pub trait Remembers: Player {
    fn memorise(&self, memory: &mut Memory);

    fn recall(&mut self, memory: &Memory);
}
