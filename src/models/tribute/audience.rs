//! One audience, from the AI's opening stance to the advice that follows it.

use enum_map::{Enum, EnumMap};

use super::situation::{Difficulty, Purpose, Situation, dice};
use crate::{
    formula::{Formula, inputs},
    mechanics::tribute::{Dominance, Position, Stance, StanceRules},
    model::GameKey,
    named::named,
    scenario::rules,
};

inputs!(
    pub Arsenals { tribute, ai_nukes, player_nukes }
    pub Unrest { ai_power, player_power, dominant }
    pub Plight { afraid, ai_power, player_power }
    pub Purse { treasury }
    pub Contract { power, treasury }
);

rules! {
    pub struct AudienceRules {
        nuclear: Formula<Arsenals>,
        revolution: Formula<Unrest>,
        cancel_waiver: f64,
        mercenary_price: Formula<Contract>,
        dominance: Dominance,
        peace: PeaceRules,
        concessions: ConcessionRules,
        schism: SchismRules,
        policy: Policy,
        worth: Worth,
    }

    pub struct PeaceRules { with_dominant: f64, disband_distance: f64 }

    pub struct ConcessionRules { when: Formula<Plight>, grovel_cities: f64, cash: Formula<Purse> }

    pub struct SchismRules { ai_cities: f64, gap: f64 }

    /// The chance of each of the player's answers being yes.
    pub struct Policy { pay: f64, cancel_peace: f64, accept_peace: f64, hire: f64 }

    pub struct Worth { advance: f64, war: f64, hired_war: f64 }
}

named! {
    /// The faults of the original game.
    pub enum Fault { Menu, Mercenary, Schism }

    pub enum Concession { Advance, Cash, Grovel }

    pub enum Ending { Peace, NoTreaty, War }

    /// Everything that an audience rolls for.
    enum Toss { FearWaiver, CancelPeace, CancelWaiver, Pay, OfferDominant, AcceptPeace, Hire }
}

pub type Mended = EnumMap<Fault, bool>;

/// What came of the player's military proposal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Proposal {
    /// The option could be chosen, though no third civilization exists.
    EmptyMenu,
    TooDear {
        target: usize,
        price: f64,
    },
    Paid {
        target: usize,
        price: f64,
        war: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Audience {
    pub dominant: bool,
    pub stance: Stance,
    pub waived_by_fear: bool,
    pub revolution: bool,
    /// A republic gave up its wish to attack.
    pub restrained: bool,
    /// The third party with which the player is asked to cancel peace, and whether it did.
    pub request: Option<(usize, bool)>,
    pub waived_by_favor: bool,
    /// What the AI asked aloud.
    pub demand: f64,
    pub paid: bool,
    pub attacks: bool,
    pub peace_offered: bool,
    pub peace_declined: bool,
    pub concession: Option<Concession>,
    pub gold_conceded: f64,
    pub advances_conceded: f64,
    pub peace: bool,
    pub at_war: bool,
    pub disbanded: u32,
    pub proposal: Option<Proposal>,
    pub schism_advised: bool,
    /// Taking the AI's capital would really split it.
    pub schism_possible: bool,
    /// What the player is the better for it all, in gold.
    pub gain: f64,
}

impl Audience {
    pub fn ending(&self) -> Ending {
        match (self.peace, self.at_war) {
            (true, _) => Ending::Peace,
            (_, true) => Ending::War,
            _ => Ending::NoTreaty,
        }
    }

    pub fn tribute_paid(&self) -> f64 {
        if self.paid { self.demand } else { 0.0 }
    }

    pub fn cancelled_peace(&self) -> bool {
        matches!(self.request, Some((_, true)))
    }

    /// What the player paid for a war, and whether it got one.
    pub fn hire(&self) -> Option<(f64, bool)> {
        match self.proposal {
            Some(Proposal::Paid { price, war, .. }) => Some((price, war)),
            _ => None,
        }
    }
}

/// An audience while it is held.
struct Hearing<'a> {
    rules: &'a AudienceRules,
    facts: &'a Situation,
    mended: Mended,
    luck: EnumMap<Toss, f64>,
    so_far: Audience,
}

/// The luck depends only on `key`, so mending a fault changes nothing but what the fault touches.
pub fn hold(
    rules: &AudienceRules,
    wants: &StanceRules,
    facts: &Situation,
    mended: Mended,
    key: GameKey,
) -> Audience {
    let mut roll = dice(key, Purpose::Audience);
    let mut hearing =
        Hearing { rules, facts, mended, luck: EnumMap::from_fn(|_| roll()), so_far: Audience::default() };
    hearing.take_stance(wants);
    hearing.consult_senate();
    hearing.ask_to_cancel_peace();
    hearing.demand_tribute();
    hearing.talk_peace();
    if hearing.so_far.peace {
        hearing.disband_intruders();
        hearing.hear_proposal();
    }
    hearing.advise();
    Audience { gain: hearing.gain(), ..hearing.so_far }
}

impl Hearing<'_> {
    fn happens(&self, toss: Toss, chance: f64) -> bool {
        self.luck[toss] < chance
    }

    /// Points 1 to 5.
    fn take_stance(&mut self, wants: &StanceRules) {
        let Situation { player, ai, .. } = self.facts;
        let dominant = self.facts.place(player.power) == self.facts.slots as f64
            && player.nukes == 0.0
            && self.rules.dominance.holds(player.cities, ai.cities, self.facts.turn);
        let mut tribute = ai.attack - player.attack;
        if ai.nukes > 0.0 && player.nukes > 0.0 {
            let arsenals =
                Arsenals { tribute: tribute.abs(), ai_nukes: ai.nukes, player_nukes: player.nukes };
            tribute = self.rules.nuclear.eval(arsenals) * tribute.signum();
        }
        let position = Position {
            tribute,
            difficulty: self.facts.difficulty.into_usize() as f64,
            vendetta: self.facts.vendetta,
            dominant,
            aggression: self.facts.aggression,
            ai_power: ai.power,
            player_power: player.power,
        };
        let enemies = self.facts.others.iter().filter(|other| other.at_war_with_ai).map(|other| other.power);
        let stance = wants.stance(&position, enemies);
        let waived_by_fear = stance.demand > 0.0 && self.happens(Toss::FearWaiver, wants.waiver(&stance));
        let demand = if waived_by_fear { 0.0 } else { stance.demand };
        self.so_far = Audience {
            dominant,
            stance,
            waived_by_fear,
            demand,
            attacks: stance.wants_attack,
            ..Audience::default()
        };
    }

    /// Point 6.
    fn consult_senate(&mut self) {
        let Self { facts, so_far, .. } = self;
        if facts.republic && so_far.attacks && !facts.vendetta {
            let unrest = Unrest {
                ai_power: facts.ai.power,
                player_power: facts.player.power,
                dominant: so_far.dominant.into(),
            };
            so_far.revolution = self.rules.revolution.eval(unrest) != 0.0;
            so_far.restrained = !so_far.revolution;
            so_far.attacks = so_far.revolution;
        }
    }

    /// Point 7. It is always the last suitable civilization that the AI names.
    fn ask_to_cancel_peace(&mut self) {
        let suitable =
            self.facts.others.iter().rposition(|other| other.at_war_with_ai && other.at_peace_with_player);
        let Some(enemy) = suitable else { return };
        let agreed = self.happens(Toss::CancelPeace, self.rules.policy.cancel_peace);
        self.so_far.request = Some((enemy, agreed));
        if agreed
            && self.so_far.demand > 0.0
            && self.happens(Toss::CancelWaiver, self.rules.cancel_waiver / 100.0)
        {
            self.so_far.waived_by_favor = true;
            self.so_far.demand = 0.0;
        }
    }

    /// An AI that gets what it asked for does not attack.
    fn demand_tribute(&mut self) {
        let affordable = self.so_far.demand > 0.0 && self.so_far.demand <= self.facts.player.treasury;
        self.so_far.paid = affordable && self.happens(Toss::Pay, self.rules.policy.pay);
        self.so_far.attacks &= !self.so_far.paid && !self.so_far.waived_by_favor;
    }

    fn talk_peace(&mut self) {
        let willing = !self.so_far.dominant
            || self.happens(Toss::OfferDominant, self.rules.peace.with_dominant / 100.0);
        self.so_far.peace_offered = willing && !self.so_far.attacks;
        self.so_far.peace_declined =
            self.so_far.peace_offered && !self.happens(Toss::AcceptPeace, self.rules.policy.accept_peace);
        if self.so_far.peace_declined && self.facts.first_meeting {
            self.concede();
        }
        let so_far = &mut self.so_far;
        so_far.peace = so_far.peace_offered && (!so_far.peace_declined || so_far.concession.is_some());
        so_far.at_war = !so_far.peace && (so_far.attacks || self.facts.at_war);
    }

    /// Points 8 and 9.
    fn concede(&mut self) {
        let Self { facts, so_far, .. } = self;
        let rules = &self.rules.concessions;
        let plight = Plight {
            afraid: so_far.stance.afraid.into(),
            ai_power: facts.ai.power,
            player_power: facts.player.power,
        };
        if rules.when.eval(plight) == 0.0 {
            return;
        }
        let treasury = facts.ai.treasury + so_far.tribute_paid();
        let (concession, gold, advances) = if facts.ai.cities < rules.grovel_cities {
            (Concession::Grovel, treasury, facts.advances)
        } else if facts.advances > 0.0 {
            (Concession::Advance, 0.0, 1.0)
        } else {
            (Concession::Cash, rules.cash.eval(Purse { treasury }).clamp(0.0, treasury), 0.0)
        };
        if gold + advances > 0.0 {
            (so_far.concession, so_far.gold_conceded, so_far.advances_conceded) =
                (Some(concession), gold, advances);
        }
    }

    /// Point 10.
    fn disband_intruders(&mut self) {
        if self.facts.difficulty == Difficulty::Chieftain {
            let near = self
                .facts
                .intruders
                .iter()
                .filter(|&&distance| distance <= self.rules.peace.disband_distance);
            self.so_far.disbanded = near.count() as u32;
        }
    }

    /// Points 11 and 12.
    fn hear_proposal(&mut self) {
        let Self { facts, so_far, .. } = &*self;
        // The original counts the barbarians as a third civilization.
        let selectable = !facts.others.is_empty() || !self.mended[Fault::Menu];
        if !selectable || !self.happens(Toss::Hire, self.rules.policy.hire) {
            return;
        }
        let targets = facts.others.iter().enumerate().filter(|(_, other)| !other.at_war_with_ai);
        self.so_far.proposal = match targets.max_by(|a, b| a.1.power.total_cmp(&b.1.power)) {
            None => facts.others.is_empty().then_some(Proposal::EmptyMenu),
            Some((target, other)) => {
                let to_ai = so_far.tribute_paid() - so_far.gold_conceded;
                let contract = Contract { power: other.power, treasury: facts.ai.treasury + to_ai };
                let price = self.rules.mercenary_price.eval(contract).max(0.0);
                Some(if price <= facts.player.treasury - to_ai {
                    Proposal::Paid { target, price, war: self.mended[Fault::Mercenary] }
                } else {
                    Proposal::TooDear { target, price }
                })
            }
        };
    }

    /// Point 13.
    fn advise(&mut self) {
        let Self { facts, so_far, .. } = self;
        let ripe = so_far.at_war && facts.ai.cities > self.rules.schism.ai_cities;
        let lead = facts.place(facts.ai.power) - facts.place(facts.player.power);
        so_far.schism_possible = ripe && lead > 0.0 && facts.has_free_slot() && facts.capital;
        let believed = if self.mended[Fault::Schism] {
            so_far.schism_possible
        } else {
            ripe && lead > self.rules.schism.gap
        };
        so_far.schism_advised = facts.instant_advice && believed;
    }

    fn gain(&self) -> f64 {
        let (so_far, worth) = (&self.so_far, &self.rules.worth);
        let (price, hired_war) = so_far.hire().unwrap_or_default();
        let new_wars =
            f64::from(so_far.at_war) - f64::from(self.facts.at_war) + f64::from(so_far.cancelled_peace());
        so_far.gold_conceded - so_far.tribute_paid() - price + worth.advance * so_far.advances_conceded
            - worth.war * new_wars
            + worth.hired_war * f64::from(hired_war)
    }
}
