//! What one faction has.

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::{Army, Dossier, Operation};
use crate::{
    mechanics::murder::scene::Murderer,
    models::candlebre::{orders::*, rules::*, types::*},
};

/// The part of a realm that everyone can see.
#[derive(Clone, Debug, Default)]
pub struct Holdings {
    pub provinces: Vec<ProvinceId>,
    /// What its provinces yield, before Infrastructure adds to it.
    pub income: f64,
    /// What effects add to that.
    pub extra_income: f64,
    pub buildings: EnumMap<Building, u32>,
    pub neighbours: PlayerSet,
    /// How many borders it shares with each rival.
    pub frontiers: ByPlayer<i32>,
    /// Its provinces in which another faction holds titles.
    pub titled: u32,
    pub broken_agreements: u32,
    /// Turns in a row that ended with enough honor to win.
    pub turns_at_winning_honor: u32,
    /// The first turn in which the Church hears it again.
    pub slandered_until: u32,
    /// Its foremost leader's character, and the feast that this leader is at, under `personal_murder`.
    pub courtier: Murderer,
    pub feast: Option<Feast>,
}

impl Holdings {
    #[inline]
    pub fn yields(&self) -> f64 {
        greater(self.income + self.extra_income, 0.0)
    }

    pub fn count(&self, kinds: &[Building]) -> u32 {
        kinds.iter().map(|&kind| self.buildings[kind]).sum()
    }
}

/// What some kinds of building produce together each turn.
pub fn output(rules: &Rules, holdings: &Holdings, kinds: &[Building]) -> f64 {
    kinds.iter().map(|&kind| f64::from(holdings.buildings[kind]) * rules.buildings[kind].effect).sum()
}

/// What a faction has, all of which it knows.
#[derive(Clone, Debug, Default)]
pub struct Realm {
    pub holdings: Holdings,
    pub accounts: Accounts,
    pub research: Research,
    pub influence: f64,
    pub mana: f64,
    pub spy_points: f64,
    pub wizardry: bool,
    pub clergy: bool,
    pub armies: [Option<Army>; MAX_ARMIES],
    /// Operatives at home and free for a mission.
    pub staff: EnumMap<Operative, u32>,
    pub operations: ArrayVec<Operation, 16>,
    pub dossiers: ByPlayer<Dossier>,
    pub hand: ArrayVec<CardId, 8>,
    /// Chance bought with mana or influence for the action about to be taken.
    pub aid: EnumMap<Boost, f64>,
    /// The first turn in which each courtly action may be taken again.
    pub cooldowns: EnumMap<CourtAction, u32>,
    pub reception: Option<Festivity>,
    /// Honor that embarrassments will cost it in its next turn, unless influence prevents that.
    pub embarrassment: f64,
    /// The military budget's share of its income, while the clergy see to it.
    pub standing_order: Option<f64>,
    /// Those that it has promised not to attack.
    pub spared: PlayerSet,
}

/// A faction's books, as they stood when it last collected and paid.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accounts {
    pub revenue: f64,
    pub upkeep: f64,
    /// The research points that it bought.
    pub funded: f64,
    pub troops: Troops,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Research {
    pub levels: EnumMap<Track, u8>,
    pub points: f64,
    pub studying: Option<Track>,
}

/// A reception under way, until its host's next turn.
#[derive(Clone, Copy, Debug)]
pub struct Festivity {
    pub reception: Reception,
    /// One of the guest's provinces next door, which shares the mood.
    pub neighbour: Option<ProvinceId>,
    pub spoiled: bool,
}

/// A festivity, while its leaders are together.
#[derive(Clone, Copy, Debug)]
pub struct Feast {
    pub occasion: Occasion,
    pub company: PlayerSet,
}
