//! Budgets, research and building.

use super::prelude::*;

/// The turns of revenue by which one budget may be fuller than the other.
pub const IMBALANCE: f64 = 2.0;

/// A loop over a short list, written out in full, so that each pass is compiled for its own item.
macro_rules! unrolled {
    ($item:ident in $list:expr => $body:block) => {
        const { assert!($list.len() <= 12) };
        unrolled!($item in $list => $body, 0 1 2 3 4 5 6 7 8 9 10 11);
    };
    ($item:ident in $list:expr => $body:block, $($place:literal)*) => {
        $(if let Some(&$item) = $list.get($place) $body)*
    };
}

impl Valued for MoveGold {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(self.gold * valuer.gold_price(self.to))
    }
}

/// Over the next few turns, against the split that it has now.
impl Valued for StandingOrder {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (rules, outlook) = (valuer.view.rules, valuer.outlook);
        let each_turn = |order: Option<f64>| {
            order.map_or(0.0, |share| {
                let moved = (share - rules.economy.military_share) * outlook.revenue;
                moved * (outlook.gold[Budget::Military] - outlook.gold[Budget::Infrastructure])
                    - rules.church.finance_cost * outlook.influence
            })
        };
        Stakes::gain(
            outlook.horizon.min(3.0)
                * (each_turn(self.military_share) - each_turn(valuer.view.own().standing_order)),
        )
    }
}

/// The level that gives most for its points is best. Later levels unlock more, so taste sets the mix.
impl Valued for Study {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        let (view, track) = (&valuer.view, self.0);
        let level = f64::from(view.level(track) + 1);
        Stakes::gain(
            (100.0 * valuer.weights.study[track] * valuer.usefulness(track) * level
                + valuer.study_aim(track))
                / view.research_cost(view.me, track).max(1.0),
        )
    }
}

impl Valued for FundResearch {
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(Self::points(&valuer.view) * valuer.research_point())
    }
}

impl Valued for Build {
    #[inline(always)]
    fn stakes(&self, valuer: &Valuer) -> Stakes {
        Stakes::gain(valuer.building_gain(self.province, self.building) + valuer.building_aim(self.building))
    }
}

impl Valuer<'_> {
    /// Combat and Infrastructure are judged by what the rules make of ten levels.
    fn usefulness(&self, track: Track) -> f64 {
        let view = &self.view;
        match track {
            Track::Diplomacy | Track::Espionage => 1.0,
            Track::Infrastructure => {
                let land = view.own().holdings.income.max(1.0);
                let income = |infrastructure| {
                    view.alone().eval(&view.rules.economy.income, inputs::Revenue { land, infrastructure })
                };
                0.7 + 1.5 * (income(10.0) - income(0.0)) / land
            }
            Track::Combat => {
                let army = view.force(Some(view.me), Troops::of(Unit::Infantry, 10));
                let might = |combat| Force { combat, ..army }.might();
                1.5 * (might(10) / might(0).max(0.1) - 1.0)
            }
        }
    }

    #[inline(always)]
    fn building_gain(&self, id: ProvinceId, building: Building) -> f64 {
        let (view, weights, outlook) = (&self.view, self.weights, self.outlook);
        let (own, land, effects) = (&view.own().holdings, view.land(id), &view.rules.buildings);
        let effect = effects[building].effect - building.replaces().map_or(0.0, |old| effects[old].effect);
        let over_time = effect * outlook.horizon;
        let few = |kinds: &[Building], falloff: f64| 1.0 / (1.0 + falloff * f64::from(own.count(kinds)));
        let danger =
            || land.borders.without(view.me).map(|rival| self.rival(rival).danger).fold(0.0, f64::max);
        match building {
            Building::Market => over_time * land.income,
            Building::Library => over_time * self.research_point(),
            Building::Barracks => {
                over_time * 2.0 * few(&[building], 1.0) * (1.0 + flag(view.sees_army_in(id)))
            }
            Building::Fort => {
                let defenders = view.rules.units.value(view.troops_in(id));
                weights.caution
                    * danger()
                    * effect
                    * outlook.future
                    * (0.15 * defenders + 0.01 * self.land(id))
                    / f64::from(1 + land.fort)
            }
            // The first guild opens the way to rebellions.
            Building::Guild if own.buildings[building] == 0 => {
                weights.intrigue * (over_time * 6.0 + 100.0 * outlook.future)
            }
            Building::Tavern | Building::Guild => {
                weights.intrigue
                    * over_time
                    * 6.0
                    * few(Building::DENS, 0.8)
                    * flag(!self.is_devout() || own.count(Building::DENS) == 0)
            }
            Building::Temple if self.is_devout() => weights.piety * over_time * 4.0,
            Building::Temple | Building::Cathedral => {
                weights.piety * over_time * 4.0 * few(Building::HOLY, 0.5)
            }
            Building::InquisitorOffice => {
                self.shelter(view.rules.espionage.inquisition.shield) * few(&[building], 0.5)
            }
            Building::MageTower => weights.sorcery * over_time * 2.0 * few(&[building], 0.5),
            Building::SpyCell => {
                let rules = &view.rules.espionage.spy_cell;
                let cover = flag(!view.is_covered(id)) * effect * 0.25;
                self.shelter(rules.shield + cover) * few(&[building], 0.5)
                    - rules.upkeep * outlook.horizon * self.gold_price(Budget::Military)
            }
        }
    }

    /// What taking so many points off its rivals' missions is worth.
    fn shelter(&self, points: f64) -> f64 {
        self.weights.caution * points * 0.015 * self.outlook.province * self.outlook.future
    }
}

impl Decision<'_> {
    /// Evens out the budgets once one is far fuller than the other.
    pub fn budget(&mut self) {
        for &to in Budget::ALL {
            let surplus = self.view.gold(to.other()) - self.view.gold(to);
            if surplus > IMBALANCE * self.outlook.revenue {
                let gold = (surplus / 3.0).floor();
                self.weigh(MoveGold { to, gold });
            }
        }
        if self.view.own().clergy {
            self.weigh_one(StandingOrder { military_share: self.view.own().standing_order.xor(Some(0.7)) });
        }
    }

    #[inline(never)]
    pub fn build(&mut self) {
        let provinces = &self.view.own().holdings.provinces;
        // The newest provinces have most to build, so they come up every other turn.
        let newest = if self.is_due(2, 0) { 0 } else { provinces.len().saturating_sub(3) };
        let Some(province) = self.in_rotation(&provinces[newest..], 0) else { return };
        unrolled!(building in Building::ALL => {
            self.weigh(Build { province, building });
        });
    }
}
