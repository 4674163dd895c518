//! The names of the actions.

use super::open::open_enums;

open_enums! {
    /// The rows of `actions.csv`, and what a scenario can forbid.
    pub enum ActionKind in ByAction {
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
        Accept, Refuse, NamePrice, JoinArmies, StandingOrder,
    }
}

impl ActionKind {
    /// The one so many places further down the list.
    #[inline(always)]
    pub fn plus(self, places: usize) -> Self {
        Self::ALL[super::OpenEnum::index(self) + places]
    }
}
