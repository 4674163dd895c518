//! The fate deck.

use super::*;
use crate::formula::Operator::Add;

pub struct Card {
    name: String,
    copies: u32,
    pub forced: bool,
    /// Those who can draw it, by their places in the scenario's list.
    pub factions: Vec<usize>,
    pub requires: GameFormula,
    pub effects: Effects,
    /// What giving it away does, besides playing it for the receiver.
    pub gift: Effects,
}

pub struct Deck {
    cards: Vec<Card>,
    pub size: u32,
}

impl Card {
    fn read(scope: &Scope, name: String, registry: &Registry) -> Result<Self> {
        let of_keys = |keys: &[(&str, Noun)]| {
            let add = |list: Effects, &(key, noun): &(&str, Noun)| {
                Ok(list.and(noun, Add, scope.read(key)?, Cause::FATE))
            };
            keys.iter().try_fold(Effects::default(), add) as Result<Effects>
        };
        let my = |word| Noun::Faction(Who::Me, word);
        let plain = [
            ("honor", my(FactionWord::Honor)),
            ("gold", my(FactionWord::InfraGold)),
            ("standing", my(FactionWord::Repute)),
        ];
        let gift = [
            ("gift_honor", my(FactionWord::Honor)),
            ("gift_standing", Noun::Relation(RelationWord::Standing)),
        ];
        Ok(Self {
            copies: scope.read("copies")?,
            forced: scope.read("forced")?,
            factions: factions_of(scope)?,
            requires: scope.read("requires")?,
            effects: of_keys(&plain)?.then(Effects::read(scope, "effects", registry.cause(&name))?),
            gift: of_keys(&gift)?,
            name,
        })
    }
}

impl Deck {
    pub fn read(scope: &Scope, registry: &Registry) -> Result<Self> {
        let card = |name: String| Card::read(&scope.child(&name), name, registry);
        let cards: Vec<Card> = scope.members().into_iter().map(card).collect::<Result<_>>()?;
        Ok(Self { size: cards.iter().map(|card| card.copies).sum(), cards })
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[id.0 as usize]
    }

    pub fn name(&self, id: CardId) -> &str {
        &self.card(id).name
    }

    /// The card at a depth in the pile.
    pub fn at(&self, depth: u32) -> Option<CardId> {
        let mut passed = 0;
        let reaches = |card: &Card| {
            passed += card.copies;
            passed > depth
        };
        self.cards.iter().position(reaches).map(|index| CardId(index as u32))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.cards.iter().map(|card| card.name.as_str())
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.cards.iter().flat_map(|card| &card.effects.0)
    }
}
