//! After a refusal the recipient names its price, and the proposer may meet it, try less, or give up.

use super::overture::{Overture, Response};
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
        if self.payment < self.demand && game.view(actor).chooses(self.letter.to) && chance != Chance::NEVER {
            return Outcome::Pending;
        }
        let agreed = game.dice_of_overture(actor, self.letter.to, self.kind()).hits(chance);
        if agreed {
            self.revised().seal(game, actor);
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
            let Some((Order::Haggle(haggle), outcome)) =
                self.consult(from, &Question::CounterOffer { letter, price })
            else {
                break;
            };
            letter = haggle.revised();
            price = match outcome {
                Outcome::Success | Outcome::Haggled => return true,
                Outcome::Failure if self.view(from).chooses(letter.to) => price,
                Outcome::Failure | Outcome::Declined => {
                    let concession =
                        self.dice_of_overture(from, letter.to, ActionKind::NamePrice).span(rules.concession);
                    let lower = (price * (1.0 - f64::from(concession) / 100.0)).max(letter.payment + 1.0);
                    let is_hopeless =
                        Letter { payment: lower, ..letter }.chance(&self.truth(from)) == Some(Chance::NEVER);
                    if is_hopeless { price } else { lower }
                }
                Outcome::Pending => match self.hear_out(letter.to, &letter.question(&self.truth(from), true))
                {
                    Response::Price(price) => price,
                    Response::Yes => {
                        self.log.actions[from][haggle.kind()].successes += 1;
                        letter.seal(self, from);
                        return true;
                    }
                    _ => break,
                },
            };
        }
        false
    }
}
