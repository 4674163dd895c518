//! What units cost, and how well they fight.

use std::ops::Index;

use enum_map::EnumMap;

use super::{Rules, inputs};
use crate::{
    error::Result,
    formula::Formula,
    models::candlebre::types::*,
    scenario::{Rule, Scope, rules},
};

rules! {
    pub struct UnitRules { attack: f64, defence: f64, moves: u8, cost: f64 }
}

/// The `units` keys.
#[derive(Clone)]
pub struct UnitsRules {
    pub upkeep: f64,
    pub levy: u32,
    pub scout_level: u8,
    guidance: f64,
    kinds: EnumMap<Unit, UnitRules>,
    /// Each kind's attack and defence again, packed so that one instruction takes all four.
    packed: [[f32; 4]; 2],
    /// Attack and defence for each Combat level.
    pub training: [(f64, f64); LEVELS],
    /// The formulas of those, if either reads the game. The table then has them with every such name at 0.
    pub bonuses: Option<Box<[Formula<inputs::Training>; 2]>>,
}

impl Rule for UnitsRules {
    fn read(scope: &Scope) -> Result<Self> {
        let attack: Formula<inputs::Training> = scope.read("attack_bonus")?;
        let defence: Formula<inputs::Training> = scope.read("defence_bonus")?;
        let kinds: EnumMap<Unit, UnitRules> = Rule::read(scope)?;
        let each = kinds.as_array().each_ref();
        Ok(Self {
            packed: [each.map(|kind| kind.attack as f32), each.map(|kind| kind.defence as f32)],
            upkeep: scope.read("upkeep")?,
            levy: scope.read("levy")?,
            scout_level: scope.read("scout.level")?,
            guidance: scope.read("scout.guidance")?,
            kinds,
            training: std::array::from_fn(|level| {
                let level = inputs::Training { combat: level as f64 };
                (attack.eval_blind(level), defence.eval_blind(level))
            }),
            bonuses: (attack.reads_game() || defence.reads_game()).then(|| [attack, defence].into()),
        })
    }
}

impl Index<Unit> for UnitsRules {
    type Output = UnitRules;

    fn index(&self, unit: Unit) -> &UnitRules {
        &self.kinds[unit]
    }
}

impl UnitsRules {
    /// What they cost to raise.
    #[inline]
    pub fn value(&self, troops: Troops) -> f64 {
        let ([a, b, c, d], kinds) = (troops.signed().map(f64::from), self.kinds.as_array());
        (a * kinds[0].cost + c * kinds[2].cost) + (b * kinds[1].cost + d * kinds[3].cost)
    }

    /// The slowest unit's pace. A leader alone rides as fast as the fastest.
    pub fn pace(&self, troops: Troops) -> u8 {
        let fastest = self.kinds.values().fold(0, |most, kind| kind.moves.max(most));
        self.kinds
            .iter()
            .fold(fastest, |pace, (unit, kind)| pace.min(if troops[unit] > 0 { kind.moves } else { pace }))
    }
}

/// Troops and the conditions that they fight in.
#[derive(Clone, Copy)]
pub struct Force<'r> {
    pub rules: &'r Rules,
    pub troops: Troops,
    pub combat: u8,
    pub led: bool,
    pub fort: u8,
    /// What the state of the game adds to its training, in attack and defence.
    pub edge: (f32, f32),
}

impl Force<'_> {
    /// What its conditions add to every unit's attack and defence.
    #[inline(always)]
    fn bonuses(&self) -> (f64, f64) {
        let (units, war) = (&self.rules.units, &self.rules.war);
        let (attack, defence) = units.training[usize::from(self.combat)];
        let attack = attack + f64::from(self.edge.0) + flag(self.led) * war.leader.attack;
        let defence = defence
            + f64::from(self.edge.1)
            + flag(self.troops[Unit::Scout] > 0) * units.guidance
            + f64::from(self.fort) * self.rules.buildings[Building::Fort].effect;
        (attack, defence)
    }

    /// What each kind of unit must roll to hit, and to save.
    #[inline]
    pub fn targets(&self) -> EnumMap<Unit, (f64, f64)> {
        let ((attack, defence), units) = (self.bonuses(), &self.rules.units);
        EnumMap::from_fn(|unit| {
            (units[unit].attack + attack, lesser(units[unit].defence + defence, self.rules.war.max_save))
        })
    }

    /// The design's total attack and defence factors.
    #[inline]
    pub fn factors(&self) -> (f64, f64) {
        self.targets().iter().fold((0.0, 0.0), |(attack, defence), (unit, (hit, save))| {
            let count = f64::from(self.troops[unit]);
            (attack + count * hit, defence + count * save)
        })
    }

    /// The geometric mean of hits dealt in a round and hits endured, which by Lanchester's square law
    /// decides a fight: the side with more might should win.
    #[inline]
    pub fn might(&self) -> f64 {
        if let Some(duels) = &self.rules.strength_combat {
            return duels.might(self);
        }
        // An estimate needs no more than single precision.
        let ((attack, defence), [attacks, defences]) = (self.bonuses(), &self.rules.units.packed);
        let (counts, max_save) =
            (self.troops.signed().map(|count| count as f32), self.rules.war.max_save as f32);
        let total = |[a, b, c, d]: [f32; 4]| (a + c) + (b + d);
        let hits = total(std::array::from_fn(|kind| counts[kind] * (attacks[kind] + attack as f32)));
        let wounds = total(std::array::from_fn(|kind| {
            let save = defences[kind] + defence as f32;
            counts[kind] * (20.0 - if save < max_save { save } else { max_save })
        }));
        if hits > 0.0 { f64::from(total(counts) * (hits / wounds).sqrt()) } else { 0.0 }
    }
}
