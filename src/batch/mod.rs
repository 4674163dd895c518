//! Plays many games on many threads.

mod seeds;

pub use seeds::stream;
