//! War, peace, alliance and vassalage.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// The price in honor of breaking an agreement under which both sides have `earned` so much.
    pub fn forfeiture(&self, partner: PlayerId, earned: f64) -> f64 {
        self.facing(partner).eval(&self.rules.honor.broken_treaty, inputs::Earned { earned })
    }
}

impl Game<'_> {
    pub fn set_status(&mut self, a: PlayerId, b: PlayerId, status: Status) {
        let was = self.pacts.status(a, b);
        if was == status {
            return;
        }
        self.pacts.set(a, b, status, self.turn);
        let follows_breach = status == Status::War || status == Status::Neutral && was.is_treaty();
        let broke_treaty = follows_breach && self.dealings[(a, b)].broke_treaty_in == Some(self.turn);
        self.note(|| GameEvent::Pact { a, b, was, status, broke_treaty });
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
        self.dealings[(breaker, partner)].broke_treaty_in = Some(self.turn);
        self.set_status(breaker, partner, Status::Neutral);
        self.forfeit(breaker, partner, pact.all_earned());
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
            let mut dice = self.dice_of_opinion(holder, breaker, StandingCause::BrokenTreaty);
            let first = dice.span(rules.relations.broken_alliance);
            let past: u32 = (0..offences).map(|_| dice.span(rules.relations.repeat_offence)).sum();
            self.change_standing(holder, breaker, -f64::from(first + past), StandingCause::BrokenTreaty);
        }
    }

    pub fn forfeit(&mut self, breaker: PlayerId, partner: PlayerId, earned: f64) {
        let loss = self.truth(breaker).forfeiture(partner, earned);
        self.change_honor(breaker, -loss, HonorCause::BrokenTreaty);
    }

    /// A treaty, and each arrangement that rests on it, pays both sides for every season since it began.
    fn pay_treaty_honor(&mut self, a: PlayerId, b: PlayerId) {
        let mut pact = *self.pacts.between(a, b);
        let pay = |game: &mut Self, since: u32, is_arrangement: bool| {
            let age = game.turn - since;
            if age == 0 || !age.is_multiple_of(game.book.common.relations.season) {
                return 0.0;
            }
            let mut pay_one = |faction| {
                let rules = &game.rules[faction].honor;
                let honor = flag(!is_arrangement || rules.arrangements_earn) * rules.treaty;
                game.change_honor(faction, honor, HonorCause::Treaty);
                honor
            };
            pay_one(a) + pay_one(b)
        };
        pact.earned += pay(self, pact.since, false);
        if let Status::Vassalage { .. } = pact.status {
            pact.vassalage.earned += pay(self, pact.vassalage.since, true);
        }
        for (arrangement, tenure) in &mut pact.arrangements {
            if self.pacts.partners(a, arrangement).has(b) {
                tenure.earned += pay(self, tenure.since, true);
            }
        }
        *self.pacts.between_mut(a, b) = pact;
    }

    /// Pays treaty honor, and ends whatever has run its course by the close of this turn.
    pub fn review_agreements(&mut self) {
        for a in self.living {
            for b in (self.pacts.treaties(a) | self.pacts.enemies(a)) - PlayerSet::first(a.place() + 1) {
                if self.pacts.status(a, b).is_treaty() {
                    self.pay_treaty_honor(a, b);
                }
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
