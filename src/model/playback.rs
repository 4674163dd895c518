//! One game on its map, turn by turn, as plain data. `report/assets/viewer.d.ts` describes the same shapes.
//!
//! A faction and a place are known by their positions in [`Playback::factions`] and [`Playback::places`].

use serde::Serialize;

#[derive(Serialize)]
pub struct Playback {
    pub factions: Vec<String>,
    pub places: Vec<Place>,
    /// The figures that every faction has.
    pub gauges: Vec<Gauge>,
    /// The kinds of entry in the game's chronicle that tell what a player weighed, and that are too common to show unasked.
    pub choice_kind: &'static str,
    pub minor_kinds: Vec<&'static str>,
    /// The position before play, then that after each turn.
    pub frames: Vec<Frame>,
}

#[derive(Serialize)]
pub struct Place {
    pub name: String,
    pub neighbours: Vec<usize>,
}

#[derive(Serialize)]
pub struct Gauge {
    pub name: &'static str,
    /// The figure that wins the game.
    pub goal: Option<f64>,
}

#[derive(Serialize)]
pub struct Frame {
    pub turn: u32,
    /// For each place.
    pub owners: Vec<Option<usize>>,
    pub forts: Vec<u8>,
    pub armies: Vec<Army>,
    pub battles: Vec<Battle>,
    /// Places that changed hands in this turn without a battle.
    pub handovers: Vec<Handover>,
    /// What moved the first gauge in this turn.
    pub flows: Vec<Flow>,
    /// Each ordered pair of factions in play.
    pub relations: Vec<Relation>,
    pub truth: Sight,
    /// What each faction believes, unless it is out of the game.
    pub beliefs: Vec<Option<Sight>>,
}

/// The part of a position that a faction may not know.
#[derive(Serialize)]
pub struct Sight {
    /// For each place, its units. `None` where the viewer has no sight of it.
    pub troops: Vec<Option<u32>>,
    pub spies: Vec<Spy>,
    /// For each faction in play, a figure for each gauge.
    pub figures: Vec<Option<Vec<f64>>>,
}

#[derive(Serialize)]
pub struct Army {
    pub faction: usize,
    pub place: usize,
}

#[derive(Serialize)]
pub struct Spy {
    pub faction: usize,
    pub place: usize,
}

#[derive(Serialize)]
pub struct Battle {
    pub place: usize,
    pub attacker: Option<usize>,
    pub is_won: bool,
}

#[derive(Serialize)]
pub struct Handover {
    pub place: usize,
    pub from: Option<usize>,
    pub how: &'static str,
}

#[derive(Serialize)]
pub struct Flow {
    pub faction: usize,
    /// As the keys that govern it are likely to spell it.
    pub cause: String,
    pub change: f64,
}

#[derive(Serialize)]
pub struct Relation {
    pub holder: usize,
    pub subject: usize,
    pub bond: Bond,
    /// The pact in words, with all that rests on it.
    pub pact: String,
    /// From -100 to 100.
    pub opinion: i32,
    pub attitude: &'static str,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bond {
    War,
    None,
    Peace,
    Alliance,
}
