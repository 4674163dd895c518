//! The built-in scenarios are valid, and each other reading of the design makes a difference.

use rayon::prelude::*;

use super::{trial::Trial, workshops::BALANCED};
use crate::{models::candlebre::KIND, scenario::Scenario};

fn built_in() -> impl Iterator<Item = Scenario> {
    let load = |name: String| Scenario::load(&name, &[]).unwrap_or_else(|error| panic!("{error}"));
    crate::models::LIBRARY
        .built_in_names()
        .into_iter()
        .map(load)
        .filter(|scenario| scenario.model() == KIND.name)
}

fn readings() -> Vec<Scenario> {
    let readings: Vec<_> = built_in().filter(|scenario| scenario.name().starts_with("readings/")).collect();
    assert!(readings.iter().any(|reading| reading.name() == "readings/bare-ratios"));
    readings
}

#[test]
fn every_built_in_scenario_is_described_and_plays() {
    for scenario in built_in() {
        assert!(!scenario.description().is_empty(), "{}", scenario.name());
        let trial = Trial::new(scenario);
        assert!(trial.game(0)[trial.place("turns")].value >= 1.0, "{}", trial.scenario.name());
    }
}

#[test]
fn every_reading_changes_some_game() {
    let workshops = &*BALANCED;
    // That one names the default, which was once another.
    readings().par_iter().filter(|reading| reading.name() != "readings/ai-takes-gifts").for_each(|reading| {
        let changed = reading.keys().filter(|key| key.is_changed());
        let sets: Vec<_> = changed.map(|key| format!("{}={}", key.name, key.value.to_toml())).collect();
        let differs = |games: std::ops::Range<u64>| {
            workshops.iter().any(|workshop| workshop.differs_from(&workshop.with(&sets), games.clone()))
        };
        assert!([0..2, 2..8, 8..32].into_iter().any(differs), "{} changes nothing", reading.name());
    });
}

#[test]
fn every_reading_is_documented() {
    let page = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/readings.md"));
    for reading in readings() {
        assert!(page.contains(&format!("`{}`", reading.name())), "{}", reading.name());
    }
}

#[test]
fn the_factions_of_mirror_have_no_traits_and_no_opinions() {
    let mirror = Scenario::load("mirror", &[]).unwrap();
    let own_keys = mirror.keys().filter(|key| key.faction.is_some());
    let mut values: Vec<String> = own_keys.map(|key| key.value.to_toml()).collect();
    values.sort();
    values.dedup();
    assert_eq!(values, ["0", "[\"balanced\"]", "[]"]);
}
