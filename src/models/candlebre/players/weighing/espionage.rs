//! Choosing missions. The player attends to one rival at a time.

use super::prelude::*;

const MEAN_D6: f64 = 3.5;

impl Valued for Errand {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules, victim) = (&valuer.view, self.rules(&valuer.view), self.victim);
        let gain = match self.goal {
            Goal::Snoop(secret) => valuer.report_gain(victim, secret),
            _ => valuer.theft_gain(self),
        };
        let honor = view.facing(victim).by_level(&rules.honor_loss);
        let is_free = matches!(self.goal, Goal::Snoop(_)) && honor == 0.0;
        let shame = valuer.honor_to(victim, if is_free { view.loss_without_alibi() } else { honor });
        let absence =
            rules.duration.mean() * view.rules.espionage.spy.upkeep * flag(self.by == Operative::Spy);
        let stakes = valuer.mission_stakes(gain, shame, valuer.opinion(victim, -rules.standing_loss.mean()));
        Stakes::risky(stakes.gain - absence, stakes.loss + absence)
    }
}

impl Valued for PlaceSpy {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        valuer.placing(flag(!valuer.view.watches(self.province)) * valuer.sight_gain(self.province), self)
    }
}

impl Valued for Demolish {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules, victim) = (&valuer.view, &valuer.view.rules.espionage.demolish, self.victim);
        let blast = rules.collateral / 20.0 * view.rules.units.value(view.troops_in(self.province));
        let rebuilding = 1.5 * view.rules_of(victim).buildings[self.building].cost * valuer.outlook.future;
        let gain = valuer.weights.intrigue * valuer.rival(victim).harm * (rebuilding + blast);
        let shame = valuer.honor_to(victim, self.honor_loss(view));
        valuer.mission_stakes(gain, shame, valuer.opinion(victim, -rules.standing_loss.mean()))
    }
}

impl Valued for Uprising {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, rules) = (&valuer.view, &valuer.view.rules.espionage);
        let terms = Self::terms(view, self.subvert);
        let harm = self.victim.map_or(0.0, |victim| valuer.rival(victim).harm);
        let kept = flag(self.subvert || !rules.rebellion.turns_neutral)
            * if view.land(self.province).borders.has(view.me) { 0.8 } else { 0.4 };
        let in_time = flag(terms.duration.mean() < valuer.outlook.horizon);
        let gain = valuer.weights.intrigue.min(1.5) * in_time * valuer.land(self.province) * (kept + harm);
        let fallout = self.victim.map_or(0.0, |victim| {
            let allies = view.pacts().allies(victim).without(view.me);
            valuer.war_cost(victim)
                - valuer.opinions(allies, -rules.uprising.ally_standing.mean())
                - valuer
                    .opinions(view.rivals().without(victim) - allies, -rules.uprising.other_standing.mean())
        });
        let loss = f64::from(terms.spies) * 2.0 * valuer.operative_worth(Operative::Spy) + fallout;
        let obvious = self.victim.map_or(0.0, |victim| valuer.honor_to(victim, view.loss_without_alibi()));
        let (points, setback) = (self.points(view), valuer.setback(self));
        let [now, then] = [0.0, setback].map(|less| Chance::percent(points - less).fraction());
        Stakes { gain: gain + obvious, loss: loss - obvious, odds: then / now.max(1e-9) }
    }
}

impl Valued for Incident {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, &Self { wronged, framed, .. }) = (&valuer.view, self);
        let (impact, spy) = (self.impact(view), valuer.operative_worth(Operative::Spy));
        let gain = valuer.weights.intrigue
            * 0.5
            * (valuer.discord(wronged, framed, -impact) + valuer.discord(framed, wronged, -impact));
        let exposed = valuer.honor_to(wronged, self.honor(view))
            + valuer.opinion(wronged, -impact)
            + valuer.opinion(framed, -impact);
        Stakes::risky(gain - spy, spy - self.exposure(view).fraction() * exposed)
    }
}

impl Valuer<'_> {
    /// By the time an uprising falls due the owner may have paid to resist, brought up troops or proved better at
    /// Espionage. It counts only on the chance that would be left.
    fn setback(&self, uprising: &Uprising) -> f64 {
        uprising.victim.map_or(0.0, |victim| {
            let is_unknown = flag(self.view.report(victim, Secret::Research).is_none());
            self.view.rules_of(victim).espionage.uprising.resistance
                + 10.0
                + 15.0 * (is_unknown + flag(!uprising.subvert))
        })
    }

    /// The stakes of a mission that, if traced, costs a spy, `shame` in honor and `anger` in opinion.
    pub fn mission_stakes(&self, gain: f64, shame: f64, anger: f64) -> Stakes {
        let (traced, certain) = (self.view.traced().fraction(), flag(self.view.has_no_alibi()));
        let loss = traced * (self.operative_worth(Operative::Spy) - anger) - traced.max(certain) * shame;
        Stakes::risky(gain + certain * shame, loss)
    }

    /// The stakes of placing a spy whose reports are worth `sight`. One that is noticed serves for a while all the same.
    fn placing(&self, sight: f64, spy: &PlaceSpy) -> Stakes {
        // One who follows an army stays where the troops are.
        let gain = sight * (1.0 + 0.5 * flag(spy.enlists)) - self.agent_upkeep();
        let shame = spy.owner.map_or(0.0, |owner| self.honor_to(owner, self.view.loss_without_alibi()));
        let spent = flag(spy.professional) * 1.5 * self.operative_worth(Operative::Spy) - shame;
        Stakes::risky(gain - spent, spent - 0.4 * gain)
    }

    fn report_gain(&self, victim: PlayerId, secret: Secret) -> f64 {
        let view = &self.view;
        let near = flag(view.own().holdings.neighbours.has(victim));
        let bearing = match secret {
            _ if view.report(victim, secret).is_some() => 0.0,
            Secret::Military => near * flag(!view.status(victim).is_allied()) * 0.14,
            Secret::Research => 0.05 + 0.05 * near,
            Secret::Gold => 0.05,
            Secret::Influence => 0.06 * flag(view.influence_of(victim) > 0.0) * self.rival(victim).danger,
            Secret::Mana => 0.06 * flag(view.mana_of(victim) > 0.0) * self.rival(victim).danger,
            Secret::Cards => 0.1 * (view.honor().of(victim) / view.book().victory.honor).max(0.0),
        };
        // A report is of use for as long as it is trusted.
        let useful_for = f64::from(view.rules.fog.memory).min(self.outlook.horizon) / 20.0;
        self.weights.curiosity * bearing * self.outlook.revenue * useful_for
    }

    fn theft_gain(&self, errand: &Errand) -> f64 {
        let (view, harm) = (&self.view, self.rival(errand.victim).harm);
        let haul = self.weights.intrigue * errand.haul(view, MEAN_D6);
        match errand.goal {
            Goal::StealGold => {
                haul.min(Budget::ALL.iter().map(|&budget| view.gold_of(errand.victim, budget)).sum())
                    * (1.0 + harm)
            }
            Goal::StealResearch => haul * self.research_point() * (1.0 + harm),
            _ => haul * 2.0 * self.outlook.future * harm,
        }
    }

    /// What it is worth to know the troops in a province: most where an army of its own might meet them.
    pub fn sight_gain(&self, id: ProvinceId) -> f64 {
        let (view, land) = (&self.view, self.view.land(id));
        let Some(owner) =
            land.owner.filter(|&owner| land.borders.has(view.me) && !view.status(owner).is_allied())
        else {
            return 0.0;
        };
        let urgency = if view.status(owner) == Status::War { 1.0 } else { 0.4 };
        let troops = view.rules.units.value(view.troops_in(id));
        self.weights.curiosity
            * view.rules.fog.border_error
            * urgency
            * self.outlook.future
            * (0.5 * troops + 0.02 * self.outlook.province)
    }
}

impl Decision<'_> {
    #[inline(never)]
    pub fn espionage(&mut self, rival: PlayerId, visit: usize) {
        let staff = &self.view.own().staff;
        self.counter_espionage(rival);
        self.consider(Matter::Watch, |this| this.watch(rival));
        if staff[Operative::Spy] + staff[Operative::Inquisitor] > 0 {
            self.consider(Matter::Snoop, |this| this.snoop(rival, visit));
        }
        if staff[Operative::Spy] > 0 {
            self.consider(Matter::Uprising, |this| this.uprisings(rival));
            match visit % 3 {
                0 => self.consider(Matter::Theft, |this| this.thefts(rival, &[Goal::StealGold])),
                1 => self.consider(Matter::Theft, |this| {
                    this.thefts(rival, &[Goal::StealResearch, Goal::CorruptResearch])
                }),
                _ => self.consider(Matter::Incident, |this| this.incidents(rival)),
            }
        }
        if staff[Operative::Demolitions] > 0 {
            self.consider(Matter::Demolition, |this| this.demolitions(rival));
        }
        self.declared(ActionSort::Mission, rival);
    }

    fn thefts(&mut self, victim: PlayerId, goals: &[Goal]) {
        goals.iter().for_each(|&goal| self.weigh_one(Errand { victim, goal, by: Operative::Spy }));
    }

    fn snoop(&mut self, victim: PlayerId, visit: usize) {
        let view = self.view;
        let by =
            if view.own().staff[Operative::Inquisitor] > 0 { Operative::Inquisitor } else { Operative::Spy };
        for secret in [Secret::Military, Secret::ALL[(visit + self.places_to(victim)) % Secret::ALL.len()]] {
            if view.report(victim, secret).is_none()
                && (!self.is_brisk() || self.could_win(self.report_gain(victim, secret)))
            {
                self.weigh_one(Errand { victim, goal: Goal::Snoop(secret), by });
            }
        }
    }

    #[inline(never)]
    fn watch(&mut self, rival: PlayerId) {
        if let Some(province) =
            self.border_province(rival, self.view.me, 0).filter(|&id| !self.view.watches(id))
        {
            let sight = self.sight_gain(province);
            for professional in [false, true] {
                let spy = PlaceSpy {
                    province,
                    owner: Some(rival),
                    professional,
                    enlists: professional && self.view.sees_army_in(province),
                };
                self.weigh_as(spy, |valuer| valuer.placing(sight, &spy));
            }
        }
    }

    /// A province of the victim's on the border, if there is one.
    fn within_reach(&self, victim: PlayerId, offset: usize) -> Option<ProvinceId> {
        let any = || self.in_rotation(&self.view.holdings(victim).provinces, 0);
        self.border_province(victim, self.view.me, offset).or_else(any)
    }

    #[inline(never)]
    fn demolitions(&mut self, victim: PlayerId) {
        let Some(province) = self.within_reach(victim, 0) else { return };
        let (costs, standing) =
            (&self.view.rules_of(victim).buildings, self.view.land(province).buildings.iter());
        if let Some(building) = standing.max_by(|&a, &b| costs[a].cost.total_cmp(&costs[b].cost)) {
            self.weigh(Demolish { victim, province, building });
        }
    }

    #[inline(never)]
    fn uprisings(&mut self, rival: PlayerId) {
        let (view, Some(province)) = (self.view, self.within_reach(rival, 2)) else { return };
        if view
            .own()
            .operations
            .iter()
            .any(|op| matches!(op.task, Task::Uprising(plot) if plot.province == province))
        {
            return;
        }
        let neutral =
            view.map().neighbours(province).iter().copied().find(|&id| view.land(id).owner.is_none());
        for (province, subvert) in [(Some(province), false), (Some(province), true), (neutral, true)] {
            let Some(province) = province else { continue };
            let uprising = Uprising { province, victim: view.land(province).owner, subvert, funded: false };
            let is_hopeless = || {
                self.is_brisk()
                    && Uprising { funded: true, ..uprising }.points(&view) <= self.setback(&uprising)
            };
            if view.price(&uprising).is_some() && !is_hopeless() {
                [false, true].into_iter().for_each(|funded| self.weigh_one(Uprising { funded, ..uprising }));
            }
        }
    }

    /// Frames a rival before whichever faction thinks best of it.
    #[inline(never)]
    fn incidents(&mut self, framed: PlayerId) {
        let view = self.view;
        let admirer = view
            .rivals()
            .without(framed)
            .max_by(|&a, &b| view.standing(a, framed).total_cmp(&view.standing(b, framed)));
        let Some(wronged) = admirer else { return };
        let helper = view.pacts().allies(view.me).without(framed).without(wronged).next();
        for ally in [None].into_iter().chain(helper.map(Some)) {
            self.weigh(Incident { wronged, framed, ally });
        }
    }
}
