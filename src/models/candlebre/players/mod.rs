//! Players. Asked a question, one lists some options and takes the one whose gain times its chance, less its
//! price, is greatest. Chances and prices come from the actions' own definitions, so players follow any
//! change to the rules. Gains are judgements, in gold; the files here make them by topic.

mod battle;
mod campaign;
mod court;
mod decision;
mod diplomacy;
mod economy;
mod espionage;
mod letters;
mod murder;
mod muster;
mod outlook;
pub mod persona;
mod planner;
mod powers;
mod staff;
mod tribute;
mod values;

pub use self::{
    decision::{Choice, Weighed},
    planner::{Course, Sketchpad},
};
use self::{
    decision::{Decision, Musing},
    outlook::Outlook,
    persona::Weights,
};
use super::{
    dice::Stream,
    prelude::*,
    rules::{Faction, Rulebook},
};

#[derive(Clone, Copy)]
pub struct Player {
    pub persona: usize,
    weights: Weights,
    /// Its weights never leave it idle, or acting on a whim.
    is_steady: bool,
    /// Turns between looks ahead, or 0.
    plans_every: u32,
    /// How many rivals it has already attended to on the matter in hand.
    sitting: u32,
    outlook: Outlook,
}

impl Player {
    pub fn draw(book: &Rulebook, faction: &Faction, dice: &mut Stream) -> Self {
        let persona = faction.personas[dice.below(faction.personas.len() as u32) as usize];
        let drawn = book.personas.get(persona);
        Self::new(persona, drawn.weights.tempered(dice), drawn.plan.every)
    }

    fn new(persona: usize, weights: Weights, plans_every: u32) -> Self {
        let is_steady = weights.whim <= 0.0 && weights.activity >= 1.0;
        Self { persona, weights, is_steady, plans_every, sitting: 0, outlook: Outlook::default() }
    }

    pub fn plans(&self) -> bool {
        self.plans_every > 0
    }
}

impl Game<'_> {
    /// The player sums up its position, which its choices until its next turn rest on.
    pub fn take_stock(&mut self, faction: PlayerId) {
        self.players[faction].outlook = Outlook::of(&self.view(faction), &self.players[faction].weights);
    }

    /// Puts a question once for each rival that the player attends to in this turn.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn consult_on_rivals(&mut self, faction: PlayerId, question: Question) {
        let pace = self.players[faction].weights.pace(&self.view(faction));
        for sitting in (0..).take_while(|&sitting| f64::from(sitting) < pace) {
            self.players[faction].sitting = sitting;
            self.consult(faction, question);
        }
        self.players[faction].sitting = 0;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decide(&mut self, faction: PlayerId, question: &Question, choice: &mut Option<Choice>) {
        let Player { plans_every, is_steady, .. } = &self.players[faction];
        if matches!(question, Question::Campaign(_) | Question::Assault(_)) && *plans_every > 0 {
            *choice = self.plan_move(faction, question);
        } else if !is_steady || self.log.wants_reasons() {
            self.decide_at_length(faction, question, choice);
        } else {
            Decision::new(self.view(faction), &self.players[faction], choice).consider(question);
        }
    }

    /// The same decision, for a player that may be idle or act on a whim, or whose reasons are wanted.
    #[cold]
    fn decide_at_length(&mut self, faction: PlayerId, question: &Question, choice: &mut Option<Choice>) {
        let Weights { whim, activity, .. } = self.players[faction].weights;
        let mut lot = None;
        if !self.players[faction].is_steady {
            let dice = self.dice(faction, Mechanic::Choice);
            if dice.unit() >= activity {
                return;
            }
            lot = (dice.unit() < whim).then(|| dice.fork());
        }
        let mut musing = Musing { lot, options: self.log.wants_reasons().then(Vec::new), thorough: false };
        Decision::new(self.view(faction), &self.players[faction], choice)
            .musing(&mut musing)
            .consider(question);
        if let Some(options) = musing.options.filter(|options| !options.is_empty()) {
            self.log.note(self.turn, || GameEvent::Choice { faction, question: *question, options });
        }
    }
}

impl Decision<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn consider(&mut self, question: &Question) {
        match *question {
            Question::Budget => self.budget(),
            Question::Study => self.study(),
            Question::Funding => self.funding(),
            Question::Build => self.build(),
            Question::Powers => self.powers(),
            Question::Purchase => self.purchase(),
            Question::Diplomacy => self.diplomacy(),
            Question::Court => self.court(),
            Question::Staff => self.staff(),
            Question::Espionage => self.espionage(),
            Question::Leaders => self.leaders(),
            Question::Garrisons => self.garrisons(),
            Question::Recruits(army) => self.recruits(army),
            Question::Campaign(army) => self.campaign(army),
            Question::Assault(army) => self.assault(army),
            Question::Captives(owner) => self.captives(owner),
            Question::Embarrassment => self.embarrassment(),
            Question::Aid { aid, stake, chance } => self.aid(aid, stake, chance),
            Question::Withdrawal => self.withdrawal(),
            Question::BattleSpy => self.battle_spy(),
            Question::Loot { fallen } => self.loot(fallen),
            Question::GiftOffered { from, gift, honor } => self.gift_offered(from, gift, honor),
            Question::MercyOffered { sentence } => self.mercy_offered(sentence),
            Question::LetterReceived { from, letter } => self.letter_received(from, letter),
            Question::CounterOffer { letter, price } => self.counter_offer(letter, price),
            Question::Titles { province, holder } => self.titles(province, holder),
            Question::Uprising { province, by } => self.resist(province, by),
            Question::Murder => self.murder(),
            Question::Guards { suspect, awareness } => self.guards(suspect, awareness),
            Question::Envoy => self.envoy(),
            Question::Tribute { to, gold, threat } => self.tribute(to, gold, threat),
            Question::League { with, against } => self.join_league(with, against),
        }
    }
}
