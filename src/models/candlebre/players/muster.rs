//! Hiring leaders and raising troops.

use super::decision::Decision;
use crate::models::candlebre::{
    prelude::*,
    war::{
        recruit::{HireLeader, Recruit},
        troops::Force,
    },
};

/// The turns of upkeep counted against a new unit: about as long as it lives.
const SERVICE: f64 = 8.0;

impl Decision<'_> {
    /// The units to leave in a province that an army marches out of.
    pub fn garrison_size(&self) -> u32 {
        Troops::whole(self.weights.garrison)
    }

    /// A leader is worth having if there are troops, or the means for troops, to give him.
    pub fn leaders(&mut self) {
        let view = self.view;
        let armies = view.own().armies.iter().flatten().count();
        if armies > 0 && !self.is_due(3, 0) || view.leader_vacancies() == 0 {
            return;
        }
        let garrison =
            |&id: &ProvinceId| view.own_province(id).map_or(0, |province| province.garrison.count());
        let Some(id) = view
            .own()
            .holdings
            .provinces
            .iter()
            .copied()
            .filter(|&id| view.may_enter(id))
            .max_by_key(garrison)
        else {
            return;
        };
        self.weigh(HireLeader(id), |mind| {
            let followers = f64::from(garrison(&id))
                + mind.outlook.spare_upkeep.max(0.0) / view.rules.units.upkeep.max(0.5);
            let gain = mind.outlook.province * (flag(armies == 0) + 0.008 * followers.min(30.0));
            gain - view.rules.war.leader.upkeep * mind.outlook.horizon
        });
    }

    pub fn garrisons(&mut self) {
        let view = self.view;
        let Some(id) = self.in_rotation(&view.own().holdings.provinces, 0) else { return };
        let present = view.troops_in(id);
        let wanted = self.garrison_size().saturating_sub(present.count());
        if wanted > 0 {
            self.levy(id, None, present, wanted);
        }
    }

    pub fn recruits(&mut self, id: ArmyId) {
        if let Some(army) = self.view.army(id) {
            self.levy(army.at, Some(id), army.troops, u32::MAX);
        }
    }

    /// Each kind of unit is judged by the might that it adds to those it joins.
    fn levy(&mut self, province: ProvinceId, army: Option<ArmyId>, joining: Troops, wanted: u32) {
        let (view, units) = (self.view, &self.view.rules.units);
        let room = (self.outlook.spare_upkeep / units.upkeep.max(0.01)) as u32;
        let most = wanted.min(room).min(view.levy_left(province));
        if most == 0 {
            return;
        }
        let force = Force { led: army.is_some(), ..view.force(Some(view.me), joining) };
        let before = force.might();
        let upkeep = units.upkeep * SERVICE;
        let price = |unit| units[unit].cost * view.rules.difficulty.production;
        let might_worth =
            2.5 * (Unit::ALL.iter().map(|&unit| price(unit)).fold(f64::MAX, f64::min) + upkeep + 1.0);
        for &unit in Unit::ALL {
            // One scout guides a whole army.
            let most =
                if unit == Unit::Scout && joining[unit] == 0 && joining.count() >= 20 { 1 } else { most };
            let count = most.min((view.gold(Budget::Military) / price(unit).max(0.01)) as u32);
            self.weigh(Recruit { province, unit, count, army }, |mind| {
                let after = Force { troops: joining + Troops::of(unit, count), ..force }.might();
                (after - before) * might_worth - f64::from(count) * upkeep * mind.gold_price(Budget::Military)
            });
        }
    }
}
