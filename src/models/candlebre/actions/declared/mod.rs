//! Carries out the rules that are data.

mod effects;
mod enact;
mod quantities;
mod triggers;
