//! A letter's chance. Bidding and haggling try one letter at several payments, so all that does not depend on
//! the payment is worked out once.

use std::cell::OnceCell;

use arrayvec::ArrayVec;

use super::letter::Valuation;
use crate::{formula::Formula, models::candlebre::actions::prelude::*};

pub struct LetterOdds<'a> {
    view: &'a View<'a>,
    letter: &'a Letter,
    valuation: &'a Valuation,
    requests: ArrayVec<Request<'a>, { 2 * Items::MOST }>,
    goodwill: OnceCell<f64>,
}

/// Something that a letter asks, with the formula that judges it and every variable but `offer`.
struct Request<'a> {
    judge: Judge<'a>,
    /// The recipient, and the province asked for.
    cast: Cast,
    willingness: f64,
    /// Its say, where a letter asks for several things.
    weight: f64,
}

enum Judge<'a> {
    Bargain(&'a Formula<inputs::Bargain>, inputs::Bargain),
    Intervention(&'a Formula<inputs::Intervention>, inputs::Intervention),
}

impl<'a> LetterOdds<'a> {
    #[inline(always)]
    pub fn new(view: &'a View<'a>, letter: &'a Letter, valuation: &'a Valuation) -> Self {
        Self { view, letter, valuation, requests: ArrayVec::new(), goodwill: OnceCell::new() }
    }

    pub fn chance(&mut self, payment: f64) -> Chance {
        match self.letter.is_refused_outright(self.view, self.valuation, payment) {
            true => Chance::NEVER,
            false => Chance::percent(self.points(self.valuation.to_them + payment)),
        }
    }

    /// The price that follows a refusal. It is above what was refused, and never one that would have no chance.
    pub fn counter_offer(&mut self) -> Option<f64> {
        let paid = self.letter.payment;
        if self.letter.is_refused_outright(self.view, self.valuation, paid) {
            return None;
        }
        let price = self.sure_or_fair_payment()?.max(paid + 1.0);
        (self.chance(price) != Chance::NEVER).then_some(price)
    }

    /// The least payment that makes acceptance certain or, failing that, the deal fair.
    fn sure_or_fair_payment(&mut self) -> Option<f64> {
        let (paid, to_you) = (self.letter.payment, self.valuation.to_you);
        let to_them = self.valuation.to_them + paid;
        // Far past the point at which `offer` reaches its cap.
        let (mut too_little, mut enough) = (0.0, (16.0 * to_you).ceil().min(1e12));
        if self.points(to_them + enough) < 100.0 {
            return self.view.rules.diplomacy.letter.fair_counter.then(|| paid + (to_you - to_them).max(0.0));
        }
        while enough - too_little > 1.0 {
            let middle = ((too_little + enough) / 2.0).floor();
            *if self.points(to_them + middle) >= 100.0 { &mut enough } else { &mut too_little } = middle;
        }
        Some(paid + enough)
    }

    /// The chance before clamping, for a letter that is worth so much to its recipient and not refused outright.
    pub fn points(&mut self, to_them: f64) -> f64 {
        if self.requests.is_empty() {
            self.list_requests();
        }
        let (view, to) = (self.view, self.letter.to);
        let offer = view.ratio(to_them, self.valuation.to_you);
        let base = match &self.requests[..] {
            [only] => only.points(view, offer),
            several => Request::combined(several, view, offer),
        };
        let titles_offered = flag(self.letter.offers.iter().any(|offer| matches!(offer, Term::Titles(_))));
        base + view.willingness(titles_offered * view.rules_of(to).diplomacy.titles.willingness)
            + self.goodwill.get_or_init(|| view.goodwill(to))
    }

    fn list_requests(&mut self) {
        let (view, to) = (self.view, self.letter.to);
        let is_alone = self.letter.asks.len() + self.letter.offers.len() == 1;
        for (term, parties) in self.letter.terms(view.me) {
            // An offered loan asks for its repayment.
            if parties.taker == view.me || matches!(term, Term::Loan { .. }) {
                // Even a request that is valued at nothing has some say.
                let weight = if is_alone { 1.0 } else { term.worth(view, parties).to_taker.max(1.0) };
                self.requests.push(Request::of(view, to, term, weight));
            }
        }
        if self.requests.is_empty() {
            let formula = &view.rules.diplomacy.letter.accept;
            let judge = Judge::Bargain(formula, view.bargain(formula, to));
            self.requests.push(Request { judge, cast: view.facing(to).cast, willingness: 0.0, weight: 1.0 });
        }
    }
}

impl<'a> Request<'a> {
    #[inline(always)]
    fn of(view: &View<'a>, to: PlayerId, term: &Term, weight: f64) -> Self {
        let (mine, theirs) = (&view.rules.diplomacy, &view.rules_of(to).diplomacy);
        let cast = view.facing(to).at(term.province()).cast;
        let intervention = |formula, target, willingness| Self {
            cast,
            judge: Judge::Intervention(formula, view.intervention(to, target)),
            willingness,
            weight,
        };
        let (formula, willingness) = match *term {
            Term::Attack(target) => {
                return intervention(&mine.attack_request.accept, target, theirs.attack_request.willingness);
            }
            Term::StopAttack(target) => {
                return intervention(&mine.stop_attack.accept, target, theirs.stop_attack.willingness);
            }
            Term::StandDown { .. } => (&mine.letter.accept, 0.0),
            Term::Loan { .. } => (&mine.loan.accept, theirs.loan.willingness + mine.loan.appeal),
            Term::Withdraw(_) => (&mine.withdraw.accept, theirs.withdraw.willingness),
            Term::Research(_) => (&mine.research.accept, theirs.research.willingness),
            Term::Province(_) => (&mine.province.accept, theirs.province.willingness),
            Term::Gold { .. } => (&mine.gold.accept, theirs.gold.willingness),
            Term::Garrison { .. } => (&mine.garrison.accept, theirs.garrison.willingness),
            Term::Titles(_) => (&mine.titles.accept, theirs.titles.willingness),
        };
        Self { judge: Judge::Bargain(formula, view.bargain(formula, to)), cast, willingness, weight }
    }

    #[inline]
    fn points(&self, view: &View, offer: f64) -> f64 {
        let base = match self.judge {
            Judge::Bargain(formula, known) => {
                view.scene(self.cast).term(formula, inputs::Bargain { offer, ..known })
            }
            Judge::Intervention(formula, known) => {
                view.scene(self.cast).term(formula, inputs::Intervention { offer, ..known })
            }
        };
        base + view.willingness(self.willingness)
    }

    fn combined(requests: &[Self], view: &View, offer: f64) -> f64 {
        let rated = requests.iter().map(|request| (request.points(&view.quietly(), offer), request.weight));
        match view.rules.diplomacy.letter.combine {
            Combine::Lowest => {
                view.term("the hardest request", rated.fold(f64::MAX, |low, (p, _)| low.min(p)))
            }
            Combine::Mean => {
                let (sum, weight) =
                    rated.fold((0.0, 0.0), |(sum, all), (p, weight)| (sum + p * weight, all + weight));
                view.term("the mean of the requests", sum / weight)
            }
        }
    }
}
