//! What one game's factions, provinces and cards are called.

use super::Rulebook;
use crate::models::candlebre::types::*;

pub struct Names<'r> {
    pub book: &'r Rulebook,
    pub factions: ByPlayer<usize>,
}

impl Names<'_> {
    pub fn of(&self, faction: PlayerId) -> &str {
        &self.book.factions[self.factions[faction]].name
    }

    pub fn owner(&self, owner: Option<PlayerId>) -> &str {
        owner.map_or("neutrals", |faction| self.of(faction))
    }

    pub fn list(&self, factions: PlayerSet) -> String {
        factions.map(|faction| self.of(faction)).collect::<Vec<_>>().join(", ")
    }

    pub fn place(&self, province: ProvinceId) -> String {
        self.book.map.name(province)
    }

    pub fn card(&self, card: CardId) -> String {
        self.book.deck.name(card).replace('_', " ")
    }
}
