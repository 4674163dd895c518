//! The letter of negotiation: what it asks and offers, and the reply.

use super::{letter_odds::LetterOdds, replies::verdict};
use crate::models::candlebre::actions::{answers::Step, prelude::*};

/// What a letter's terms are worth by the design's valuations, its payment aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Valuation {
    pub to_them: f64,
    pub to_you: f64,
    /// Each term's worth to whoever gets it.
    pub to_takers: [f64; 3],
}

impl Letter {
    /// Each term, with who gives it to whom.
    #[inline(always)]
    pub fn terms(&self, from: PlayerId) -> impl Iterator<Item = (&Term, Parties)> + Clone {
        let (asked, offered) =
            (Parties { giver: self.to, taker: from }, Parties { giver: from, taker: self.to });
        (0..3).filter_map(move |place| match self.asks.get(place) {
            Some(ask) => Some((ask.as_ref()?, asked)),
            None => Some((self.offer.as_ref()?, offered)),
        })
    }

    /// The viewer is the proposer.
    pub fn value(&self, view: &View) -> Valuation {
        let mut valuation = Valuation::default();
        for (place, (term, parties)) in self.terms(view.me).enumerate() {
            let worth = term.worth(view, parties);
            let asked = parties.taker == view.me;
            valuation.to_them += if asked { worth.to_giver } else { worth.to_taker };
            valuation.to_you += if asked { worth.to_taker } else { worth.to_giver };
            valuation.to_takers[place] = worth.to_taker;
        }
        valuation
    }

    /// Whether the recipient would refuse at any price.
    fn is_unthinkable(&self, view: &View) -> bool {
        self.terms(view.me).any(|(term, parties)| {
            !term.is_possible(view, parties)
                || match *term {
                    Term::Attack(target) => view.pacts().allies(parties.giver).has(target),
                    Term::StandDown { .. } => view.their_dealings(self.to).distrusts_stand_down,
                    _ => false,
                }
        })
    }

    pub(super) fn is_refused_outright(&self, view: &View, valuation: &Valuation, payment: f64) -> bool {
        let least = view.rules_of(self.to).diplomacy.letter.least_return * valuation.to_you;
        valuation.to_them + payment < least || self.is_unthinkable(view)
    }

    /// What the deal does to the recipient's opinion, before band weights.
    pub fn standing_change(&self, view: &View, valuation: &Valuation) -> f64 {
        let theirs = &view.rules_of(self.to).diplomacy.letter;
        let in_gold = self.payment > 0.0 || matches!(self.offer, Some(Term::Gold { .. }));
        let effect = theirs.effect * if in_gold { theirs.bribe_effect } else { 1.0 };
        view.deal_standing(self.to, valuation.to_them + self.payment, valuation.to_you, effect)
    }

    /// The gold that the proposer must have in hand.
    pub fn outlay(&self) -> f64 {
        self.payment
            + if let Some(Term::Loan { gold, .. } | Term::Gold { gold, .. }) = self.offer {
                gold
            } else {
                0.0
            }
    }

    /// The formula's answer, unless the recipient gave a `reply` of its own, and any haggling. Returns whether a
    /// deal was struck.
    fn negotiate(&self, game: &mut Context, from: PlayerId, reply: Option<bool>) -> bool {
        let truth = game.truth(from);
        let valuation = self.value(&truth);
        if let Some(accepted) = reply {
            let agreed =
                accepted && self.terms(from).all(|(term, parties)| term.is_possible(&truth, parties));
            agreed.then(|| self.seal(game, from, &valuation));
            return agreed;
        }
        if self.is_refused_outright(&truth, &valuation, self.payment) {
            return false;
        }
        let roll = game.dice(from, Mechanic::Diplomacy).unit();
        let truth = game.truth(from);
        let mut odds = LetterOdds::new(&truth, self, &valuation);
        let accepted = roll < odds.chance(self.payment).fraction();
        let price = if accepted { None } else { odds.counter_offer() };
        drop(odds);
        if accepted {
            self.seal(game, from, &valuation);
        }
        accepted || price.is_some_and(|price| game.haggle(from, *self, price))
    }

    pub(super) fn seal(&self, game: &mut Context, from: PlayerId, valuation: &Valuation) {
        let change = self.standing_change(&game.truth(from), valuation);
        game.hand_over(from, self.to, self.payment, ActionKind::Letter);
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
        let sound = |(term, parties): (&Term, _)| {
            !view.forbidden(term.kind()) && term.is_unlocked(view) && term.is_possible(view, parties)
        };
        view.may_propose(self.to, view.rules.diplomacy.letter.level)
            && view.my_dealings(self.to).last_letter < view.turn()
            && self.payment >= 0.0
            && self.terms(view.me).next().is_some()
            && self.asks[0].is_none_or(|first| Some(first) != self.asks[1])
            && self.terms(view.me).all(sound)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.outlay(), ..Cost::infrastructure(view.rules.diplomacy.letter.cost) }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        Some(LetterOdds::new(view, self, &self.value(view)).chance(self.payment))
    }

    fn aid(&self) -> Option<Aid> {
        Some(Aid::Diplomacy)
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, _: Chance) -> Outcome {
        game.dealings[(actor, self.to)].last_letter = game.turn;
        self.terms(actor).for_each(|(term, _)| game.log.actions[actor][term.kind()].attempts += 1);
        let answer =
            game.consult(self.to, &Question::LetterReceived { from: actor, letter: *self, overdue: false });
        let late = matches!(answer, Some((Order::DelayReply(_), _)));
        let change = game.view(self.to).reply_standing(actor, late);
        game.change_standing(actor, self.to, change, StandingCause::Reply);
        if late {
            let aid = game.realms[actor].aid;
            game.delayed_letters.push(Delayed { from: actor, letter: *self, aid });
            return Outcome::Pending;
        }
        self.negotiate(game, actor, verdict(answer)).into()
    }

    fn tell(&self, names: &Names) -> String {
        let payment = (self.payment > 0.0).then(|| format!("{:.0} gold", self.payment));
        let list =
            |parts: Vec<String>| if parts.is_empty() { "nothing".to_owned() } else { parts.join(" and ") };
        let asks = list(self.asks.iter().flatten().map(|term| term.tell(names)).collect());
        let offers = list(self.offer.map(|term| term.tell(names)).into_iter().chain(payment).collect());
        format!("writes to {}, asking {asks} and offering {offers}", names.of(self.to))
    }
}

impl Answer for Letter {
    const TOPICS: &[Topic] = &[Topic::Purchase, Topic::Diplomacy];

    fn fits(&self, question: &Question) -> bool {
        question.topic() == Topic::Diplomacy
            || self.asks.iter().any(|ask| matches!(ask, Some(Term::Province(_))))
    }

    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self> {
        let to = question.rival().or_else(|| pick.among(view.rivals()))?;
        if !view.may_propose(to, view.rules.diplomacy.letter.level) {
            return None;
        }
        let is_purchase = question.topic() == Topic::Purchase;
        let kind = if is_purchase { ActionKind::TradeProvince } else { pick.of(&Term::KINDS)? };
        let blank = Self { to, asks: [None; 2], offer: None, payment: 0.0 };
        if is_purchase || pick.flag() {
            let ask = Term::option(kind, view, Parties { giver: to, taker: view.me }, pick)?;
            let letter = Self { asks: [Some(ask), None], ..blank };
            let Valuation { to_them, to_you, .. } = letter.value(view);
            let least = view.rules_of(to).diplomacy.letter.least_return;
            let payments = [least, 1.0, 2.5].map(|share| (share * to_you - to_them).max(0.0).ceil());
            return Some(Self { payment: pick.amount(&payments)?, ..letter });
        }
        let offer = Term::option(kind, view, Parties { giver: view.me, taker: to }, pick)?;
        let letter = Self { offer: Some(offer), ..blank };
        // It is offered for nothing, or for its price, as far as the recipient is thought able to pay.
        let Valuation { to_them, to_you, .. } = letter.value(view);
        let price = (to_them - to_you).min(view.gold_of(to, Budget::Infrastructure)).max(0.0).floor();
        let gold = pick.amount(&[0.0, if kind == ActionKind::TradeGold { 0.0 } else { price }])?;
        Some(Self { asks: [(gold > 0.0).then_some(Term::Gold { gold, turns: 1 }), None], ..letter })
    }
}

impl View<'_> {
    /// What its speed of reply does to the sender's opinion. Teleporting heralds are never late.
    pub fn reply_standing(&self, sender: PlayerId, late: bool) -> f64 {
        let (rules, standing) =
            (&self.rules.diplomacy.reply, inputs::Standing { standing: self.standing(sender, self.me) });
        match late {
            false => rules.prompt.eval(standing),
            true if self.own().wizardry => 0.0,
            true => -rules.late.eval(standing),
        }
    }
}

impl Context<'_, '_> {
    pub fn deliver_delayed_letters(&mut self, from: PlayerId) {
        while let Some(place) = self.delayed_letters.iter().position(|delayed| delayed.from == from) {
            let Delayed { letter, aid, .. } = self.delayed_letters.swap_remove(place);
            self.realms[from].aid = aid;
            let funded = self.gold.of(from, Budget::Infrastructure) >= letter.outlay();
            let entry =
                self.log.traces().then(|| self.trace_action(from, letter.into(), Step::Resumed { funded }));
            let agreed = funded && {
                let answer =
                    self.consult(letter.to, &Question::LetterReceived { from, letter, overdue: true });
                letter.negotiate(self, from, verdict(answer))
            };
            self.log.close_action(entry, from, ActionKind::Letter, agreed.into());
            self.realms[from].aid.clear();
        }
    }
}
