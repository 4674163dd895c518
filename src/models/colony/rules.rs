//! The keys that are the same at every level.

use enum_map::EnumMap;

use super::ecology::Ecology;
use crate::{
    error::Result,
    formula::{Formula, inputs},
    named::named,
    scenario::{Rule, Scope, rules},
    sort::Sort,
};

/// The squares around a base, and so the most citizens that it can employ.
pub const SQUARES: usize = 20;

inputs! {
    pub Population { population }
    pub Bases { bases }
    pub Drones { drones }
    pub Design { design }
    pub Learning { technologies, rate }
}

named! {
    /// In the order that a base builds them.
    pub enum Facility {
        RecreationCommons, HologramTheatre, TreeFarm, CentauriPreserve, HybridForest, TempleOfPlanet, Nanoreplicator,
    }
}

rules! {
    pub struct Growth { rows: Formula<Population>, appetite: f64, most_citizens: u32 }

    pub struct DroneRules { base_limit: Formula<Bases>, idle: Formula<Drones>, police: u32, calmed: u32 }

    pub struct Production {
        pod_rows: f64, pod_travel: u32, unit_rows: Formula<Design>, technologies_per_design: u32,
        prototype: f64, retool_free: f64, retool_loss: f64, alarm: f64, hurry: f64,
    }

    pub struct Research { cost: Formula<Learning> }

    pub struct Society { technologies_per_change: u32, gain: f64, most_changes: u32 }

    pub struct Policy { bases: usize, labs: f64, cleans_up: bool }

    pub struct FacilityRules { rows: f64, technologies: u32 }

    #[derive(Copy, Default)]
    pub struct Yield { nutrients: f64, minerals: f64, energy: f64 }

    pub struct Land { terraforming: f64, centre: Yield, wild: Yield }

    pub struct World { planet: f64, life: f64, atrocities: u32, orbit: u32, perihelion: u32 }

    pub struct Rules {
        growth: Growth,
        drones: DroneRules,
        production: Production,
        research: Research,
        society: Society,
        policy: Policy,
        facilities: EnumMap<Facility, FacilityRules>,
        land: Land,
        plots: Vec<Plot>,
        ecology: Ecology,
        world: World,
    }
}

impl Yield {
    pub fn plus(self, other: Self, times: f64) -> Self {
        Self {
            nutrients: self.nutrients + times * other.nutrients,
            minerals: self.minerals + times * other.minerals,
            energy: self.energy + times * other.energy,
        }
    }
}

/// One way to improve a square.
#[derive(Clone)]
pub struct Plot {
    pub name: String,
    pub yields: Yield,
    pub weight: f64,
    pub technologies: u32,
    pub works: Works,
}

/// What stands on some squares, as eco-damage counts it.
#[derive(Clone, Copy, Default)]
pub struct Works {
    /// Everything but forests.
    pub items: u32,
    pub boreholes: u32,
    pub condensers: u32,
    pub forests: u32,
}

impl Works {
    pub fn plus(self, other: Self) -> Self {
        Self {
            items: self.items + other.items,
            boreholes: self.boreholes + other.boreholes,
            condensers: self.condensers + other.condensers,
            forests: self.forests + other.forests,
        }
    }
}

impl Rule for Vec<Plot> {
    fn read(scope: &Scope) -> Result<Self> {
        let plot = |name: String| {
            let keys = scope.child(&name);
            let mut items: Vec<String> = keys.read("items")?;
            items.order();
            items.dedup();
            let has = |wanted: &str| u32::from(items.iter().any(|item| item == wanted));
            let works = Works {
                items: items.len() as u32 - has("forest"),
                boreholes: has("borehole"),
                condensers: has("condenser"),
                forests: has("forest"),
            };
            let (weight, technologies) = (keys.read("weight")?, keys.read("technologies")?);
            Ok(Plot { name, yields: keys.read("")?, weight, technologies, works })
        };
        scope.members().into_iter().map(plot).collect()
    }
}
