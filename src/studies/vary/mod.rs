//! `--vary`: keys and the values that they are to take.

mod axis;
#[cfg(test)]
mod fuzz;
mod knob;
mod span;

pub use axis::Axis;
pub use knob::Knob;
pub use span::Span;

use rand::Rng;

use super::lab::study_rng;
use crate::{
    error::{Error, Result},
    model::{Compiler, Model},
    scenario::{Kind, Scenario, fits, matches_pattern},
    wording::quoted,
};

/// The most points that [`even_point`] can give.
pub const MOST_EVEN_POINTS: usize = 1 << 16;

/// The `index`th of a series of points that fill the unit cube evenly: a scrambled Sobol sequence.
pub fn even_point(index: usize, dimensions: usize, seed: u64, purpose: u64) -> Vec<f64> {
    let scramble = study_rng(seed, purpose).next_u32();
    // The sequence has only so many dimensions. Any further ones come from it again, scrambled anew.
    let coordinate = |dimension: u32| {
        let (lap, dimension) =
            (dimension / sobol_burley::NUM_DIMENSIONS, dimension % sobol_burley::NUM_DIMENSIONS);
        f64::from(sobol_burley::sample(index as u32, dimension, scramble.wrapping_add(lap)))
    };
    (0..dimensions as u32).map(coordinate).collect()
}

/// The scenario with each `KEY=VALUE` of `sets` applied.
pub fn varied(scenario: &Scenario, sets: &[String]) -> Result<Scenario> {
    scenario.with_flag("--vary", sets)
}

pub fn compile(compiler: &Compiler, scenario: &Scenario, sets: &[String]) -> Result<Box<dyn Model>> {
    compiler.compile(&varied(scenario, sets)?)
}

/// For `map_err`: adds the point at which a game failed, since replaying it needs those values.
pub fn at_point(sets: &[String]) -> impl FnOnce(Error) -> Error {
    move |error| match error {
        Error::Input(message) => Error::Input(format!("{message}\nThe point was {}", sets.join(" "))),
        other => other,
    }
}

/// `None` in place of rules that the model refuses.
pub fn if_valid<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(Error::Input(_)) => Ok(None),
        other => other.map(Some),
    }
}

/// The remarks that `sets` add to those of the scenario.
pub fn new_notes(scenario: &Scenario, sets: &[String]) -> Vec<String> {
    varied(scenario, sets).map(|varied| varied.notes_beyond(scenario)).unwrap_or_default()
}

/// The key and, after any `=`, its values.
fn split(flag: &str) -> (String, Option<&str>) {
    let (key, values) = flag.split_once('=').map_or((flag, None), |(key, values)| (key, Some(values.trim())));
    (key.trim().replace('"', ""), values)
}

fn refusal(flag: &str, cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("--vary {}: {cause}", quoted(flag)))
}

/// Whether `key` takes whole numbers only. Refuses a key that does not exist, or cannot be `low`.
fn is_whole(scenario: &Scenario, flag: &str, key: &str, low: &str) -> Result<bool> {
    // A faction's override exists only once it is set.
    let varied = varied(scenario, &[format!("{key}={low}")])?;
    match varied.keys().find(|known| matches_pattern(key, known.name)).map(|known| known.kind) {
        Some(Kind::Integer) => Ok(true),
        Some(Kind::Number | Kind::Formula) => Ok(false),
        Some(kind) => {
            Err(refusal(flag, format!("a range needs a number, but the key is {}", kind.describe())))
        }
        None => Err(refusal(flag, "no key matches")),
    }
}

/// Refuses two keys of which the later would undo the earlier. One that names a member may follow a `*`.
fn refuse_overlaps(keys: &[&str]) -> Result<()> {
    let overlap = |a: &str, b: &str| {
        a.matches('.').count() == b.matches('.').count()
            && a.split('.').zip(b.split('.')).all(|(a, b)| a == b || a == "*" || b == "*")
    };
    let mut seen = std::collections::HashSet::new();
    for (place, &later) in keys.iter().enumerate() {
        if !seen.insert(later) {
            return Err(Error::Input(format!("--vary names {} twice", quoted(later))));
        }
        let earlier = if later.contains('*') { &keys[..place] } else { &[] };
        if let Some(undone) = earlier.iter().find(|key| overlap(key, later) && !fits(key, later)) {
            let advice = if fits(later, undone) { "put the one with `*` first" } else { "name the members" };
            return Err(refusal(later, format!("it would undo --vary {}; {advice}", quoted(undone))));
        }
    }
    Ok(())
}

/// The reason, if the value of `key` would not be played at `point`, where each of `keys` is set in turn.
fn why_unplayed(point: &Scenario, keys: &[&str], key: &str) -> Option<String> {
    let later: Vec<&str> = keys.iter().copied().skip_while(|other| *other != key).skip(1).collect();
    let mut reached = point.keys().filter(|known| fits(key, known.name)).peekable();
    if key.contains('*')
        && reached.peek().is_some()
        && reached.all(|known| later.iter().any(|other| fits(other, known.name)))
    {
        return Some("a later --vary sets each of its keys".into());
    }
    point.why_idle(key)
}

fn unplayed(key: &str, reason: &str) -> Error {
    refusal(key, format!("its values would not be played, since {reason}"))
}
