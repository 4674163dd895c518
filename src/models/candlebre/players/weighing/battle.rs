//! Choices in and after a battle.

use super::{campaign::battle_odds, prelude::*};
use crate::formula::Formula;

/// The turns for which a captive who is not dealt with is expected to be fed.
const CAPTIVITY: f64 = 10.0;

impl Valued for Withdraw {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, Some(battle)) = (&valuer.view, valuer.view.battle()) else { return Stakes::gain(0.0) };
        let ((own, enemy), (odds, _)) = (battle.sides_for(view.me), valuer.fortunes(battle));
        let at_risk =
            0.5 * view.rules.units.value(own.troops) + f64::from(own.leaders) * view.rules.war.leader.cost;
        let honor = Self::honor(view);
        let shame = enemy.faction.map_or(valuer.honor(-honor), |enemy| valuer.honor_to(enemy, honor));
        Stakes::gain(
            (1.0 - odds) * valuer.weights.caution * at_risk - odds * valuer.land(battle.province) + shame,
        )
    }
}

impl Valued for BuyOff {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let Some(battle) = valuer.view.battle() else { return Stakes::gain(0.0) };
        let shame = valuer.battle_shame(battle, &valuer.view.rules.espionage.troop_buyoff.honor_loss);
        let unit = valuer.enemy_unit(battle);
        Stakes::risky(2.0 * unit + shame, -0.5 * unit - shame)
    }
}

impl Valued for Assassinate {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, Some(battle)) = (&valuer.view, valuer.view.battle()) else { return Stakes::gain(0.0) };
        let rules = &view.rules.espionage.assassinate;
        let leader = flag(battle.sides_for(view.me).1.leaders > 0) * rules.leader_chance / 100.0;
        let gain = valuer.enemy_unit(battle)
            + leader * valuer.weights.intrigue * (view.rules.war.leader.cost + 0.1 * valuer.outlook.province);
        valuer.mission_stakes(gain, valuer.battle_shame(battle, &rules.honor_loss), 0.0)
    }
}

impl Valued for Loot {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let view = &valuer.view;
        Stakes::gain(self.gold(view) * valuer.gold_price(Budget::Military) + valuer.honor(-Self::honor(view)))
    }
}

impl Valued for Sentence {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules, &Self { owner, captive, verdict, .. }) =
            (&valuer.view, &valuer.view.rules.war.captives, self);
        let (harm, is_leader) = (valuer.rival(owner).harm, captive == Captive::Leader);
        let heads = if is_leader { 1 } else { view.captives(view.me, owner).troops.count() };
        let board = f64::from(heads)
            * rules.upkeep
            * CAPTIVITY.min(valuer.outlook.horizon)
            * valuer.gold_price(Budget::Military);
        // A leader who is held gets away in the end.
        let regained = flag(is_leader) * (CAPTIVITY * rules.leader_escape / 100.0).min(1.0);
        let worth = valuer.captives_worth(self);
        let (returned, (honor, _)) = (harm * worth * (1.0 - 0.5 * regained), self.honor(view));
        let gain = board
            + match verdict {
                // One who may refuse the mercy loses nothing by that.
                Verdict::Free if view.may_decline(owner) => -returned,
                Verdict::Free => valuer.honor_to(owner, -honor) - returned,
                Verdict::Ransom => {
                    self.ransom(view) * (valuer.gold_price(Budget::Military) + harm) - returned
                }
                // A dead leader's place is soon filled.
                Verdict::Kill if is_leader => {
                    valuer.honor(honor) + harm * view.rules_of(owner).war.leader.cost - returned
                }
                Verdict::Kill => valuer.honor(honor),
            };
        let odds = if verdict == Verdict::Ransom {
            valuer.consent(owner, || worth - self.ransom(view))
        } else {
            1.0
        };
        Stakes { gain, loss: 0.0, odds }
    }
}

impl Valuer<'_> {
    /// To their own faction. A leader is worth more than his price: conquests wait while his place stands empty.
    pub fn captives_worth(&self, sentence: &Sentence) -> f64 {
        sentence.worth(&self.view)
            + flag(sentence.captive == Captive::Leader) * 0.3 * self.outlook.province * self.outlook.future
    }

    /// Its chance of winning a battle, and the might of the two sides together.
    fn fortunes(&self, battle: &Battle) -> (f64, f64) {
        let (view, role) = (&self.view, battle.role_of(self.view.me));
        let (own, enemy) = (view.force_in(battle, role).might(), view.force_in(battle, role.other()).might());
        (battle_odds(1.05 * own / enemy.max(0.01), true), own + enemy)
    }

    /// What one enemy fewer is worth. It tips a close battle most.
    fn enemy_unit(&self, battle: &Battle) -> f64 {
        let (odds, might) = self.fortunes(battle);
        let tilt = 8.0 * odds * (1.0 - odds) * self.land(battle.province) / might.max(1.0);
        self.weights.intrigue * (self.view.rules.units[Unit::Infantry].cost + tilt)
    }

    /// What being caught at a mission in battle does to honor.
    fn battle_shame(&self, battle: &Battle, loss: &Formula<inputs::Level>) -> f64 {
        let (view, victim) = (&self.view, battle.sides_for(self.view.me).1.faction);
        victim.map_or(0.0, |victim| self.honor_to(victim, view.on_the_field().by_level(loss)))
    }
}

impl Decision<'_> {
    pub fn withdrawal(&mut self) {
        let Some(battle) = self.view.battle() else { return };
        let (own, enemy) = battle.sides_for(self.view.me);
        if self.could_win(1.2 * f64::from(enemy.troops.count()) - f64::from(own.troops.count())) {
            self.weigh_one(Withdraw);
        }
    }

    #[inline(never)]
    pub fn battle_spy(&mut self) {
        self.weigh(BuyOff);
        self.weigh(Assassinate);
    }

    #[inline(never)]
    pub fn captives(&mut self, owner: PlayerId) {
        for &captive in Captive::ALL {
            for &verdict in Verdict::ALL {
                self.weigh(Sentence { captor: self.view.me, owner, captive, verdict });
            }
        }
    }
}
