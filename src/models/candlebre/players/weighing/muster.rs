//! Hiring leaders and raising troops.

use super::prelude::*;

/// The turns of upkeep counted against a new unit: about as long as it lives.
const SERVICE: f64 = 8.0;

/// The turns between thoughts of another leader.
pub const LEADERS_EVERY: u32 = 3;

/// What stays the same for every kind of unit that could join some troops.
struct Levy<'a> {
    force: Force<'a>,
    might: f64,
    might_worth: f64,
    /// Of one unit, over its service.
    upkeep: f64,
}

impl Valued for HireLeader {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, outlook) = (&valuer.view, valuer.outlook);
        // A leader is worth having if there are troops, or the means for troops, to give him.
        let garrison = view.own_province(self.0).map_or(0, |province| province.garrison.count());
        let followers =
            f64::from(garrison) + outlook.spare_upkeep.max(0.0) / view.rules.units.upkeep.max(0.5);
        let is_first = view.own().armies.iter().all(Option::is_none);
        let gain = outlook.province * (flag(is_first) + 0.008 * followers.min(30.0));
        Stakes::gain(gain - view.rules.war.leader.upkeep * outlook.horizon)
    }
}

impl Valued for Recruit {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let view = &valuer.view;
        let joining =
            self.army.and_then(|id| view.army(id)).map_or(view.troops_in(self.province), |army| army.troops);
        valuer.levy_stakes(&valuer.levy(joining, self.army.is_some()), self)
    }
}

impl<'a> Valuer<'a> {
    /// The units to leave in a province that an army marches out of.
    pub fn garrison_size(&self) -> u32 {
        Troops::whole(self.weights.garrison)
    }

    fn unit_price(&self, unit: Unit) -> f64 {
        self.view.rules.units[unit].cost * self.view.rules.difficulty.production
    }

    #[inline]
    fn levy(&self, joining: Troops, led: bool) -> Levy<'a> {
        let force = Force { led, ..self.view.force(Some(self.view.me), joining) };
        let upkeep = self.view.rules.units.upkeep * SERVICE;
        let cheapest = Unit::ALL.iter().map(|&unit| self.unit_price(unit)).fold(f64::MAX, f64::min);
        Levy { force, might: force.might(), might_worth: 2.5 * (cheapest + upkeep + 1.0), upkeep }
    }

    /// Units are judged by the might that they add to those they join.
    #[inline]
    fn levy_stakes(&self, levy: &Levy, recruit: &Recruit) -> Stakes {
        let after =
            Force { troops: levy.force.troops + Troops::of(recruit.unit, recruit.count), ..levy.force }
                .might();
        let upkeep = f64::from(recruit.count) * levy.upkeep * self.gold_price(Budget::Military);
        Stakes::gain(
            (after - levy.might) * levy.might_worth - upkeep
                + f64::from(recruit.count) * self.outlook.aims.unit,
        )
    }
}

impl Decision<'_> {
    pub fn leaders(&mut self) {
        let view = &self.view;
        if (self.is_due(LEADERS_EVERY, 0) || view.own().armies.iter().all(Option::is_none))
            && view.leader_vacancies() > 0
        {
            let garrison =
                |&id: &ProvinceId| view.own_province(id).map_or(0, |province| province.garrison.count());
            let open = view.own().holdings.provinces.iter().copied().filter(|&id| view.may_enter(id));
            if let Some(id) = open.max_by_key(garrison) {
                self.weigh_one(HireLeader(id));
            }
        }
    }

    pub fn garrisons(&mut self) {
        let view = self.view;
        let Some(id) = self.in_rotation(&view.own().holdings.provinces, 0) else { return };
        let present = view.troops_in(id);
        let wanted = self.garrison_size().saturating_sub(present.count());
        if wanted > 0 {
            self.raise(id, None, present, wanted);
        }
    }

    pub fn recruits(&mut self, id: ArmyId) {
        if let Some(army) = self.view.army(id) {
            self.raise(army.at, Some(id), army.troops, u32::MAX);
        }
    }

    #[inline(never)]
    fn raise(&mut self, province: ProvinceId, army: Option<ArmyId>, joining: Troops, wanted: u32) {
        let view = self.view;
        let room = (self.outlook.spare_upkeep / view.rules.units.upkeep.max(0.01)) as u32;
        let most = wanted.min(room).min(view.levy_left(province));
        if most == 0 {
            return;
        }
        let levy = self.levy(joining, army.is_some());
        for &unit in Unit::ALL {
            // One scout guides a whole army.
            let most =
                if unit == Unit::Scout && joining[unit] == 0 && joining.count() >= 20 { 1 } else { most };
            let count = most.min((view.gold(Budget::Military) / self.unit_price(unit).max(0.01)) as u32);
            let recruit = Recruit { province, unit, count, army };
            self.weigh_as(recruit, |valuer| valuer.levy_stakes(&levy, &recruit));
        }
    }
}
