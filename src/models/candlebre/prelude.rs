//! The vocabulary that nearly every rule and player uses.

pub use super::{
    action::{Action, Aid, Cost, Outcome},
    dice::{Chance, Mechanic, Span},
    economy::{buildings::Building, research::Track, treasury::Budget},
    espionage::{mission::Mission, staff::Operative},
    faction::{ByPair, ByPlayer, PlayerId, PlayerSet},
    game::Game,
    honor::HonorCause,
    map::ProvinceId,
    measure::log::GameEvent,
    names::Names,
    order::{ActionKind, Order},
    question::Question,
    relations::{pacts::Status, standing::StandingCause},
    rules::inputs,
    view::View,
    war::{
        armies::ArmyId,
        troops::{Troops, Unit},
    },
};

pub(crate) use crate::named::named;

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
