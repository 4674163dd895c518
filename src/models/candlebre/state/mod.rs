//! A game's state as plain data, with the ledgers and the changes that keep its totals true.

mod armies;
mod battle;
mod dice;
mod events;
mod game;
mod honor;
mod land;
mod log;
mod pacts;
mod realm;
mod spies;
mod standing;
mod treasury;

pub use self::{
    armies::*, battle::*, dice::*, events::*, game::*, honor::*, land::*, log::*, pacts::*, realm::*,
    spies::*, standing::*, treasury::*,
};
