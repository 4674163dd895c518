//! Looking ahead. A planner plays out its choices in games built from what it believes: every so often its
//! strategies, and before each army moves, the most promising moves.

use arrayvec::ArrayVec;

use super::{
    memory::{Memory, Remembers},
    persona::{Persona, Personas},
    weighing::Weigher,
};
use crate::{
    model::GameKey,
    models::candlebre::{
        context::{Context, Player, Reply},
        prelude::*,
    },
};

/// By how many provinces a strategy, or a move, must look better than the obvious one: a few games are noisy.
const STRATEGY_MARGIN: f64 = 1.5;
const MOVE_MARGIN: f64 = 0.15;

/// A rival this many provinces behind another is about a third as much of a threat.
const TELLING_LEAD: f64 = 8.0;

/// Gold worth this many turns of a province's income counts as a province.
const PROVINCE_IN_TURNS: f64 = 40.0;

/// The most that `plan.moves` allows, and waiting.
const MOST_MOVES: usize = 51;

/// Something to play out.
#[derive(Clone, Copy)]
enum Candidate {
    /// Taking up a persona's weights, or keeping its own.
    Strategy(Option<usize>),
    /// A move by an army, or waiting.
    Move(Option<Order>),
}

#[derive(Clone)]
pub struct Planner<'r> {
    weigher: Weigher,
    persona: &'r Persona,
    personas: &'r Personas,
    /// The persona whose weights it has taken up.
    strategy: Option<usize>,
    /// The game that each rollout overwrites, and room for an army's options, so that play allocates nothing.
    imagined: Game<'r>,
    options: Vec<Weighed>,
    planned: Option<Order>,
    /// Kept only when they are wanted.
    reasons: Option<Vec<Reason>>,
}

impl<'r> Planner<'r> {
    pub fn new(
        weigher: Weigher,
        persona: &'r Persona,
        personas: &'r Personas,
        game: &Game<'r>,
        key: GameKey,
        explains: bool,
    ) -> Self {
        // An army weighs at most an attack on each province, and a march to it.
        let options = Vec::with_capacity(2 * game.book.map.size());
        let mut imagined = Game::new(game.book, key, Log::default());
        imagined.seat_as(game);
        Self {
            weigher,
            persona,
            personas,
            strategy: None,
            imagined,
            options,
            planned: None,
            reasons: explains.then(Vec::new),
        }
    }

    fn adopt(&mut self, persona: usize) {
        self.strategy = Some(persona);
        self.weigher.adopt(self.personas.get(persona).weights);
    }

    fn plan_move(&mut self, view: &View, question: &Question) -> Option<Order> {
        self.options.clear();
        let obvious = self.weigher.list_options(view, question, &mut self.options);
        let mut moves = ArrayVec::<_, MOST_MOVES>::from_iter([obvious]);
        while moves.len() < self.persona.plan.moves {
            let untried = self.options.iter().filter(|option| !moves.contains(&Some(option.order)));
            let Some(best) = untried.min_by(|a, b| b.worth.total_cmp(&a.worth)) else { break };
            moves.push(Some(best.order));
        }
        if obvious.is_some() {
            moves.push(None);
        }
        if moves.len() == 1 {
            return obvious;
        }
        match self.pick(
            view,
            moves.into_iter().map(Candidate::Move),
            self.persona.plan.move_horizon,
            MOVE_MARGIN,
        ) {
            Candidate::Move(order) => order,
            Candidate::Strategy(_) => obvious,
        }
    }

    /// The first candidate, unless another does better by `margin`. All meet the same luck, so that their
    /// differences show in fewer games.
    fn pick(
        &mut self,
        view: &View,
        candidates: impl Iterator<Item = Candidate>,
        horizon: u32,
        margin: f64,
    ) -> Candidate {
        let (rollouts, seed) = (self.persona.plan.rollouts, self.weigher.dice.in_turn(view.turn()).bits());
        let (mut best, mut prospects) = (None, Vec::new());
        for candidate in candidates {
            let leads = (0..rollouts.into())
                .map(|game| self.play_out(view, GameKey { seed, game }, candidate, horizon));
            let prospect = leads.sum::<f64>() / f64::from(rollouts);
            match best {
                None => best = Some((candidate, prospect + margin)),
                Some((_, to_beat)) if prospect > to_beat => best = Some((candidate, prospect)),
                Some(_) => {}
            }
            prospects.extend(self.reasons.is_some().then(|| (self.course(candidate), prospect)));
        }
        if let Some(reasons) = &mut self.reasons {
            reasons.push(Reason::LookedAhead(prospects));
        }
        best.expect("there is always the obvious candidate").0
    }

    fn course(&self, candidate: Candidate) -> Course {
        match candidate {
            Candidate::Strategy(persona) => {
                Course::Strategy(persona.map(|persona| self.personas.name(persona).into()))
            }
            Candidate::Move(order) => Course::Move(order),
        }
    }

    /// Plays an imagined game on, and returns how far ahead of the field it ends up, in provinces.
    fn play_out(&mut self, view: &View, key: GameKey, candidate: Candidate, horizon: u32) -> f64 {
        let (me, until) = (view.me, view.turn() + horizon);
        view.imagine(&mut self.imagined, key);
        // It takes every rival for `balanced`, in no particular mood.
        let player = |id| match PlayerDice::new(key, id) {
            dice if id == me => self.weigher.double(dice),
            dice => Weigher::new(self.personas.get(0).weights, dice),
        };
        let mut players: ArrayVec<_, MAX_PLAYERS> =
            PlayerSet::first(view.book().factions.len()).map(player).collect();
        view.rivals().for_each(|rival| players[rival.place()].survey(&self.imagined.view(rival)));
        if let Candidate::Strategy(Some(persona)) = candidate {
            players[me.place()].adopt(self.personas.get(persona).weights);
        }
        let mut game =
            Context::new(&mut self.imagined, players.iter_mut().map(|player| player as &mut dyn Player));
        match candidate {
            Candidate::Strategy(_) => game.finish_turn_from(me.place()),
            Candidate::Move(order) => {
                if let Some(Order::March(march)) = order.filter(|&order| game.execute(me, order).is_some()) {
                    game.consult(me, &Question::Assault { army: march.army });
                }
                game.judge_conquest();
                game.finish_turn_from(me.place() + 1);
            }
        }
        while game.ending.is_none() && game.living.has(me) && game.turn < until {
            game.play_turn();
        }
        let own = strength(&game, me);
        let threat = |rival| libm::exp(((strength(&game, rival) - own) / TELLING_LEAD).clamp(-100.0, 100.0));
        let field: f64 = game.rivals(me).map(threat).sum();
        (-TELLING_LEAD * libm::log(field)).min(2.0 * game.provinces_to_win())
    }
}

impl Remembers for Planner<'_> {
    fn memorise(&self, memory: &mut Memory) {
        let Self { weigher, strategy, personas, persona: _, imagined: _, options: _, planned: _, reasons: _ } =
            self;
        weigher.memorise(memory);
        memory.strategy = strategy.map(|persona| personas.name(persona).into());
    }

    fn recall(&mut self, memory: &Memory) {
        self.weigher.recall(memory);
        if let Some(persona) = memory.strategy.as_ref().and_then(|name| self.personas.find(name)) {
            self.adopt(persona);
        }
    }
}

impl Player for Planner<'_> {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_> {
        match question {
            Question::Campaign { .. } | Question::Assault { .. } => {
                self.planned = self.plan_move(view, question);
                Ok(self.planned.as_ref())
            }
            _ => self.weigher.answer(view, question),
        }
    }

    fn worth(&self, view: &View, question: &Question, option: &Order) -> f64 {
        self.weigher.worth(view, question, option)
    }

    fn next_rival(&mut self, view: &View, topic: Topic, round: u32) -> Option<PlayerId> {
        self.weigher.next_rival(view, topic, round)
    }

    fn begin_turn(&mut self, view: &View) {
        let Persona { plan, strategies, .. } = self.persona;
        if !view.turn().is_multiple_of(plan.every) {
            return;
        }
        let candidates =
            [None].into_iter().chain(strategies.iter().copied().map(Some)).map(Candidate::Strategy);
        if let Candidate::Strategy(Some(persona)) = self.pick(view, candidates, plan.horizon, STRATEGY_MARGIN)
        {
            self.adopt(persona);
        }
    }

    fn survey(&mut self, view: &View) {
        self.weigher.survey(view);
    }

    fn take_reasons(&mut self) -> Vec<Reason> {
        let mut reasons = self.weigher.take_reasons();
        reasons.extend(self.reasons.iter_mut().flat_map(|own| own.drain(..)));
        reasons
    }
}

/// Land, with what gold, troops, leaders and honor may yet turn into.
fn strength(game: &Game, faction: PlayerId) -> f64 {
    let (map, victory) = (&game.book.map, 0.25 * game.provinces_to_win());
    let land = game.dominion(faction) as f64;
    if game.ending.is_some() || !game.living.has(faction) {
        return land + victory * flag(game.ending.is_some_and(|ending| ending.winner == faction));
    }
    let means = game.gold.total(faction) + 2.0 * game.truth(faction).military_value(faction);
    let province = PROVINCE_IN_TURNS * (map.total_income() / map.size() as f64).max(1.0);
    let rest = f64::from(game.rules[faction].war.rest + 1);
    // A leader is the next conquest, and more so the sooner his army is rested.
    let ready = |rested_by: u32| 1.0 - 0.5 * f64::from(rested_by.saturating_sub(game.turn)) / rest;
    let leaders: f64 = game.realms[faction].armies.iter().flatten().map(|army| ready(army.rested_by)).sum();
    let glory = (game.honor.of(faction) / game.book.victory.honor).clamp(0.0, 1.0);
    land + means / province + leaders + victory * libm::pow(glory, 6.0)
}
