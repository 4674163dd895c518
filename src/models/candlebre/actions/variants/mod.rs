//! Systems borrowed from the other models. Each is off unless its key under `[variants]` is set.

mod murder;
mod strength_combat;
mod tribute;
