//! Keeping operatives, and dealing with the spies of others.

use super::decision::Decision;
use crate::models::candlebre::{
    espionage::{
        agents::DismissSpy,
        counter::{AttackSpy, Sweep, TurnSpy},
        staff::{EmbedSpy, Train},
        uprising::Resist,
    },
    prelude::*,
};

/// The turns of upkeep counted against an operative.
pub const TENURE: f64 = 10.0;

impl Decision<'_> {
    pub fn staff(&mut self) {
        let (view, own) = (self.view, self.view.own());
        if self.agenda(1).is_none() {
            return;
        }
        let operative = self
            .in_rotation(&[Operative::Spy, Operative::Demolitions, Operative::Spy, Operative::Inquisitor], 0)
            .unwrap_or(Operative::Spy);
        if Train::is_unlocked(&view, operative) {
            let gain = self.operative_gain(operative);
            let is_school =
                |&id: &ProvinceId| view.land(id).buildings.has_any(Train::schools(&view, operative));
            if let Some(province) =
                self.could_win(gain).then(|| own.holdings.provinces.iter().copied().find(is_school)).flatten()
            {
                self.weigh(Train { operative, province }, |_| gain);
            }
        }
        // A spy in the ranks is of use only if what it could do there is within the player's means.
        let has_work = [&view.rules.espionage.troop_buyoff.entry, &view.rules.espionage.assassinate.entry]
            .into_iter()
            .any(|entry| entry.is_met(&view) && entry.cost < self.outlook.revenue);
        if has_work && own.staff[Operative::Spy] > 2 && !view.pacts().enemies(view.me).is_empty() {
            for id in ArmyId::all(view.me).filter(|&id| view.army(id).is_some_and(|army| army.spies == 0)) {
                self.weigh(EmbedSpy(id), |mind| {
                    mind.weights.intrigue * view.army(id).map_or(0.0, |army| army.troops.count().into())
                        - 15.0
                });
            }
        }
        if let Some((province, _)) = view.agents().nth(self.spread(4, 1)) {
            self.weigh(DismissSpy(province), |mind| mind.agent_upkeep() - 2.0 * mind.sight_gain(province));
        }
    }

    pub fn agent_upkeep(&self) -> f64 {
        self.view.rules.espionage.place_spy.upkeep * TENURE * self.gold_price(Budget::Military)
    }

    /// Each further one of a kind is worth less.
    fn operative_gain(&self, operative: Operative) -> f64 {
        let (view, own, rules) = (&self.view, self.view.own(), &self.view.rules.espionage);
        let kept = f64::from(
            own.staff[operative]
                + own.operations.iter().map(|operation| operation.away(operative)).sum::<u32>(),
        );
        let (coin, scale) = (
            self.gold_price(Budget::Military),
            self.weights.intrigue * self.outlook.revenue * self.outlook.future,
        );
        match operative {
            Operative::Spy => {
                scale * (0.15 + 0.04 * view.espi().espi) / (1.0 + kept) - rules.spy.upkeep * TENURE * coin
            }
            Operative::Demolitions => {
                let harm = view.rivals().map(|rival| self.rival(rival).harm).fold(0.0, f64::max);
                flag(kept == 0.0) * scale * 0.3 * harm - rules.demolitions.upkeep * TENURE * coin
            }
            Operative::Inquisitor => {
                let quarry = view.rivals().map(|rival| view.intruders(rival).count()).sum::<usize>() as f64;
                flag(own.mana > rules.inquisitor.upkeep * TENURE) * scale * (0.08 + 0.1 * quarry)
                    / (1.0 + kept)
                    - rules.inquisitor.upkeep * TENURE * self.outlook.mana
            }
        }
    }

    /// What it costs to replace an operative.
    pub fn operative_worth(&self, operative: Operative) -> f64 {
        let rules = &self.view.rules.espionage;
        let coin = self.gold_price(Budget::Military);
        match operative {
            Operative::Spy => rules.spy.cost * coin + rules.spy.points * self.outlook.spy_point,
            Operative::Demolitions => rules.demolitions.cost * coin,
            Operative::Inquisitor => {
                rules.inquisitor.cost * coin + rules.inquisitor.influence * self.outlook.influence
            }
        }
    }

    pub fn counter_espionage(&mut self, rival: PlayerId) {
        let view = self.view;
        let blinding =
            self.weights.caution * self.outlook.province * (0.01 + 0.03 * self.rival(rival).danger);
        if let Some((province, _)) = view.intruders(rival).next() {
            for by in [Operative::Inquisitor, Operative::Spy] {
                let squad = view.own().staff[by].min(2);
                self.weigh(AttackSpy { rival, province, by, squad }, |mind| {
                    (blinding, f64::from(squad) * mind.operative_worth(by))
                });
            }
            // A failure to turn the spy still kills it, unless the duel was lost.
            self.weigh(TurnSpy { rival, province }, |mind| {
                let wins = view.duel_odds(rival);
                (
                    2.5 * blinding * mind.weights.intrigue,
                    (1.0 - wins) * mind.operative_worth(Operative::Spy) - 0.8 * wins * blinding,
                )
            });
        }
        // Spies gather where the armies are.
        let watched = view
            .own()
            .armies
            .iter()
            .flatten()
            .map(|army| army.at)
            .find(|&id| view.land(id).borders.has(rival));
        if let Some(province) = watched.filter(|_| self.is_due(3, 0)) {
            self.weigh(Sweep(province), |_| 0.25 * blinding * view.sweep_chance(rival, false).fraction());
        }
    }

    /// Pays in honor only what influence and gold cannot cover.
    pub fn resist(&mut self, province: ProvinceId, against: PlayerId) {
        let view = self.view;
        let honor = (Resist::price(&view, province) - view.own().influence - view.gold(Budget::Military))
            .max(0.0)
            .ceil();
        self.weigh(Resist { province, against, honor }, |mind| {
            view.rules.espionage.uprising.resistance / 100.0
                * mind.land(province)
                * (1.0 + mind.rival(against).harm)
                + mind.honor(-honor)
        });
    }
}
