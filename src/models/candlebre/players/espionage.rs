//! Choosing missions. The player attends to one rival at a time.

use super::decision::Decision;
use crate::models::candlebre::{
    espionage::{
        agents::PlaceSpy,
        demolish::Demolish,
        errands::{Errand, Goal},
        incident::Incident,
        intelligence::Secret,
        operations::Task,
        uprising::Uprising,
    },
    prelude::*,
};

const MEAN_D6: f64 = 3.5;

impl Decision<'_> {
    pub fn espionage(&mut self) {
        let staff = &self.view.own().staff;
        let Some((rival, visit)) = self.agenda(1) else { return };
        self.counter_espionage(rival);
        self.watch(rival);
        if staff[Operative::Spy] + staff[Operative::Inquisitor] > 0 {
            self.snoop(rival, visit);
        }
        if staff[Operative::Spy] > 0 {
            self.uprisings(rival);
            match visit % 3 {
                0 => self.theft(rival, Goal::StealGold),
                1 => [Goal::StealResearch, Goal::CorruptResearch]
                    .into_iter()
                    .for_each(|goal| self.theft(rival, goal)),
                _ => self.incidents(rival),
            }
        }
        if staff[Operative::Demolitions] > 0 {
            self.demolitions(rival);
        }
    }

    /// The stakes of a mission that, if traced, costs a spy, `shame` in honor and `anger` in opinion.
    pub fn mission_stakes(&self, gain: f64, shame: f64, anger: f64) -> (f64, f64) {
        let (traced, certain) = (self.view.traced().fraction(), flag(self.view.has_no_alibi()));
        let loss = traced * (self.operative_worth(Operative::Spy) - anger) - traced.max(certain) * shame;
        (gain + certain * shame, loss)
    }

    fn errand(&mut self, errand: Errand, gain: impl FnOnce(&Self) -> f64) {
        self.weigh(errand, |mind| {
            let (view, rules) = (&mind.view, errand.rules(&mind.view));
            let shame =
                mind.honor_to(errand.victim, rules.honor_loss.eval(view.honor().level_input(view.me)));
            let absence =
                rules.duration.mean() * view.rules.espionage.spy.upkeep * flag(errand.by == Operative::Spy);
            let (gain, loss) = mind.mission_stakes(
                gain(mind),
                shame,
                mind.opinion(errand.victim, -rules.standing_loss.mean()),
            );
            (gain - absence, loss + absence)
        });
    }

    fn snoop(&mut self, victim: PlayerId, visit: usize) {
        let view = self.view;
        let secret = Secret::ALL[(visit + victim.place()) % Secret::ALL.len()];
        for secret in
            [Secret::Military, secret].into_iter().filter(|&secret| view.report(victim, secret).is_none())
        {
            let by = if view.own().staff[Operative::Inquisitor] > 0 {
                Operative::Inquisitor
            } else {
                Operative::Spy
            };
            self.errand(Errand { victim, goal: Goal::Snoop(secret), by }, |mind| {
                let near = flag(view.own().holdings.neighbours.has(victim));
                let bearing = match secret {
                    Secret::Military => near * flag(!view.status(victim).is_allied()) * 0.14,
                    Secret::Research => 0.05 + 0.05 * near,
                    Secret::Gold => 0.05,
                    Secret::Influence => {
                        0.06 * flag(view.influence_of(victim) > 0.0) * mind.rival(victim).danger
                    }
                    Secret::Mana => 0.06 * flag(view.mana_of(victim) > 0.0) * mind.rival(victim).danger,
                    Secret::Cards => 0.1 * (view.honor().of(victim) / view.book().victory.honor).max(0.0),
                };
                // A report is of use for as long as it is trusted.
                let useful_for = f64::from(view.rules.fog.memory).min(mind.outlook.horizon) / 20.0;
                mind.weights.curiosity * bearing * mind.outlook.revenue * useful_for
            });
        }
    }

    fn theft(&mut self, victim: PlayerId, goal: Goal) {
        let errand = Errand { victim, goal, by: Operative::Spy };
        self.errand(errand, |mind| {
            let (view, harm) = (&mind.view, mind.rival(victim).harm);
            let haul = mind.weights.intrigue * errand.haul(view, MEAN_D6);
            match goal {
                Goal::StealGold => {
                    haul.min(Budget::ALL.iter().map(|&budget| view.gold_of(victim, budget)).sum())
                        * (1.0 + harm)
                }
                Goal::StealResearch => haul * mind.research_point() * (1.0 + harm),
                _ => haul * 2.0 * mind.outlook.future * harm,
            }
        });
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

    fn watch(&mut self, rival: PlayerId) {
        let Some(province) =
            self.border_province(rival, self.view.me, 0).filter(|&id| !self.view.watches(id))
        else {
            return;
        };
        let gain = self.sight_gain(province) - self.agent_upkeep();
        for professional in [false, true] {
            // A spy that is noticed serves for a while all the same.
            self.weigh(PlaceSpy { province, owner: Some(rival), professional }, |mind| {
                let spent = flag(professional) * 1.5 * mind.operative_worth(Operative::Spy);
                (gain - spent, spent - 0.4 * gain)
            });
        }
    }

    fn demolitions(&mut self, victim: PlayerId) {
        let (view, rules) = (self.view, &self.view.rules.espionage.demolish);
        let Some(province) = self
            .border_province(victim, view.me, 0)
            .or(self.in_rotation(&view.holdings(victim).provinces, 0))
        else {
            return;
        };
        let costs = &view.rules_of(victim).buildings;
        let Some(building) =
            view.land(province).buildings.iter().max_by(|&a, &b| costs[a].cost.total_cmp(&costs[b].cost))
        else {
            return;
        };
        self.weigh(Demolish { victim, province, building }, |mind| {
            let blast = rules.collateral / 20.0 * view.rules.units.value(view.troops_in(province));
            let gain = mind.weights.intrigue
                * mind.rival(victim).harm
                * (1.5 * costs[building].cost * mind.outlook.future + blast);
            let shame = mind.honor_to(victim, rules.honor_loss.eval(view.honor().level_input(view.me)));
            mind.mission_stakes(gain, shame, mind.opinion(victim, -rules.standing_loss.mean()))
        });
    }

    fn uprisings(&mut self, rival: PlayerId) {
        let view = self.view;
        let Some(province) =
            self.border_province(rival, view.me, 2).or(self.in_rotation(&view.holdings(rival).provinces, 0))
        else {
            return;
        };
        let under_way = view
            .own()
            .operations
            .iter()
            .any(|op| matches!(op.task, Task::Uprising(plot) if plot.province == province));
        let neutral =
            view.map().neighbours(province).iter().copied().find(|&id| view.land(id).owner.is_none());
        for (province, subvert) in [(Some(province), false), (Some(province), true), (neutral, true)] {
            let Some(province) = province.filter(|_| !under_way) else { continue };
            let uprising = Uprising { province, victim: view.land(province).owner, subvert, funded: false };
            if view.price(&uprising).is_some() {
                self.uprising(uprising);
            }
        }
    }

    fn uprising(&mut self, uprising: Uprising) {
        let (view, rules) = (self.view, &self.view.rules.espionage);
        let plot = Uprising::terms(&view, uprising.subvert);
        let harm = uprising.victim.map_or(0.0, |victim| self.rival(victim).harm);
        let kept = flag(uprising.subvert || !rules.rebellion.turns_neutral)
            * if view.land(uprising.province).borders.has(view.me) { 0.8 } else { 0.4 };
        let in_time = flag(plot.duration.mean() < self.outlook.horizon);
        let gain = self.weights.intrigue.min(1.5) * in_time * self.land(uprising.province) * (kept + harm);
        let fallout = uprising.victim.map_or(0.0, |victim| {
            let allies = view.pacts().allies(victim).without(view.me);
            self.war_cost(victim)
                - self.opinions(allies, -rules.uprising.ally_standing.mean())
                - self.opinions(view.rivals().without(victim) - allies, -rules.uprising.other_standing.mean())
        });
        let loss = f64::from(plot.spies) * 2.0 * self.operative_worth(Operative::Spy) + fallout;
        // The owner can be expected to resist, which is as good as that much less chance.
        let resisted =
            uprising.victim.map_or(0.0, |victim| view.rules_of(victim).espionage.uprising.resistance / 100.0)
                * (gain + loss);
        for funded in [false, true] {
            self.weigh(Uprising { funded, ..uprising }, |_| (gain - resisted, loss + resisted));
        }
    }

    /// Frames a rival before whichever faction thinks best of it.
    fn incidents(&mut self, framed: PlayerId) {
        let view = self.view;
        let admirer = view
            .rivals()
            .without(framed)
            .max_by(|&a, &b| view.standing(a, framed).total_cmp(&view.standing(b, framed)));
        let Some(wronged) = admirer else { return };
        let helper = view.pacts().allies(view.me).without(framed).without(wronged).next();
        for ally in [None].into_iter().chain(helper.map(Some)) {
            let incident = Incident { wronged, framed, ally };
            self.weigh(incident, |mind| {
                let (impact, spy) = (Incident::impact(&view), mind.operative_worth(Operative::Spy));
                let gain = mind.weights.intrigue
                    * 0.5
                    * (mind.discord(wronged, framed, -impact) + mind.discord(framed, wronged, -impact));
                let exposed = mind.honor_to(wronged, Incident::honor(&view))
                    + mind.opinion(wronged, -impact)
                    + mind.opinion(framed, -impact);
                (gain - spy, spy - incident.exposure(&view).fraction() * exposed)
            });
        }
    }
}
