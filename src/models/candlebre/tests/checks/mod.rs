//! Evidence that the keys reach the game and that the players heed them. `docs/methods.md` has the method.
//!
//! No result is pinned: each check searches games and workshops, and stops at its first proof.

mod coverage;
mod knobs;
mod levers;
mod nudges;
mod readings;
mod response;
mod stages;
mod trial;
mod workshops;
