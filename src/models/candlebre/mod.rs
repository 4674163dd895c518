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
use crate::{
    error::{Error, Result},
    formula::take_fault,
    mechanics,
    model::{Chronicle, Contender, GameKey, Model, ModelKind, Runner},
    scenario::Scenario,
    stats::{Layout, Metric, Tally},
    table::{Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "candlebre",
    title: "Candle'Bre",
    scenarios: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/models/candlebre/scenarios"),
    default_scenario: "baseline",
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
        mechanics::murder::keys!("personal_murder"),
        include_str!("catalogue/tribute_demands.toml"),
        mechanics::tribute::keys!("tribute_demands"),
        include_str!("catalogue/factions.toml"),
        include_str!("catalogue/personas.toml"),
        include_str!("catalogue/strength_combat.toml"),
        mechanics::combat::KEYS,
        include_str!("catalogue/difficulty.toml"),
        mechanics::difficulty::KEYS,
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

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        Ok(measure::chronicle::tell(&self.book, key, why))
    }

    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>> {
        contenders::all(&self.book, scenario)
    }
}
