//! After a refusal the recipient names its price, and the proposer may meet it, try less, or give up.

use super::letter::Letter;
use crate::models::candlebre::prelude::*;

/// The proposer's answer to a named price.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Haggle {
    /// As last offered.
    pub letter: Letter,
    pub price: f64,
    pub payment: f64,
}

impl Haggle {
    pub fn revised(&self) -> Letter {
        Letter { payment: self.payment, ..self.letter }
    }
}

impl Action for Haggle {
    fn kind(&self) -> ActionKind {
        if self.payment >= self.price { ActionKind::MeetPrice } else { ActionKind::Sweeten }
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.letter.to)
    }

    fn allowed(&self, view: &View) -> bool {
        view.has_herald(self.letter.to)
    }

    fn cost(&self, _: &View) -> Cost {
        Cost { pledge: self.revised().outlay(), ..Cost::FREE }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        if self.payment >= self.price {
            Some(Chance::SURE)
        } else if self.payment <= self.letter.payment {
            Some(Chance::NEVER)
        } else {
            self.revised().chance(view)
        }
    }

    fn perform(&self, game: &mut Game, actor: PlayerId, chance: Chance) -> Outcome {
        let agreed = game.is_accepted(actor, chance);
        if agreed {
            self.revised().seal(game, actor, &self.letter.value(&game.truth(actor)));
        }
        agreed.into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("offers {:.0} gold where {} asks {:.0}", self.payment, names.of(self.letter.to), self.price)
    }
}

impl Game<'_> {
    /// Returns whether a deal was struck.
    pub(super) fn haggle(&mut self, from: PlayerId, mut letter: Letter, mut price: f64) -> bool {
        let rules = &self.rules[from].diplomacy.letter;
        for _ in 0..rules.rounds {
            match self.consult(from, Question::CounterOffer { letter, price }) {
                Some((_, Outcome::Success)) => return true,
                Some((Order::Haggle(haggle), _)) => letter = haggle.revised(),
                _ => break,
            }
            let concession = f64::from(self.dice(from, Mechanic::Diplomacy).span(rules.concession)) / 100.0;
            price = (price * (1.0 - concession)).max(letter.payment);
        }
        false
    }
}
