//! Armies and battles.

mod aftermath;
mod attack;
mod battle;
mod captives;
mod march;
mod recruit;
mod sworn;
