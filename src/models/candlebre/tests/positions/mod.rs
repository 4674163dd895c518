//! Starting from a position.

mod by_hand;
mod mistakes;
mod saved;
mod shipped;

use super::fixture::*;
use crate::{bots::Bots, error::Result, models::candlebre::Candlebre, scenario::Scenario};

fn try_compile(toml: &str, sets: &[&str]) -> Result<Candlebre> {
    let sets: Vec<String> = sets.iter().map(ToString::to_string).collect();
    Candlebre::compile(&Scenario::from_text("position.toml", toml)?.with(&sets)?, &Bots::default())
}

#[track_caller]
fn position(toml: &str, sets: &[&str]) -> Candlebre {
    try_compile(toml, sets).unwrap_or_else(|error| panic!("{error}"))
}

fn faction(game: &Game, name: &str) -> PlayerId {
    PlayerSet::first(game.book.factions.len()).find(|&id| game.names().of(id) == name).unwrap()
}

fn province(game: &Game, name: &str) -> ProvinceId {
    game.book.map.ids().find(|&id| game.book.map.name(id) == name).unwrap()
}

fn land(game: &Game, name: &str) -> Vec<String> {
    game.realms[faction(game, name)].holdings.provinces.iter().map(|&id| game.book.map.name(id)).collect()
}
