//! Armies and battles.

mod aftermath;
pub mod attack;
pub mod battle;
pub mod captives;
pub mod hosts;
pub mod recruit;
pub mod troops;
