//! Choices in and after a battle.

use super::{campaign::battle_odds, decision::Decision};
use crate::models::candlebre::{
    espionage::battlefield::{Assassinate, BuyOff},
    prelude::*,
    question::{Rebuff, Snub},
    war::{
        battle::Withdraw,
        captives::{Captive, Loot, Sentence, Verdict},
    },
};

/// The turns for which a captive who is not dealt with is expected to be fed.
const CAPTIVITY: f64 = 10.0;

impl Decision<'_> {
    /// Its chance of winning the battle under way, and the two sides' might.
    fn fortunes(&self) -> Option<(f64, f64, f64)> {
        let (view, battle) = (&self.view, self.view.battle()?);
        let role = battle.role_of(view.me);
        let (own, enemy) = (view.force_in(battle, role).might(), view.force_in(battle, role.other()).might());
        Some((battle_odds(1.05 * own / enemy.max(0.01), true), own, enemy))
    }

    pub fn withdrawal(&mut self) {
        let Some(battle) = self.view.battle() else { return };
        let (own, enemy) = battle.sides_for(self.view.me);
        if !self.could_win(1.2 * f64::from(enemy.troops.count()) - f64::from(own.troops.count())) {
            return;
        }
        self.weigh(Withdraw, |mind| {
            let (view, odds) = (&mind.view, mind.fortunes().map_or(0.0, |(odds, ..)| odds));
            let at_risk = 0.5 * view.rules.units.value(own.troops)
                + f64::from(own.leaders) * view.rules.war.leader.cost;
            let honor = Withdraw::honor(view);
            let shame = enemy.faction.map_or(mind.honor(-honor), |enemy| mind.honor_to(enemy, honor));
            (1.0 - odds) * mind.weights.caution * at_risk - odds * mind.land(battle.province) + shame
        });
    }

    pub fn battle_spy(&mut self) {
        let (view, rules) = (self.view, &self.view.rules.espionage);
        let (Some(battle), Some((odds, own, enemy))) = (view.battle(), self.fortunes()) else { return };
        let enemies = battle.sides_for(view.me).1;
        // One unit fewer tips a close battle most.
        let tilt = 8.0 * odds * (1.0 - odds) * self.land(battle.province) / (own + enemy).max(1.0);
        let unit = self.weights.intrigue * (view.rules.units[Unit::Infantry].cost + tilt);
        let shame =
            |mind: &Self, loss: f64| enemies.faction.map_or(0.0, |victim| mind.honor_to(victim, loss));
        let level = view.honor().level_input(view.me);
        self.weigh(BuyOff, |mind| {
            let shame = shame(mind, rules.troop_buyoff.honor_loss.eval(level));
            (2.0 * unit + shame, -0.5 * unit - shame)
        });
        self.weigh(Assassinate, |mind| {
            let shame = shame(mind, rules.assassinate.honor_loss.eval(level));
            let leader = flag(enemies.leaders > 0) * rules.assassinate.leader_chance / 100.0;
            let gain = unit
                + leader * mind.weights.intrigue * (view.rules.war.leader.cost + 0.1 * mind.outlook.province);
            mind.mission_stakes(gain, shame, 0.0)
        });
    }

    pub fn loot(&mut self, fallen: f64) {
        let loot = Loot { fallen };
        self.weigh(loot, |mind| {
            loot.gold(&mind.view) * mind.gold_price(Budget::Military) + mind.honor(-Loot::honor(&mind.view))
        });
    }

    pub fn captives(&mut self, owner: PlayerId) {
        let (view, rules) = (self.view, &self.view.rules.war.captives);
        let harm = self.rival(owner).harm;
        for &captive in Captive::ALL {
            let heads =
                if captive == Captive::Leader { 1 } else { view.captives(view.me, owner).troops.count() };
            let board = f64::from(heads)
                * rules.upkeep
                * CAPTIVITY.min(self.outlook.horizon)
                * self.gold_price(Budget::Military);
            // A leader who is held gets away in the end.
            let regained =
                flag(captive == Captive::Leader) * (CAPTIVITY * rules.leader_escape / 100.0).min(1.0);
            for &verdict in Verdict::ALL {
                let sentence = Sentence { captor: view.me, owner, captive, verdict };
                self.weigh(sentence, |mind| {
                    let (worth, (honor, _)) = (sentence.worth(&view), sentence.honor(&view));
                    let worth = worth + mind.leadership(captive);
                    let returned = harm * worth * (1.0 - 0.5 * regained);
                    board
                        + match verdict {
                            Verdict::Free if mind.would_be_declined(owner, worth, honor) => 0.0,
                            Verdict::Free => mind.honor_to(owner, -honor) - returned,
                            Verdict::Ransom => {
                                sentence.ransom(&view) * (mind.gold_price(Budget::Military) + harm) - returned
                            }
                            // A dead leader's place is soon filled.
                            Verdict::Kill if captive == Captive::Leader => {
                                mind.honor(honor) + harm * view.rules_of(owner).war.leader.cost - returned
                            }
                            Verdict::Kill => mind.honor(honor),
                        }
                });
            }
        }
    }

    /// What a leader is worth beyond his price: the conquests that wait while his place stands empty.
    fn leadership(&self, captive: Captive) -> f64 {
        flag(captive == Captive::Leader) * 0.3 * self.outlook.province * self.outlook.future
    }

    pub fn mercy_offered(&mut self, sentence: Sentence) {
        self.weigh(Rebuff { to: sentence.captor, how: Snub::RefuseMercy }, |mind| {
            -sentence.worth(&mind.view) - mind.honor_to(sentence.captor, sentence.honor(&mind.view).0)
        });
    }
}
