//! The catalogue's keys compiled to plain structs. Each field is described where its key is declared.

mod bands;
mod base;
mod declared;
mod diplomacy;
mod espionage;
mod honor_levels;
pub mod inputs;
mod map;
mod names;
mod reach;
mod units;
mod variants;

pub use self::{
    bands::*, base::*, declared::*, diplomacy::*, espionage::*, honor_levels::*, map::*, names::*, reach::*,
    units::*, variants::*,
};

use enum_map::EnumMap;

use self::inputs::{Income, Neighbours};
use super::types::*;
use crate::{
    error::Result,
    formula::Formula,
    scenario::{Scenario, Scope, matches_pattern, one_of, rules},
};

rules! {
    /// The rules as they apply to one faction.
    pub struct Rules {
        honor: HonorRules, relations: RelationRules, economy: EconomyRules, loyalty: LoyaltyRules,
        research: ResearchRules, buildings: BuildingsRules, church: ChurchRules, magic: MagicRules,
        fate: FateRules, units: UnitsRules, war: WarRules, fog: FogRules, diplomacy: DiplomacyRules,
        espionage: EspionageRules,
        strength_combat: Option<Box<StrengthCombat>>, difficulty: Prices,
        personal_murder: IfEnabled<MurderRules>, tribute_demands: IfEnabled<TributeRules>,
    }
    pub struct StartRules {
        gold: f64, honor: f64, influence: f64, mana: f64, army: u32, garrison: u32, research: EnumMap<Track, u8>,
    }
    pub struct MapRules {
        sectors: usize, provinces: usize, borders: Vec<Vec<f64>>, links: Vec<Vec<f64>>, homes: Vec<Vec<f64>>,
        income: Formula<Neighbours>, neutral_garrison: Formula<Income>,
    }
    pub struct VictoryRules { conquest_share: f64, honor: f64, honor_turns: u32 }
    pub struct SeatingRules { shuffle_seats: bool, shuffle_order: bool }
}

/// One of the scenario's factions, whichever place it takes in a game.
pub struct Faction {
    pub name: String,
    pub rules: Rules,
    pub start: StartRules,
    pub start_buildings: Vec<Building>,
    /// Its opinion of each faction at the start.
    pub start_standing: Vec<f64>,

    pub forbidden: ByAction<bool>,
    pub declared: DeclaredRules,
}

/// Everything that stays the same from game to game.
pub struct Rulebook {
    pub turns: u32,
    pub seating: SeatingRules,
    pub victory: VictoryRules,
    pub map: Map,
    pub honor_levels: HonorLevels,
    pub bands: Bands,
    pub deck: Deck,
    pub registry: Registry,
    pub reach: Reach,

    pub factions: Vec<Faction>,
    /// With no faction's overrides: for neutrals, and for the keys that all share.
    pub common: Rules,
}

/// Names that the output tables use for something else.
const RESERVED_NAMES: [&str; 3] = ["realm", "all", "neutrals"];

impl Rulebook {
    pub fn compile(scenario: &Scenario) -> Result<Self> {
        let root = scenario.root();
        let names: Vec<String> = root.read("setup.factions")?;
        if !(2..=MAX_PLAYERS).contains(&names.len()) {
            let cause = format!("a game needs 2 to {MAX_PLAYERS} factions, not {}", names.len());
            return Err(root.invalid("setup.factions", cause));
        }
        if let Some(name) = names.iter().find(|name| RESERVED_NAMES.contains(&name.as_str())) {
            return Err(
                root.invalid("setup.factions", format!("the tables use `{name}`: choose another name"))
            );
        }

        let registry = Registry::read(&root)?;
        let faction = |name: &String| Faction::read(&scenario.faction(name), name, &names, &registry);
        let factions: Vec<Faction> = names.iter().map(faction).collect::<Result<_>>()?;
        let deck = Deck::read(&root.child("fate.cards"), &registry)?;
        Ok(Self {
            turns: root.read("run.turns")?,
            seating: root.read("setup")?,
            victory: root.read("victory")?,
            map: Map::read(&root, names.len())?,
            honor_levels: root.read("honor.levels")?,
            bands: root.read("relations.bands")?,
            reach: Reach::of(&factions, &deck),
            deck,
            registry,
            factions,
            common: root.read("")?,
        })
    }
}

impl Rulebook {
    pub fn is_listening(&self, kind: EventKind, name: &str) -> bool {
        !self.registry.listeners.of(kind, name).is_empty()
            || !self.registry.watchers.of(kind, name).is_empty()
    }
}

impl Faction {
    fn read(scope: &Scope, name: &str, names: &[String], registry: &Registry) -> Result<Self> {
        let opinion =
            |other: &String| if other == name { Ok(0.0) } else { scope.child("standing").read(other) };
        let buildings: Vec<&str> = Building::ALL.iter().map(|building| building.name()).collect();
        let start_buildings = choose(scope, "setup.buildings", "building", &buildings)?;
        Ok(Self {
            name: name.to_owned(),
            rules: scope.read("")?,
            start: scope.read("setup")?,
            start_buildings: start_buildings.into_iter().map(|index| Building::ALL[index]).collect(),
            start_standing: names.iter().map(opinion).collect::<Result<_>>()?,

            forbidden: forbidden(scope, registry)?,
            declared: DeclaredRules::read(scope, name, registry)?,
        })
    }
}

/// The place in `valid` of each name in a list key.
pub fn choose(scope: &Scope, key: &str, what: &str, valid: &[&str]) -> Result<Vec<usize>> {
    let place = |name: String| {
        let refusal = || scope.invalid(key, format!("there is no {what} {name:?}{}", one_of(&name, valid)));
        valid.iter().position(|choice| *choice == name).ok_or_else(refusal)
    };
    scope.read::<Vec<String>>(key)?.into_iter().map(place).collect()
}

fn forbidden(scope: &Scope, registry: &Registry) -> Result<ByAction<bool>> {
    let patterns: Vec<String> = scope.read("forbid")?;
    let names = registry.names::<ActionKind>();
    if let Some(stray) =
        patterns.iter().find(|pattern| !names.iter().any(|name| matches_pattern(pattern, name)))
    {
        let cause =
            format!("no action matches {stray:?}{}. A run's actions.csv lists them", one_of(stray, &names));
        return Err(scope.invalid("forbid", cause));
    }
    let mut forbidden = ByAction::default();
    forbidden.make_room(registry.action_names.len());
    for kind in registry.all::<ActionKind>() {
        forbidden[kind] = patterns.iter().any(|pattern| matches_pattern(pattern, registry.name(kind)));
    }
    Ok(forbidden)
}
