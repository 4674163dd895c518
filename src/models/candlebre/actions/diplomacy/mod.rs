//! Overtures between factions.

mod arrangements;
mod bargain;
mod coordinate;
mod court;
mod gift;
mod haggling;
pub mod letter;
pub mod letter_odds;
mod overture;
mod replies;
mod smears;
mod terms;
mod titles;
mod treaties;
mod vassal;
