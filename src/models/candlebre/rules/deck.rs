//! The fate deck.

use crate::{
    error::Result,
    models::candlebre::types::CardId,
    scenario::{Rule, Scope, rules},
};

rules! {
    pub struct Card { copies: u32, forced: bool, honor: f64, gold: f64, standing: f64, gift_honor: f64, gift_standing: f64 }
}

pub struct Deck {
    cards: Vec<(String, Card)>,
    pub size: u32,
}

impl Rule for Deck {
    fn read(scope: &Scope) -> Result<Self> {
        let card = |name: String| scope.read::<Card>(&name).map(|card| (name, card));
        let cards: Vec<_> = scope.members().into_iter().map(card).collect::<Result<_>>()?;
        Ok(Self { size: cards.iter().map(|(_, card)| card.copies).sum(), cards })
    }
}

impl Deck {
    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[id.0 as usize].1
    }

    pub fn name(&self, id: CardId) -> &str {
        &self.cards[id.0 as usize].0
    }

    /// The card at a depth in the pile.
    pub fn at(&self, depth: u32) -> Option<CardId> {
        let mut passed = 0;
        let reaches = |(_, card): &(String, Card)| {
            passed += card.copies;
            passed > depth
        };
        self.cards.iter().position(reaches).map(|index| CardId(index as u32))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.cards.iter().map(|(name, _)| name.as_str())
    }
}
