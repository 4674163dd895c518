//! The `espionage` keys.

use std::ops::Deref;

use super::inputs::*;
use crate::{
    error::Result,
    formula::Formula,
    models::candlebre::types::Span,
    scenario::{Rule, Scope, rules},
};

/// The keys that every mission has, beside those of its own.
#[derive(Clone)]
pub struct MissionRules<T> {
    pub entry: EntryRules,
    own: T,
}

impl<T: Rule> Rule for MissionRules<T> {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self { entry: Rule::read(scope)?, own: Rule::read(scope)? })
    }
}

impl<T> Deref for MissionRules<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.own
    }
}

/// A mission that an agent is sent away on, beside what it brings back.
#[derive(Clone)]
pub struct TheftRules<H> {
    pub errand: MissionRules<ErrandRules>,
    pub haul: H,
}

impl<H: Rule> Rule for TheftRules<H> {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self { errand: Rule::read(scope)?, haul: scope.read("haul")? })
    }
}

rules! {
    pub struct EspionageRules {
        points_carry_over: bool, points_cap: f64, traced: f64, professional_bonus: Formula<Espi>,
        home_guard: Formula<Spies>, duel_strength: Formula<Espi>, two_player_rule: bool, spy: SpyRules,
        demolitions: DemolitionsRules, inquisitor: InquisitorRules, inquisition: InquisitionRules,
        spy_cell: SpyCellRules, place_spy: MissionRules<PlaceRules>, plant_spy: PlantRules,
        snoop: MissionRules<ErrandRules>, steal_gold: TheftRules<Formula<GoldHaul>>,
        corrupt_research: TheftRules<Formula<ResearchHaul>>, steal_research: TheftRules<Formula<ResearchHaul>>,
        troop_buyoff: MissionRules<BuyoffRules>, assassinate: MissionRules<AssassinateRules>,
        demolish: MissionRules<DemolishRules>, attack: EntryRules, double_agent: MissionRules<DoubleAgentRules>,
        sweep: MissionRules<SweepRules>, rebellion: MissionRules<RebellionRules>,
        subvert: MissionRules<SubvertRules>, uprising: UprisingRules, incident: MissionRules<IncidentRules>,
        collusion: MissionRules<CollusionRules>, two_player_loss: Formula<Level>,
    }
    pub struct EntryRules { cost: f64, level: u8, points: f64 }
    pub struct SpyRules { cost: f64, upkeep: f64, level: u8, points: f64, tavern_serves: bool }
    pub struct DemolitionsRules { cost: f64, upkeep: f64, level: u8 }
    pub struct InquisitorRules { cost: f64, influence: f64, upkeep: f64, level: u8, infrastructure: u8 }
    pub struct InquisitionRules { catch: f64, shield: f64 }
    pub struct SpyCellRules { upkeep: f64, uncover: f64, shield: f64 }
    pub struct PlaceRules { upkeep: f64, success: Formula<Contest> }
    pub struct PlantRules { points: f64, bonus: f64, sweep_resistance: f64, loyalty: f64 }
    pub struct ErrandRules {
        duration: Span, success: Formula<Infiltration>, honor_loss: Formula<Level>, standing_loss: Span,
    }
    pub struct BuyoffRules { points_each_round: bool, success: Formula<Infiltration>, honor_loss: Formula<Level> }
    pub struct AssassinateRules { success: Formula<Infiltration>, leader_chance: f64, honor_loss: Formula<Level> }
    pub struct DemolishRules {
        success: Formula<Contest>, collateral: f64, honor_loss: Formula<Level>, standing_loss: Span,
    }
    pub struct DoubleAgentRules { success: Formula<Contest>, error: f64 }
    pub struct SweepRules { success: Formula<Contest> }
    pub struct RebellionRules {
        duration: Span, spies: u32, guilds: u32, success: Formula<Rebellion>, closed_turns: u32, turns_neutral: bool,
    }
    pub struct SubvertRules { duration: Span, spies: u32, guilds: u32, success: Formula<Subversion>, turncoat: f64 }
    pub struct UprisingRules {
        funding_bonus: f64, funding_cost: Formula<Income>, resistance: f64, resistance_cost: Formula<Income>,
        ally_standing: Span, other_standing: Span, general_modifiers: bool,
    }
    pub struct IncidentRules {
        diplomacy: u8, success: Formula<Contest>, caught: Formula<Contest>, impact: Formula<Espi>,
        honor_loss: Formula<Impact>,
    }
    pub struct CollusionRules { diplomacy: u8, accept: Formula<Collusion>, bonus: f64, alibi: f64 }
}
