//! The player behind every persona. Asked a question, it proposes some options and takes the one whose gain times
//! its chance, less its price, is greatest. Chances and prices come from the actions' own definitions, so it follows
//! any change to the rules.
//!
//! Each topic's file has two parts: what any action of that topic is worth ([`Valued`]), and which ones come to
//! mind ([`Decision`]).

mod aims;
mod battle;
mod campaign;
mod court;
mod decision;
mod declared;
mod diplomacy;
mod economy;
mod espionage;
mod leans;
mod letters;
mod murder;
mod muster;
mod outlook;
mod plans;
mod powers;
mod replies;
mod staff;
mod terms;
mod tribute;
mod valuer;
mod values;

pub use self::{
    aims::{Aims, Claim},
    leans::Leans,
    outlook::{Outlook, Rival},
    plans::{Plans, Situation},
};
use self::{
    decision::{Choice, Decision, Shortlist},
    plans::Matter,
    valuer::{Prospect, Stakes, Valued, Valuer},
};
use super::{
    memory::{Memory, Remembers},
    persona::Weights,
};
use crate::models::candlebre::{
    actions::sample,
    context::{Player, Reply},
    prelude::*,
};

/// The names that every topic uses.
mod prelude {
    pub(super) use super::{Decision, Stakes, Valued, Valuer, plans::Matter};
    pub use crate::models::candlebre::{actions::Action, prelude::*};
}

#[derive(Clone)]
pub struct Weigher {
    weights: Weights,
    /// Its weights never leave it idle, or choosing by lot.
    is_steady: bool,
    pub dice: PlayerDice,
    pub outlook: Outlook,
    plans: Plans,
    /// A trained player's, which sets them before each survey.
    pub leans: Option<Box<Leans>>,
    /// How often the rival in hand has come up before; `None` if it would not attend to one now.
    visit: Option<usize>,
    /// Its latest choice, for which it may next be offered aid.
    last: Option<Choice>,
    /// The answer that it has lent, if that is not `last`.
    other_answer: Option<Order>,
    /// Kept only when they are wanted.
    reasons: Option<Vec<Reason>>,
}

impl Weigher {
    pub fn new(weights: Weights, dice: PlayerDice) -> Self {
        let (is_steady, outlook) = (weights.is_steady(), Outlook::default());
        Self {
            weights,
            is_steady,
            dice,
            outlook,
            plans: Plans::default(),
            leans: None,
            visit: None,
            last: None,
            other_answer: None,
            reasons: None,
        }
    }

    pub fn explaining(self, wanted: bool) -> Self {
        Self { reasons: wanted.then(Vec::new), ..self }
    }

    /// The same player with other luck, for an imagined game.
    pub fn double(&self, dice: PlayerDice) -> Self {
        Self { dice, reasons: None, leans: None, ..*self }
    }

    /// Takes up another persona's weights. Its attention stays its own.
    pub fn adopt(&mut self, weights: Weights) {
        self.weights = Weights { attention: self.weights.attention, ..weights };
        (self.is_steady, self.plans) = (self.weights.is_steady(), Plans::default());
    }

    /// For a trained player, whose weights follow the game.
    pub fn reweigh(&mut self, weights: Weights) {
        self.weights = weights;
    }

    /// Its best option, after putting every option that it thinks of in `all`.
    pub fn list_options(&self, view: &View, question: &Question, all: &mut Vec<Weighed>) -> Option<Order> {
        let (mut best, mut shortlist) = (None, Shortlist { options: all, is_complete: true });
        Decision::new(self.valuer(view, question), &mut Plans::default(), &mut best, Some(&mut shortlist))
            .propose(self.visit);
        best.map(|choice| choice.order)
    }

    #[inline(always)]
    fn valuer<'a>(&'a self, view: &View<'a>, question: &'a Question) -> Valuer<'a> {
        let valuer = Valuer::new(view, &self.weights, self.leans.as_deref(), &self.outlook, question);
        let Question::Aid { order, .. } = question else { return valuer };
        let chosen = self.last.as_ref().filter(|choice| choice.order == *order);
        Valuer { aided: chosen.map_or_else(|| valuer.appraise(order).1, |choice| choice.prospect), ..valuer }
    }

    /// For a player that may be idle or choose by lot, or whose reasons are wanted, and for aid.
    #[inline(never)]
    fn answer_with_care(&mut self, view: &View, question: &Question) -> Option<Order> {
        if !self.is_steady {
            let dice = self.dice.in_turn(view.turn());
            if dice.unit() >= self.weights.activity {
                return None;
            }
            if dice.unit() < self.weights.whim {
                return self.answer_by_lot(view, question);
            }
        }
        let (mut best, mut options) = (None, Vec::new());
        let mut shortlist =
            self.reasons.is_some().then_some(Shortlist { options: &mut options, is_complete: false });
        let mut plans = self.plans;
        Decision::new(self.valuer(view, question), &mut plans, &mut best, shortlist.as_mut())
            .propose(self.visit);
        self.plans = plans;
        if question.topic() != Topic::Aid {
            self.last = best;
        }
        if let Some(reasons) = self.reasons.as_mut().filter(|_| !options.is_empty()) {
            reasons.push(Reason::Weighed { topic: question.topic(), options });
        }
        best.map(|choice| choice.order)
    }

    fn answer_by_lot(&mut self, view: &View, question: &Question) -> Option<Order> {
        let order = sample(view, question, self.dice.in_turn(view.turn()))?;
        if self.reasons.is_some() {
            let options = vec![Weighed { chosen: true, ..self.valuer(view, question).appraise(&order).0 }];
            self.reasons.get_or_insert_default().push(Reason::Weighed { topic: question.topic(), options });
        }
        self.last = None;
        Some(order)
    }
}

impl Remembers for Weigher {
    fn memorise(&self, memory: &mut Memory) {
        // Every field is named, so that a new one cannot be forgotten. The rest follow from the persona and the mood,
        // or last for no more than a turn.
        let Self {
            outlook,
            plans,
            weights: _,
            leans: _,
            is_steady: _,
            dice: _,
            visit: _,
            last: _,
            other_answer: _,
            reasons: _,
        } = self;
        (memory.outlook, memory.plans) = (Some(*outlook), Some(*plans));
    }

    fn recall(&mut self, memory: &Memory) {
        self.outlook = memory.outlook.unwrap_or(self.outlook);
        self.plans = memory.plans.unwrap_or(self.plans);
    }
}

impl Player for Weigher {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_> {
        if let Question::Aid { aid, .. } = *question
            && self.is_steady
            && self.leans.is_none()
            && !Boost::ALL.iter().any(|boost| boost.aid() == aid && boost.is_within_means(view))
        {
            return Ok(None);
        }
        if !self.is_steady || self.reasons.is_some() || question.topic() == Topic::Aid {
            self.other_answer = self.answer_with_care(view, question);
            self.other_answer.iter().for_each(|order| self.outlook.commit(view, question, order));
            return Ok(self.other_answer.as_ref());
        }
        self.last = None;
        let valuer = Valuer::new(view, &self.weights, self.leans.as_deref(), &self.outlook, question);
        Decision::new(valuer, &mut self.plans, &mut self.last, None).propose(self.visit);
        Ok(self
            .last
            .as_ref()
            .map(|choice| &choice.order)
            .inspect(|order| self.outlook.commit(view, question, order)))
    }

    fn worth(&self, view: &View, question: &Question, option: &Order) -> f64 {
        self.valuer(view, question).appraise(option).0.worth
    }

    fn next_rival(&mut self, view: &View, topic: Topic, round: u32) -> Option<PlayerId> {
        let urgent =
            self.outlook.pressing.filter(|&rival| topic == Topic::Diplomacy && view.rivals().has(rival));
        let due = match (urgent, round) {
            (Some(rival), 0) => Some((rival, view.turn() as usize)),
            (Some(rival), _) => {
                self.weights.agenda(view, topic, round - 1).filter(|&(other, _)| other != rival)
            }
            (None, _) => self.weights.agenda(view, topic, round),
        };
        self.visit = due.map(|(_, visit)| visit);
        due.map(|(rival, _)| rival)
    }

    fn survey(&mut self, view: &View) {
        let has_news = || self.outlook.has_aims && self.outlook.has_news_of_a_claim(view);
        // A trained player's weights move in every turn, and it then alters the outlook.
        if self.leans.is_some() || self.plans.are_upset(view) || has_news() {
            self.plans.renew(view, self.weights.routine);
            self.outlook.update(view, &self.weights, self.plans.reviews);
        } else {
            self.outlook.refresh(view, &self.weights);
        }
    }

    /// Each test is the first that it would make of the question.
    fn interests(&self, view: &View) -> Topics {
        if !self.is_steady || self.weights.routine == 0 {
            return Topics::ALL;
        }
        let (own, outlook, turn) = (view.own(), &self.outlook, view.turn());
        let surplus = (view.gold(Budget::Military) - view.gold(Budget::Infrastructure)).abs();
        let can_keep_more = outlook.spare_upkeep >= view.rules.units.upkeep;
        let spies = self.weights.agenda(view, Topic::Espionage, 0).is_some();
        Topics::ALL
            .keeping(Topic::Budget, (surplus > economy::IMBALANCE * outlook.revenue) | own.clergy)
            .keeping(Topic::Purchase, own.holdings.neighbours.into_iter().any(|to| !view.chooses(to)))
            .keeping(Topic::Court, turn.is_multiple_of(court::EVERY))
            .keeping(Topic::Staff, spies)
            .keeping(Topic::Espionage, spies)
            .keeping(
                Topic::Leaders,
                turn.is_multiple_of(muster::LEADERS_EVERY) || own.armies.iter().all(Option::is_none),
            )
            .keeping(Topic::Garrisons, can_keep_more)
            .keeping(Topic::Recruits, can_keep_more)
    }

    fn take_reasons(&mut self) -> Vec<Reason> {
        self.reasons.as_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Decision<'_> {
    #[inline(always)]
    fn propose(&mut self, visit: Option<usize>) {
        match (self.question, visit) {
            (Question::Budget, _) => self.budget(),
            (Question::Study, _) => Track::ALL.iter().for_each(|&track| self.weigh(Study(track))),
            (Question::Funding, _) => self.weigh(FundResearch),
            (Question::Build, _) => self.build(),
            (Question::Powers, _) => self.powers(),
            (Question::Purchase, _) => self.purchase(),
            (&Question::Diplomacy { rival }, Some(visit)) => self.diplomacy(rival, visit),
            (Question::Court, _) => self.court(),
            (Question::Staff, Some(_)) => self.consider(Matter::Staff, Self::staff),
            (&Question::Espionage { rival }, Some(visit)) => self.espionage(rival, visit),
            (Question::Diplomacy { .. } | Question::Staff | Question::Espionage { .. }, None) => {}
            (Question::Leaders, _) => self.leaders(),
            (Question::Garrisons, _) => self.garrisons(),
            (&Question::Recruits { army }, _) => self.recruits(army),
            (&Question::Campaign { army }, _) => self.campaign(army),
            (&Question::Assault { army }, _) => self.assault(army),
            (&Question::Captives { owner }, _) => self.captives(owner),
            (Question::Embarrassment, _) => self.embarrassment(),
            (&Question::Aid { aid, .. }, _) => self.aid(aid),
            (Question::Withdrawal, _) => self.withdrawal(),
            (Question::BattleSpy, _) => self.battle_spy(),
            (&Question::Loot { fallen }, _) => self.weigh_one(Loot { fallen }),
            (&Question::GiftOffered { from, .. }, _) => self.weigh_one(DeclineGift { to: from }),
            (Question::MercyOffered { sentence }, _) => self.weigh_one(RefuseMercy { to: sentence.captor }),
            (&Question::LetterReceived { from, ref letter, overdue }, _) => {
                self.answer_letter(from, letter, overdue)
            }
            (&Question::TreatyOffered { from, .. } | &Question::RequestReceived { from, .. }, _) => {
                self.weigh_one(Accept { to: from })
            }
            (&Question::CounterOffer { ref letter, price }, _) => self.counter_offer(letter, price),
            (&Question::Titles { province, holder }, _) => self.weigh_one(NullifyTitles { province, holder }),
            (&Question::Uprising { province, by }, _) => self.resist(province, by),
            (Question::Murder, _) => self.murder(),
            (&Question::Guards { suspect, awareness }, _) => {
                self.weigh_one(CallGuards { suspect, awareness })
            }
            (Question::Envoy, _) => self.envoy(),
            (&Question::Tribute { to, gold, .. }, _) => self.weigh_one(PayTribute { to, demand: gold }),
            (&Question::League { with, against }, _) => self.weigh_one(JoinLeague { with, against }),
        }
        if let Some(leans @ Leans { unusual: Some(order), .. }) = self.leans {
            self.weigh_unusual(order, leans.toward_unusual());
        }
    }
}
