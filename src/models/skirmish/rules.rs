//! The keys of the model, but for those that say who fights.

use enum_map::EnumMap;

use crate::{
    error::Result,
    mechanics::combat::Combat,
    named::named,
    scenario::{Rule, Scope, one_of, rules},
    wording::quoted,
};

named! {
    pub enum Class { Garrison, Infantry, Rover, Skirmisher, Foil, Cruiser, Needlejet, Chopper }

    pub enum Terrain { Flat, Hills, Forest, Base, Sea }

    pub enum Domain { Land, Sea, Air }

    pub enum Morale { VeryGreen, Green, Disciplined, Hardened, Veteran, Commando, Elite }

    pub enum ScaleName { Promotions, Levels }
}

impl Terrain {
    pub fn domain(self) -> Domain {
        if self == Self::Sea { Domain::Sea } else { Domain::Land }
    }

    pub fn place(self) -> &'static str {
        match self {
            Self::Flat => "on flat land",
            Self::Hills => "on hills",
            Self::Forest => "in forest",
            Self::Base => "in a base",
            Self::Sea => "at sea",
        }
    }
}

/// Classes, read from a list of their names.
#[derive(Clone, Copy, Default)]
pub struct Classes(pub EnumMap<Class, bool>);

impl Rule for Classes {
    fn read(scope: &Scope) -> Result<Self> {
        let names: Vec<String> = scope.read("")?;
        Ok(Self(EnumMap::from_fn(|class: Class| names.iter().any(|name| name == <&str>::from(class)))))
    }
}

/// The members of a family of keys, in order.
#[derive(Clone)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T: Rule> Rule for Named<T> {
    fn read(scope: &Scope) -> Result<Self> {
        let member = |name: String| scope.read(&name).map(|rules| (name, rules));
        scope.members().into_iter().map(member).collect::<Result<_>>().map(Self)
    }
}

impl<T> Named<T> {
    /// The error names the choices.
    pub fn find(&self, noun: &str, name: &str) -> std::result::Result<&T, String> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, rules)| rules).ok_or_else(|| {
            let names: Vec<_> = self.0.iter().map(|(name, _)| name).collect();
            format!("unknown {noun} {}{}", quoted(name), one_of(name, &names))
        })
    }
}

rules! {
    pub struct UnitRules {
        class: Class, strength: f64, moves: u32, cost: f64, requires: Vec<String>,
        attacks: bool, takes_cover: bool, carries: usize, bombards: u32,
        base_attack: f64, base_defence: f64, flat_attack: f64, flat_defence: f64,
        against: Classes, attack_against: f64, defence_against: f64,
        retreat: f64, intercept: f64, strike: f64, collateral: f64,
    }

    pub struct AbilityRules {
        fits: Classes, cost: f64, requires: Vec<String>, turret: bool,
        strength: f64, bonus: f64, moves: u32,
        against: Classes, attack_against: f64, defence_against: f64,
        intercept_steps: f64, tracking: f64, air_damage: f64,
        collateral: f64, kills_population: f64, atrocity: bool,
    }

    pub struct Slots { first: usize, later: usize, technology: String, turrets: usize, turret_takes_slot: bool }

    pub struct ClassRules { domain: Domain, aircraft: bool, holds_ground: bool }

    pub struct Modifiers { fortify_per_turn: f64, fortify_most: f64, landing: f64, penalty_on_attacker: bool }

    pub struct Scale { step: f64, elite_moves: u32 }

    pub struct MoraleRules { scale: ScaleName, promotions: Scale, levels: Scale }

    pub struct Psi { land_attack: f64, land_defence: f64, elsewhere: f64 }

    pub struct Air { damage: u32, cap: f64, intercept_step: f64, interceptions: u8 }

    pub struct Collateral { damage: u32, cap: f64, targets: usize, everyone: f64 }

    pub struct Worth { energy: f64, wounds: f64 }

    pub struct ReviewRules {
        even: f64, strong: f64, slim: f64, rover_strength: f64, turret_strength: f64, matrix_games: u64,
    }

    pub struct Rules {
        combat: Combat,
        roster: Named<UnitRules>,
        abilities: Named<AbilityRules>,
        slots: Slots,
        classes: EnumMap<Class, ClassRules>,
        terrain: EnumMap<Terrain, f64>,
        modifiers: Modifiers,
        morale: MoraleRules,
        psi: Psi,
        air: Air,
        collateral: Collateral,
        worth: Worth,
        review: ReviewRules,
    }
}

impl MoraleRules {
    /// The bonus to strength and the extra moves of a unit whose morale civics shift by `shift` levels.
    pub fn effect(&self, morale: Morale, shift: i32) -> (f64, u32) {
        let scale = if self.scale == ScaleName::Promotions { &self.promotions } else { &self.levels };
        let level = (morale as i32 + shift).clamp(Morale::VeryGreen as i32, Morale::Elite as i32);
        let moves = if level == Morale::Elite as i32 { scale.elite_moves } else { 0 };
        (f64::from(level - Morale::Disciplined as i32) * scale.step, moves)
    }
}

/// Refuses a technology, wherever one is named, that `skirmish.technologies` does not list.
pub fn check_technologies(root: &Scope, rules: &Rules) -> Result<()> {
    let known: Vec<String> = root.read("skirmish.technologies")?;
    let check = |key: &str, names: &[String]| match names.iter().find(|name| !known.contains(name)) {
        Some(name) => {
            Err(root.invalid(key, format!("unknown technology {}{}", quoted(name), one_of(name, &known))))
        }
        None => Ok(()),
    };
    for (name, unit) in &rules.roster.0 {
        check(&format!("roster.{name}.requires"), &unit.requires)?;
    }
    for (name, ability) in &rules.abilities.0 {
        check(&format!("abilities.{name}.requires"), &ability.requires)?;
    }
    for key in ["attackers.lacks", "defenders.lacks"] {
        check(key, &root.read::<Vec<String>>(key)?)?;
    }
    check("slots.technology", std::slice::from_ref(&rules.slots.technology))
}
