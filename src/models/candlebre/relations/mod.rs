//! How factions see each other, and what binds them.

pub mod bands;
pub mod pacts;
pub mod promises;
mod season;
pub mod standing;
