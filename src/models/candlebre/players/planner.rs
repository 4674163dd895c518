//! Looking ahead. A planner plays out its choices in games built from what it believes: every so often its
//! strategies, and before each army moves, the most promising moves.

use arrayvec::ArrayVec;

use super::{
    Player,
    decision::{Choice, Decision, Musing},
    persona::Weights,
};
use crate::{model::GameKey, models::candlebre::prelude::*};

/// By how many provinces a strategy, or a move, must look better than the obvious one: a few games are noisy.
const STRATEGY_MARGIN: f64 = 1.5;
const MOVE_MARGIN: f64 = 0.15;
/// A rival this many provinces behind another is about a third as much of a threat.
const TELLING_LEAD: f64 = 8.0;
/// Gold worth this many turns of a province's income counts as a province.
const PROVINCE_IN_TURNS: f64 = 40.0;

/// The most that `plan.moves` allows, and waiting.
const MOST_MOVES: usize = 51;

/// What a planner has played out.
#[derive(Clone, Copy, Debug)]
pub enum Course {
    /// Taking up a persona's weights, or keeping its own.
    Strategy(Option<usize>),
    /// A move by an army, or waiting.
    Move(Option<Order>),
}

/// Where planners think. It is made with the game, so that they allocate nothing in play.
#[derive(Clone)]
pub struct Sketchpad<'r> {
    imagined: Game<'r>,
    musing: Musing,
}

impl<'r> Sketchpad<'r> {
    #[inline(never)]
    pub fn new(real: &Game<'r>) -> Box<Self> {
        let mut imagined = Game { log: Default::default(), ..real.clone() };
        imagined.make_room();
        // An army weighs at most an attack on each province, and a march to it.
        let options = Some(Vec::with_capacity(2 * imagined.book.map.size()));
        Box::new(Self { imagined, musing: Musing { lot: None, options, thorough: true } })
    }
}

impl Game<'_> {
    pub fn look_ahead(&mut self, me: PlayerId) {
        let every = self.players[me].plans_every;
        if every > 0 && self.turn.is_multiple_of(every) {
            self.plan_strategy(me);
        }
    }

    /// Not inlined: an imagined game would take up stack in every turn of every player.
    #[inline(never)]
    fn plan_strategy(&mut self, me: PlayerId) {
        let persona = self.book.personas.get(self.players[me].persona);
        let strategies = [None].into_iter().chain(persona.strategies.iter().copied().map(Some));
        if let Course::Strategy(strategy) =
            self.pick(me, strategies.map(Course::Strategy), persona.plan.horizon, STRATEGY_MARGIN)
        {
            self.adopt(me, strategy);
        }
    }

    #[inline(never)]
    pub(super) fn plan_move(&mut self, me: PlayerId, question: &Question) -> Option<Choice> {
        let plan = &self.book.personas.get(self.players[me].persona).plan;
        let mut pad = self.sketchpad.take().unwrap_or_else(|| Sketchpad::new(self));
        pad.musing.options.iter_mut().for_each(Vec::clear);
        let mut obvious = None;
        Decision::new(self.view(me), &self.players[me], &mut obvious)
            .musing(&mut pad.musing)
            .consider(question);
        let mut moves = ArrayVec::<_, MOST_MOVES>::from_iter([obvious.map(|choice| choice.order)]);
        while moves.len() < plan.moves {
            let untried =
                pad.musing.options.iter().flatten().filter(|option| !moves.contains(&Some(option.order)));
            let Some(best) = untried.min_by(|a, b| b.worth.total_cmp(&a.worth)) else { break };
            moves.push(Some(best.order));
        }
        if obvious.is_some() {
            moves.push(None);
        }
        self.sketchpad = Some(pad);
        if moves.len() == 1 {
            return obvious;
        }
        let Course::Move(order) =
            self.pick(me, moves.into_iter().map(Course::Move), plan.move_horizon, MOVE_MARGIN)
        else {
            return obvious;
        };
        order.map(|order| Choice { order, cost: None, stake: 0.0, chance: Chance::SURE })
    }

    /// The first course, unless another does better by `margin`. All meet the same luck, so that their
    /// differences show in fewer games.
    fn pick(
        &mut self,
        me: PlayerId,
        courses: impl Iterator<Item = Course>,
        horizon: u32,
        margin: f64,
    ) -> Course {
        let rollouts = self.book.personas.get(self.players[me].persona).plan.rollouts;
        let seed = self.dice(me, Mechanic::Choice).bits();
        // It takes every rival for `balanced`, in no particular mood.
        let weights = self.book.personas.get(0).weights;
        let stand_in = Player::new(0, weights, 0);
        let mut pad = self.sketchpad.take().unwrap_or_else(|| Sketchpad::new(self));
        let (mut best, mut prospects) = (None, Vec::new());
        for course in courses {
            let outcomes = (0..rollouts.into()).map(|game| {
                self.view(me).imagine(&mut pad.imagined, GameKey { seed, game }, stand_in);
                pad.imagined.play_out(me, course, horizon)
            });
            let prospect = outcomes.sum::<f64>() / f64::from(rollouts);
            match best {
                None => best = Some((course, prospect + margin)),
                Some((_, to_beat)) if prospect > to_beat => best = Some((course, prospect)),
                Some(_) => {}
            }
            prospects.extend(self.log.traces().then_some((course, prospect)));
        }
        self.sketchpad = Some(pad);
        self.log.note(self.turn, || GameEvent::Plan { faction: me, prospects });
        best.expect("there is always the obvious course").0
    }

    fn adopt(&mut self, me: PlayerId, strategy: Option<usize>) {
        let player = &mut self.players[me];
        if let Some(persona) = strategy {
            let weights =
                Weights { attention: player.weights.attention, ..self.book.personas.get(persona).weights };
            *player = Player {
                outlook: player.outlook,
                ..Player::new(player.persona, weights, player.plans_every)
            };
        }
    }

    /// Plays an imagined game on, and returns how far ahead of the field `me` ends up, in provinces.
    fn play_out(&mut self, me: PlayerId, course: Course, horizon: u32) -> f64 {
        self.players[me].plans_every = 0;
        self.rivals(me).for_each(|rival| self.take_stock(rival));
        let until = self.turn + horizon;
        match course {
            Course::Strategy(strategy) => {
                self.adopt(me, strategy);
                self.finish_turn_from(me.place());
            }
            Course::Move(order) => {
                if let Some(Order::March(march)) = order.filter(|&order| self.execute(me, order).is_some()) {
                    self.consult(me, Question::Assault(march.army));
                }
                self.judge_conquest();
                self.finish_turn_from(me.place() + 1);
            }
        }
        while self.ending.is_none() && self.living.has(me) && self.turn < until {
            self.play_turn();
        }
        let own = self.strength(me);
        let threat = |rival| libm::exp(((self.strength(rival) - own) / TELLING_LEAD).clamp(-100.0, 100.0));
        let field: f64 = self.rivals(me).map(threat).sum();
        (-TELLING_LEAD * libm::log(field)).min(2.0 * self.provinces_to_win())
    }

    /// Land, with what gold, troops, leaders and honor may yet turn into.
    fn strength(&self, faction: PlayerId) -> f64 {
        let (map, victory) = (&self.book.map, 0.25 * self.provinces_to_win());
        let land = self.dominion(faction) as f64;
        if self.ending.is_some() || !self.living.has(faction) {
            return land + victory * flag(self.ending.is_some_and(|ending| ending.winner == faction));
        }
        let means = self.gold.total(faction) + 2.0 * self.truth(faction).military_value(faction);
        let province = PROVINCE_IN_TURNS * (map.total_income() / map.size() as f64).max(1.0);
        let rest = f64::from(self.rules[faction].war.rest + 1);
        // A leader is the next conquest, and more so the sooner his army is rested.
        let ready = |rested_by: u32| 1.0 - 0.5 * f64::from(rested_by.saturating_sub(self.turn)) / rest;
        let leaders: f64 =
            self.realms[faction].armies.iter().flatten().map(|army| ready(army.rested_by)).sum();
        let glory = (self.honor.of(faction) / self.book.victory.honor).clamp(0.0, 1.0);
        land + means / province + leaders + victory * libm::pow(glory, 6.0)
    }
}
