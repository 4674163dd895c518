//! Fate cards: drawn, played and given away.

use crate::models::candlebre::actions::prelude::*;

impl Context<'_, '_> {
    pub fn draw_fate(&mut self, faction: PlayerId) {
        let (rules, deck) = (&self.rules[faction].fate, &self.book.deck);
        let room = self.realms[faction].hand.len() < rules.hand;
        let mut dice = self.dice(faction, Mechanic::Fate, 0);
        if !(dice.hits(Chance::percent(rules.draw)) && room) {
            return;
        }
        let drawn = deck.at(dice.below(deck.size));
        let Some(card) = drawn.filter(|&card| deck.card(card).factions.contains(&self.factions[faction]))
        else {
            return;
        };
        self.note(|| GameEvent::Card { faction, card });
        if deck.card(card).forced {
            self.apply_card(faction, card);
        } else {
            self.realms[faction].hand.push(card);
        }
    }

    fn apply_card(&mut self, faction: PlayerId, id: CardId) {
        let card = self.book.deck.card(id);
        if self.truth(faction).alone().holds(&card.requires) {
            self.apply(&card.effects, Cast::alone(faction), &NO_FACTS);
        }
    }

    fn discard(&mut self, faction: PlayerId, card: CardId) {
        let hand = &mut self.realms[faction].hand;
        if let Some(place) = hand.iter().position(|&held| held == card) {
            hand.remove(place);
        }
    }
}

impl Action for PlayCard {
    fn kind(&self) -> ActionKind {
        ActionKind::PlayCard
    }

    fn allowed(&self, view: &View) -> bool {
        view.own().hand.contains(&self.0) && view.alone().holds(&view.book().deck.card(self.0).requires)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.discard(actor, self.0);
        game.apply_card(actor, self.0);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("plays the card {}", names.card(self.0))
    }
}

impl Answer for PlayCard {
    const TOPICS: &[Topic] = &[Topic::Court];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        pick.amount(&view.own().hand).map(Self)
    }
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

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        let card = game.book.deck.card(self.card);
        game.discard(actor, self.card);
        game.apply(&card.gift, Cast { rival: Some(self.to), ..Cast::alone(actor) }, &NO_FACTS);
        game.apply_card(self.to, self.card);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("gives the card {} to {}", names.card(self.card), names.of(self.to))
    }
}

impl Answer for GiftCard {
    const TOPICS: &[Topic] = &[Topic::Court];

    fn option(view: &View, _: &Question, pick: &mut Picker) -> Option<Self> {
        Some(Self { card: pick.amount(&view.own().hand)?, to: pick.among(view.rivals())? })
    }
}
