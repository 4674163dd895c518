//! Spies and their missions.

pub mod agents;
pub mod battlefield;
pub mod counter;
pub mod demolish;
mod duel;
pub mod errands;
pub mod incident;
pub mod intelligence;
pub mod mission;
pub mod operations;
pub mod staff;
pub mod uprising;
