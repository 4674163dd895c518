//! What the rules ask, and what a player can answer, as plain data.

mod cost;
mod declared;
mod diplomacy;
mod economy;
mod espionage;
mod items;
mod json;
mod question;
mod war;

pub use self::{
    cost::*, declared::*, diplomacy::*, economy::*, espionage::*, items::Items, json::Json, question::*,
    war::*,
};

/// The one list of actions. It calls `$then` with `$arguments` and the name of each action's type.
macro_rules! list_actions {
    ($then:ident!($($arguments:tt)*)) => {
        $crate::models::candlebre::orders::$then! { ($($arguments)*)
            Build, Study, FundResearch, MoveGold, StandingOrder,
            Recruit, HireLeader, March, JoinArmies, Attack, Withdraw, Loot, Sentence, RefuseMercy,
            Intercede, Invest, BuyAid, CastSpell, PlayCard, GiftCard,
            SendHerald, OfferPeace, OfferAlliance, BreakTreaty, Gift, Letter, Haggle, NullifyTitles,
            Accept, Refuse, NamePrice, DelayReply, DeclineGift,
            Coordinate, ProposeArrangement, CancelArrangement, OfferVassalage, TransferTroops,
            Celebration, Reception, Smear, OffsetEmbarrassment,
            Train, EmbedSpy, PlaceSpy, DismissSpy, Errand, BuyOff, Assassinate, Demolish, Sweep, AttackSpy, TurnSpy,
            Uprising, Resist, Incident,
            Murder, CallGuards, DemandTribute, PayTribute, ProposeLeague, JoinLeague,
            Enact
        }
    };
}

macro_rules! declare_order {
    (() $($action:ident),*) => {
        /// Any action, with its particulars.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Order { $($action($action)),* }

        $(impl From<$action> for Order {
            fn from(action: $action) -> Self {
                Self::$action(action)
            }
        })*
    };
}

macro_rules! match_each {
    (($order:expr, $bound:ident => $body:expr) $($action:ident),*) => {
        match $order { $(Order::$action($bound) => $body),* }
    };
}

macro_rules! array_of_each {
    (($alias:ident => $item:expr) $($action:ident),*) => {
        [$({
            type $alias = $crate::models::candlebre::orders::$action;
            $item
        }),*]
    };
}

/// `with_action!(order, action => ...)` binds the action inside an [`Order`], with its own type.
macro_rules! with_action {
    ($order:expr, $bound:ident => $body:expr) => {
        $crate::models::candlebre::orders::list_actions!(match_each!($order, $bound => $body))
    };
}

/// `for_each_action!(A => ...)` is an array with an item for each action's type `A`.
macro_rules! for_each_action {
    ($alias:ident => $item:expr) => {
        $crate::models::candlebre::orders::list_actions!(array_of_each!($alias => $item))
    };
}

pub(crate) use {array_of_each, declare_order, for_each_action, list_actions, match_each, with_action};

list_actions!(declare_order!());

impl Order {
    /// The province at stake, if there is one.
    pub fn province(&self) -> Option<crate::models::candlebre::types::ProvinceId> {
        match *self {
            Self::Build(Build { province, .. })
            | Self::Recruit(Recruit { province, .. })
            | Self::HireLeader(HireLeader(province))
            | Self::Attack(Attack { province, .. })
            | Self::Intercede(Intercede(province))
            | Self::CastSpell(CastSpell { province, .. })
            | Self::NullifyTitles(NullifyTitles { province, .. })
            | Self::Coordinate(Coordinate { province, .. })
            | Self::Reception(Reception { province, .. })
            | Self::Train(Train { province, .. })
            | Self::PlaceSpy(PlaceSpy { province, .. })
            | Self::DismissSpy(DismissSpy(province))
            | Self::Demolish(Demolish { province, .. })
            | Self::Sweep(Sweep(province))
            | Self::AttackSpy(AttackSpy { province, .. })
            | Self::TurnSpy(TurnSpy { province, .. })
            | Self::Uprising(Uprising { province, .. })
            | Self::Resist(Resist { province, .. }) => Some(province),
            Self::Enact(order) => order.province,
            _ => None,
        }
    }

    /// Whether it has the same effect. A route may hold provinces beyond its last step.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::March(a), Self::March(b)) => {
                (a.army, a.route.path(), a.keep) == (b.army, b.route.path(), b.keep)
            }
            _ => self == other,
        }
    }
}
