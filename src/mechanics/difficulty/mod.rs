//! The difficulty levels.

use enum_map::EnumMap;

use crate::{
    error::Result,
    named::named,
    scenario::{Scope, one_of, rules},
    wording::quoted,
};

/// The keys of [`Handicap`].
pub const KEYS: &str = include_str!("rules.toml");

named! {
    /// Who plays a side.
    pub enum Side { Human, Ai }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Human, Self::Ai];
}

rules! {
    /// What a level makes things cost for one side.
    pub struct Handicap { row_cost: f64, research_cost: f64 }
}

/// One level as one side meets it.
#[derive(Clone)]
pub struct Terms {
    pub handicap: Handicap,
    pub content: u32,
    pub eco_multiplier: f64,
    pub bases: u32,
    pub social_change: f64,
    pub prototypes: bool,
    pub retooling: bool,
    pub pod_takes_citizen: bool,
}

pub struct Level {
    pub name: String,
    pub terms: EnumMap<Side, Terms>,
}

impl Level {
    pub fn read(root: &Scope, name: String) -> Result<Self> {
        let level = root.child("levels").child(&name);
        let terms = EnumMap::try_from_fn(|side: Side| -> Result<Terms> {
            Ok(Terms {
                handicap: level.read(side.name())?,
                content: level.child(side.name()).read("content")?,
                eco_multiplier: level.child(side.name()).read("eco_multiplier")?,
                bases: level.read("bases")?,
                social_change: level.read("social_change")?,
                prototypes: level.read("prototypes")?,
                retooling: level.read("retooling")?,
                pod_takes_citizen: level.read("pod_takes_citizen")?,
            })
        })?;
        Ok(Self { name, terms })
    }
}

/// The level that `key` names. One that `difficulty.levels` lacks is refused with the choices.
pub fn level_named(root: &Scope, key: &str) -> Result<String> {
    let (name, levels): (String, _) = (root.read(key)?, root.child("levels").members());
    match levels.contains(&name) {
        true => Ok(name),
        false => Err(root.invalid(key, format!("unknown level {}{}", quoted(&name), one_of(&name, &levels)))),
    }
}
