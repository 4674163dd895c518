//! Overtures between factions.

pub mod arrangements;
mod bargain;
pub mod coordinate;
pub mod court;
pub mod gift;
pub mod haggling;
pub mod letter;
pub mod letter_odds;
pub mod smears;
pub mod terms;
pub mod titles;
pub mod treaties;
pub mod vassal;
