//! A game's state as plain data, with the ledgers and the changes that keep its totals true.

mod armies;
mod battle;
mod declared;
mod dice;
mod events;
mod game;
mod happening;
mod honor;
mod land;
mod log;
mod mission_ledger;
mod pacts;
mod realm;
mod spies;
mod standing;
mod treasury;

pub use self::{
    armies::*, battle::*, declared::*, dice::*, events::*, game::*, happening::*, honor::*, land::*, log::*,
    mission_ledger::*, pacts::*, realm::*, spies::*, standing::*, treasury::*,
};
