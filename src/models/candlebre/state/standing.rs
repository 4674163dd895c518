//! The one ledger that moves standing, and regard, the record of past dealings.

use super::{Game, GameEvent, Mechanic};
use crate::models::candlebre::{rules::MAX_STANDING, types::*};

/// Each faction's opinion of each other.
#[derive(Clone)]
pub struct StandingLedger(ByPair<f64>);

impl StandingLedger {
    pub fn new(factions: PlayerSet, start: impl Fn(PlayerId, PlayerId) -> f64) -> Self {
        let mut opinions = ByPair::default();
        for holder in factions {
            for subject in factions.without(holder) {
                opinions[(holder, subject)] = start(holder, subject);
            }
        }
        Self(opinions)
    }

    pub fn of(&self, holder: PlayerId, subject: PlayerId) -> f64 {
        self.0[(holder, subject)]
    }
}

impl Game<'_> {
    /// Moves `holder`'s opinion of `subject`, by the weights of its present attitude.
    pub fn change_standing(
        &mut self,
        holder: PlayerId,
        subject: PlayerId,
        change: f64,
        cause: StandingCause,
    ) {
        let now = self.book.bands.moved(self.standing.of(holder, subject), change);
        self.set_standing(holder, subject, now, cause);
    }

    /// Moves an opinion by an absolute amount, which no band weights.
    pub fn shift_standing(&mut self, holder: PlayerId, subject: PlayerId, change: f64, cause: StandingCause) {
        self.set_standing(holder, subject, self.standing.of(holder, subject) + change, cause);
    }

    pub fn set_standing(&mut self, holder: PlayerId, subject: PlayerId, standing: f64, cause: StandingCause) {
        let (before, now) = (self.standing.of(holder, subject), standing.clamp(-MAX_STANDING, MAX_STANDING));
        if now != before && self.living.has(holder) && self.living.has(subject) {
            self.standing.0[(holder, subject)] = now;
            let change = now - before;
            self.log.standing[(holder, subject)][cause].add(change);
            self.note_of(EventKind::Standing, || GameEvent::Standing { holder, subject, cause, change, now });
        }
    }

    /// Each of `holders` thinks better of `subject`, by a roll of its own.
    pub fn please(&mut self, holders: PlayerSet, subject: PlayerId, gain: Span, cause: StandingCause) {
        self.sway(holders, subject, gain, 1.0, cause);
    }

    /// Each of `holders` thinks worse of `subject`, by a roll of its own.
    pub fn offend(&mut self, holders: PlayerSet, subject: PlayerId, loss: Span, cause: StandingCause) {
        self.sway(holders, subject, loss, -1.0, cause);
    }

    pub fn sway(
        &mut self,
        holders: PlayerSet,
        subject: PlayerId,
        span: Span,
        factor: f64,
        cause: StandingCause,
    ) {
        for holder in holders.without(subject) {
            let roll = self.dice_of_opinion(holder, subject, cause).span(span);
            self.change_standing(holder, subject, factor * f64::from(roll), cause);
        }
    }

    #[inline]
    pub fn dice_of_opinion(&mut self, holder: PlayerId, subject: PlayerId, cause: StandingCause) -> Stream {
        self.dice(subject, Mechanic::Standing, cause.index() * MAX_PLAYERS + holder.place())
    }

    /// `holder` remembers a dealing with `subject`.
    pub fn remember(&mut self, holder: PlayerId, subject: PlayerId, favourable: bool) {
        let rules = &self.rules[subject].relations;
        let change = if favourable { rules.regard_gain } else { -rules.regard_loss };
        let regard = &mut self.dealings[(holder, subject)].regard;
        *regard = (*regard + change).clamp(-rules.regard_cap, rules.regard_cap);
    }

    pub fn remember_well(&mut self, a: PlayerId, b: PlayerId) {
        self.remember(a, b, true);
        self.remember(b, a, true);
    }
}
