//! The letter of negotiation: what it asks and offers, and the reply.

use super::{
    letter_odds::LetterOdds,
    overture::{Overture, Response},
};
use crate::models::candlebre::actions::prelude::*;

/// What a letter's terms are worth by the design's valuations, its payment aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Valuation {
    pub to_them: f64,
    pub to_you: f64,
}

impl Letter {
    /// It asks and offers nothing yet.
    #[inline]
    pub fn blank(to: PlayerId) -> Self {
        Self { to, asks: Items::NONE, offers: Items::NONE, payment: 0.0 }
    }

    /// Each term, with who gives it to whom.
    #[inline(always)]
    pub fn terms(&self, from: PlayerId) -> impl Iterator<Item = (&Term, Parties)> + Clone {
        let (asked, offered) =
            (Parties { giver: self.to, taker: from }, Parties { giver: from, taker: self.to });
        self.asks
            .iter()
            .map(move |ask| (ask, asked))
            .chain(self.offers.iter().map(move |offer| (offer, offered)))
    }

    /// The viewer is the proposer.
    pub fn value(&self, view: &View) -> Valuation {
        let mut valuation = Valuation::default();
        for term in self.asks.iter() {
            let worth = term.worth(view, Parties { giver: self.to, taker: view.me });
            valuation.to_them += worth.to_giver;
            valuation.to_you += worth.to_taker;
        }
        for term in self.offers.iter() {
            let worth = term.worth(view, Parties { giver: view.me, taker: self.to });
            valuation.to_them += worth.to_taker;
            valuation.to_you += worth.to_giver;
        }
        valuation
    }

    /// Whether each side has all that it is to give, as far as the proposer's view knows.
    pub fn is_possible(&self, view: &View) -> bool {
        view.can_give(&self.asks, Parties { giver: self.to, taker: view.me })
            && view.can_give(&self.offers, Parties { giver: view.me, taker: self.to })
    }

    /// Whether the formula would refuse it at any price, possible though it is.
    pub(super) fn is_unthinkable(&self, view: &View) -> bool {
        let any = |terms: &Items, giver| {
            terms.iter().any(|term| match *term {
                Term::Attack(target) => view.pacts().allies(giver).has(target),
                Term::StandDown { .. } => view.their_dealings(self.to).distrusts_stand_down,
                _ => false,
            })
        };
        any(&self.asks, self.to) || any(&self.offers, view.me)
    }

    /// What the deal does to the recipient's opinion, before band weights.
    pub fn standing_change(&self, view: &View, valuation: &Valuation) -> f64 {
        let theirs = &view.rules_of(self.to).diplomacy.letter;
        let in_gold =
            self.payment > 0.0 || self.offers.iter().any(|offer| matches!(offer, Term::Gold { .. }));
        let effect = theirs.effect * if in_gold { theirs.bribe_effect } else { 1.0 };
        view.deal_standing(self.to, valuation.to_them + self.payment, valuation.to_you, effect)
    }

    /// The gold that the proposer must have in hand.
    pub fn outlay(&self) -> f64 {
        self.payment + self.offers.cash()
    }
}

impl Overture for Letter {
    fn recipient(&self) -> PlayerId {
        self.to
    }

    fn question(&self, truth: &View, overdue: bool) -> Question {
        Question::LetterReceived { from: truth.me, letter: *self, overdue }
    }

    fn is_still_open(&self, truth: &View) -> bool {
        self.is_possible(truth)
    }

    fn conclude(&self, game: &mut Context, from: PlayerId, mut response: Response) -> Outcome {
        if !self.is_possible(&game.truth(from)) {
            return Outcome::Failure;
        }
        if response == Response::ByFormula {
            let roll = game.dice_of_overture(from, self.to, self.kind()).unit();
            let truth = game.truth(from);
            let valuation = self.value(&truth);
            let mut odds = LetterOdds::new(&truth, self, &valuation);
            response = if roll < odds.chance(self.payment).fraction() {
                Response::Yes
            } else {
                odds.counter_offer().map_or(Response::No, Response::Price)
            };
        }
        match response {
            Response::Yes => self.seal(game, from),
            Response::Price(price) if game.haggle(from, *self, price) => return Outcome::Haggled,
            _ => return Outcome::Failure,
        }
        Outcome::Success
    }

    fn seal(&self, game: &mut Context, from: PlayerId) {
        let truth = game.truth(from);
        let change = self.standing_change(&truth, &self.value(&truth));
        // The payment is the price of what is asked, in equal parts.
        let paid = game.gold.pay(from, self.to, Budget::Infrastructure, self.payment);
        let bought =
            self.asks.iter().map(Term::kind).chain(self.asks.is_empty().then_some(ActionKind::Letter));
        bought.for_each(|kind| game.log.actions[from][kind].gold += paid / self.asks.len().max(1) as f64);
        for (term, parties) in self.terms(from) {
            term.deliver(game, parties);
            game.log.actions[from][term.kind()].successes += 1;
        }
        game.change_standing(self.to, from, change, StandingCause::Letter);
        game.remember(from, self.to, true);
        game.remember(self.to, from, change >= 0.0);
    }
}

impl Action for Letter {
    const ROLLS_AT_ONCE: bool = false;

    fn kind(&self) -> ActionKind {
        ActionKind::Letter
    }

    fn target(&self) -> Option<PlayerId> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let is_open = |term: &Term| !view.forbidden(term.kind()) && term.is_unlocked(view);
        view.may_propose(self.to, view.rules.diplomacy.letter.level)
            && view.my_dealings(self.to).last_letter < view.turn()
            && self.payment >= 0.0
            && self.asks.len() + self.offers.len() > 0
            && self.asks.iter().all(is_open)
            && self.offers.iter().all(is_open)
            && self.is_possible(view)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.outlay(), ..Cost::infrastructure(view.rules.diplomacy.letter.cost) }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        (!view.chooses(self.to)).then(|| match self.is_possible(view) {
            true => LetterOdds::new(view, self, &self.value(view)).chance(self.payment),
            false => Chance::NEVER,
        })
    }

    fn aids(&self) -> &'static [Aid] {
        &[Aid::Diplomacy]
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.dealings[(actor, self.to)].last_letter = game.turn;
        self.terms(actor).for_each(|(term, _)| game.log.actions[actor][term.kind()].attempts += 1);
        // Nobody is troubled with a letter about things that are not there. Gold may yet be found.
        let truth = game.truth(actor);
        if !self.terms(actor).all(|(term, parties)| term.is_possible(&truth, parties)) {
            return Outcome::Failure;
        }
        game.propose(actor, self)
    }

    fn tell(&self, names: &Names) -> String {
        let payment = (self.payment > 0.0).then(|| format!("{:.0} gold", self.payment));
        let list =
            |parts: Vec<String>| if parts.is_empty() { "nothing".to_owned() } else { parts.join(" and ") };
        let asks = list(self.asks.iter().map(|term| term.tell(names)).collect());
        let offers = list(self.offers.iter().map(|term| term.tell(names)).chain(payment).collect());
        format!("writes to {}, asking {asks} and offering {offers}", names.of(self.to))
    }
}

impl Answer for Letter {
    const TOPICS: &[Topic] = &[Topic::Purchase, Topic::Diplomacy];

    fn fits(&self, question: &Question) -> bool {
        question.topic() == Topic::Diplomacy || self.asks.provinces() > 0
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let to = question.rival().or_else(|| pick.among(view.rivals()))?;
        if !view.may_propose(to, view.rules.diplomacy.letter.level) {
            return None;
        }
        let is_purchase = question.topic() == Topic::Purchase;
        let kind = if is_purchase { ActionKind::TradeProvince } else { pick.of(&Term::KINDS)? };
        let blank = Self::blank(to);
        if is_purchase || pick.flag() {
            let ask = Term::option(kind, view, Parties { giver: to, taker: view.me }, pick)?;
            let letter = Self { asks: ask.into(), ..blank };
            let Valuation { to_them, to_you, .. } = letter.value(view);
            let least = view.rules_of(to).diplomacy.letter.least_return;
            let payments = [least, 1.0, 2.5].map(|share| (share * to_you - to_them).max(0.0).ceil());
            return Some(Self { payment: pick.amount(&payments)?, ..letter });
        }
        let offer = Term::option(kind, view, Parties { giver: view.me, taker: to }, pick)?;
        let letter = Self { offers: offer.into(), ..blank };
        // It is offered for nothing, or for its price, as far as the recipient is thought able to pay.
        let Valuation { to_them, to_you, .. } = letter.value(view);
        let price = (to_them - to_you).min(view.gold_of(to, Budget::Infrastructure)).max(0.0).floor();
        let gold = pick.amount(&[0.0, if kind == ActionKind::TradeGold { 0.0 } else { price }])?;
        let price = (gold > 0.0).then_some(Term::Gold { gold: gold as f32, turns: 1 });
        Some(Self { asks: price.into_iter().collect(), ..letter })
    }
}
