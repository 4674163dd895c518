//! Armies and battles.

mod aftermath;
pub mod armies;
pub mod attack;
pub mod battle;
pub mod captives;
pub mod recruit;
pub mod troops;
