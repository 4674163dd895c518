//! The `tribute_demands` keys.

use crate::{
    error::Result,
    mechanics::tribute::{Dominance, StanceRules},
    models::candlebre::types::Span,
    scenario::{Rule, Scope, rules},
};

rules! {
    pub struct DemandRules {
        difficulty: f64,
        aggression: f64,
        vendetta_standing: f64,
        cooldown: u32,
        least_share: f64,
        truce: u32,
        honor_loss: f64,
        resentment: Span,
        dominance: Dominance,
        reluctance: f64,
        league_standing: Span,
    }
}

#[derive(Clone)]
pub struct TributeRules {
    pub stance: StanceRules,
    pub terms: DemandRules,
}

impl Rule for TributeRules {
    fn read(scope: &Scope) -> Result<Self> {
        Ok(Self { stance: Rule::read(scope)?, terms: Rule::read(scope)? })
    }
}
