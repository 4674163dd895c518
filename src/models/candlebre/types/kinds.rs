//! The kinds of things in the game. Their names are those of keys, tables and events.

use crate::named::named;

named! {
    pub enum HonorCause {
        Drift, LevelJump, Renown, Combat, Sanctity, Withdrawal, ReturnedLeader, FreedPrisoners, Slaughter,
        KilledLeader, Looting, Gift, DeclinedGift, Treaty, BrokenTreaty, Espionage, Spell, Fate, Celebration,
        Reception, Embarrassment, Uprising,
        Murder, FalseAccusation, Tribute,
    }
}

named! {
    pub enum StandingCause {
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
    pub enum CourtAction { Celebration, Reception, Censure, Embarrass, Malign, Slander }
}

named! {
    pub enum Operative { Spy, Demolitions, Inquisitor }
}

named! {
    /// The rows of `missions.csv`.
    pub enum Mission {
        PlaceSpy, PlantSpy, Snoop, StealGold, CorruptResearch, StealResearch, TroopBuyoff, Assassinate, Demolish,
        Sweep, Attack, DoubleAgent, Rebellion, Subvert, Incident, Collusion,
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

named! {
    pub enum Victory { Conquest, Honor, Time }
}
