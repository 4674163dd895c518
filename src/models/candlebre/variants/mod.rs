//! Systems borrowed from the other models. Each is off unless its key under `[variants]` is set.

#[cfg(test)]
mod borrowed_tests;
pub mod difficulty;
pub mod strength_combat;
