//! Orders about letters, gifts, treaties and the court.

use super::{Items, json::records};
use crate::{models::candlebre::types::*, named::named};

records! {
    pub struct SendHerald(to: PlayerId);
    /// Offers a peace, or to renew one, with gold to sweeten it.
    pub struct OfferPeace { to: PlayerId, payment: f64 }
    pub struct OfferAlliance(to: PlayerId);
    /// Taken as the first step of attacking a treaty partner.
    pub struct BreakTreaty(with: PlayerId);
    pub struct Gift {
        to: PlayerId,
        /// A loan that is never repaid is this too.
        gold: f64,
        /// Provinces, titles, research, troops, and gold by instalments.
        items: Items,
    }
    pub struct Letter {
        to: PlayerId,
        asks: Items,
        offers: Items,
        /// Gold that the proposer pays at once, which is what haggling changes.
        payment: f64,
    }
    /// The proposer's answer to a named price.
    pub struct Haggle {
        /// As last offered.
        letter: Letter,
        /// The price that the recipient named.
        demand: f64,
        payment: f64,
    }
    /// A province's new owner voids the titles that a third faction holds there.
    pub struct NullifyTitles { province: ProvinceId, holder: PlayerId }
    pub struct Coordinate { ally: PlayerId, province: ProvinceId }
    pub struct ProposeArrangement { to: PlayerId, arrangement: Arrangement }
    pub struct CancelArrangement { with: PlayerId, arrangement: Arrangement }
    pub struct OfferVassalage(to: PlayerId);
    pub struct TransferTroops {
        vassal: PlayerId,
        /// From the vassal to the lord, rather than the other way.
        taking: bool,
        unit: Unit,
        count: u32,
    }
    pub struct Celebration {
        invited: PlayerSet,
        /// Those of them whose way the host pays.
        ways_and_means: PlayerSet,
    }
    pub struct Reception { guest: PlayerId, province: ProvinceId }
    /// Spends influence to keep some of the honor that embarrassments are about to cost it.
    pub struct OffsetEmbarrassment { honor: f64 }
    pub struct DemandTribute { from: PlayerId, gold: f64 }
    /// From both budgets. A payer that is short hands over all that it has, if that is enough to be accepted.
    pub struct PayTribute { to: PlayerId, demand: f64 }
    /// Asks a third faction to drop any treaty with the dominant one, and to make war on it together.
    pub struct ProposeLeague { with: PlayerId, against: PlayerId }
    /// The answer to [`ProposeLeague`], which then takes effect.
    pub struct JoinLeague { with: PlayerId, against: PlayerId }
    pub struct Smear {
        victim: PlayerId,
        how: SmearKind,
        /// The third faction that gains the honor lost to an embarrassment.
        beneficiary: Option<PlayerId>,
    }
    pub struct Accept { to: PlayerId }

    pub struct Refuse { to: PlayerId }

    /// A counter-offer: it would accept the letter with this payment.
    pub struct NamePrice { to: PlayerId, payment: f64 }
    pub struct DelayReply { to: PlayerId }
    pub struct DeclineGift { to: PlayerId }
}

named! {
    pub enum SmearKind { Embarrass, Slander }
}

/// A component of a letter: something that a giver hands to a taker. Its numbers are narrow, to keep orders small.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    /// Each names a province next to the other's, and empties all its provinces that border the other's.
    StandDown {
        givers: ProvinceId,
        takers: ProvinceId,
    },
    /// The giver lends, and the taker repays by instalments.
    Loan {
        gold: f32,
        instalment: f32,
        turns: u16,
    },
    Attack(PlayerId),
    StopAttack(PlayerId),
    Withdraw(ProvinceId),
    Research(Track),
    Province(ProvinceId),
    /// So much in each of so many turns, the first now.
    Gold {
        gold: f32,
        turns: u16,
    },
    Garrison {
        unit: Unit,
        count: u32,
    },
    Titles(ProvinceId),
}

impl Term {
    pub const KINDS: [ActionKind; 10] = {
        use ActionKind::*;
        [
            TradeBorderTension,
            TradeLoan,
            TradeAttackRequest,
            TradeStopAttack,
            TradeWithdraw,
            TradeResearch,
            TradeProvince,
            TradeGold,
            TradeGarrison,
            TradeTitles,
        ]
    };

    pub fn kind(&self) -> ActionKind {
        match self {
            Self::StandDown { .. } => ActionKind::TradeBorderTension,
            Self::Loan { .. } => ActionKind::TradeLoan,
            Self::Attack(_) => ActionKind::TradeAttackRequest,
            Self::StopAttack(_) => ActionKind::TradeStopAttack,
            Self::Withdraw(_) => ActionKind::TradeWithdraw,
            Self::Research(_) => ActionKind::TradeResearch,
            Self::Province(_) => ActionKind::TradeProvince,
            Self::Gold { .. } => ActionKind::TradeGold,
            Self::Garrison { .. } => ActionKind::TradeGarrison,
            Self::Titles(_) => ActionKind::TradeTitles,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parties {
    pub giver: PlayerId,
    pub taker: PlayerId,
}
