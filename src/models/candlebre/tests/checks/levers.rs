//! For each action, the changes to the rules that should put a player off it.

use crate::{
    models::candlebre::prelude::*,
    scenario::{Scenario, Value},
};

#[derive(Clone, Debug)]
pub enum Lever {
    /// A price in gold, influence, mana, action points, honor or standing.
    Tenfold(String),
    /// A price that is often zero, set outright.
    Dearer(&'static str),
    /// Formulas of chance, set so low that no bonus lifts them above zero.
    Never(Vec<String>),
    /// For an action with neither price nor chance: settings that take away what it is for.
    Futile(&'static [&'static str]),
}

impl Lever {
    pub fn sets(&self, scenario: &Scenario) -> Vec<String> {
        match self {
            Self::Tenfold(name) => {
                let key = scenario.keys().find(|key| key.name == name).expect(name);
                let tenfold = |price: f64| (10.0 * price).min(key.range.map_or(f64::MAX, |(_, high)| high));
                let value = match (key.value, key.number) {
                    (_, Some(price)) => Value::Number(tenfold(price)),
                    (Value::Numbers(span), _) => Value::Numbers(span.iter().copied().map(tenfold).collect()),
                    (formula, _) => Value::Text(format!("10 * ({formula})")),
                };
                vec![format!("{name}={}", value.to_toml())]
            }
            Self::Dearer(set) => vec![set.to_string()],
            Self::Never(names) => names.iter().map(|name| format!("{name}=-1000")).collect(),
            Self::Futile(sets) => sets.iter().map(ToString::to_string).collect(),
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Tenfold(name) => format!("{name} x10"),
            Self::Dearer(set) => set.to_string(),
            Self::Never(names) if names.len() == 1 => format!("{} never", names[0]),
            Self::Never(_) => "no request accepted".to_owned(),
            Self::Futile(sets) => sets.join(" "),
        }
    }
}

const REQUESTS: [&str; 10] = [
    "letter",
    "loan",
    "attack_request",
    "stop_attack",
    "withdraw",
    "research",
    "province",
    "gold",
    "garrison",
    "titles",
];

/// Each lever is tried alone. There is no catch-all arm, so a new action does not compile until it has one.
pub fn levers(action: ActionKind) -> Vec<Lever> {
    use ActionKind::*;
    use Lever::Futile;
    let name = action.name();
    let subject = name.split_once('_').map_or(name, |(_, subject)| subject);
    let tenfold = |key: &str| Lever::Tenfold(key.to_owned());
    let never = |key: &str| Lever::Never(vec![key.to_owned()]);
    let both = |table: &str, price: &str, chance: &str| {
        vec![tenfold(&format!("{table}.{price}")), never(&format!("{table}.{chance}"))]
    };
    let all_refused = || Lever::Never(REQUESTS.map(|request| format!("diplomacy.{request}.accept")).into());
    match action {
        BuildMarket
        | BuildLibrary
        | BuildBarracks
        | BuildFort
        | BuildTavern
        | BuildGuild
        | BuildTemple
        | BuildCathedral
        | BuildInquisitorOffice
        | BuildMageTower
        | BuildSpyCell => {
            vec![tenfold(&format!("buildings.{subject}.cost"))]
        }
        StudyDiplomacy | StudyEspionage | StudyInfrastructure | StudyCombat => {
            vec![tenfold(&format!("research.cost.{subject}"))]
        }
        FundResearch => vec![tenfold("research.point_cost")],
        // The budget that it would fill gets nearly all the income anyway.
        DivertGold => vec![Futile(&["economy.military_share=0.1"])],

        RecruitInfantry | RecruitArchers | RecruitCavalry | RecruitScout => {
            vec![tenfold(&format!("units.{subject}.cost"))]
        }
        HireLeader => vec![tenfold("war.leader.cost")],
        // Nothing within reach can be taken.
        March => vec![Futile(&["map.neutral_garrison=1000"])],
        Attack => vec![tenfold("honor.combat"), Futile(&["map.neutral_garrison=1000"])],
        Withdraw => vec![tenfold("honor.withdrawal")],
        Loot => vec![tenfold("honor.looting"), Futile(&["war.loot.share=0"])],
        FreePrisoners => vec![Futile(&["honor.free_prisoners=0"])],
        ReturnLeader => vec![Futile(&["honor.return_leader=0"])],
        RansomPrisoners | RansomLeader => vec![never("war.captives.ransom_accept")],
        // Ten times the stated price is still nothing to the infamous, who do most of the killing.
        KillPrisoners => vec![Lever::Dearer("honor.slaughter=10 * prisoners * max(1, 1 + level)")],
        KillLeader => vec![tenfold("honor.kill_leader")],
        RefuseMercy => vec![Futile(&["honor.free_prisoners=0", "honor.return_leader=0"])],

        Intercession => vec![tenfold("church.intercession_cost")],
        Clergy => vec![tenfold("church.clergy_cost")],
        ClericalPressure | ClericalFinance => vec![tenfold(&format!("church.{subject}_cost"))],
        Wizardry | Bewitch => vec![tenfold(&format!("magic.{name}_cost"))],
        MagicEspionage => vec![tenfold("magic.espionage_cost")],
        Spell => vec![tenfold("magic.spell.cost")],
        PlayCard => vec![Futile(&["fate.cards.*.honor=0", "fate.cards.*.gold=0", "fate.cards.*.standing=0"])],
        GiftCard => vec![Futile(&["fate.cards.*.gift_honor=0", "fate.cards.*.gift_standing=0"])],

        Herald => vec![tenfold("diplomacy.herald.cost")],
        Peace => vec![tenfold("diplomacy.peace.cost"), never("diplomacy.letter.accept")],
        Alliance | Gift | Tariffs | FavoredPartner | PoolResearch | Guilders | Vassal => {
            both(&format!("diplomacy.{name}"), "cost", "accept")
        }
        BreakTreaty => vec![tenfold("honor.broken_treaty")],
        DeclineGift => vec![Futile(&["honor.gift=0", "honor.gift_declined=0"])],
        Letter => vec![tenfold("diplomacy.letter.cost"), all_refused()],

        // An answer has no price, so these take away the offers' worth, or the offers.
        Accept => vec![Futile(&["diplomacy.celebration.honor=0", "honor.treaty=0"])],
        Refuse | NamePrice => vec![Futile(&["diplomacy.letter.cost=100000", "diplomacy.peace.cost=100000"])],
        JoinArmies => vec![Futile(&["war.leader.limit=1"])],
        StandingOrder => vec![tenfold("church.finance_cost")],
        DelayReply => vec![Lever::Dearer("diplomacy.reply.late=200")],
        // The price named follows from the value of what was asked, which is mostly land.
        MeetPrice => vec![tenfold("diplomacy.province_value")],
        Sweeten => vec![all_refused()],
        TradeBorderTension => vec![never("diplomacy.letter.accept")],
        TradeLoan | TradeAttackRequest | TradeStopAttack | TradeWithdraw | TradeResearch | TradeProvince
        | TradeGold | TradeGarrison | TradeTitles => vec![never(&format!("diplomacy.{subject}.accept"))],
        NullifyTitles => vec![tenfold("diplomacy.titles.nullified")],
        Coordinate => vec![never("diplomacy.coordinate.accept")],
        CancelArrangement => vec![Futile(&[
            "diplomacy.tariffs.share=0",
            "diplomacy.favored_partner.share=0",
            "diplomacy.pool_research.share=0",
            "diplomacy.guilders.share=0",
        ])],
        TakeVassalTroops => vec![tenfold("diplomacy.vassal.troop_standing")],
        GiveVassalTroops => vec![Futile(&["diplomacy.vassal.troop_standing=0"])],
        Celebration | Reception => both(&format!("diplomacy.{name}"), "cost", "attend"),
        Declared(_) => Vec::new(),
        Censure | Embarrass | Malign | Slander => both(&format!("diplomacy.{name}"), "cost", "success"),
        OffsetEmbarrassment => vec![tenfold("diplomacy.embarrass.offset_cost")],

        TrainSpy | TrainDemolitions | TrainInquisitor => vec![tenfold(&format!("espionage.{subject}.cost"))],
        // A spy in the ranks has nothing that it could afford to do.
        EmbedSpy => {
            vec![Futile(&["espionage.troop_buyoff.cost=100000", "espionage.assassinate.cost=100000"])]
        }
        PlaceSpy | TroopBuyoff | Sweep | Incident => both(&format!("espionage.{name}"), "cost", "success"),
        PlantSpy => vec![tenfold("espionage.plant_spy.points"), never("espionage.place_spy.success")],
        DismissSpy => vec![Futile(&["espionage.place_spy.upkeep=0", "espionage.spy.upkeep=0"])],
        SnoopCards | SnoopInfluence | SnoopMana | SnoopGold | SnoopResearch | SnoopMilitary => {
            both("espionage.snoop", "points", "success")
        }
        StealGold | CorruptResearch | StealResearch | Assassinate | Demolish | DoubleAgent | Rebellion
        | Subvert => both(&format!("espionage.{name}"), "points", "success"),
        AttackSpy => vec![tenfold("espionage.attack.points")],
        ResistUprising => vec![tenfold("espionage.uprising.resistance_cost")],
        Collusion => both("espionage.collusion", "cost", "accept"),

        Murder => vec![tenfold("personal_murder.honor_loss"), Futile(&["personal_murder.success.base=0"])],
        CallGuards => vec![tenfold("personal_murder.accusation_honor")],
        DemandTribute => vec![tenfold("tribute_demands.honor_loss")],
        PayTribute => vec![tenfold("tribute_demands.step")],
        // Joining means dropping any treaty with the dominant faction.
        ProposeLeague | JoinLeague => vec![tenfold("relations.broken_peace")],
    }
}
