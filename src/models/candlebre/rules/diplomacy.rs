//! The `diplomacy` keys.

use super::inputs::*;
use crate::{
    formula::{Formula, Tabulated},
    models::candlebre::types::Span,
    named::named,
    scenario::rules,
};

named!(
    pub enum Combine {
        Mean,
        Lowest,
    }
);

named! {
    pub enum Answers { Formula, Choice }
}

rules! {
    pub struct DiplomacyRules {
        answers: Answers, promises_bind: bool,
        ratio: Formula<Ratio>, honor_val: Formula<Honors>, honor_in_levels: bool, peace_bonus: Tabulated<Turns>,
        alliance_bonus: Tabulated<Turns>, suspicion: Formula<Honor>, province_value: Formula<Land>,
        favor: Formula<Deal>, standing_change: Formula<Favor>, herald: HeraldRules, reply: ReplyRules,
        peace: PeaceRules, letter: LetterRules, border_tension: StandDownRules, loan: LoanRules,
        attack_request: AttackRequestRules, stop_attack: StopAttackRules, withdraw: WithdrawRules,
        research: ResearchTradeRules, province: TradeRules, gold: TradeRules, garrison: TradeRules,
        titles: TitleRules, gift: GiftRules, alliance: AllianceRules, coordinate: CoordinateRules,
        tariffs: ArrangementRules, favored_partner: ArrangementRules, pool_research: ArrangementRules,
        guilders: ArrangementRules, vassal: VassalRules, celebration: CelebrationRules,
        reception: ReceptionRules, embarrass: EmbarrassRules,
        slander: SlanderRules,
    }
    pub struct HeraldRules { cost: f64, level: u8 }
    pub struct ReplyRules { prompt: Formula<Standing>, late: Formula<Standing> }
    pub struct PeaceRules { cost: f64, level: u8, turns: u32, renewal: u32, value: Formula<Threat> }
    pub struct LetterRules {
        cost: f64, level: u8, accept: Formula<Bargain>, combine: Combine, least_return: f64, rounds: u32,
        fair_counter: bool, concession: Span, promise_turns: u32, effect: f64, bribe_effect: f64,
    }
    pub struct StandDownRules { level: u8 }
    pub struct LoanRules { level: u8, accept: Formula<Bargain>, willingness: f64, appeal: f64 }
    pub struct AttackRequestRules { accept: Formula<Intervention>, value: Formula<Military>, willingness: f64 }
    pub struct StopAttackRules { accept: Formula<Intervention>, value: Formula<Truce>, willingness: f64 }
    pub struct WithdrawRules { accept: Formula<Bargain>, value: Formula<Land>, willingness: f64 }
    pub struct ResearchTradeRules { level: u8, accept: Formula<Bargain>, value: Formula<Knowledge>, willingness: f64 }
    pub struct TradeRules { accept: Formula<Bargain>, willingness: f64 }
    pub struct TitleRules {
        accept: Formula<Bargain>, share: f64, value: Formula<Land>, protected: Span, nullified: Span,
        eagerness: f64, willingness: f64,
    }
    pub struct GiftRules { cost: f64, level: u8, accept: Formula<Gift>, may_decline: bool, effect: f64 }
    pub struct AllianceRules {
        cost: f64, upkeep: f64, level: u8, min_standing: f64, accept: Formula<Alliance>, willingness: f64,
        appeal: f64,
    }
    pub struct CoordinateRules { cost: f64, level: u8, accept: Formula<Coordinate>, willingness: f64 }
    pub struct ArrangementRules {
        cost: f64, level: u8, accept: Formula<Bargain>, share: f64, willingness: f64, appeal: f64,
    }
    pub struct VassalRules {
        cost: f64, upkeep: f64, level: u8, alliance_turns: u32, might: f64, accept: Formula<Bargain>, share: f64,
        min_standing: f64, troop_standing: Formula<Value>, willingness: f64,
    }
    pub struct CelebrationRules {
        cost: f64, ways_and_means: f64, level: i32, cooldown: u32, attend: Formula<Invitation>, honor: f64,
        guest_standing: Span, ways_factor: f64, absent_standing: Span, snub_standing: Span,
    }
    pub struct ReceptionRules {
        cost: f64, level: i32, cooldown: u32, attend: Formula<Standing>, standing: Span, loyalty: f64,
        revolt_factor: f64, spoiled_standing: Span, spoiled_honor: f64,
    }
    pub struct EmbarrassRules {
        cost: f64, level: i32, cooldown: u32, success: Formula<Levels>, honor: f64, offset_cost: f64,
    }
    pub struct SlanderRules { cost: f64, level: i32, cooldown: u32, success: Formula<Levels>, turns: Span }
}
