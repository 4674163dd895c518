//! Orders about spies and their missions.

use super::json::records;
use crate::{mechanics::murder::rules::Awareness, models::candlebre::types::*};

records! {
    pub struct Train { operative: Operative, province: ProvinceId }
    /// Sends a professional spy to travel with an army.
    pub struct EmbedSpy(army: ArmyId);
    /// Hires a local as a provincial spy, or settles a professional as one.
    pub struct PlaceSpy {
        province: ProvinceId,
        owner: Option<PlayerId>,
        professional: bool,
        /// The professional enlists in an army there, and goes where it goes.
        enlists: bool,
    }
    /// Stops paying a provincial spy, or calls a professional home.
    pub struct DismissSpy(province: ProvinceId);
    pub struct Errand {
        victim: PlayerId,
        goal: Goal,
        /// A spy or, for snooping, an inquisitor.
        by: Operative,
    }
    /// Bribes one enemy unit. It changes sides or sits out the battle, and either way everyone knows.
    pub struct BuyOff;
    /// Kills an enemy unit or, with luck, a leader.
    pub struct Assassinate;
    pub struct Demolish { victim: PlayerId, province: ProvinceId, building: Building }
    /// Searches one province. It reveals spies, and removes none.
    pub struct Sweep(province: ProvinceId);
    /// A squad of spies or inquisitors goes for all of a rival's spies that have been found in a province.
    pub struct AttackSpy { rival: PlayerId, province: ProvinceId, by: Operative, squad: u32 }
    /// A spy beats one that has been found, and then tries to make it a double agent.
    pub struct TurnSpy { rival: PlayerId, province: ProvinceId }
    pub struct Uprising {
        province: ProvinceId,
        /// Only subversion works on neutrals.
        victim: Option<PlayerId>,
        subvert: bool,
        /// Gold is spent on a better chance.
        funded: bool,
    }
    /// The owner pays to lower the chance of an uprising: `honor` of the price in honor, then influence, then gold.
    pub struct Resist { province: ProvinceId, against: PlayerId, honor: f64 }
    pub struct Incident {
        /// Where the agent strikes, and whose defences count.
        wronged: PlayerId,
        framed: PlayerId,
        ally: Option<PlayerId>,
    }
    pub struct Murder(victim: PlayerId);
    /// Stops an attempt, or shames an innocent: the scene that asked goes on accordingly.
    pub struct CallGuards { suspect: PlayerId, awareness: Awareness }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Snoop(Secret),
    StealGold,
    CorruptResearch,
    StealResearch,
}

impl Goal {
    pub const ALL: [Self; 9] = {
        use Secret::*;
        [
            Self::Snoop(Cards),
            Self::Snoop(Influence),
            Self::Snoop(Mana),
            Self::Snoop(Gold),
            Self::Snoop(Research),
            Self::Snoop(Military),
            Self::StealGold,
            Self::CorruptResearch,
            Self::StealResearch,
        ]
    };

    pub fn kind(self) -> ActionKind {
        match self {
            Self::Snoop(secret) => ActionKind::SnoopCards.plus(secret as usize),
            Self::StealGold => ActionKind::StealGold,
            Self::CorruptResearch => ActionKind::CorruptResearch,
            Self::StealResearch => ActionKind::StealResearch,
        }
    }
}
