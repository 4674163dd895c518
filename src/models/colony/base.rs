//! One base: its citizens, its squares and its facilities.

use arrayvec::ArrayVec;
use enum_map::EnumMap;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{
    ecology::Footprint,
    rules::{Facility, Plot, Rules, SQUARES, Works, Yield},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Project {
    Pod,
    Facility(Facility),
    Unit,
}

pub struct Base {
    pub population: u32,
    pub nutrients: f64,
    pub minerals: f64,
    pub project: Option<Project>,
    pub facilities: EnumMap<Facility, bool>,
    /// The luck of the nth base is the same in every colony of a game, counted from its founding.
    pub dice: Xoshiro256PlusPlus,
    /// Running totals over the improved squares, which are worked oldest first.
    improved: ArrayVec<(Yield, Works), SQUARES>,
}

impl Base {
    pub fn new(dice: Xoshiro256PlusPlus) -> Self {
        let (facilities, improved) = (EnumMap::default(), ArrayVec::new());
        Self { population: 1, nutrients: 0.0, minerals: 0.0, project: None, facilities, dice, improved }
    }

    /// Returns whether there was a square left to improve.
    pub fn improve(&mut self, plot: &Plot) -> bool {
        let (yields, works) = self.oldest(SQUARES);
        self.improved.try_push((yields.plus(plot.yields, 1.0), works.plus(plot.works))).is_ok()
    }

    pub fn lose_newest_improvement(&mut self) {
        self.improved.pop();
    }

    /// `extra` is this base's share of the drones that too many bases cause.
    pub fn drones(&self, rules: &Rules, content: u32, extra: u32) -> u32 {
        let calmed =
            rules.drones.calmed * self.count(&[Facility::RecreationCommons, Facility::HologramTheatre]);
        (self.population.saturating_sub(content) + extra)
            .min(self.population)
            .saturating_sub(rules.drones.police + calmed)
    }

    pub fn harvest(&self, rules: &Rules, workers: usize) -> Yield {
        let in_the_wild = workers.saturating_sub(self.improved.len());
        rules.land.centre.plus(self.oldest(workers).0, 1.0).plus(rules.land.wild, in_the_wild as f64)
    }

    /// The part of the footprint that the base alone decides.
    pub fn footprint(&self, workers: usize) -> Footprint {
        let (worked, all) = (self.oldest(workers).1, self.oldest(SQUARES).1);
        Footprint {
            worked_items: worked.items,
            unworked_items: all.items - worked.items,
            boreholes: all.boreholes,
            condensers: all.condensers,
            forests: all.forests,
            tree_farm: self.facilities[Facility::TreeFarm],
            hybrid_forest: self.facilities[Facility::HybridForest],
            preserves: self.count(&[
                Facility::CentauriPreserve,
                Facility::TempleOfPlanet,
                Facility::Nanoreplicator,
            ]),
            ..Footprint::default()
        }
    }

    fn count(&self, facilities: &[Facility]) -> u32 {
        facilities.iter().map(|&facility| u32::from(self.facilities[facility])).sum()
    }

    fn oldest(&self, squares: usize) -> (Yield, Works) {
        self.improved[..squares.min(self.improved.len())].last().copied().unwrap_or_default()
    }
}
