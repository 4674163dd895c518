//! The `strength_combat` keys, and the strength that they give to troops.

use enum_map::EnumMap;

use crate::{
    error::Result,
    formula::{Formula, inputs},
    mechanics::combat::Combat,
    models::candlebre::{rules::Force, types::Unit},
    scenario::{Rule, Scope},
};

/// A formula may give a unit any strength within these bounds, which are those of a skirmish unit.
const STRENGTHS: (f64, f64) = (0.01, 1000.0);

inputs! {
    pub Figures { attack, defence }
    pub Strength { strength }
}

#[derive(Clone)]
pub struct StrengthCombat {
    pub combat: Combat,
    strength: Formula<Figures>,
    pub pace: f64,
    might: Formula<Strength>,
}

/// `None` while the variant is off.
impl Rule for Option<Box<StrengthCombat>> {
    fn read(scope: &Scope) -> Result<Self> {
        let root = scope.root();
        if !root.read::<bool>("variants.strength_combat")? {
            return Ok(None);
        }
        Ok(Some(Box::new(StrengthCombat {
            combat: root.read("combat")?,
            strength: scope.read("strength")?,
            pace: scope.read("pace")?,
            might: scope.read("might")?,
        })))
    }
}

impl StrengthCombat {
    pub fn strengths(&self, force: &Force) -> EnumMap<Unit, f64> {
        let strength = |(attack, defence)| self.strength.eval(Figures { attack, defence });
        force.targets().map(|_, figures| strength(figures).clamp(STRENGTHS.0, STRENGTHS.1))
    }

    /// Units fight one at a time, so their worth simply adds up.
    #[inline(never)]
    pub fn might(&self, force: &Force) -> f64 {
        let present = self.strengths(force).into_iter().filter(|&(unit, _)| force.troops[unit] > 0);
        let each = |strength| self.might.eval(Strength { strength }).max(0.0);
        present.map(|(unit, strength)| f64::from(force.troops[unit]) * each(strength)).sum()
    }
}
