//! Systems borrowed from the other models. Each is off unless its key under `[variants]` is set.

pub mod borrowed;
#[cfg(test)]
mod borrowed_tests;
pub mod difficulty;
pub mod murder;
#[cfg(test)]
mod murder_tests;
pub mod strength_combat;
pub mod tribute;
#[cfg(test)]
mod tribute_tests;
