//! Honor, relations and the base game.

use std::ops::Index;

use enum_map::EnumMap;

use super::inputs::*;
use crate::{
    error::Result,
    formula::{Formula, Tabulated},
    models::candlebre::types::{Building, Span, Track},
    scenario::{Rule, Scope, rules},
};

rules! {
    pub struct HonorRules {
        drift: f64, level_jump: f64, drift_jumps: bool, whole_points: bool, gain_factor: f64, sanctity: f64,
        combat: Formula<Combat>, withdrawal: f64, return_leader: Formula<Level>,
        free_prisoners: Formula<Prisoners>, gift: Formula<Value>, gift_declined: f64,
        civilian_spell: Formula<CivilianSpell>, treaty: f64, broken_treaty: Formula<Earned>,
        slaughter: Formula<Slaughter>, kill_leader: Formula<Level>, looting: Formula<Level>, arrangements_earn: bool,
    }
    pub struct RelationRules {
        season: u32, attacked: f64, ally_attacked: Span, enemy_attacked: Span, broken_alliance: Span,
        repeat_offence: Span, broken_peace: Span, broken_promise: Span, infamy_decay: f64, honor_growth: f64,
        decay: f64, border_tension: Formula<Units>, war_lapse: u32, regard_gain: f64, regard_loss: f64,
        regard_cap: f64,
    }
    pub struct EconomyRules { income: Formula<Revenue>, military_share: f64 }
    pub struct LoyaltyRules { conquered: f64, recovery: f64, levy: f64, revolt: Formula<Revolt> }
    pub struct ResearchRules {
        points: Formula<Provinces>, funding_share: f64, point_cost: f64, cost: EnumMap<Track, Tabulated<Level>>,
    }
    pub struct BuildingRules { cost: f64, infrastructure: u8, espionage: u8, effect: f64 }
    pub struct ChurchRules {
        intercession_cost: f64, clergy_cost: f64, clergy_temples: f64, pressure_cost: f64, pressure_cap: f64,
        finance_cost: f64,
    }
    pub struct MagicRules {
        wizardry_cost: f64, espionage_cost: f64, espionage_cap: f64, bewitch_cost: f64, bewitch_cap: f64,
        spell: SpellRules,
    }
    pub struct SpellRules {
        max_level: u8, cost: Formula<Spell>, loyalty_loss: Formula<Spell>, ruin: Formula<Ruin>, standing_loss: Span,
    }
    pub struct FateRules { draw: f64, hand: usize }
    pub struct WarRules {
        roads: u8, rest: u32, rounds: u32, rout: f64, max_save: f64, leader: LeaderRules, captives: CaptiveRules,
        loot: LootRules,
    }
    pub struct LeaderRules { cost: f64, upkeep: f64, limit: Formula<Provinces>, attack: f64 }
    pub struct CaptiveRules {
        share: f64, leader_capture: f64, upkeep: f64, leader_escape: f64, ransom_share: f64,
        ransom_accept: Formula<Standing>,
    }
    pub struct LootRules { share: f64, honorable_may: bool }
    pub struct FogRules { border_error: f64, memory: u32 }
}

#[derive(Clone)]
pub struct BuildingsRules {
    pub max_fort: u8,
    each: EnumMap<Building, BuildingRules>,
}

impl Rule for BuildingsRules {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self { max_fort: scope.read("max_fort")?, each: Rule::read(scope)? })
    }
}

impl Index<Building> for BuildingsRules {
    type Output = BuildingRules;

    fn index(&self, building: Building) -> &BuildingRules {
        &self.each[building]
    }
}
