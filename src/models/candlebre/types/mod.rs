//! Small `Copy` types that every layer uses: ids, kinds of things, chances and counts of troops.

mod action_kind;
mod binomial;
mod chance;
mod ids;
mod kinds;
mod open;
mod player_id;
mod troops;
mod words;

pub use self::{
    action_kind::*,
    chance::*,
    ids::*,
    kinds::*,
    open::{OpenEnum, OpenMap},
    player_id::*,
    troops::*,
    words::*,
};

/// A condition as a formula input.
pub fn flag(condition: bool) -> f64 {
    f64::from(u8::from(condition))
}

/// `f64::max` for numbers that cannot be NaN, in one instruction instead of five.
pub fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// As [`greater`], for `f64::min`.
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
