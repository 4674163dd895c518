//! What happened in one game: as events for a table, and in words.

use serde::Serialize;

use crate::{
    scenario::{matches_pattern, one_of},
    wording::quoted,
};

/// A row of `events.csv`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub turn: u32,
    pub kind: &'static str,
    pub name: String,
    pub actor: String,
    pub target: String,
    pub amount: Option<f64>,
    /// A fraction of 1.
    pub chance: Option<f64>,
    pub success: Option<bool>,
}

/// Whether `pattern` is the event's kind, or matches `KIND.NAME`.
pub fn is_event(pattern: &str, kind: &str, name: &str) -> bool {
    match pattern.split_once('.') {
        _ if pattern.contains('*') => matches_pattern(pattern, &format!("{kind}.{name}")),
        Some(parts) => parts == (kind, name),
        None => pattern == kind,
    }
}

/// The cause, if `pattern` is none of `known`, each of which is `KIND.NAME` or a bare kind.
pub fn check_event_pattern(pattern: &str, known: &[String]) -> Result<(), String> {
    let parts = || known.iter().map(|event| event.split_once('.').unwrap_or((event, "")));
    if parts().any(|(kind, name)| is_event(pattern, kind, name)) {
        return Ok(());
    }
    let of_kind: Vec<&String> =
        known.iter().filter(|event| event.split('.').next() == pattern.split('.').next()).collect();
    let mut kinds: Vec<&str> = parts().map(|(kind, _)| kind).collect();
    kinds.dedup();
    let choices = if of_kind.is_empty() { one_of(pattern, &kinds) } else { one_of(pattern, &of_kind) };
    Err(format!("there is no event {}{choices}", quoted(pattern)))
}

/// One game in words.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Chronicle {
    /// Every faction that an entry could concern.
    pub factions: Vec<String>,
    /// Every kind that an entry could have.
    pub kinds: Vec<&'static str>,
    pub opening: Vec<String>,
    /// In the order that they happened.
    pub entries: Vec<Entry>,
    pub closing: Vec<String>,
    /// If the model can judge them.
    pub odds: Option<super::learning::Odds>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Entry {
    pub turn: u32,
    pub kind: &'static str,
    /// Whom it concerns.
    pub factions: Vec<String>,
    pub text: String,
    /// Shown indented under the text.
    pub notes: Vec<String>,
}
