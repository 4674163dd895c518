//! `variants.difficulty`: each faction pays for troops, buildings and research as its level says.

use crate::{
    error::Result,
    mechanics::difficulty::{Handicap, Side, level_named},
    scenario::{Rule, Scope},
};

/// Factors on what one faction pays. They leave alone what things are worth, in honor, ransom or a bargain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prices {
    pub production: f64,
    pub research: f64,
}

impl Rule for Prices {
    fn read(scope: &Scope) -> Result<Self> {
        let root = scope.root();
        let (level, side): (_, Side) = (level_named(&root, "difficulty.level")?, scope.read("side")?);
        if !root.read::<bool>("variants.difficulty")? {
            return Ok(Self { production: 1.0, research: 1.0 });
        }
        let handicap: Handicap = root.child("levels").child(&level).read(side.name())?;
        let par: Handicap = scope.read("par")?;
        Ok(Self {
            production: handicap.row_cost / par.row_cost,
            research: handicap.research_cost / par.research_cost,
        })
    }
}
