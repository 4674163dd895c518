//! Putting an offer to a rival, which answers by formula or by choice, at once or a turn late.

use crate::models::candlebre::actions::{answers::Step, prelude::*};

#[derive(Clone, Copy, PartialEq)]
pub enum Response {
    /// The dice decide.
    ByFormula,
    Yes,
    No,
    /// It would agree to the letter for this payment.
    Price(f64),
}

/// An offer that its recipient may keep waiting.
pub trait Overture: Action {
    fn recipient(&self) -> PlayerId;

    fn question(&self, truth: &View, overdue: bool) -> Question {
        Question::TreatyOffered { from: truth.me, offer: (*self).into(), overdue }
    }

    /// Whether it can still be agreed to, a turn after it was sent.
    fn is_still_open(&self, truth: &View) -> bool {
        self.allowed(truth)
    }

    /// What follows from agreement.
    fn seal(&self, game: &mut Context, from: PlayerId);

    fn conclude(&self, game: &mut Context, from: PlayerId, response: Response) -> Outcome {
        let chance = self.chance(&game.truth(from));
        let agreed = game.agrees([from, self.recipient()], self.kind(), response, chance);
        if agreed {
            self.seal(game, from);
        }
        agreed.into()
    }
}

impl View<'_> {
    /// Whether a faction answers offers by its player's choice.
    #[inline]
    pub fn chooses(&self, faction: PlayerId) -> bool {
        self.rules_of(faction).diplomacy.answers == Answers::Choice
    }

    /// Whether a faction may turn down a gift or freed captives.
    pub fn may_decline(&self, faction: PlayerId) -> bool {
        self.chooses(faction) || self.rules_of(faction).diplomacy.gift.may_decline
    }

    /// The chance that `to` agrees, unless that is its player's choice.
    #[inline]
    pub fn by_formula(&self, to: PlayerId, points: impl FnOnce() -> f64) -> Option<Chance> {
        (!self.chooses(to)).then(|| Chance::percent(points()))
    }

    /// What its speed of reply does to the sender's opinion. Teleporting heralds are never late.
    pub fn reply_standing(&self, sender: PlayerId, late: bool) -> f64 {
        let (rules, standing) =
            (&self.rules.diplomacy.reply, inputs::Standing { standing: self.standing(sender, self.me) });
        match late {
            false => self.facing(sender).eval(&rules.prompt, standing),
            true if self.own().wizardry => 0.0,
            true => -self.facing(sender).eval(&rules.late, standing),
        }
    }
}

impl Game<'_> {
    #[inline]
    pub fn dice_of_overture(&mut self, from: PlayerId, to: PlayerId, kind: ActionKind) -> Stream {
        self.dice(from, Mechanic::Diplomacy, kind.index() * MAX_PLAYERS + to.place())
    }
}

impl Context<'_, '_> {
    pub fn propose(&mut self, from: PlayerId, offer: &impl Overture) -> Outcome {
        let to = offer.recipient();
        let response = self.hear(to, &offer.question(&self.truth(from), false));
        self.note_reply_speed(from, to, response.is_none());
        let Some(response) = response else {
            let aid = self.realms[from].aid;
            self.delayed.push(Delayed { from, to, offer: (*offer).into(), aid });
            return Outcome::Pending;
        };
        self.settle_offer(from, offer, response)
    }

    /// An invitation or a request that must be answered on the spot. Returns whether it is granted.
    pub fn request(
        &mut self,
        from: PlayerId,
        to: PlayerId,
        offer: impl Action,
        chance: Option<Chance>,
    ) -> bool {
        let response = match self.view(to).chooses(to) {
            true => self.hear_out(to, &Question::RequestReceived { from, offer: offer.into() }),
            false => Response::ByFormula,
        };
        self.note_reply_speed(from, to, false);
        self.agrees([from, to], offer.kind(), response, chance)
    }

    /// The answers that were put off come at the sender's next turn.
    pub fn deliver_late_answers(&mut self, from: PlayerId) {
        while let Some(place) = self.delayed.iter().position(|delayed| delayed.from == from) {
            let Delayed { offer, aid, .. } = self.delayed.swap_remove(place);
            self.realms[from].aid = aid;
            match offer {
                Order::Letter(offer) => self.answer_late(from, &offer),
                Order::Gift(offer) => self.answer_late(from, &offer),
                Order::OfferPeace(offer) => self.answer_late(from, &offer),
                Order::OfferAlliance(offer) => self.answer_late(from, &offer),
                Order::ProposeArrangement(offer) => self.answer_late(from, &offer),
                Order::OfferVassalage(offer) => self.answer_late(from, &offer),
                Order::Coordinate(offer) => self.answer_late(from, &offer),
                _ => unreachable!("only an overture is kept waiting"),
            }
            self.realms[from].aid.clear();
        }
    }

    fn answer_late(&mut self, from: PlayerId, offer: &impl Overture) {
        let truth = self.truth(from);
        let is_open =
            truth.gold(Budget::Infrastructure) >= offer.cost(&truth).pledge && offer.is_still_open(&truth);
        let question = offer.question(&truth, true);
        let opened = self.open_action(from, offer, Step::Resumed { is_open });
        let outcome = if is_open {
            let response = self.hear_out(offer.recipient(), &question);
            self.settle_offer(from, offer, response)
        } else {
            Outcome::Failure
        };
        self.close_action(opened, from, offer, outcome);
    }

    fn settle_offer(&mut self, from: PlayerId, offer: &impl Overture, response: Response) -> Outcome {
        let (outcome, turn) = (offer.conclude(self, from, response), self.turn);
        let dealings = &mut self.dealings[(from, offer.recipient())];
        (dealings.refusals, dealings.last_refusal) =
            if outcome.is_success() { (0, 0) } else { (dealings.refusals + 1, turn) };
        // One who answers by formula can still decline a gift.
        if response == Response::No && !self.view(from).chooses(offer.recipient()) {
            Outcome::Declined
        } else {
            outcome
        }
    }

    /// For a question that cannot be put off.
    pub(super) fn hear_out(&mut self, to: PlayerId, question: &Question) -> Response {
        self.hear(to, question).unwrap_or(Response::No)
    }

    /// `None` if the answer is put off. For one who chooses, silence takes a gift and refuses all else.
    fn hear(&mut self, to: PlayerId, question: &Question) -> Option<Response> {
        Some(match (self.consult(to, question).map(|(order, _)| order), question.rival()) {
            (Some(Order::DelayReply(_)), _) => return None,
            (Some(Order::Accept(_)), _) => Response::Yes,
            (Some(Order::NamePrice(counter)), _) => Response::Price(counter.payment),
            (Some(_), _) => Response::No,
            _ if !self.view(to).chooses(to) => Response::ByFormula,
            (None, Some(from))
                if question.topic() != Topic::GiftOffered
                    && self.execute(to, Refuse { to: from }).is_some() =>
            {
                Response::No
            }
            _ => Response::Yes,
        })
    }

    fn note_reply_speed(&mut self, from: PlayerId, to: PlayerId, late: bool) {
        let change = self.truth(to).reply_standing(from, late);
        self.change_standing(from, to, change, StandingCause::Reply);
    }

    /// With a recipient who chooses, there is a `chance` only where agreement is impossible.
    pub(super) fn agrees(
        &mut self,
        [from, to]: [PlayerId; 2],
        kind: ActionKind,
        response: Response,
        chance: Option<Chance>,
    ) -> bool {
        match response {
            Response::ByFormula => self.dice_of_overture(from, to, kind).hits(chance.unwrap_or(Chance::SURE)),
            response => response == Response::Yes && chance.is_none(),
        }
    }
}
