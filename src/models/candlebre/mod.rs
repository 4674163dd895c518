//! Candle'Bre: a five-faction game of honor, diplomacy and espionage.
//!
//! Each of these uses only those before it: `types`, `rules`, `orders`, `state`, `view`, `context`, `actions`, `turn`,
//! `players`, `start`, `measure`.

#![allow(clippy::large_enum_variant, reason = "orders are large, and boxing one would allocate in a turn")]

mod actions;
mod contenders;
mod context;
mod measure;
mod orders;
mod pages;
mod players;
mod prelude;
mod rules;
mod start;
mod state;
#[cfg(test)]
mod tests;
mod turn;
mod types;
mod view;
pub mod workload;

use self::measure::{
    Candlebre, Recorder,
    metrics::{ORDER_WIN_RATE, SEAT_WIN_RATE, VICTORY_RATE},
};
use crate::{
    error::Result,
    formula::Vocabulary,
    mechanics,
    model::{
        Branching, Chronicle, Contender, GameKey, Model, ModelKind, Results, RowMetric, Runner, Summary,
        WIN_RATE, learning::Arena, page::Page, playback::Playback,
    },
    scenario::{Scenario, is_position_key},
    stats::{Layout, Metric, Tally},
    table::{Column, ColumnKind, Section, Table},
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
        include_str!("catalogue/declared.toml"),
        include_str!("catalogue/start.toml"),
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
    vocabulary: &Vocabulary { events: rules::describe_events, ..types::VOCABULARY },
    compile: |scenario, bots| Ok(Box::new(Candlebre::compile(scenario, bots)?)),
};

impl Model for Candlebre {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn partitions(&self) -> &[&str] {
        &[WIN_RATE.name, VICTORY_RATE.name, SEAT_WIN_RATE.name, ORDER_WIN_RATE.name]
    }

    fn layout(&self) -> Layout {
        self.slots.layout()
    }

    fn game_columns(&self) -> Vec<Column> {
        measure::tables::game_columns(&self.book)
    }

    fn event_names(&self) -> Vec<String> {
        let each = |family: &rules::EventFamily| {
            family
                .names(&self.book.registry)
                .into_iter()
                .map(|name| format!("{}.{name}", family.kind))
                .collect::<Vec<_>>()
        };
        rules::EVENT_FAMILIES.iter().flat_map(each).collect()
    }

    fn snapshot_columns(&self) -> Vec<Column> {
        measure::snapshots::columns()
    }

    fn found_columns(&self) -> Vec<Column> {
        let factions = || Column::new("factions", ColumnKind::Text, "The factions for which it holds.");
        self.questions.finds_factions().then(factions).into_iter().collect()
    }

    fn row_metrics(&self) -> Vec<RowMetric> {
        measure::row_metrics::all(&self.metrics)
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

    fn page(&self, results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
        pages::fill(results, summary, page)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        measure::chronicle::tell(self, key, why)
    }

    fn has_map(&self) -> bool {
        true
    }

    fn playback(&self, key: GameKey) -> Result<Playback> {
        measure::playback::record(self, key)
    }

    fn usual_range(&self, input: &str) -> Option<(f64, f64)> {
        pages::inputs::usual_range(&self.book, input)
    }

    fn position(&self, scenario: &Scenario, key: GameKey, turn: u32) -> Result<Scenario> {
        start::save(self.start(key, state::Log::default())?, scenario, key, turn)
    }

    fn contenders(&self, scenario: &Scenario) -> Result<Vec<Contender>> {
        contenders::all(&self.book, scenario)
    }

    fn arena(&self) -> Option<&dyn Arena> {
        Some(self)
    }

    fn branching(&self) -> Option<&dyn Branching> {
        // What a bot remembers of a game cannot be copied.
        (!self.lineup.has_bots()).then_some(self)
    }

    fn action_counts(&self, tally: &Tally, contender: &str) -> Vec<(String, u64)> {
        let own = measure::tables::actions(self, tally).into_iter().filter(|row| row.faction == contender);
        own.map(|row| (row.action, row.attempts)).collect()
    }

    fn is_player_key(&self, key: &str) -> bool {
        key.starts_with("personas.") || key.starts_with("odds.") || is_position_key(key)
    }

    fn is_switched_off(&self, scenario: &Scenario, key: &str) -> bool {
        let variant = match key.split('.').next().unwrap_or_default() {
            "combat" => "strength_combat",
            "levels" => "difficulty",
            table @ ("strength_combat" | "difficulty" | "personal_murder" | "tribute_demands") => table,
            _ => return false,
        };
        scenario.root().child("variants").read(variant).is_ok_and(|on: bool| !on)
    }
}
