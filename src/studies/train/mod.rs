//! `train`: gives the scenario a player that has learnt its rules.

pub mod odds;
pub mod tables;
pub mod verdict;

use super::{
    lab::Lab,
    overlay::Overlay,
    study::{Findings, NextStep, Plan, Study, StudyKind, refuse_oversized},
    training::{Course, Rivals, arena_of, deeds, unused_name, words},
};
use crate::{
    error::{Error, Result},
    model::{
        Compiler, Model,
        learning::{Arena, Policy},
    },
    output::{SCENARIO_FILE, Settings, flag},
    scenario::{Scenario, one_of},
    table::{Table, ranked},
    wording::{counted, quoted},
};

pub static KIND: StudyKind =
    StudyKind { command: "train", question: "a trained player", tables: tables::blank, page: verdict::fill };

pub const USUAL_GAMES: u64 = 30_000;
const MOST_FRESH_GAMES: u64 = 5_000;

/// The policy that it starts from.
#[derive(Default)]
pub enum Start {
    #[default]
    Blank,
    Player(String),
    /// That of the trained players in the game, if there are any.
    Seated,
}

#[derive(Default)]
pub struct Request {
    pub games: u64,
    pub start: Start,
    /// It learns alone against the scenario's players, in these seats or, without any, in all.
    pub challenger: Option<Vec<String>>,
}

pub struct Train {
    request: Request,
    scenario: Scenario,
    /// Of the scenario with `player` defined.
    model: Box<dyn Model>,
    player: String,
    /// A challenger's.
    seats: Vec<usize>,
    start: Policy,
}

impl Train {
    pub fn new(compiler: &Compiler, scenario: Scenario, request: Request) -> Result<Self> {
        let compiler = compiler.measuring(&[]);
        let given = compiler.compile(&scenario)?;
        let arena = arena_of(&*given, &scenario)?;
        let start = match &request.start {
            Start::Blank => None,
            Start::Player(player) => Some(policy_of(arena, player)?),
            Start::Seated => arena.seated_policy(),
        };
        let start = start.cloned().unwrap_or_else(|| Policy::blank(arena.shape(), arena.critic()));
        // Self-play takes over the name, since it leaves no seat to an older player of it.
        let is_in_play = request.challenger.is_some();
        let player = if is_in_play { unused_name(arena, "challenger") } else { "trained".into() };
        let learner = unused_name(arena, &player);
        let (names, wanted) = (arena.seats(), request.challenger.as_deref().unwrap_or_default());
        let seats = (0..names.len())
            .filter(|&seat| wanted.is_empty() || wanted.iter().any(|name| name == names[seat]));
        let train = Self {
            model: compiler.compile(&scenario.with(&arena.define(&learner, ""))?)?,
            seats: seats.collect(),
            player: learner,
            start,
            scenario,
            request,
        };
        refuse_oversized(&train.plan())?;
        Ok(train)
    }

    fn is_challenger(&self) -> bool {
        self.request.challenger.is_some()
    }

    fn fresh_games(&self) -> u64 {
        self.request.games.div_ceil(10).min(MOST_FRESH_GAMES)
    }

    fn file(&self) -> &'static str {
        if self.is_challenger() { "challenger.toml" } else { "trained.toml" }
    }
}

pub fn policy_of<'a>(arena: &'a dyn Arena, player: &str) -> Result<&'a Policy> {
    arena.policy_of(player).ok_or_else(|| {
        let trained: Vec<&str> =
            arena.players().into_iter().filter(|name| arena.policy_of(name).is_some()).collect();
        Error::Input(format!(
            "--from: there is no trained player {}{}",
            quoted(player),
            one_of(player, &trained)
        ))
    })
}

impl Study for Train {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        vec![(SCENARIO_FILE.into(), &self.scenario)]
    }

    fn settings(&self) -> Settings {
        let challenger = self.is_challenger().then(|| "--challenger".to_owned());
        let from = if let Start::Player(player) = &self.request.start { Some(player) } else { None };
        let flags = [flag("--games", [self.request.games]), flag("--from", from)].concat();
        Settings { flags: flags.into_iter().chain(challenger).collect(), ..Settings::default() }
    }

    fn plan(&self) -> Plan {
        let (learning, games) =
            (self.request.games, Course::cost(self.request.games, true) + self.fresh_games());
        let [learning, measuring] = [learning, games - learning].map(indicatif::HumanCount);
        Plan {
            games,
            spending: format!("{learning} to learn from, {measuring} to measure"),
            files: tables::blank().iter().map(Table::file_name).chain([self.file().into()]).collect(),
            notes: Vec::new(),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let (arena, seed) = (arena_of(&*self.model, &self.scenario)?, self.scenario.seed());
        let course = Course {
            name: self.player.clone(),
            arena,
            player: &self.player,
            rivals: if self.is_challenger() { Rivals::AsGiven(&self.seats) } else { Rivals::Selves },
            seed,
            games: self.request.games,
            is_measured: true,
        };
        let trained = course.run(self.start.clone(), lab)?;
        let (names, trial) =
            (arena.seats(), course.trial("the end", &trained.policy, seed, 0..self.fresh_games(), lab)?);
        let (result, curve) = (tables::result(&trial, &names), tables::curve(&trained.curve));
        let habits = words::changes(arena.shape(), &self.start, &trained);
        let deeds = deeds::rows(&arena.actions(), &trial.deeds);

        let best = ranked(&result[1..], |row| row.win_rate.mean)[0];
        let learnt_from = counted(self.request.games, "game");
        let (player, seats, comment, step) = match self.is_challenger() {
            true => (
                &*self.player,
                vec![&*best.seat],
                format!(
                    "{} is played by a challenger that learnt from {learnt_from} against the others.",
                    best.seat
                ),
                best.game.map(|game| ("replay", format!("--game {game}"))),
            ),
            false => (
                "trained",
                names.clone(),
                format!(
                    "Every faction is played by `trained`, which learnt from {learnt_from} of these rules."
                ),
                Some(("run", String::new())),
            ),
        };
        let mut sets = arena.define(player, &trained.policy.to_text(arena.shape()));
        sets.extend(seats.iter().map(|seat| arena.assign(seat, player)));
        let file = Overlay::of(&self.scenario)?.file(&comment, &self.scenario.with(&sets)?);
        let conclusion = verdict::conclusion(&result[0], verdict::fair_share(&result, names.len()));
        Ok(Findings {
            sections: vec![
                verdict::section(conclusion, &result, &curve),
                verdict::what_it_learnt(&habits, &deeds),
            ],
            tables: vec![
                tables::RESULT.table(&result),
                tables::CURVE.table(&curve),
                words::HABITS.table(&habits),
                deeds::DEEDS.table(&deeds),
            ],
            files: vec![(self.file().into(), file)],
            next_steps: step
                .map(|(command, flags)| NextStep { command, file: self.file().into(), flags })
                .into_iter()
                .collect(),
            ..Findings::default()
        })
    }
}
