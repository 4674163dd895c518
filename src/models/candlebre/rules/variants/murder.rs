//! The `personal_murder` keys.

use enum_map::EnumMap;

use crate::{
    error::Result,
    formula::{Formula, inputs},
    mechanics::murder::{
        character::{Marks, Skill},
        rules::{self as attempt, Policy, Setting},
    },
    models::candlebre::{rules::inputs::Level, types::*},
    scenario::{Rule, Scope, rules},
};

inputs!(pub Schooling { diplomacy, espionage, infrastructure, combat, guards });

rules! {
    pub struct FeastRules {
        traits: Marks,
        skills: EnumMap<Skill, Formula<Schooling>>,
        settings: EnumMap<Occasion, Setting>,
        may_call_guards: Policy,
        fright: f64,
        desertion: f64,
        honor_loss: Formula<Level>,
        scandal: Span,
        accusation_honor: f64,
        accusation_standing: Span,
    }
}

#[derive(Clone)]
pub struct MurderRules {
    pub attempt: attempt::Rules,
    pub feast: FeastRules,
}

impl Rule for MurderRules {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self { attempt: Rule::read(scope)?, feast: Rule::read(scope)? })
    }
}
