//! The letter of negotiation: what it asks and offers, its chance, and the reply.

use enum_map::EnumMap;

use super::terms::{Parties, Term};
use crate::models::candlebre::{powers::Boost, prelude::*, rules::diplomacy::Combine};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Letter {
    pub to: Faction,
    pub asks: [Option<Term>; 2],
    pub offer: Option<Term>,
    /// Gold that the proposer pays at once, which is what haggling changes.
    pub payment: f64,
}

/// A letter whose recipient kept it waiting until the sender's next turn.
#[derive(Clone, Copy, Debug)]
pub struct Delayed {
    pub from: Faction,
    pub letter: Letter,
    aid: EnumMap<Boost, f64>,
}

impl Letter {
    /// Each term, with who gives it to whom.
    #[inline(always)]
    pub fn terms(&self, from: Faction) -> impl Iterator<Item = (&Term, Parties)> + Clone {
        let (asked, offered) =
            (Parties { giver: self.to, taker: from }, Parties { giver: from, taker: self.to });
        (0..3).filter_map(move |place| match self.asks.get(place) {
            Some(ask) => Some((ask.as_ref()?, asked)),
            None => Some((self.offer.as_ref()?, offered)),
        })
    }

    /// The whole deal's value to the recipient, and to the proposer.
    pub fn worth(&self, view: &View) -> (f64, f64) {
        self.terms(view.me).fold((self.payment, 0.0), |(to_them, to_you), (term, parties)| {
            let worth = term.worth(view, parties);
            match parties.taker == view.me {
                true => (to_them + worth.to_giver, to_you + worth.to_taker),
                false => (to_them + worth.to_taker, to_you + worth.to_giver),
            }
        })
    }

    /// Whether the recipient would refuse at any price.
    fn is_unthinkable(&self, view: &View) -> bool {
        self.terms(view.me).any(|(term, parties)| {
            !term.is_possible(view, parties)
                || match *term {
                    Term::Attack(target) => view.pacts().allies(parties.giver).has(target),
                    Term::StandDown { .. } => view.their_tie(self.to).distrusts_stand_down,
                    _ => false,
                }
        })
    }

    fn is_refused_outright(&self, view: &View, (to_them, to_you): (f64, f64)) -> bool {
        to_them < view.rules_of(self.to).diplomacy.letter.least_return * to_you || self.is_unthinkable(view)
    }

    /// What the deal does to the recipient's opinion, before band weights.
    pub fn standing_change(&self, view: &View) -> f64 {
        let theirs = &view.rules_of(self.to).diplomacy.letter;
        let in_gold = self.payment > 0.0 || matches!(self.offer, Some(Term::Gold { .. }));
        let (to_them, to_you) = self.worth(view);
        view.deal_standing(
            self.to,
            to_them,
            to_you,
            theirs.effect * if in_gold { theirs.bribe_effect } else { 1.0 },
        )
    }

    /// The chance before clamping, for a letter that is not refused outright.
    pub(super) fn points(&self, view: &View, bargain: inputs::Bargain) -> f64 {
        // An offered loan asks for its repayment.
        let requests = self
            .terms(view.me)
            .filter(|(term, parties)| parties.taker == view.me || matches!(term, Term::Loan { .. }));
        let base = match requests.clone().count() {
            0 => view.acceptance(&view.rules.diplomacy.letter.accept, self.to, bargain),
            1 => requests.map(|(term, _)| self.request_points(view, term, bargain)).sum(),
            _ => {
                let rated = requests.map(|(term, parties)| {
                    // Even a request that is valued at nothing has some say.
                    (
                        self.request_points(&view.quietly(), term, bargain),
                        term.worth(view, parties).to_taker.max(1.0),
                    )
                });
                match view.rules.diplomacy.letter.combine {
                    Combine::Lowest => {
                        view.term("the hardest request", rated.fold(f64::MAX, |low, (p, _)| low.min(p)))
                    }
                    Combine::Mean => {
                        let (sum, weight) = rated
                            .fold((0.0, 0.0), |(sum, all), (p, weight)| (sum + p * weight, all + weight));
                        view.term("the mean of the requests", sum / weight)
                    }
                }
            }
        };
        let titles_offered = flag(matches!(self.offer, Some(Term::Titles(_))));
        base + view.willingness(titles_offered * view.rules_of(self.to).diplomacy.titles.willingness)
            + view.goodwill(self.to)
    }

    fn request_points(&self, view: &View, term: &Term, bargain: inputs::Bargain) -> f64 {
        let (mine, theirs) = (&view.rules.diplomacy, &view.rules_of(self.to).diplomacy);
        let inputs::Bargain { standing, honor_val, offer, regard, .. } = bargain;
        let intervention = |formula, target, willingness| {
            let (standing_with_target, military) =
                (view.standing(self.to, target), Term::military(view, self.to, target));
            let inputs =
                inputs::Intervention { standing, standing_with_target, honor_val, offer, regard, military };
            view.formula(formula, inputs) + view.willingness(willingness)
        };
        let (formula, willingness) = match *term {
            Term::Attack(target) => {
                return intervention(&mine.attack_request.accept, target, theirs.attack_request.willingness);
            }
            Term::StopAttack(target) => {
                return intervention(&mine.stop_attack.accept, target, theirs.stop_attack.willingness);
            }
            Term::StandDown { .. } => (&mine.letter.accept, 0.0),
            Term::Loan { .. } => (&mine.loan.accept, theirs.loan.willingness),
            Term::Withdraw(_) => (&mine.withdraw.accept, theirs.withdraw.willingness),
            Term::Research(_) => (&mine.research.accept, theirs.research.willingness),
            Term::Province(_) => (&mine.province.accept, theirs.province.willingness),
            Term::Gold { .. } => (&mine.gold.accept, theirs.gold.willingness),
            Term::Garrison { .. } => (&mine.garrison.accept, theirs.garrison.willingness),
            Term::Titles(_) => (&mine.titles.accept, theirs.titles.willingness),
        };
        view.acceptance(formula, self.to, bargain) + view.willingness(willingness)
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

    /// The recipient's answer and any haggling. Returns whether a deal was struck.
    fn negotiate(&self, game: &mut Game, from: Faction, chance: Chance) -> bool {
        let truth = game.truth(from);
        if self.is_refused_outright(&truth, self.worth(&truth)) {
            return false;
        }
        if game.is_accepted(from, chance) {
            self.seal(game, from);
            return true;
        }
        game.haggle(from, *self)
    }

    pub(super) fn seal(&self, game: &mut Game, from: Faction) {
        let change = self.standing_change(&game.truth(from));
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
    fn kind(&self) -> ActionKind {
        ActionKind::Letter
    }

    fn target(&self) -> Option<Faction> {
        Some(self.to)
    }

    fn allowed(&self, view: &View) -> bool {
        let sound = |(term, parties): (&Term, _)| {
            !view.forbidden(term.kind()) && term.is_unlocked(view) && term.is_possible(view, parties)
        };
        view.may_propose(self.to, view.rules.diplomacy.letter.level)
            && view.my_tie(self.to).last_letter < view.turn()
            && self.terms(view.me).next().is_some()
            && self.terms(view.me).all(sound)
    }

    fn cost(&self, view: &View) -> Cost {
        Cost { pledge: self.outlay(), ..Cost::infrastructure(view.rules.diplomacy.letter.cost) }
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        let (to_them, to_you) = self.worth(view);
        Some(match self.is_refused_outright(view, (to_them, to_you)) {
            true => Chance::NEVER,
            false => Chance::percent(self.points(view, view.bargain(self.to, to_them, to_you))),
        })
    }

    fn aid(&self) -> Option<Aid> {
        Some(Aid::Diplomacy)
    }

    fn perform(&self, game: &mut Game, actor: Faction, chance: Chance) -> Outcome {
        game.ties[(actor, self.to)].last_letter = game.turn;
        self.terms(actor).for_each(|(term, _)| game.log.actions[actor][term.kind()].attempts += 1);
        let late = game.consult(self.to, Question::LetterReceived { from: actor, letter: *self }).is_some();
        let change = game.view(self.to).reply_standing(actor, late);
        game.change_standing(actor, self.to, change, StandingCause::Reply);
        if late {
            game.delayed_letters.push(Delayed { from: actor, letter: *self, aid: game.realms[actor].aid });
            return Outcome::Pending;
        }
        self.negotiate(game, actor, chance).into()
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

impl View<'_> {
    /// What its speed of reply does to the sender's opinion. Teleporting heralds are never late.
    pub fn reply_standing(&self, sender: Faction, late: bool) -> f64 {
        let (rules, standing) =
            (&self.rules.diplomacy.reply, inputs::Standing { standing: self.standing(sender, self.me) });
        match late {
            false => rules.prompt.eval(standing),
            true if self.own().wizardry => 0.0,
            true => -rules.late.eval(standing),
        }
    }
}

impl Game<'_> {
    pub fn deliver_delayed_letters(&mut self, from: Faction) {
        while let Some(place) = self.delayed_letters.iter().position(|delayed| delayed.from == from) {
            let Delayed { letter, aid, .. } = self.delayed_letters.swap_remove(place);
            self.realms[from].aid = aid;
            let funded = self.gold.of(from, Budget::Infrastructure) >= letter.outlay();
            let (chance, terms) = self.explained(from, |truth| letter.chance(truth).filter(|_| funded));
            let entry = self.log.reopen_action(self.turn, from, letter.into(), chance, terms);
            let agreed = chance.is_some_and(|chance| letter.negotiate(self, from, chance));
            self.log.close_action(entry, from, ActionKind::Letter, agreed.into());
            self.realms[from].aid.clear();
        }
    }
}
