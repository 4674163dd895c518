//! The variant `tribute_demands`: demanding and paying tribute, and leagues against a dominant rival.

use super::decision::{Decision, Stakes};
use crate::models::candlebre::{
    prelude::*,
    variants::tribute::{DemandTribute, JoinLeague, PayTribute, ProposeLeague, TributeRules},
};

impl Decision<'_> {
    #[inline(never)]
    pub fn envoy(&mut self) {
        let view = self.view;
        let Some((rival, rules)) = view.rivals().in_rotation(view.turn() as usize).zip(view.tribute_rules())
        else {
            return;
        };
        self.demand(rules, rival);
        if let Some(against) = view.rivals().without(rival).find(|&other| view.dominates(other, view.me)) {
            self.weigh(ProposeLeague { with: rival, against }, |mind| Stakes {
                gain: mind.league(rival, against),
                loss: 0.0,
                odds: if view.pacts().status(rival, against).is_treaty() { 0.2 } else { 0.6 },
            });
        }
    }

    fn demand(&mut self, rules: &TributeRules, from: PlayerId) {
        let (view, stance, them) = (self.view, self.view.stance_toward(from), *self.rival(from));
        self.weigh(DemandTribute { from, gold: stance.demand }, |mind| {
            let purse: f64 = Budget::ALL.iter().map(|&budget| view.gold_of(from, budget)).sum();
            let gold = stance.demand.min(purse.max(rules.terms.least_share * stance.demand));
            let backed = stance.wants_attack || view.status(from) == Status::War;
            let cowed = flag(backed) * mind.peril(1.0 / them.strength.max(0.33));
            let able = (purse / (rules.terms.least_share * stance.demand).max(1.0)).min(1.0);
            let insult =
                mind.honor(-rules.terms.honor_loss) + mind.opinion(from, -rules.terms.resentment.mean());
            // A demand that fear waives costs nothing and brings nothing.
            let spoken = 1.0 - rules.stance.waiver(&stance);
            let taken = gold * (mind.gold_price(Budget::Infrastructure) + them.harm);
            Stakes {
                gain: spoken * (taken + insult + mind.truce(from, rules.terms.truce)),
                loss: spoken * (flag(stance.wants_attack) * mind.war_cost(from) - insult),
                odds: able * cowed / (cowed + gold),
            }
        });
    }

    #[inline(never)]
    pub fn tribute(&mut self, to: PlayerId, demand: f64, threat: bool) {
        let (view, them) = (self.view, *self.rival(to));
        let Some(rules) = view.rules_of(to).tribute_demands.get() else { return };
        let payment = PayTribute { to, demand };
        self.weigh(payment, |mind| {
            let price =
                payment.shares(&view).map(|(budget, gold)| gold * (mind.gold_price(budget) + them.harm));
            let averted = flag(threat && view.status(to) != Status::War) * mind.peril(them.strength);
            averted + mind.truce(to, rules.terms.truce) - price.iter().sum::<f64>()
        });
    }

    #[inline(never)]
    pub fn join_league(&mut self, with: PlayerId, against: PlayerId) {
        self.weigh(JoinLeague { with, against }, |mind| mind.league(with, against));
    }

    /// What a war with a neighbour of this strength against one's own is likely to cost.
    fn peril(&self, strength: f64) -> f64 {
        self.weights.caution * self.outlook.province * self.outlook.future * 0.2 * strength * strength
    }

    /// The safety of so many turns of peace, less the conquests that it rules out.
    fn truce(&self, with: PlayerId, turns: u32) -> f64 {
        let (them, near) = (self.rival(with), flag(self.view.own().holdings.neighbours.has(with)));
        let foregone = self.weights.aggression * near * (1.2 - them.strength).max(0.0);
        let span = f64::from(turns).min(self.outlook.horizon) / 20.0;
        0.6 * self.outlook.province * span * (self.weights.caution * them.danger - foregone)
    }

    /// A partner's army against the leader, a quiet border and a friend, for the price of the war.
    fn league(&self, with: PlayerId, against: PlayerId) -> f64 {
        let (view, partner) = (&self.view, self.rival(with));
        let Some(rules) = view.tribute_rules() else { return 0.0 };
        let recruited = flag(view.pacts().status(with, against) != Status::War);
        let check = self.rival(against).harm * self.outlook.province * (1.0 + recruited * partner.strength);
        let quiet = flag(!view.status(with).is_treaty()) * self.truce(with, view.rules.diplomacy.peace.turns);
        // The leader's strength is divided between the two.
        2.0 * check + quiet + self.opinion(with, rules.terms.league_standing.mean())
            - self.war_cost(against) / (1.0 + partner.strength)
    }
}
