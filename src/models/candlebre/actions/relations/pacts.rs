//! War, peace, alliance and vassalage.

use crate::models::candlebre::actions::prelude::*;

impl Game<'_> {
    pub fn set_status(&mut self, a: PlayerId, b: PlayerId, status: Status) {
        let was = self.pacts.status(a, b);
        if was == status {
            return;
        }
        self.pacts.set(a, b, status, self.turn);
        self.note(|| GameEvent::Pact { a, b, was, status });
        if was.is_allied() && !status.is_allied() {
            self.recall_stranded_armies(a);
            self.recall_stranded_armies(b);
        }
    }

    /// Starts a war or keeps one alive. The aggressor breaks any treaty between them.
    pub fn make_war(&mut self, aggressor: PlayerId, victim: PlayerId) {
        if self.pacts.status(aggressor, victim) != Status::War {
            self.break_treaty(aggressor, victim);
            self.remember(victim, aggressor, false);
            self.set_status(aggressor, victim, Status::War);
        }
        self.pacts.between_mut(aggressor, victim).until = self.turn + self.book.common.relations.war_lapse;
        let hatred = self.rules[aggressor].relations.attacked.min(self.standing.of(victim, aggressor));
        self.set_standing(victim, aggressor, hatred, StandingCause::Attacked);
    }

    pub fn break_treaty(&mut self, breaker: PlayerId, partner: PlayerId) {
        let pact = *self.pacts.between(breaker, partner);
        if !pact.status.is_treaty() {
            return;
        }
        let rules = self.rules[breaker];
        self.set_status(breaker, partner, Status::Neutral);
        let loss = rules.honor.broken_treaty.eval(inputs::Earned { earned: pact.earned });
        self.change_honor(breaker, -loss, HonorCause::BrokenTreaty);
        self.remember(partner, breaker, false);
        let offences = self.realms[breaker].holdings.broken_agreements;
        self.realms[breaker].holdings.broken_agreements += 1;
        if !pact.status.is_allied() {
            return self.offend(
                self.living,
                breaker,
                rules.relations.broken_peace,
                StandingCause::BrokenTreaty,
            );
        }
        for holder in self.rivals(breaker) {
            let dice = self.dice(breaker, Mechanic::Standing);
            let first = dice.span(rules.relations.broken_alliance);
            let past: u32 = (0..offences).map(|_| dice.span(rules.relations.repeat_offence)).sum();
            self.change_standing(holder, breaker, -f64::from(first + past), StandingCause::BrokenTreaty);
        }
    }

    /// Ends whatever has run its course by the close of this turn.
    pub fn review_agreements(&mut self) {
        for a in self.living {
            for b in self.living - PlayerSet::first(a.place() + 1) {
                let pact = self.pacts.between(a, b);
                match pact.status {
                    Status::War if self.turn >= pact.until => self.set_status(a, b, Status::Neutral),
                    Status::Peace if self.turn >= pact.until => {
                        self.remember_well(a, b);
                        self.set_status(a, b, Status::Neutral);
                    }
                    Status::Vassalage { lord } => self.review_vassalage(lord, if lord == a { b } else { a }),
                    _ => {}
                }
            }
        }
        self.review_promises();
    }
}
