//! The list of actions.

use super::{
    diplomacy::{
        arrangements::{CancelArrangement, ProposeArrangement},
        coordinate::Coordinate,
        court::{Celebration, Reception},
        gift::Gift,
        haggling::Haggle,
        letter::Letter,
        smears::{OffsetEmbarrassment, Smear},
        titles::NullifyTitles,
        treaties::{BreakTreaty, OfferAlliance, OfferPeace, SendHerald},
        vassal::{OfferVassalage, TransferTroops},
    },
    economy::{
        buildings::Build,
        research::{FundResearch, Study},
        treasury::MoveGold,
    },
    espionage::{
        agents::{DismissSpy, PlaceSpy},
        battlefield::{Assassinate, BuyOff},
        counter::{AttackSpy, Sweep, TurnSpy},
        demolish::Demolish,
        errands::Errand,
        incident::Incident,
        staff::{EmbedSpy, Train},
        uprising::{Resist, Uprising},
    },
    fate::{GiftCard, PlayCard},
    powers::{BuyAid, CastSpell, Intercede, Invest},
    prelude::*,
    question::Rebuff,
    variants::{
        murder::{CallGuards, Murder},
        tribute::{DemandTribute, JoinLeague, PayTribute, ProposeLeague},
    },
    war::{
        armies::March,
        attack::Attack,
        battle::Withdraw,
        captives::{Loot, Sentence},
        recruit::{HireLeader, Recruit},
    },
};

named! {
    /// The rows of `actions.csv`, and what a scenario can forbid.
    pub enum ActionKind {
        BuildMarket, BuildLibrary, BuildBarracks, BuildFort, BuildTavern, BuildGuild, BuildTemple, BuildCathedral,
        BuildInquisitorOffice, BuildMageTower, BuildSpyCell,
        StudyDiplomacy, StudyEspionage, StudyInfrastructure, StudyCombat, FundResearch, DivertGold,
        RecruitInfantry, RecruitArchers, RecruitCavalry, RecruitScout, HireLeader,
        March, Attack, Withdraw, Loot,
        FreePrisoners, RansomPrisoners, KillPrisoners, ReturnLeader, RansomLeader, KillLeader, RefuseMercy,
        Intercession, Clergy, ClericalPressure, ClericalFinance, Wizardry, MagicEspionage, Bewitch, Spell,
        PlayCard, GiftCard,
        Herald, Peace, Alliance, BreakTreaty, Gift, DeclineGift, Letter, DelayReply, MeetPrice, Sweeten,
        TradeBorderTension, TradeLoan, TradeAttackRequest, TradeStopAttack, TradeWithdraw, TradeResearch,
        TradeProvince, TradeGold, TradeGarrison, TradeTitles, NullifyTitles,
        Coordinate, Tariffs, FavoredPartner, PoolResearch, Guilders, CancelArrangement,
        Vassal, TakeVassalTroops, GiveVassalTroops,
        Celebration, Reception, Censure, Embarrass, OffsetEmbarrassment, Malign, Slander,
        TrainSpy, TrainDemolitions, TrainInquisitor, EmbedSpy, PlaceSpy, PlantSpy, DismissSpy,
        SnoopCards, SnoopInfluence, SnoopMana, SnoopGold, SnoopResearch, SnoopMilitary,
        StealGold, CorruptResearch, StealResearch, TroopBuyoff, Assassinate, Demolish,
        Sweep, AttackSpy, DoubleAgent, Rebellion, Subvert, ResistUprising, Incident, Collusion,
        Murder, CallGuards, DemandTribute, PayTribute, ProposeLeague, JoinLeague,
    }
}

macro_rules! orders {
    ($($action:ident),* $(,)?) => {
        /// Any action, with its particulars.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Order { $($action($action)),* }

        $(impl From<$action> for Order {
            fn from(action: $action) -> Self {
                Self::$action(action)
            }
        })*

        impl Order {
            /// Branches once, rather than at each step of the action.
            pub fn carry_out(&self, game: &mut Game, actor: PlayerId, cost: Option<&Cost>) -> Option<Outcome> {
                match *self { $(Self::$action(action) => game.carry_out(actor, action, cost)),* }
            }
        }

        impl Action for Order {
            fn kind(&self) -> ActionKind {
                match self { $(Self::$action(action) => action.kind()),* }
            }

            fn target(&self) -> Option<PlayerId> {
                match self { $(Self::$action(action) => action.target()),* }
            }

            fn allowed(&self, view: &View) -> bool {
                match self { $(Self::$action(action) => action.allowed(view)),* }
            }

            fn cost(&self, view: &View) -> Cost {
                match self { $(Self::$action(action) => action.cost(view)),* }
            }

            fn chance(&self, view: &View) -> Option<Chance> {
                match self { $(Self::$action(action) => action.chance(view)),* }
            }

            fn aid(&self) -> Option<Aid> {
                match self { $(Self::$action(action) => action.aid()),* }
            }

            fn perform(&self, game: &mut Game, actor: PlayerId, chance: Chance) -> Outcome {
                match self { $(Self::$action(action) => action.perform(game, actor, chance)),* }
            }

            fn tell(&self, names: &Names) -> String {
                match self { $(Self::$action(action) => action.tell(names)),* }
            }
        }
    };
}

orders! {
    Build, Study, FundResearch, MoveGold,
    Recruit, HireLeader, March, Attack, Withdraw, Loot, Sentence,
    Intercede, Invest, BuyAid, CastSpell, PlayCard, GiftCard,
    SendHerald, OfferPeace, OfferAlliance, BreakTreaty, Gift, Letter, Haggle, Rebuff, NullifyTitles,
    Coordinate, ProposeArrangement, CancelArrangement, OfferVassalage, TransferTroops,
    Celebration, Reception, Smear, OffsetEmbarrassment,
    Train, EmbedSpy, PlaceSpy, DismissSpy, Errand, BuyOff, Assassinate, Demolish, Sweep, AttackSpy, TurnSpy, Uprising, Resist,
    Incident,
    Murder, CallGuards, DemandTribute, PayTribute, ProposeLeague, JoinLeague,
}
