//! Remarks on the keys that a study varies, for the terminal and for the page.

use std::fmt::Display;

use super::vary;
use crate::{
    model::page::{Page, Tone},
    scenario::Scenario,
};

/// `ends` are two points, each a list of `KEY=VALUE`. At one alone, a key may have the value that it had.
pub fn on_varied(scenario: &Scenario, ends: [Vec<String>; 2]) -> Vec<String> {
    let [first, mut last] = ends.map(|sets| vary::new_notes(scenario, &sets));
    last.retain(|note| !first.contains(note));
    [first, last].concat()
}

/// The two points at which every key is at one end of its range.
pub fn ends<'a>(ranges: impl Iterator<Item = (&'a String, [impl Display; 2])>) -> [Vec<String>; 2] {
    let sets = ranges.map(|(key, [low, high])| (format!("{key}={low}"), format!("{key}={high}")));
    let (lows, highs) = sets.unzip();
    [lows, highs]
}

pub fn show(scenario: &Scenario, ends: [Vec<String>; 2], figure: &'static str, page: &mut Page) {
    for note in on_varied(scenario, ends) {
        page.find(Tone::Fact, figure, note + ".", "This holds wherever the study varies the key.".into());
    }
}
