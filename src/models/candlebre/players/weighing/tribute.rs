//! The variant `tribute_demands`: demanding and paying tribute, and leagues against a dominant rival.

use super::prelude::*;

impl Valued for DemandTribute {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, from, Some(rules)) = (&valuer.view, self.from, valuer.view.tribute_rules()) else {
            return Stakes::gain(0.0);
        };
        let (stance, them) = (view.stance_toward(from), valuer.rival(from));
        let purse: f64 = Budget::ALL.iter().map(|&budget| view.gold_of(from, budget)).sum();
        let gold = stance.demand.min(purse.max(rules.terms.least_share * stance.demand));
        let backed = stance.wants_attack || view.status(from) == Status::War;
        let cowed = flag(backed) * valuer.peril(1.0 / them.strength.max(0.33));
        let able = (purse / (rules.terms.least_share * stance.demand).max(1.0)).min(1.0);
        let insult =
            valuer.honor(-rules.terms.honor_loss) + valuer.opinion(from, -rules.terms.resentment.mean());
        // A demand that fear waives costs nothing and brings nothing.
        let spoken = 1.0 - rules.stance.waiver(&stance);
        let taken = gold * (valuer.gold_price(Budget::Infrastructure) + them.harm);
        Stakes {
            gain: spoken * (taken + insult + valuer.truce(from, rules.terms.truce)),
            loss: spoken * (flag(stance.wants_attack) * valuer.war_cost(from) - insult),
            odds: able * cowed / (cowed + gold),
        }
    }
}

impl Valued for PayTribute {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, to, them) = (&valuer.view, self.to, valuer.rival(self.to));
        let threat = matches!(valuer.question, Question::Tribute { threat: true, .. });
        let truce = view.rules_of(to).tribute_demands.get().map_or(0, |rules| rules.terms.truce);
        let price = self.shares(view).map(|(budget, gold)| gold * (valuer.gold_price(budget) + them.harm));
        let averted = flag(threat && view.status(to) != Status::War) * valuer.peril(them.strength);
        Stakes::gain(averted + valuer.truce(to, truce) - price.iter().sum::<f64>())
    }
}

impl Valued for ProposeLeague {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let odds = if valuer.view.pacts().status(self.with, self.against).is_treaty() { 0.2 } else { 0.6 };
        Stakes { gain: valuer.league(self.with, self.against), loss: 0.0, odds }
    }
}

impl Valued for JoinLeague {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.league(self.with, self.against))
    }
}

impl Valuer<'_> {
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

impl Decision<'_> {
    #[inline(never)]
    pub fn envoy(&mut self) {
        let view = self.view;
        let Some(rival) = view.rivals().in_rotation_after(view.me, view.turn() as usize) else { return };
        self.weigh(DemandTribute { from: rival, gold: view.stance_toward(rival).demand });
        if let Some(against) = view.rivals().without(rival).find(|&other| view.dominates(other, view.me)) {
            self.weigh(ProposeLeague { with: rival, against });
        }
    }
}
