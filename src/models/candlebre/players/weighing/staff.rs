//! Keeping operatives, and dealing with the spies of others.

use super::prelude::*;

/// The turns of upkeep counted against an operative.
const TENURE: f64 = 10.0;

impl Valued for Train {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.operative_gain(self.operative))
    }
}

impl Valued for EmbedSpy {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let units = valuer.view.army(self.0).map_or(0.0, |army| army.troops.count().into());
        Stakes::gain(valuer.weights.intrigue * units - 15.0)
    }
}

impl Valued for DismissSpy {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.agent_upkeep() - 2.0 * valuer.sight_gain(self.0))
    }
}

impl Valued for AttackSpy {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::risky(valuer.blinding(self.rival), f64::from(self.squad) * valuer.operative_worth(self.by))
    }
}

impl Valued for TurnSpy {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (blinding, wins) = (valuer.blinding(self.rival), valuer.view.duel_odds(self.rival));
        // A failure to turn the spy still kills it, unless the duel was lost.
        Stakes::risky(
            2.5 * blinding * valuer.weights.intrigue,
            (1.0 - wins) * valuer.operative_worth(Operative::Spy) - 0.8 * wins * blinding,
        )
    }
}

impl Valued for Sweep {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let view = &valuer.view;
        let suspect = valuer.question.rival().filter(|&rival| view.land(self.0).borders.has(rival));
        Stakes::gain(
            suspect.map_or(0.0, |rival| {
                0.25 * valuer.blinding(rival) * view.sweep_chance(rival, false).fraction()
            }),
        )
    }
}

impl Valued for Resist {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let saved = valuer.view.rules.espionage.uprising.resistance / 100.0 * valuer.land(self.province);
        Stakes::gain(saved * (1.0 + valuer.rival(self.against).harm) + valuer.honor(-self.honor))
    }
}

impl Valuer<'_> {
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
                let has_own_missions = kept == 0.0 && !view.book().registry.action_names.is_empty();
                scale * (0.15 + 0.04 * view.espi().espi) / (1.0 + kept) - rules.spy.upkeep * TENURE * coin
                    + if has_own_missions { self.declared_missions_gain() } else { 0.0 }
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

    /// What it is worth to be rid of one of a rival's spies.
    fn blinding(&self, rival: PlayerId) -> f64 {
        self.weights.caution * self.outlook.province * (0.01 + 0.03 * self.rival(rival).danger)
    }
}

impl Decision<'_> {
    #[inline(never)]
    pub fn staff(&mut self) {
        let (view, own) = (self.view, self.view.own());
        let wanted = [Operative::Spy, Operative::Demolitions, Operative::Spy, Operative::Inquisitor];
        if let Some(operative) = self.in_rotation(&wanted, 0).filter(|&kind| Train::is_unlocked(&view, kind))
        {
            let gain = self.operative_gain(operative);
            let is_school =
                |&id: &ProvinceId| view.land(id).buildings.has_any(Train::schools(&view, operative));
            if self.could_win(gain)
                && let Some(province) = own.holdings.provinces.iter().copied().find(is_school)
            {
                self.weigh_as(Train { operative, province }, |_| Stakes::gain(gain));
            }
        }
        // A spy in the ranks is of use only if what it could do there is within the player's means.
        let has_work = [&view.rules.espionage.troop_buyoff.entry, &view.rules.espionage.assassinate.entry]
            .into_iter()
            .any(|entry| entry.is_met(&view) && entry.cost < self.outlook.revenue);
        if has_work && own.staff[Operative::Spy] > 2 && !view.pacts().enemies(view.me).is_empty() {
            for id in ArmyId::all(view.me).filter(|&id| view.army(id).is_some_and(|army| army.spies == 0)) {
                self.weigh(EmbedSpy(id));
            }
        }
        if let Some((province, _)) = view.agents().nth(self.spread(4, 1)) {
            self.weigh(DismissSpy(province));
        }
    }

    pub fn counter_espionage(&mut self, rival: PlayerId) {
        let view = self.view;
        if let Some((province, _)) = view.intruders(rival).next() {
            for by in [Operative::Inquisitor, Operative::Spy] {
                self.weigh_one(AttackSpy { rival, province, by, squad: view.own().staff[by].min(2) });
            }
            self.weigh_one(TurnSpy { rival, province });
        }
        // Spies gather where the armies are.
        let mut camps = view.own().armies.iter().flatten().map(|army| army.at);
        if self.is_due(3, 0)
            && let Some(province) = camps.find(|&id| view.land(id).borders.has(rival))
        {
            self.weigh(Sweep(province));
        }
    }

    /// Pays in honor only what influence and gold cannot cover.
    pub fn resist(&mut self, province: ProvinceId, against: PlayerId) {
        self.weigh_one(Resist { province, against, honor: Resist::shortfall(&self.view, province) });
    }
}
