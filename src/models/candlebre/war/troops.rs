//! Armies as counts, and how well they fight.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Index, IndexMut},
};

use enum_map::EnumMap;

use crate::{
    error::Result,
    formula::Formula,
    models::candlebre::{dice::Stream, economy::research::LEVELS, prelude::*, rules::Rules},
    scenario::{Rule, Scope, rules},
};

named! {
    pub enum Unit { Infantry, Archers, Cavalry, Scout }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Troops([u32; 4]);

impl Troops {
    /// No formula can conjure more units at once than this.
    const MOST: f64 = 10_000.0;

    pub fn of(unit: Unit, count: u32) -> Self {
        let mut troops = Self::default();
        troops[unit] = count;
        troops
    }

    /// The nearest whole number of units.
    pub fn whole(count: f64) -> u32 {
        (count + 0.5).min(Self::MOST) as u32
    }

    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self(self.0.map(|count| (f64::from(count) * factor + 0.5) as u32))
    }

    pub fn less(self, other: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit].saturating_sub(other.0[unit])))
    }

    /// `part` must be among them.
    pub fn without(self, part: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit] - part.0[unit]))
    }

    /// Up to `count` of them, infantry first.
    pub fn first(self, mut count: u32) -> Self {
        Self(self.0.map(|have| {
            let taken = have.min(count);
            count -= taken;
            taken
        }))
    }

    /// The kind of one of them, each as likely as any other.
    pub fn pick(self, dice: &mut Stream) -> Unit {
        let [a, b, c, d] = self.0;
        let place = dice.below(a + b + c + d);
        Unit::ALL[usize::from(place >= a) + usize::from(place >= a + b) + usize::from(place >= a + b + c)]
    }

    /// Those left when each of `hits` falls on a unit drawn by lot, which dies unless a d20 shows its save or less.
    pub fn after_hits(self, hits: u32, saves: EnumMap<Unit, f64>, dice: &mut Stream) -> Self {
        let saves = saves.into_array().map(|save| save as u32);
        // Where each kind ends, with all of them in one line.
        let [a, b, c, d] = self.0;
        let mut ends = [a, a + b, a + b + c, a + b + c + d];
        for _ in 0..hits {
            if ends[3] == 0 {
                break;
            }
            let place = dice.below(ends[3]);
            let kind = ends[..3].iter().filter(|&&end| place >= end).count();
            let dies = dice.below(20) >= saves[kind];
            ends = ends.map(|end| end - u32::from(dies & (place < end)));
        }
        Self([ends[0], ends[1] - ends[0], ends[2] - ends[1], ends[3] - ends[2]])
    }

    /// Those who roll `target` or less on a d20.
    pub fn rolling(self, target: f64, dice: &mut Stream) -> Self {
        Self(self.0.map(|count| dice.d20s_at_most(count, target)))
    }

    pub fn describe(self) -> String {
        let present = Unit::ALL.iter().filter(|&&unit| self[unit] > 0);
        let parts: Vec<String> = present.map(|&unit| format!("{} {}", self[unit], unit.name())).collect();
        if parts.is_empty() { "no troops".to_owned() } else { parts.join(", ") }
    }
}

impl Index<Unit> for Troops {
    type Output = u32;

    fn index(&self, unit: Unit) -> &u32 {
        &self.0[unit as usize]
    }
}

impl IndexMut<Unit> for Troops {
    fn index_mut(&mut self, unit: Unit) -> &mut u32 {
        &mut self.0[unit as usize]
    }
}

impl Add for Troops {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit] + other.0[unit]))
    }
}

impl AddAssign for Troops {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Troops {
    fn sum<I: Iterator<Item = Self>>(stacks: I) -> Self {
        stacks.fold(Self::default(), Add::add)
    }
}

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
    /// Attack and defence for each Combat level.
    training: [(f64, f64); LEVELS],
}

impl Rule for UnitsRules {
    fn read(scope: &Scope) -> Result<Self> {
        let attack: Formula<inputs::Training> = scope.read("attack_bonus")?;
        let defence: Formula<inputs::Training> = scope.read("defence_bonus")?;
        Ok(Self {
            upkeep: scope.read("upkeep")?,
            levy: scope.read("levy")?,
            scout_level: scope.read("scout.level")?,
            guidance: scope.read("scout.guidance")?,
            kinds: Rule::read(scope)?,
            training: std::array::from_fn(|level| {
                let level = inputs::Training { combat: level as f64 };
                (attack.eval(level), defence.eval(level))
            }),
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
    pub fn value(&self, troops: Troops) -> f64 {
        self.kinds.iter().map(|(unit, kind)| f64::from(troops[unit]) * kind.cost).sum()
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
}

impl Force<'_> {
    /// What each kind of unit must roll to hit, and to save.
    #[inline]
    pub fn targets(&self) -> EnumMap<Unit, (f64, f64)> {
        let (units, war) = (&self.rules.units, &self.rules.war);
        let (attack, defence) = units.training[usize::from(self.combat)];
        let attack = attack + flag(self.led) * war.leader.attack;
        let defence = defence
            + flag(self.troops[Unit::Scout] > 0) * units.guidance
            + f64::from(self.fort) * self.rules.buildings[Building::Fort].effect;
        EnumMap::from_fn(|unit| {
            (units[unit].attack + attack, lesser(units[unit].defence + defence, war.max_save))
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
        let count = f64::from(self.troops.count());
        let (attack, defence) = self.factors();
        if count == 0.0 { 0.0 } else { count * (attack.max(0.0) / (20.0 * count - defence)).sqrt() }
    }
}

impl<'a> View<'a> {
    /// Troops of `owner`, or neutral ones, in the open and without a leader.
    #[inline]
    pub fn force(&self, owner: Option<PlayerId>, troops: Troops) -> Force<'a> {
        let rules = owner.map_or(&self.book().common, |owner| self.rules_of(owner));
        Force {
            rules,
            troops,
            combat: owner.map_or(0, |owner| self.level_of(owner, Track::Combat)),
            led: false,
            fort: 0,
        }
    }
}
