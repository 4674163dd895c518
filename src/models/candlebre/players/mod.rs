//! The players, and a game with players in its seats.

mod bot;
mod learnt;
mod lineup;
mod memory;
mod persona;
mod planner;
mod weighing;

#[cfg(test)]
pub use self::{bot::messages, planner::Planner, weighing::Weigher};
pub use self::{
    learnt::sense,
    lineup::{Lineup, Match},
    memory::Memory,
    weighing::{Aims, Claim, Outlook, Plans, Rival, Situation},
};
