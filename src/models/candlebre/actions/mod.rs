//! The actions by topic, and the other things that happen in a turn.

mod action;
mod answers;
mod declared;
mod diplomacy;
mod economy;
mod espionage;
mod fate;
mod land;
mod options;
mod powers;
mod relations;
mod variants;
mod war;

pub use self::{
    action::{Action, Answer},
    diplomacy::{letter::Valuation, letter_odds::LetterOdds},
    options::{forms, options, sample},
};
#[cfg(test)]
pub use self::{answers::Illegal, options::Form};

/// The names that every action uses.
mod prelude {
    pub use crate::models::candlebre::{
        actions::{Action, Answer, options::Picker},
        context::Context,
        prelude::*,
    };
}
