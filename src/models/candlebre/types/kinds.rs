//! The kinds of things in the game. Their names are those of keys, tables and events.

use super::{ActionKind, open::open_enums};
use crate::named::named;

open_enums! {
    pub enum HonorCause in ByHonorCause {
        Drift, LevelJump, Renown, Combat, Sanctity, Withdrawal, ReturnedLeader, FreedPrisoners, Slaughter,
        KilledLeader, Looting, Gift, DeclinedGift, Treaty, BrokenTreaty, Espionage, Spell, Fate, Celebration,
        Reception, Embarrassment, Uprising,
        Murder, FalseAccusation, Tribute,
    }
}

open_enums! {
    pub enum StandingCause in ByStandingCause {
        Decay, Infamy, SharedHonor, BorderTension, Attacked, AllyAttacked, EnemyAttacked, BrokenTreaty,
        BrokenPromise, Letter, Reply, Gift, Titles, VassalTroops, Celebration, Reception, Censure, Malign,
        Espionage, Incident, Uprising, Spell, Fate,
        Murder, FalseAccusation, Tribute, League,
    }
}

named! {
    pub enum Budget { Infrastructure, Military }
}

impl Budget {
    pub fn other(self) -> Self {
        if self == Self::Military { Self::Infrastructure } else { Self::Military }
    }
}

named! {
    pub enum Building {
        Market, Library, Barracks, Fort, Tavern, Guild, Temple, Cathedral, InquisitorOffice, MageTower, SpyCell,
    }
}

impl Building {
    /// Each replaces the one before it, and the two lines cannot share a province.
    pub const DENS: &[Self] = &[Self::Tavern, Self::Guild];
    pub const HOLY: &[Self] = &[Self::Temple, Self::Cathedral, Self::InquisitorOffice];

    pub fn replaces(self) -> Option<Self> {
        match self {
            Self::Guild => Some(Self::Tavern),
            Self::Cathedral => Some(Self::Temple),
            Self::InquisitorOffice => Some(Self::Cathedral),
            _ => None,
        }
    }
}

named! {
    pub enum Track { Diplomacy, Espionage, Infrastructure, Combat }
}

pub const MAX_LEVEL: u8 = 10;

pub const LEVELS: usize = MAX_LEVEL as usize + 1;

named! {
    pub enum Aid { Diplomacy, Espionage }
}

named! {
    pub enum Power { Clergy, Wizardry }
}

named! {
    pub enum Boost { ClericalPressure, Bewitch, MagicEspionage }
}

impl Boost {
    pub fn aid(self) -> Aid {
        if self == Self::MagicEspionage { Aid::Espionage } else { Aid::Diplomacy }
    }
}

named! {
    pub enum Arrangement { Tariffs, FavoredPartner, PoolResearch, Guilders }
}

named! {
    /// The actions that a reputation unlocks. Each has a cooldown.
    pub enum CourtAction { Celebration, Reception, Embarrass, Slander }
}

named! {
    pub enum Operative { Spy, Demolitions, Inquisitor }
}

open_enums! {
    /// The rows of `missions.csv`. A declared one has the place of its action.
    pub enum Mission in ByMission {
        PlaceSpy, PlantSpy, Snoop, StealGold, CorruptResearch, StealResearch, TroopBuyoff, Assassinate, Demolish,
        Sweep, Attack, DoubleAgent, Rebellion, Subvert, Incident, Collusion,
    }
}

impl Mission {
    /// The actions that launch it.
    pub fn actions(self) -> impl Iterator<Item = ActionKind> + Clone {
        let first = match self {
            Self::PlaceSpy => ActionKind::PlaceSpy,
            Self::PlantSpy => ActionKind::PlantSpy,
            Self::Snoop => ActionKind::SnoopCards,
            Self::StealGold => ActionKind::StealGold,
            Self::CorruptResearch => ActionKind::CorruptResearch,
            Self::StealResearch => ActionKind::StealResearch,
            Self::TroopBuyoff => ActionKind::TroopBuyoff,
            Self::Assassinate => ActionKind::Assassinate,
            Self::Demolish => ActionKind::Demolish,
            Self::Sweep => ActionKind::Sweep,
            Self::Attack => ActionKind::AttackSpy,
            Self::DoubleAgent => ActionKind::DoubleAgent,
            Self::Rebellion => ActionKind::Rebellion,
            Self::Subvert => ActionKind::Subvert,
            Self::Incident => ActionKind::Incident,
            Self::Collusion => ActionKind::Collusion,
            Self::Declared(place) => ActionKind::Declared(place),
        };
        let more = if self == Self::Snoop { Secret::ALL.len() } else { 0 };
        std::iter::once(first).chain((1..more).map(move |places| first.plus(places)))
    }
}

named! {
    pub enum Secret { Cards, Influence, Mana, Gold, Research, Military }
}

named! {
    pub enum Role { Attacker, Defender }
}

impl Role {
    pub fn other(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

named! {
    /// How the losing side left the field.
    pub enum Defeat { Routed, Withdrew, Repelled }
}

named! {
    pub enum Captive { Prisoners, Leader }
}

named! {
    pub enum Verdict { Free, Ransom, Kill }
}

named! {
    pub enum Transfer { Conquest, Cession, Revolt, Rebellion, Subversion }
}

named! {
    pub enum Occasion { Celebration, Reception }
}

open_enums! {
    pub enum Victory in ByVictory { Conquest, Honor, Time }
}

named! {
    /// The `kind` of a row of `events.csv`.
    pub enum EventKind { Honor, Standing, Action, Mission, Spy, Battle, Army, Land, Pact, Realm }
}

named! {
    /// Which question an action written as data answers, and what it needs.
    pub enum ActionSort { Deed, Letter, Mission }
}
