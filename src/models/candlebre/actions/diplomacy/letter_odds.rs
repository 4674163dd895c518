//! A letter's chance. Bidding and haggling try one letter at several payments, so all that does not depend on
//! the payment is worked out once.

use arrayvec::ArrayVec;

use super::letter::Valuation;
use crate::{formula::Formula, models::candlebre::actions::prelude::*};

pub struct LetterOdds<'a> {
    view: &'a View<'a>,
    letter: &'a Letter,
    valuation: &'a Valuation,
    requests: ArrayVec<Request<'a>, { 2 * Items::MOST }>,
    /// The leaning toward any titles that are offered, and goodwill. They are known once the requests are.
    modifiers: [f64; 2],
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
    /// The letter must be possible.
    #[inline(always)]
    pub fn new(view: &'a View<'a>, letter: &'a Letter, valuation: &'a Valuation) -> Self {
        Self { view, letter, valuation, requests: ArrayVec::new(), modifiers: [0.0; 2] }
    }

    pub fn chance(&mut self, payment: f64) -> Chance {
        match self.is_refused_outright(payment) {
            true => Chance::NEVER,
            false => Chance::percent(self.points(self.valuation.to_them + payment)),
        }
    }

    fn is_refused_outright(&self, payment: f64) -> bool {
        let least = self.view.rules_of(self.letter.to).diplomacy.letter.least_return * self.valuation.to_you;
        self.valuation.to_them + payment < least || self.letter.is_unthinkable(self.view)
    }

    /// The price that follows a refusal. It is above what was refused, and never one that would have no chance.
    pub fn counter_offer(&mut self) -> Option<f64> {
        let paid = self.letter.payment;
        if self.is_refused_outright(paid) {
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
        // Most formulas are a straight line up to a cap. Trying either side of where it reaches 100 then ends the search.
        let (start, step) = (self.points(to_them), (0.1 * to_you).ceil());
        let guess = (step * (100.0 - start) / (self.points(to_them + step) - start)).ceil();
        let mut guesses = [guess, guess - 1.0].into_iter();
        while enough - too_little > 1.0 {
            let guess = guesses.find(|&guess| too_little < guess && guess < enough);
            let middle = guess.unwrap_or_else(|| ((too_little + enough) / 2.0).floor());
            *if self.points(to_them + middle) >= 100.0 { &mut enough } else { &mut too_little } = middle;
        }
        Some(paid + enough)
    }

    /// The chance before clamping, for a letter that is worth so much to its recipient and not refused outright.
    pub fn points(&mut self, to_them: f64) -> f64 {
        let is_first = self.requests.is_empty();
        if is_first {
            self.list_requests();
        }
        let view = self.view;
        let offer = view.ratio(to_them, self.valuation.to_you);
        let base = match &self.requests[..] {
            [only] => only.points(view, offer),
            several => Request::combined(several, view, offer),
        };
        if is_first {
            self.find_modifiers();
        }
        base + self.modifiers[0] + self.modifiers[1]
    }

    #[inline(never)]
    fn find_modifiers(&mut self) {
        let (view, to) = (self.view, self.letter.to);
        let titles_offered = flag(self.letter.offers.iter().any(|offer| matches!(offer, Term::Titles(_))));
        let leaning = view.willingness(titles_offered * view.rules_of(to).diplomacy.titles.willingness);
        self.modifiers = [leaning, view.goodwill(to)];
    }

    #[inline(never)]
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

    #[inline(never)]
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
