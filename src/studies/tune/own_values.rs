//! The values that a key has before tuning. A pattern's members can each have their own.

use crate::{
    error::Result,
    scenario::{KeyView, Scenario, Value, matches_pattern},
    studies::vary::{self, Knob},
    table::Cell,
    wording::number_text,
};

#[derive(Clone, Copy)]
pub struct OwnValues {
    least: f64,
    most: f64,
}

impl OwnValues {
    pub fn of(scenario: &Scenario, knob: &Knob) -> Result<Self> {
        // A faction's override exists only once it is set. Until then the faction has the general key's value.
        let members = vary::varied(scenario, &[knob.set(knob.span.low)])?;
        let own = |member: KeyView| {
            let general = member.faction.and_then(|faction| member.name.split_once(&format!(".{faction}.")));
            let known = |name: &str| scenario.keys().find(|known| known.name == name);
            match known(member.name).or_else(|| known(general?.1)) {
                Some(known) => known.number.or(known.value.as_number()),
                None => member.default.and_then(Value::as_number),
            }
        };
        let values = members.keys().filter(|key| matches_pattern(&knob.key, key.name)).filter_map(own);
        let none = Self { least: f64::INFINITY, most: f64::NEG_INFINITY };
        Ok(values.fold(none, |all, value| Self { least: all.least.min(value), most: all.most.max(value) }))
    }

    pub fn are_all(self, value: f64) -> bool {
        self.least == value && self.most == value
    }

    pub fn cell(self) -> Cell {
        if self.are_all(self.least) {
            Cell::of_number_key(self.least)
        } else {
            format!("{}..{}", number_text(self.least), number_text(self.most)).into()
        }
    }
}
