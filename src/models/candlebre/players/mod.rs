//! The players, and a game with players in its seats.

mod bot;
mod lineup;
mod persona;
mod planner;
mod weighing;

pub use self::lineup::{Lineup, Match};
#[cfg(test)]
pub use self::{bot::messages, planner::Planner, weighing::Weigher};
