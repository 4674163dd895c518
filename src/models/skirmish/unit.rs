//! A unit with its abilities and morale, and the limits on fitting one out.

use enum_map::EnumMap;

use super::rules::{AbilityRules, Class, ClassRules, Classes, Morale, Rules, UnitRules};
use crate::{formula::floor, scenario::rules};

/// The most units on one side.
pub const LARGEST_STACK: usize = 32;

/// Why a stack cannot be raised or a battle fought.
pub type Refusal = String;

rules! {
    /// What holds for every unit of one side.
    pub struct Side {
        copies: usize, abilities: Vec<String>, morale: Morale, morale_shift: i32,
        health: f64, lacks: Vec<String>, energy: f64,
    }
}

#[derive(Clone)]
pub struct Unit {
    /// As a scenario writes it: `scout_rover+laser_turret`.
    pub name: String,
    /// Its strength, moves, interception and collateral include what abilities and morale add.
    pub kind: UnitRules,
    pub class: ClassRules,
    pub health: u32,
    pub morale: f64,
    /// Morale and abilities that count in every fight.
    pub bonus: f64,
    pub attack_against: EnumMap<Class, f64>,
    pub defence_against: EnumMap<Class, f64>,
    pub air_damage: f64,
    pub kills_population: f64,
    pub atrocity: bool,
    pub energy: f64,
    /// In minerals, abilities included.
    pub value: f64,
}

impl Side {
    /// Unhurt, of neutral morale, and short of nothing.
    pub fn plain() -> Self {
        Self {
            copies: 1,
            abilities: Vec::new(),
            morale: Morale::Disciplined,
            morale_shift: 0,
            health: 100.0,
            lacks: Vec::new(),
            energy: f64::INFINITY,
        }
    }

    /// A unit for each of `designs`, such as `scout_rover+laser_turret`, repeated `copies` times.
    pub fn raise(&self, rules: &Rules, designs: &[impl AsRef<str>]) -> Result<Vec<Unit>, Refusal> {
        let size = designs.len() * self.copies;
        if !(1..=LARGEST_STACK).contains(&size) {
            return Err(format!("a side has from 1 to {LARGEST_STACK} units, not {size}"));
        }
        let units = designs.iter().map(|design| self.build(rules, design.as_ref()));
        let units = units.collect::<Result<Vec<_>, _>>()?;
        for name in &self.abilities {
            let fits = rules.abilities.find("ability", name)?.fits;
            if !units.iter().any(|unit| fits.0[unit.kind.class]) {
                return Err(format!("`{name}` fits no unit of this side, only {}", class_names(fits)));
            }
        }
        let energy = units.iter().map(|unit| unit.energy).sum::<f64>() * self.copies as f64;
        if energy > self.energy {
            return Err(format!("the abilities cost {energy} energy, and the side has {}", self.energy));
        }
        Ok(units.iter().cycle().take(size).cloned().collect())
    }

    fn build(&self, rules: &Rules, design: &str) -> Result<Unit, Refusal> {
        let mut parts = design.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let kind = rules.roster.find("unit", name)?;
        self.check_knows(name, &kind.requires)?;
        let mut fitted: Vec<(&str, &AbilityRules)> = Vec::new();
        for part in parts {
            let ability = rules.abilities.find("ability", part)?;
            if !ability.fits.0[kind.class] {
                return Err(format!("`{part}` does not fit `{name}`, only {}", class_names(ability.fits)));
            }
            if fitted.iter().any(|&(known, _)| known == part) {
                return Err(format!("`{name}` has `{part}` twice"));
            }
            fitted.push((part, ability));
        }
        for part in &self.abilities {
            let ability = rules.abilities.find("ability", part)?;
            if ability.fits.0[kind.class] && fitted.iter().all(|(known, _)| known != part) {
                fitted.push((part, ability));
            }
        }
        fitted.iter().try_for_each(|(part, ability)| self.check_knows(part, &ability.requires))?;
        self.check_slots(rules, name, &fitted)?;
        Ok(self.assemble(rules, name, kind, &fitted))
    }

    fn check_knows(&self, name: &str, requires: &[String]) -> Result<(), Refusal> {
        match requires.iter().find(|technology| self.lacks.contains(technology)) {
            Some(technology) => Err(format!("`{name}` needs `{technology}`, which the side lacks")),
            None => Ok(()),
        }
    }

    fn check_slots(
        &self,
        rules: &Rules,
        name: &str,
        fitted: &[(&str, &AbilityRules)],
    ) -> Result<(), Refusal> {
        let slots = &rules.slots;
        let turrets = fitted.iter().filter(|(_, ability)| ability.turret).count();
        let used = fitted.len() - if slots.turret_takes_slot { 0 } else { turrets };
        let (open, key) = match self.lacks.contains(&slots.technology) {
            true => (slots.first, "slots.first"),
            false => (slots.later, "slots.later"),
        };
        if turrets > slots.turrets {
            Err(format!("`{name}` has {turrets} turrets, and `slots.turrets` allows {}", slots.turrets))
        } else if used > open {
            Err(format!("`{name}` fills {used} ability slots, and `{key}` allows {open}"))
        } else {
            Ok(())
        }
    }

    fn assemble(
        &self,
        rules: &Rules,
        name: &str,
        kind: &UnitRules,
        fitted: &[(&str, &AbilityRules)],
    ) -> Unit {
        let total = |part: &dyn Fn(&AbilityRules) -> f64| fitted.iter().map(|(_, a)| part(a)).sum::<f64>();
        let versus = |own: f64, added: fn(&AbilityRules) -> f64| {
            EnumMap::from_fn(|class| {
                f64::from(kind.against.0[class]) * own + total(&|a| f64::from(a.against.0[class]) * added(a))
            })
        };
        let (morale, morale_moves) = rules.morale.effect(self.morale, self.morale_shift);
        let intercept = kind.intercept + total(&|a| a.intercept_steps) * rules.air.intercept_step;
        let tracking = if intercept > 0.0 { total(&|a| a.tracking) } else { 0.0 };
        let energy = kind.cost * total(&|a| a.cost);
        Unit {
            name: fitted.iter().fold(name.to_owned(), |name, (part, _)| format!("{name}+{part}")),
            kind: UnitRules {
                strength: kind.strength + total(&|a| a.strength),
                moves: kind.moves + morale_moves + fitted.iter().map(|(_, a)| a.moves).sum::<u32>(),
                intercept: (intercept + tracking).min(100.0),
                collateral: kind.collateral + rules.collateral.everyone + total(&|a| a.collateral),
                ..kind.clone()
            },
            class: rules.classes[kind.class].clone(),
            health: (floor(f64::from(rules.combat.hit_points) * self.health / 100.0) as u32).max(1),
            morale,
            bonus: morale + total(&|a| a.bonus),
            attack_against: versus(kind.attack_against, |a| a.attack_against),
            defence_against: versus(kind.defence_against, |a| a.defence_against),
            air_damage: total(&|a| a.air_damage).max(-100.0),
            kills_population: total(&|a| a.kills_population),
            atrocity: fitted.iter().any(|(_, ability)| ability.atrocity),
            energy,
            value: kind.cost + energy * rules.worth.energy,
        }
    }
}

fn class_names(classes: Classes) -> String {
    let names: Vec<&str> =
        classes.0.iter().filter(|(_, fits)| **fits).map(|(class, _)| class.into()).collect();
    format!("the classes [{}]", names.join(", "))
}
