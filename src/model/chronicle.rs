//! What happened in one game: as events for a table, and in words.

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

/// One game in words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chronicle {
    /// Every faction that an entry could concern.
    pub factions: Vec<String>,
    /// Every kind that an entry could have.
    pub kinds: Vec<&'static str>,
    pub opening: Vec<String>,
    /// In the order that they happened.
    pub entries: Vec<Entry>,
    pub closing: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub turn: u32,
    pub kind: &'static str,
    /// Whom it concerns.
    pub factions: Vec<String>,
    pub text: String,
    /// Shown indented under the text.
    pub notes: Vec<String>,
}
