//! One game's state. Rules change it; players see it only through a [`View`].

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use enum_map::EnumMap;

use super::{
    dice::Dice,
    diplomacy::{court::Festivity, letter::Delayed},
    economy::{buildings::Buildings, income::Accounts, research::Research, treasury::Treasury},
    espionage::{agents::Agent, intelligence::Dossier, operations::Operation},
    fate::CardId,
    honor::HonorLedger,
    map::MAX_PROVINCES,
    measure::log::Log,
    players::{Player, Sketchpad},
    powers::Boost,
    prelude::*,
    relations::{pacts::Pacts, promises::Promise, standing::StandingLedger},
    rules::{Rulebook, Rules},
    variants::murder::Feast,
    victory::Ending,
    war::{
        armies::{Army, ArmySet, MAX_ARMIES},
        battle::Battle,
        captives::Captives,
    },
};
use crate::mechanics::murder::scene::Murderer;

#[derive(Clone)]
pub struct Game<'r> {
    pub book: &'r Rulebook,
    /// Which of the rulebook's factions plays in each place.
    pub factions: ByPlayer<usize>,
    pub seats: ByPlayer<usize>,
    pub rules: ByPlayer<&'r Rules>,
    pub forbidden: ByPlayer<&'r EnumMap<ActionKind, bool>>,
    pub players: ByPlayer<Player>,
    /// Counts from 1; 0 before play.
    pub turn: u32,
    pub living: PlayerSet,
    pub provinces: Provinces,
    pub realms: ByPlayer<Realm>,
    pub gold: Treasury,
    pub honor: HonorLedger,
    pub standing: StandingLedger,
    pub dealings: ByPair<Dealings>,
    pub pacts: Pacts,
    pub promises: Vec<Promise>,
    pub delayed_letters: Vec<Delayed>,
    /// The spies that each faction has settled abroad.
    pub agents: ByPlayer<Vec<Agent>>,
    /// By captor, then by the captives' faction.
    pub captives: ByPair<Captives>,
    pub battle: Option<Battle>,
    pub ending: Option<Ending>,
    pub dice: Dice,
    pub log: Log,
    /// Only in a game in which somebody plans.
    pub sketchpad: Option<Box<Sketchpad<'r>>>,
    /// Answers every question in the players' stead, so that a test of a rule does not rest on their weights.
    #[cfg(test)]
    pub script: Option<fn(&View, Question) -> Option<Order>>,
}

/// The part of a province that everyone can see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Land {
    pub owner: Option<PlayerId>,
    /// With its market, if any.
    pub income: f64,
    pub loyalty: f64,
    pub buildings: Buildings,
    pub fort: u8,
    /// Who draws a share of its income.
    pub titles: Option<PlayerId>,
    /// The owners of its neighbours.
    pub borders: PlayerSet,
    /// An intercession bars attacks until the owner's next turn.
    pub shielded: bool,
    /// The first turn in which armies may enter again, after a rebellion.
    pub closed_until: u32,
    /// The first turn in which the owner may keep troops here again, after promising not to.
    pub vacated_until: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Province {
    pub land: Land,
    pub garrison: Troops,
    pub armies: ArmySet,
    /// The troops of those armies.
    pub army_troops: Troops,
    /// How many of its neighbours each faction owns.
    pub neighbours: ByPlayer<u16>,
    /// The factions with a spy here.
    pub watchers: PlayerSet,
    /// Units raised since the owner's turn began.
    pub levied: u32,
    pub trained_spy: bool,
    pub trained_inquisitor: bool,
}

/// Room for the largest map, so that no look at a province needs a bounds check.
#[derive(Clone)]
pub struct Provinces(pub Box<[Province; MAX_PROVINCES]>);

impl Default for Provinces {
    fn default() -> Self {
        Self(vec![Province::default(); MAX_PROVINCES].try_into().expect("it was made this long"))
    }
}

impl Index<ProvinceId> for Provinces {
    type Output = Province;

    fn index(&self, id: ProvinceId) -> &Province {
        &self.0[id.index()]
    }
}

impl IndexMut<ProvinceId> for Provinces {
    fn index_mut(&mut self, id: ProvinceId) -> &mut Province {
        &mut self.0[id.index()]
    }
}

/// The part of a realm that everyone can see.
#[derive(Clone, Debug, Default)]
pub struct Holdings {
    pub provinces: Vec<ProvinceId>,
    /// What its provinces yield: the GDP of the formulas.
    pub income: f64,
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
    pub cooldowns: EnumMap<super::diplomacy::court::CourtAction, u32>,
    pub reception: Option<Festivity>,
    /// Honor lost to embarrassments since its last turn, which influence can win back.
    pub embarrassment: f64,
}

/// What one faction has done with, or holds against, another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dealings {
    /// Its record of past dealings with the other.
    pub regard: f64,
    /// It keeps a herald at the other's court.
    pub herald: bool,
    pub last_letter: u32,
    /// The first turn in which it may again demand tribute or propose a league.
    pub next_envoy: u32,
    pub last_gift: f64,
    pub stood_down: bool,
    /// The other attacked it after they stood down together, so it never will again.
    pub distrusts_stand_down: bool,
}

impl<'r> Game<'r> {
    pub fn rivals(&self, faction: PlayerId) -> PlayerSet {
        self.living.without(faction)
    }

    pub fn owner(&self, province: ProvinceId) -> Option<PlayerId> {
        self.provinces[province].land.owner
    }

    pub fn names(&self) -> Names<'r> {
        Names { book: self.book, factions: self.factions }
    }
}
