//! Effects take place, and wear off.

use crate::{error::Error, models::candlebre::actions::prelude::*};

/// The most changes that may be waiting to wear off.
const MAX_LASTING: usize = 10_000;

fn roll_between(one: f64, other: f64, dice: &mut Stream) -> f64 {
    let (low, high) = (one.min(other).round(), one.max(other).round());
    low + f64::from(dice.below((high - low + 1.0) as u32))
}

impl Context<'_, '_> {
    pub fn apply(&mut self, effects: &Effects, cast: Cast, facts: &EventFacts) {
        let Some(first) = effects.0.first() else { return };
        let mut dice = self.dice(cast.me, Mechanic::Effects, first.cause.honor.index());
        let roll = Some(dice.bits());
        for effect in &effects.0 {
            let truth = self.truth(cast.me);
            let value = |formula| truth.scene(cast).upon(facts, roll).value(formula);
            let turns = effect.turns.as_ref().map(|turns| Troops::whole(value(turns)));
            match &effect.what {
                _ if turns == Some(0) => {}
                What::Verb(verb) => self.apply_verb(*verb, cast, turns),
                What::Change(change) => {
                    let (low, high) = (value(&change.amount), change.up_to.as_ref().map(value));
                    for quantity in truth.scene(cast).quantities(change.noun) {
                        let amount = high.map_or(low, |high| roll_between(low, high, &mut dice));
                        self.change(quantity, change, amount, turns, effect.cause);
                    }
                }
            }
        }
    }

    fn change(&mut self, quantity: Quantity, change: &Change, amount: f64, turns: Option<u32>, cause: Cause) {
        let now = |game: &Game| game.truth(PlayerId::nth(0)).quantity(quantity);
        let delta = change.delta(amount, || now(self));
        let before = (turns.is_some() || self.log.explains()).then(|| now(self));
        self.shift(quantity, delta, change.is_exact(), cause);
        let Some(change) = before.map(|before| now(self) - before).filter(|&change| change != 0.0) else {
            return;
        };
        self.tell_change(quantity, change, cause, false);
        let Some(turns) = turns else { return };
        let until = Moment { turn: self.turn + turns, ..self.moment() };
        self.declared.lasting.push(Lasting { quantity, change, cause, until });
        if self.declared.lasting.len() > MAX_LASTING {
            let (rule, turn) = (self.book.name(cause.honor), self.turn);
            let excess = format!(
                "in turn {turn}, `{rule}` leaves more than the limit of {MAX_LASTING} effects waiting to wear off"
            );
            self.fail(Error::Input(excess));
            self.declared.lasting.clear();
        }
    }

    fn apply_verb(&mut self, verb: VerbWord, Cast { me, rival, province }: Cast, turns: Option<u32>) {
        let rival = rival.filter(|&rival| self.living.has(rival));
        let is_spare =
            |id| self.owner(id).is_none_or(|owner| self.realms[owner].holdings.provinces.len() > 1);
        let province = province.filter(|&id| is_spare(id)).map(|id| (id, self.owner(id)));
        let is_allied = rival.is_some_and(|rival| self.pacts.status(me, rival).is_allied());
        match (verb, rival, province) {
            _ if !self.living.has(me) => {}
            (VerbWord::DeclareWar, Some(rival), _) => self.make_war(me, rival),
            (VerbWord::BreakTreaty, Some(rival), _) => self.break_treaty(me, rival),
            (VerbWord::MakeAlliance, Some(rival), _) if !is_allied => {
                self.set_status(me, rival, Status::Alliance)
            }
            (VerbWord::MakePeace, Some(rival), _) if !is_allied => {
                let until = self.turn + turns.unwrap_or(self.rules[me].diplomacy.peace.turns);
                self.set_status(me, rival, Status::Peace);
                let pact = self.pacts.between_mut(me, rival);
                pact.until = pact.until.max(until);
            }
            (VerbWord::TakeProvince, _, Some((id, owner))) if owner != Some(me) => {
                self.transfer(id, Some(me), Transfer::Cession)
            }
            (VerbWord::CedeProvince, Some(_), Some((id, owner))) if owner == Some(me) => {
                self.transfer(id, rival, Transfer::Cession)
            }
            (VerbWord::FreeProvince, _, Some((id, Some(_)))) => self.transfer(id, None, Transfer::Revolt),
            _ => {}
        }
    }
}

impl Game<'_> {
    /// What began at this point of an earlier turn wears off at it, so that it lasts as many incomes as turns.
    #[inline]
    pub fn begin_step(&mut self, step: u8) {
        self.declared.step = step;
        if !self.declared.lasting.is_empty() {
            self.wear_off();
        }
    }

    #[inline(never)]
    fn wear_off(&mut self) {
        let (now, mut lasting) = (self.moment(), std::mem::take(&mut self.declared.lasting));
        lasting.retain(|&Lasting { quantity, change, cause, until }| {
            if until <= now {
                self.shift(quantity, -change, true, cause);
                self.tell_change(quantity, -change, cause, true);
            }
            until > now
        });
        self.declared.lasting = lasting;
    }

    /// The ledgers tell their own.
    fn tell_change(&mut self, quantity: Quantity, change: f64, cause: Cause, wore_off: bool) {
        let has_ledger =
            matches!(quantity, Quantity::Faction(_, FactionWord::Honor) | Quantity::Standing { .. });
        if self.log.explains() && !has_ledger {
            self.note(|| GameEvent::Changed { quantity, change, cause: cause.honor, wore_off });
        }
    }
}
