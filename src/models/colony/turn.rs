//! One colony, turn by turn. Human and AI follow the same policy, so any gap between them is the level's doing.

use enum_map::EnumMap;
use rand::RngExt;

use super::{
    base::{Base, Project},
    ecology::{Damage, Footprint},
    rules::{Bases, Design, Drones, Facility, Learning, Population, Rules},
};
use crate::{
    formula::floor,
    mechanics::difficulty::Terms,
    model::{GameKey, stream},
    named::named,
};

named! {
    /// What is measured of a colony after each turn.
    pub enum Measure {
        // As they stand, or as the turn yielded them.
        Population,
        Bases,
        Drones,
        Minerals,
        /// The mean chance of a damage over the bases, as a fraction of 1.
        EcoRisk,
        // Totals so far.
        Technologies,
        RowsBuilt,
        EcoDamages,
        PrototypeMinerals,
        RetoolMinerals,
        SocialCredits,
    }
}

pub type Measures = EnumMap<Measure, f64>;

/// What a chronicle tells. Bases count from 0.
pub enum Happening<'a> {
    Founded(usize),
    Grew { base: usize, population: u32 },
    Improved { base: usize, plot: &'a str },
    Built { base: usize, project: Project, minerals: f64, prototype: bool },
    Retooled { base: usize, lost: f64 },
    Discovered { technologies: u32, cost: f64 },
    Reformed { credits: f64 },
    Damaged { base: usize, steps: [u32; 10], chance: f64 },
}

pub struct Colony<'a> {
    rules: &'a Rules,
    terms: &'a Terms,
    key: GameKey,
    turn: u32,
    /// Bases beyond this many bring extra drones.
    base_limit: usize,
    /// When each pod on the road founds its base.
    arrivals: Vec<u32>,
    /// Bases, pods on the road, and pods being built.
    planned: usize,
    bases: usize,
    labs: f64,
    credits: f64,
    technologies: u32,
    changes: u32,
    damages: u32,
    /// The newest design of which a unit has been built. The first needs no prototype.
    proven: u32,
    pub measures: Measures,
}

impl<'a> Colony<'a> {
    /// `bases` is emptied, and then holds this colony's.
    pub fn new(rules: &'a Rules, terms: &'a Terms, key: GameKey, bases: &mut Vec<Base>) -> Self {
        bases.clear();
        Self {
            rules,
            terms,
            key,
            turn: 0,
            base_limit: floor(rules.drones.base_limit.eval(Bases { bases: terms.bases.into() })) as usize,
            arrivals: vec![1],
            planned: 1,
            bases: 0,
            labs: 0.0,
            credits: 0.0,
            technologies: 0,
            changes: 0,
            damages: 0,
            proven: 0,
            measures: Measures::default(),
        }
    }

    pub fn play_turn(&mut self, bases: &mut Vec<Base>, tell: &mut impl FnMut(Happening<'a>)) {
        self.turn += 1;
        while self.arrivals.first().is_some_and(|&arrival| arrival <= self.turn) {
            self.arrivals.remove(0);
            tell(Happening::Founded(bases.len()));
            bases.push(Base::new(stream(self.key, [0, bases.len() as u64, 0])));
        }
        self.bases = bases.len();
        for measure in [Measure::Population, Measure::Drones, Measure::Minerals, Measure::EcoRisk] {
            self.measures[measure] = 0.0;
        }
        for (number, base) in bases.iter_mut().enumerate() {
            self.tend(number, base, tell);
        }
        self.research(tell);
        self.reform(tell);
        self.measures[Measure::Bases] = self.bases as f64;
        self.measures[Measure::EcoRisk] /= self.bases as f64;
        self.measures[Measure::Technologies] = self.technologies.into();
        self.measures[Measure::EcoDamages] = self.damages.into();
    }

    fn tend(&mut self, number: usize, base: &mut Base, tell: &mut impl FnMut(Happening<'a>)) {
        let rules = self.rules;
        // Every roll is made every turn, so that colonies at different levels keep the same luck.
        let [terraforming, alarm, bloom] = [(); 3].map(|()| base.dice.random::<f64>() * 100.0);
        if terraforming < rules.land.terraforming {
            self.terraform(number, base, terraforming / rules.land.terraforming, tell);
        }
        // The newest bases take the extra drones.
        let extra = u32::from(number >= self.base_limit);
        let drones = base.drones(rules, self.terms.content, extra);
        let idle = if drones > 0 {
            floor(rules.drones.idle.eval(Drones { drones: drones.into() })) as u32
        } else {
            0
        };
        let workers = base.population.saturating_sub(idle) as usize;
        let harvest = base.harvest(rules, workers);
        let reforms = 100.0 + f64::from(self.changes) * rules.society.gain;
        let (minerals, energy) =
            (floor(harvest.minerals * reforms / 100.0) as u32, harvest.energy * reforms / 100.0);
        self.labs += energy * rules.policy.labs / 100.0;
        self.credits += energy * (100.0 - rules.policy.labs) / 100.0;

        let (steps, chance) = self.eco_damage(Footprint { minerals, ..base.footprint(workers) });
        if bloom < chance {
            self.damages += 1;
            base.lose_newest_improvement();
            tell(Happening::Damaged { base: number, steps, chance });
        }
        if self.feed(base, harvest.nutrients) {
            tell(Happening::Grew { base: number, population: base.population });
        }
        let project = base.project.unwrap_or_else(|| self.choose(base, drones, chance));
        base.project = Some(project);
        if alarm < rules.production.alarm && project != Project::Unit {
            tell(Happening::Retooled { base: number, lost: self.retool(base) });
        }
        base.minerals += f64::from(minerals);
        self.build(number, base, tell);

        self.measures[Measure::Population] += f64::from(base.population);
        self.measures[Measure::Drones] += f64::from(drones);
        self.measures[Measure::Minerals] += f64::from(minerals);
        self.measures[Measure::EcoRisk] += chance / 100.0;
    }

    /// `lot` is from 0 to 1.
    fn terraform(&self, number: usize, base: &mut Base, lot: f64, tell: &mut impl FnMut(Happening<'a>)) {
        let known = || self.rules.plots.iter().filter(|plot| plot.technologies <= self.technologies);
        let mut left = lot * known().map(|plot| plot.weight).sum::<f64>();
        let chosen = known().find(|plot| {
            left -= plot.weight;
            left < 0.0
        });
        if let Some(plot) = chosen.filter(|plot| base.improve(plot)) {
            tell(Happening::Improved { base: number, plot: &plot.name });
        }
    }

    /// The ten steps, and the percentage that they lead to.
    fn eco_damage(&self, base: Footprint) -> ([u32; 10], f64) {
        let (ecology, world) = (&self.rules.ecology, &self.rules.world);
        let perihelion = (self.turn - 1) % world.orbit + world.perihelion >= world.orbit;
        let steps = ecology.steps(&Footprint {
            earlier_damages: self.damages,
            atrocities: world.atrocities,
            perihelion,
            ..base
        });
        let percentage = ecology.percentage.eval(Damage {
            value: steps[9].into(),
            difficulty: self.terms.eco_multiplier,
            technologies: self.technologies.into(),
            planet: world.planet,
            life: world.life,
        });
        (steps, percentage.clamp(0.0, 100.0))
    }

    /// Returns whether the base grew. An empty store that runs short starves a citizen.
    fn feed(&self, base: &mut Base, nutrients: f64) -> bool {
        let growth = &self.rules.growth;
        base.nutrients += nutrients - growth.appetite * f64::from(base.population);
        if base.nutrients < 0.0 {
            (base.nutrients, base.population) = (0.0, (base.population - 1).max(1));
            return false;
        }
        let full = growth.rows.eval(Population { population: base.population.into() })
            * self.terms.handicap.row_cost;
        let grows = base.nutrients >= full && base.population < growth.most_citizens;
        base.nutrients = if grows { 0.0 } else { base.nutrients.min(full.max(0.0)) };
        base.population += u32::from(grows);
        grows
    }

    /// A facility for the base's troubles, or else a pod while more bases are wanted, or else a unit.
    fn choose(&mut self, base: &Base, drones: u32, eco_chance: f64) -> Project {
        let policy = &self.rules.policy;
        let needed = |facility| match facility {
            Facility::RecreationCommons | Facility::HologramTheatre => drones > 0,
            _ => policy.cleans_up && eco_chance > 0.0,
        };
        let mut known =
            self.rules.facilities.iter().filter(|(_, rules)| rules.technologies <= self.technologies);
        match known.find(|&(facility, _)| !base.facilities[facility] && needed(facility)) {
            Some((facility, _)) => Project::Facility(facility),
            None if self.planned < policy.bases && base.population > 1 => {
                self.planned += 1;
                Project::Pod
            }
            None => Project::Unit,
        }
    }

    /// Changes to building a unit, and returns the minerals lost.
    fn retool(&mut self, base: &mut Base) -> f64 {
        let production = &self.rules.production;
        self.planned -= usize::from(base.project.replace(Project::Unit) == Some(Project::Pod));
        let at_risk =
            if self.terms.retooling { (base.minerals - production.retool_free).max(0.0) } else { 0.0 };
        let lost = floor(at_risk * production.retool_loss / 100.0);
        base.minerals -= lost;
        self.measures[Measure::RetoolMinerals] += lost;
        lost
    }

    /// Finishes the project if minerals, with any credits not saved for a social change, cover it.
    fn build(&mut self, number: usize, base: &mut Base, tell: &mut impl FnMut(Happening<'a>)) {
        let Some(project) = base.project else { return };
        let production = &self.rules.production;
        let design = self.technologies / production.technologies_per_design;
        let rows = match project {
            Project::Pod if self.terms.pod_takes_citizen && base.population == 1 => return,
            Project::Pod => production.pod_rows,
            Project::Facility(facility) => self.rules.facilities[facility].rows,
            Project::Unit => production.unit_rows.eval(Design { design: design.into() }).max(0.0),
        };
        let plain = rows * self.terms.handicap.row_cost;
        let prototype = project == Project::Unit && design > self.proven && self.terms.prototypes;
        let surcharge = if prototype { plain * production.prototype / 100.0 } else { 0.0 };
        let short = (plain + surcharge - base.minerals).max(0.0);
        let saved = if self.wants_reform() { self.terms.social_change } else { 0.0 };
        if short * production.hurry > (self.credits - saved).max(0.0) {
            return;
        }
        self.credits -= short * production.hurry;
        (base.minerals, base.project) = ((base.minerals - plain - surcharge).max(0.0), None);
        match project {
            Project::Pod => {
                base.population -= u32::from(self.terms.pod_takes_citizen);
                self.arrivals.push(self.turn + production.pod_travel);
            }
            Project::Facility(facility) => base.facilities[facility] = true,
            Project::Unit => self.proven = design,
        }
        self.measures[Measure::RowsBuilt] += rows;
        self.measures[Measure::PrototypeMinerals] += surcharge;
        tell(Happening::Built { base: number, project, minerals: plain + surcharge, prototype });
    }

    /// At most one technology a turn.
    fn research(&mut self, tell: &mut impl FnMut(Happening<'a>)) {
        let (technologies, rate) = (self.technologies.into(), self.terms.handicap.research_cost);
        let cost = self.rules.research.cost.eval(Learning { technologies, rate }).max(0.0);
        if self.labs >= cost {
            self.labs -= cost;
            self.technologies += 1;
            tell(Happening::Discovered { technologies: self.technologies, cost });
        }
    }

    fn wants_reform(&self) -> bool {
        let society = &self.rules.society;
        self.changes < society.most_changes
            && (self.changes + 1) * society.technologies_per_change <= self.technologies
    }

    fn reform(&mut self, tell: &mut impl FnMut(Happening<'a>)) {
        let credits = self.terms.social_change;
        if self.wants_reform() && self.credits >= credits {
            self.credits -= credits;
            self.changes += 1;
            self.measures[Measure::SocialCredits] += credits;
            tell(Happening::Reformed { credits });
        }
    }
}
