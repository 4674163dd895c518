//! Candle'Bre: a five-faction game of honor, diplomacy and espionage.
//!
//! `rules` never change, `game` is one match's state, `players` choose from a `view` of it, and `measure`
//! only listens. The other modules are the rules by topic.

mod action;
mod contenders;
mod dice;
mod diplomacy;
mod economy;
mod espionage;
mod faction;
mod fate;
mod game;
mod honor;
mod land;
mod map;
mod measure;
mod names;
mod order;
mod players;
mod powers;
mod prelude;
mod question;
mod relations;
mod rules;
mod setup;
#[cfg(test)]
mod tests;
mod turn;
mod variants;
mod victory;
mod view;
mod war;
pub mod workload;

use self::{
    measure::{Recorder, slots::Slots},
    rules::Rulebook,
};
use super::{Chronicle, Contender, GameKey, Model, ModelKind, Runner};
use crate::{
    error::{Error, Result},
    formula::take_fault,
    scenario::Scenario,
    stats::{Layout, Metric, Tally},
    table::{Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "candlebre",
    catalogue: &[
        include_str!("catalogue/setup.toml"),
        include_str!("catalogue/honor.toml"),
        include_str!("catalogue/relations.toml"),
        include_str!("catalogue/economy.toml"),
        include_str!("catalogue/war.toml"),
        include_str!("catalogue/diplomacy.toml"),
        include_str!("catalogue/espionage.toml"),
        include_str!("catalogue/variants.toml"),
        include_str!("catalogue/personal_murder.toml"),
        concat!("[personal_murder]\n", include_str!("../murder/rules.toml")),
        include_str!("catalogue/tribute_demands.toml"),
        concat!("[tribute_demands]\n", include_str!("../tribute/stance.toml")),
        include_str!("catalogue/factions.toml"),
        include_str!("catalogue/personas.toml"),
        include_str!("catalogue/strength_combat.toml"),
        super::skirmish::COMBAT_KEYS,
        include_str!("catalogue/difficulty.toml"),
        super::colony::HANDICAP_KEYS,
    ],
    compile: |scenario| Ok(Box::new(Candlebre::compile(scenario)?)),
};

pub struct Candlebre {
    book: Rulebook,
    metrics: Vec<Metric>,
    slots: Slots,
}

impl Candlebre {
    fn compile(scenario: &Scenario) -> Result<Self> {
        let book = Rulebook::compile(scenario);
        // Some formulas are tabulated as they compile.
        if let Some(fault) = take_fault() {
            return Err(Error::Input(fault.to_string()));
        }
        let book = book?;
        Ok(Self { metrics: measure::metrics::list(&book), slots: Slots::new(&book), book })
    }
}

impl Model for Candlebre {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn layout(&self) -> Layout {
        self.slots.layout()
    }

    fn game_columns(&self) -> Vec<String> {
        measure::game_columns(&self.book)
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(Recorder::new(self))
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        measure::tables::all(self, tally)
    }

    fn screen(&self, tally: &Tally) -> Vec<Section> {
        measure::screen::sections(self, tally)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Chronicle {
        measure::chronicle::tell(&self.book, key, why)
    }

    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>> {
        contenders::all(&self.book, scenario)
    }
}
