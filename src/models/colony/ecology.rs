//! Eco-damage, by the design's ten steps.

use crate::{
    formula::{Formula, inputs},
    scenario::rules,
};

inputs!(pub Damage { value, difficulty, technologies, planet, life });

rules! {
    pub struct Ecology {
        worked: u32, borehole: u32, condenser: u32, forest: u32, tree_farm: u32, divisor: u32,
        clean: u32, per_damage: u32, damages_spare_minerals: bool, per_atrocity: u32, perihelion: u32,
        percentage: Formula<Damage>,
    }
}

/// What the steps ask of one base in one turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint {
    /// Mines, solar collectors, farms, soil enrichers, roads, mag tubes, condensers and boreholes.
    pub worked_items: u32,
    pub unworked_items: u32,
    pub boreholes: u32,
    pub condensers: u32,
    pub forests: u32,
    pub tree_farm: bool,
    pub hybrid_forest: bool,
    pub minerals: u32,
    /// Of a Centauri preserve, a Temple of Planet and a nanoreplicator.
    pub preserves: u32,
    pub earlier_damages: u32,
    pub atrocities: u32,
    pub perihelion: bool,
}

impl Ecology {
    /// The result of each step, in order.
    #[inline]
    pub fn steps(&self, base: &Footprint) -> [u32; 10] {
        let items = base.worked_items * self.worked + base.unworked_items;
        let heavy = items + base.boreholes * self.borehole + base.condensers * self.condenser;
        let wooded = heavy.saturating_sub(base.forests * self.forest);
        let tended = match (base.tree_farm, base.hybrid_forest) {
            (true, true) => 0,
            (true, false) => wooded / self.tree_farm,
            (false, _) => wooded,
        };
        let allowance = self.clean + base.earlier_damages * self.per_damage;
        let spent = (tended / self.divisor).min(allowance);
        let terraforming = tended / self.divisor - spent;
        let remaining = match (spent < self.clean, self.damages_spare_minerals) {
            (false, _) => 0,
            (true, true) => allowance - spent,
            (true, false) => self.clean - spent,
        };
        let dirty = base.minerals.saturating_sub(remaining);
        let preserved = dirty / (1 + base.preserves);
        let total = terraforming + preserved + base.atrocities * self.per_atrocity;
        let value = total * if base.perihelion { self.perihelion } else { 1 };
        [items, heavy, wooded, tended, terraforming, base.minerals, dirty, preserved, total, value]
    }
}
