//! The moments at which the rules ask a player what it wants. Doing nothing is always an answer.

use super::*;
use crate::{mechanics::murder::rules::Awareness, models::candlebre::types::*};

#[derive(Clone, Copy, Debug, strum::EnumDiscriminants)]
#[strum_discriminants(name(Topic), derive(enum_map::Enum, strum::IntoStaticStr, strum::VariantArray))]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum Question {
    Budget,
    Study,
    Funding,
    Build,
    Powers,
    /// Whether to bid for a province, which a faction may do in any turn, whichever rivals it attends to.
    Purchase,
    Diplomacy {
        rival: PlayerId,
    },
    Court,
    Staff,
    /// A mission against this rival, against neutrals, or at home.
    Espionage {
        rival: PlayerId,
    },
    Leaders,
    Garrisons,
    Recruits {
        army: ArmyId,
    },
    /// Where to march, or what to attack.
    Campaign {
        army: ArmyId,
    },
    /// What to attack at the end of a march.
    Assault {
        army: ArmyId,
    },
    Captives {
        owner: PlayerId,
    },
    Embarrassment,
    /// Whether to buy a better chance for the order that it has just given.
    Aid {
        aid: Aid,
        order: Order,
    },
    Withdrawal,
    /// What one of its spies does before a round of battle.
    BattleSpy,
    /// The dead of the battle that it has won cost `fallen` to raise.
    Loot {
        fallen: f64,
    },
    /// Taking the gift would move `honor` to the giver.
    GiftOffered {
        from: PlayerId,
        gift: Gift,
        honor: f64,
        overdue: bool,
    },
    MercyOffered {
        sentence: Sentence,
    },
    /// An offer that is `overdue` has been kept waiting or haggled over, and must be answered now.
    LetterReceived {
        from: PlayerId,
        letter: Letter,
        overdue: bool,
    },
    /// A peace, an alliance, an arrangement, vassalage or a battle plan.
    TreatyOffered {
        from: PlayerId,
        offer: Order,
        overdue: bool,
    },
    /// An invitation, a call to collude or a demand for ransom.
    RequestReceived {
        from: PlayerId,
        offer: Order,
    },
    /// Its letter was refused, and the recipient would agree for `price` in gold.
    CounterOffer {
        letter: Letter,
        price: f64,
    },
    Titles {
        province: ProvinceId,
        holder: PlayerId,
    },
    Uprising {
        province: ProvinceId,
        by: PlayerId,
    },
    /// Whether its leader, at a feast, tries to kill another.
    Murder,
    /// The leader of `suspect` comes near its own, perhaps to kill.
    Guards {
        suspect: PlayerId,
        awareness: Awareness,
    },
    /// Whether to demand tribute, or call for a league.
    Envoy,
    /// With `threat`, a refusal means war.
    Tribute {
        to: PlayerId,
        gold: f64,
        threat: bool,
    },
    League {
        with: PlayerId,
        against: PlayerId,
    },
}

impl Topic {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy)]
pub struct Topics(u64);

impl Topics {
    pub const ALL: Self = Self(u64::MAX);

    #[inline(always)]
    pub fn has(self, topic: Topic) -> bool {
        self.0 >> topic as u32 & 1 == 1
    }

    /// Leaves a topic out, unless it is wanted.
    #[inline(always)]
    pub fn keeping(self, topic: Topic, is_wanted: bool) -> Self {
        Self(self.0 & !(u64::from(!is_wanted) << topic as u32))
    }
}

impl Question {
    #[inline]
    pub fn topic(&self) -> Topic {
        self.into()
    }

    /// The rival that it is about, and so the only one that an answer may be aimed at.
    #[inline]
    pub fn rival(&self) -> Option<PlayerId> {
        match *self {
            Self::Diplomacy { rival } | Self::Espionage { rival } => Some(rival),
            Self::GiftOffered { from, .. }
            | Self::LetterReceived { from, .. }
            | Self::RequestReceived { from, .. }
            | Self::TreatyOffered { from, .. } => Some(from),
            Self::Captives { owner: rival }
            | Self::Titles { holder: rival, .. }
            | Self::Uprising { by: rival, .. }
            | Self::Guards { suspect: rival, .. }
            | Self::Tribute { to: rival, .. }
            | Self::League { with: rival, .. } => Some(rival),
            Self::MercyOffered { sentence } => Some(sentence.captor),
            Self::CounterOffer { letter, .. } => Some(letter.to),
            _ => None,
        }
    }

    pub fn can_be_put_off(&self) -> bool {
        matches!(
            self,
            Self::GiftOffered { overdue: false, .. }
                | Self::LetterReceived { overdue: false, .. }
                | Self::TreatyOffered { overdue: false, .. }
        )
    }

    /// The army that it is about.
    #[inline]
    pub fn army(&self) -> Option<ArmyId> {
        match *self {
            Self::Recruits { army } | Self::Campaign { army } | Self::Assault { army } => Some(army),
            _ => None,
        }
    }
}
