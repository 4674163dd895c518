//! The five levels of honor and of infamy.

use enum_map::EnumMap;

use crate::{
    error::Result,
    named::named,
    scenario::{Rule, Scope, rules},
};

named! {
    pub enum HonorLevel { First, Second, Third, Fourth, Fifth }
}

rules! {
    pub struct HonorLevelRules { from: f64, honorable: String, infamous: String }
}

/// The five levels, mirrored for infamy.
pub struct HonorLevels(EnumMap<HonorLevel, HonorLevelRules>);

impl Rule for HonorLevels {
    fn read(scope: &Scope) -> Result<Self> {
        let levels: EnumMap<HonorLevel, HonorLevelRules> = Rule::read(scope)?;
        match HonorLevel::ALL.windows(2).find(|pair| levels[pair[0]].from >= levels[pair[1]].from) {
            Some(&[lower, upper]) => {
                let cause = format!(
                    "must be above the {} level, which begins at {}",
                    lower.name(),
                    levels[lower].from
                );
                Err(scope.child(upper.name()).invalid("from", cause))
            }
            _ => Ok(Self(levels)),
        }
    }
}

impl HonorLevels {
    /// From -5 to 5.
    pub fn level(&self, honor: f64) -> i32 {
        let reached: i32 = self.0.values().map(|level| i32::from(honor.abs() >= level.from)).sum();
        if honor < 0.0 { -reached } else { reached }
    }

    pub fn title(&self, honor: f64) -> &str {
        match self.0.values().rfind(|level| honor.abs() >= level.from) {
            Some(level) if honor < 0.0 => &level.infamous,
            Some(level) => &level.honorable,
            None => "untitled",
        }
    }
}
