//! What the benchmarks need to reach inside a game. It is no part of the interface, and may change.

pub use crate::models::candlebre::workload::{Baseline, Position, Track};
