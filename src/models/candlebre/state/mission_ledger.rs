//! What each faction's missions have cost and brought in a game. Only a run that writes tables keeps it.

use enum_map::EnumMap;

use crate::{
    models::candlebre::{rules::Rulebook, types::*},
    named::named,
};

named! {
    /// The last three are in gold, and take in all else that the rules put a price on.
    pub enum MissionItem {
        GoldSpent, PointsSpent, SpiesLost, HonorLost, StandingLost, GoldTaken, ResearchTaken, ProvincesTaken,
        Price, Gain, Harm,
    }
}

pub type MissionAccount = EnumMap<MissionItem, f64>;

/// What a mission could change of one faction's. Only differences mean anything: what it cannot touch is left at 0.
#[derive(Clone, Copy, Default)]
pub struct Assets {
    pub gold: f64,
    pub research_points: f64,
    pub levels: EnumMap<Track, u8>,
    /// Wherever they are.
    pub operatives: EnumMap<Operative, u32>,
    pub provincial_spies: u32,
    /// What its troops and leaders cost, and what its buildings did.
    pub forces: f64,
    pub buildings: f64,
    pub provinces: u32,
    /// What its land yields in a turn, and the income that this comes to.
    pub yields: f64,
    pub income: f64,
}

/// The launch or the resolution of a mission, with how things stood before it.
#[derive(Clone, Copy)]
pub struct MissionStep {
    pub mission: Mission,
    pub actor: PlayerId,
    pub target: Option<PlayerId>,
    pub province: Option<ProvinceId>,
    /// Those that it could harm.
    pub victims: PlayerSet,
    pub honor: f64,
    /// Those in play, and their opinions of the actor added up.
    pub rivals: PlayerSet,
    pub standing: f64,
    /// The number of effects that were waiting to wear off.
    pub lasting: usize,
}

#[derive(Clone, Default)]
pub struct MissionLedger {
    pub accounts: ByPlayer<Vec<MissionAccount>>,
    /// The step under way. No mission is launched in the course of another.
    pub step: Option<MissionStep>,
    pub before: ByPlayer<Assets>,
}

impl MissionLedger {
    pub fn new(book: &Rulebook) -> Box<Self> {
        let mut ledger = Box::<Self>::default();
        for faction in PlayerSet::first(book.factions.len()) {
            ledger.accounts[faction] = vec![MissionAccount::default(); book.registry.count::<Mission>()];
        }
        ledger
    }
}
