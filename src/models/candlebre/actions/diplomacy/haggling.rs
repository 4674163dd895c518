//! After a refusal the recipient names its price, and the proposer may meet it, try less, or give up.

use crate::models::candlebre::actions::prelude::*;

impl Haggle {
    pub fn revised(&self) -> Letter {
        Letter { payment: self.payment, ..self.letter }
    }
}

impl Action for Haggle {
    fn kind(&self) -> ActionKind {
        if self.payment >= self.demand { ActionKind::MeetPrice } else { ActionKind::Sweeten }
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.letter.to)
    }

    fn allowed(&self, view: &View) -> bool {
        self.payment >= 0.0 && view.has_herald(self.letter.to)
    }

    fn cost(&self, _: &View) -> Cost {
        Cost { pledge: self.revised().outlay(), ..Cost::FREE }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        if self.payment >= self.demand {
            Some(Chance::SURE)
        } else if self.payment <= self.letter.payment {
            Some(Chance::NEVER)
        } else {
            self.revised().chance(view)
        }
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        let agreed = game.is_accepted(actor, chance);
        if agreed {
            self.revised().seal(game, actor, &self.letter.value(&game.truth(actor)));
        }
        agreed.into()
    }

    fn tell(&self, names: &Names) -> String {
        format!("offers {:.0} gold where {} asks {:.0}", self.payment, names.of(self.letter.to), self.demand)
    }
}

impl Answer for Haggle {
    const TOPICS: &[Topic] = &[Topic::CounterOffer];

    fn fits(&self, question: &Question) -> bool {
        matches!(*question, Question::CounterOffer { letter, price } if letter == self.letter && price == self.demand)
    }

    fn option(_: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let Question::CounterOffer { letter, price } = *question else { return None };
        Some(Self {
            letter,
            demand: price,
            payment: pick.amount(&[price, ((letter.payment + price) / 2.0).floor()])?,
        })
    }
}

impl Context<'_, '_> {
    /// Returns whether a deal was struck.
    pub(super) fn haggle(&mut self, from: PlayerId, mut letter: Letter, mut price: f64) -> bool {
        let rules = &self.rules[from].diplomacy.letter;
        for _ in 0..rules.rounds {
            match self.consult(from, &Question::CounterOffer { letter, price }) {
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
