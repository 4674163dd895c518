//! What the rules that are data keep track of.

use enum_map::EnumMap;

use crate::models::candlebre::{rules::*, types::*};

/// One number of the game that an effect can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quantity {
    Faction(PlayerId, FactionWord),
    Standing { holder: PlayerId, subject: PlayerId },
    Regard { holder: PlayerId, subject: PlayerId },
    Province(ProvinceId, ProvinceWord),
}

/// A point in the order of play. Each faction's turn has one step before its income, and one after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub turn: u32,
    pub step: u8,
}

/// A change that is to be undone.
#[derive(Clone, Copy, Debug)]
pub struct Lasting {
    pub quantity: Quantity,
    pub change: f64,
    pub cause: Cause,
    pub until: Moment,
}

/// What an event tells a formula. What it does not have is NaN.
pub type EventFacts = EnumMap<EventWord, f64>;

/// A trigger whose condition has been met.
#[derive(Clone, Copy, Debug)]
pub struct Firing {
    pub trigger: usize,
    pub cast: Cast,
    pub facts: EventFacts,
    /// The place of the firing that set it off, if one did.
    pub parent: Option<usize>,
}

#[derive(Clone, Default)]
pub struct DeclaredState {
    pub step: u8,
    pub lasting: Vec<Lasting>,
    /// What effects add to each province's income. Empty if none can.
    pub extra_income: Vec<f64>,
    /// The first turn in which each action may be taken again.
    pub ready: ByPlayer<Vec<u32>>,
    /// Turns in a row that ended with each victory's condition met. Everyone knows them.
    pub streaks: ByPlayer<Vec<u32>>,
    /// Rules cannot be changed halfway through a battle or a deal, so these wait for the step of the turn to end.
    pub firings: Vec<Firing>,
    /// The one that is taking effect.
    pub firing: Option<usize>,
}

impl DeclaredState {
    /// With room for more than the shipped examples need, so that play does not allocate.
    pub fn new(book: &Rulebook) -> Self {
        let (registry, reach) = (&book.registry, &book.reach);
        let room = |is_needed: bool| 256 * usize::from(is_needed);
        let each =
            |count| ByPlayer::from_fn(|id| vec![0; if id.place() < book.factions.len() { count } else { 0 }]);
        Self {
            lasting: Vec::with_capacity(room(reach.has_lasting_effects)),
            extra_income: vec![0.0; if reach.province_income { book.map.size() } else { 0 }],
            ready: each(registry.actions.len()),
            streaks: each(registry.victories.len()),
            firings: Vec::with_capacity(room(!registry.triggers.is_empty())),
            ..Self::default()
        }
    }
}
