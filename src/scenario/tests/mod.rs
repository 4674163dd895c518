//! These use a small catalogue of their own, so that they do not change with the game's rules.

mod files;
mod fuzz;
mod mistakes;
mod reading;
mod sheets;
mod slips;

use super::*;
use crate::{error::Error, models::testing::LIBRARY};

/// `text` starts on line 2.
fn load(text: &str) -> Result<Scenario> {
    typed(&format!("model = \"sample\"\n{text}"))
}

fn typed(text: &str) -> Result<Scenario> {
    Draft::open(&LIBRARY, Opened::text(place::Medium::File, "mine.toml", text))?.finish()
}

fn set(sets: &[&str]) -> Result<Scenario> {
    load("")?.with(&sets.iter().map(|set| set.to_string()).collect::<Vec<_>>())
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T>, parts: &[&str]) {
    let Err(Error::Input(message)) = outcome else { panic!("not refused as input; expected {parts:?}") };
    for part in parts {
        assert!(message.contains(part), "expected {part:?} in:\n{message}");
    }
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

#[test]
fn every_model_loads_its_defaults_without_remark() {
    for model in LIBRARY.model_names() {
        let scenario = Scenario::defaults(Some(model)).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(scenario.notes(), [""; 0]);
        assert!(scenario.keys().all(|key| ["stated", "ruled", "assumed"].contains(&key.origin)));
    }
}
