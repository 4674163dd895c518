//! Fate cards: drawn, played and given away.

use super::prelude::*;
use crate::{
    error::Result,
    scenario::{Rule, Scope, rules},
};

rules! {
    pub struct Card { copies: u32, forced: bool, honor: f64, gold: f64, standing: f64, gift_honor: f64, gift_standing: f64 }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardId(u32);

pub struct Deck {
    cards: Vec<(String, Card)>,
    size: u32,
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
}

impl Game<'_> {
    pub fn draw_fate(&mut self, faction: PlayerId) {
        let (rules, deck) = (&self.rules[faction].fate, &self.book.deck);
        let room = self.realms[faction].hand.len() < rules.hand;
        let dice = self.dice(faction, Mechanic::Fate);
        if !(dice.hits(Chance::percent(rules.draw)) && room) {
            return;
        }
        let Some(card) = deck.at(dice.below(deck.size)) else { return };
        self.log.note(self.turn, || GameEvent::Card { faction, card });
        if deck.card(card).forced {
            self.apply_card(faction, card);
        } else {
            self.realms[faction].hand.push(card);
        }
    }

    fn apply_card(&mut self, faction: PlayerId, id: CardId) {
        let card = self.book.deck.card(id);
        self.change_honor(faction, card.honor, HonorCause::Fate);
        self.gold.earn(faction, Budget::Infrastructure, card.gold);
        self.gold.spend(faction, Budget::Infrastructure, -card.gold);
        for holder in self.rivals(faction) {
            self.change_standing(holder, faction, card.standing, StandingCause::Fate);
        }
    }

    fn discard(&mut self, faction: PlayerId, card: CardId) {
        let hand = &mut self.realms[faction].hand;
        if let Some(place) = hand.iter().position(|&held| held == card) {
            hand.remove(place);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayCard(pub CardId);

impl Action for PlayCard {
    fn kind(&self) -> ActionKind {
        ActionKind::PlayCard
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().hand.contains(&self.0)
    }

    fn perform(&self, game: &mut Game, actor: PlayerId, _: Chance) -> Outcome {
        game.discard(actor, self.0);
        game.apply_card(actor, self.0);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("plays the card {}", names.card(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GiftCard {
    pub card: CardId,
    pub to: PlayerId,
}

impl Action for GiftCard {
    fn kind(&self) -> ActionKind {
        ActionKind::GiftCard
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().hand.contains(&self.card) && view.has_herald(self.to)
    }

    fn perform(&self, game: &mut Game, actor: PlayerId, _: Chance) -> Outcome {
        let card = game.book.deck.card(self.card);
        game.discard(actor, self.card);
        game.change_honor(actor, card.gift_honor, HonorCause::Fate);
        game.change_standing(self.to, actor, card.gift_standing, StandingCause::Fate);
        game.apply_card(self.to, self.card);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("gives the card {} to {}", names.card(self.card), names.of(self.to))
    }
}
