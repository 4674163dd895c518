//! War, peace, alliance and vassalage. A pair has one pact, so it is mutual by construction.

use enum_map::EnumMap;

use crate::models::candlebre::{diplomacy::arrangements::Arrangement, prelude::*};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    War,
    #[default]
    Neutral,
    Peace,
    Alliance,
    Vassalage {
        lord: PlayerId,
    },
}

impl Status {
    pub fn is_allied(self) -> bool {
        matches!(self, Self::Alliance | Self::Vassalage { .. })
    }

    pub fn is_treaty(self) -> bool {
        self == Self::Peace || self.is_allied()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pact {
    pub status: Status,
    pub since: u32,
    /// The last turn of a peace, or of a war in which nobody attacks again.
    pub until: u32,
    /// Honor that both sides have gained by keeping it.
    pub earned: f64,
}

#[derive(Clone, Default)]
pub struct Pacts {
    pacts: ByPair<Pact>,
    allies: ByPlayer<PlayerSet>,
    enemies: ByPlayer<PlayerSet>,
    vassals: ByPlayer<PlayerSet>,
    partners: ByPlayer<EnumMap<Arrangement, PlayerSet>>,
}

impl Pacts {
    pub fn between(&self, a: PlayerId, b: PlayerId) -> &Pact {
        &self.pacts[(a.min(b), a.max(b))]
    }

    pub fn between_mut(&mut self, a: PlayerId, b: PlayerId) -> &mut Pact {
        &mut self.pacts[(a.min(b), a.max(b))]
    }

    pub fn status(&self, a: PlayerId, b: PlayerId) -> Status {
        self.between(a, b).status
    }

    /// Lords and vassals included.
    pub fn allies(&self, faction: PlayerId) -> PlayerSet {
        self.allies[faction]
    }

    pub fn enemies(&self, faction: PlayerId) -> PlayerSet {
        self.enemies[faction]
    }

    pub fn vassals(&self, lord: PlayerId) -> PlayerSet {
        self.vassals[lord]
    }

    pub fn is_vassal(&self, faction: PlayerId) -> bool {
        self.allies[faction].into_iter().any(|ally| self.vassals[ally].has(faction))
    }

    pub fn partners(&self, faction: PlayerId, arrangement: Arrangement) -> PlayerSet {
        self.partners[faction][arrangement]
    }

    pub fn arrange(&mut self, a: PlayerId, b: PlayerId, arrangement: Arrangement, in_force: bool) {
        self.partners[a][arrangement].set(b, in_force);
        self.partners[b][arrangement].set(a, in_force);
    }

    fn set(&mut self, a: PlayerId, b: PlayerId, status: Status, turn: u32) {
        let pact = self.between_mut(a, b);
        // Vassalage deepens an alliance; anything else starts afresh.
        if !(pact.status.is_allied() && status.is_allied()) {
            *pact = Pact { since: turn, ..Pact::default() };
        }
        pact.status = status;
        for (one, other) in [(a, b), (b, a)] {
            self.allies[one].set(other, status.is_allied());
            self.enemies[one].set(other, status == Status::War);
            self.vassals[one].set(other, status == Status::Vassalage { lord: one });
        }
        if !status.is_allied() {
            Arrangement::ALL.iter().for_each(|&arrangement| self.arrange(a, b, arrangement, false));
        }
    }
}

impl Game<'_> {
    pub fn set_status(&mut self, a: PlayerId, b: PlayerId, status: Status) {
        let was = self.pacts.status(a, b);
        if was == status {
            return;
        }
        self.pacts.set(a, b, status, self.turn);
        self.log.note(self.turn, || GameEvent::Pact { a, b, was, status });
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
