//! Spies and their missions.

mod agents;
mod audit;
mod battlefield;
mod counter;
mod demolish;
mod duel;
mod errands;
mod incident;
mod intelligence;
mod mission;
mod operations;
mod staff;
mod uprising;
