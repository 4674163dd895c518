//! `train --odds`: fits the chance of winning to games of the scenario's own players, and tests it on fresh ones.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    KIND,
    tables::{self, CALIBRATION, CalibrationRow, ERRORS, ErrorRow},
    verdict,
};
use crate::{
    batch,
    error::Result,
    model::{
        Compiler, GameKey, Model,
        learning::{Arena, Coach, Critic, Episode, Policy, Seat},
    },
    output::{SCENARIO_FILE, Settings, flag},
    scenario::Scenario,
    studies::{
        lab::{Lab, Whole, search_seed},
        overlay::Overlay,
        study::{Findings, NextStep, Plan, Study, StudyKind, refuse_oversized},
        training::arena_of,
    },
    table::Table,
    wording::counted,
};

const FILE: &str = "odds.toml";
pub const USUAL_GAMES: u64 = 20_000;
/// The games that are held in memory at once, and those between saves.
const ROUND: u64 = 200;
const STAGE: u64 = 5_000;
const STRIDE: u32 = 4;
const RATE: f32 = 0.004;
/// The rival forecast gives chances in proportion to a power of the score: whichever of these does best in the test,
/// for each span of turns.
const POWERS: [f32; 10] = [0.0, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 20.0, 40.0];
const SPAN: u32 = 10;

pub struct FitOdds {
    scenario: Scenario,
    model: Box<dyn Model>,
    games: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Fit(Critic, Coach);

impl Whole for Fit {
    fn is_like(&self, _: &Self) -> bool {
        self.0.is_whole()
    }
}

/// Sums over forecasts: one for each living seat at each look.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Test {
    /// For each tenth of the chances: the forecasts, their sum, and the wins.
    tenths: [[f64; 3]; 10],
    looks: f64,
    squared_error: f64,
    /// The same for each span of turns and each of [`POWERS`].
    errors_by_score: Vec<[f64; POWERS.len()]>,
}

impl Whole for Test {
    fn is_like(&self, _: &Self) -> bool {
        true
    }
}

impl Test {
    fn add(&mut self, critic: &Critic, game: &Episode) {
        let (chances, seats) = (critic.chances(game), game.seats());
        for ((facts, chances), &turn) in game.facts.chunks(seats).zip(chances.chunks(seats)).zip(&game.turns)
        {
            let won = |seat| f64::from(seat == game.winner);
            let error = |chances: &[f32]| {
                chances
                    .iter()
                    .enumerate()
                    .map(|(seat, &chance)| (f64::from(chance) - won(seat)).powi(2))
                    .sum::<f64>()
            };
            for (seat, &chance) in chances.iter().enumerate().filter(|&(seat, _)| facts[seat].is_some()) {
                let [count, sum, wins] = &mut self.tenths[((10.0 * chance) as usize).min(9)];
                (*count, *sum, *wins) = (*count + 1.0, *sum + f64::from(chance), *wins + won(seat));
            }
            self.looks += 1.0;
            self.squared_error += error(chances);
            let span = (turn / SPAN) as usize;
            self.errors_by_score.resize(self.errors_by_score.len().max(span + 1), Default::default());
            let best = facts.iter().flatten().map(|facts| facts[1]).fold(f32::MIN_POSITIVE, f32::max);
            for (sum, power) in self.errors_by_score[span].iter_mut().zip(POWERS) {
                let shares =
                    facts.iter().map(|facts| facts.map_or(0.0, |facts| libm::powf(facts[1] / best, power)));
                let (shares, total): (Vec<f32>, f32) = (shares.clone().collect(), shares.sum());
                *sum += error(&shares.iter().map(|share| share / total).collect::<Vec<_>>());
            }
        }
    }

    fn calibration(&self) -> Vec<CalibrationRow> {
        let row = |(tenth, &[count, sum, wins]): (u64, &[f64; 3])| CalibrationRow {
            tenth,
            forecast: sum / count,
            won: wins / count,
            forecasts: count as u64,
        };
        (1..).zip(&self.tenths).map(row).filter(|row| row.forecasts > 0).collect()
    }

    fn errors(&self, n: u64) -> Vec<ErrorRow> {
        let by_score =
            self.errors_by_score.iter().map(|errors| errors.iter().copied().fold(f64::MAX, f64::min)).sum();
        let row = |(forecast, error): (&str, f64)| ErrorRow {
            forecast: forecast.into(),
            brier: error / self.looks,
            n,
        };
        [("model", self.squared_error), ("score", by_score)].map(row).into()
    }
}

impl FitOdds {
    pub fn new(compiler: &Compiler, scenario: Scenario, games: u64) -> Result<Self> {
        let model = compiler.measuring(&[]).compile(&scenario)?;
        arena_of(&*model, &scenario)?;
        let study = Self { scenario, model, games };
        refuse_oversized(&study.plan())?;
        Ok(study)
    }

    fn fresh_games(&self) -> u64 {
        self.games.div_ceil(2)
    }
}

/// Hands over the games a round at a time, with the number of the first.
fn each_round(
    arena: &dyn Arena,
    seed: u64,
    games: Range<u64>,
    lab: &Lab,
    mut take: impl FnMut(u64, &[Episode]),
) -> Result<()> {
    let seats = vec![Seat::AsGiven; arena.seats().len()];
    for first in games.clone().step_by(ROUND as usize) {
        let play = |step: usize| {
            lab.progress.advance(1);
            batch::episode(arena, GameKey { seed, game: first + step as u64 }, &seats, STRIDE)
        };
        take(first, &batch::each(ROUND.min(games.end - first) as usize, play)?);
    }
    Ok(())
}

impl Study for FitOdds {
    fn kind(&self) -> &'static StudyKind {
        &KIND
    }

    fn scenarios(&self) -> Vec<(String, &Scenario)> {
        vec![(SCENARIO_FILE.into(), &self.scenario)]
    }

    fn settings(&self) -> Settings {
        Settings {
            flags: [vec!["--odds".into()], flag("--games", [self.games])].concat(),
            ..Settings::default()
        }
    }

    fn plan(&self) -> Plan {
        let [learning, testing] = [self.games, self.fresh_games()].map(indicatif::HumanCount);
        Plan {
            games: self.games + self.fresh_games(),
            spending: format!("{learning} to learn from, {testing} to test on"),
            files: tables::blank().iter().map(Table::file_name).chain([FILE.into()]).collect(),
            notes: Vec::new(),
        }
    }

    fn conduct(&self, lab: &Lab) -> Result<Findings> {
        let (arena, seed) = (arena_of(&*self.model, &self.scenario)?, self.scenario.seed());
        let mut fit = Fit(arena.critic(), Coach::default());
        for first in (0..self.games).step_by(STAGE as usize) {
            let games = first..self.games.min(first + STAGE);
            fit = lab.whole(&format!("fit from {first}"), games.clone(), &fit, || {
                let Fit(mut critic, mut coach) = fit.clone();
                each_round(arena, search_seed(seed), games.clone(), lab, |first, episodes| {
                    coach.teach(&mut critic, episodes, RATE * (1.0 - first as f32 / self.games as f32));
                })?;
                Ok(Fit(critic, coach))
            })?;
        }
        let mut policy = Policy::blank(arena.shape(), fit.0).rounded(arena.shape());
        policy.games = self.games;
        let test = lab.whole("test", 0..self.fresh_games(), &Test::default(), || {
            let mut test = Test::default();
            each_round(arena, seed, 0..self.fresh_games(), lab, |_, episodes| {
                episodes.iter().for_each(|episode| test.add(&policy.critic, episode));
            })?;
            Ok(test)
        })?;
        let (calibration, errors) = (test.calibration(), test.errors(self.fresh_games()));
        let fitted = self.scenario.with(&[arena.adopt_critic(&policy.to_text(arena.shape()))])?;
        let comment =
            format!("The chances in a replay are fitted to {} of these rules.", counted(self.games, "game"));
        Ok(Findings {
            sections: vec![verdict::odds_section(&calibration, &errors)],
            tables: vec![CALIBRATION.table(&calibration), ERRORS.table(&errors)],
            files: vec![(FILE.into(), Overlay::of(&self.scenario)?.file(&comment, &fitted))],
            next_steps: vec![NextStep {
                command: "replay",
                file: FILE.into(),
                flags: "--game 0 --kind odds".into(),
            }],
            ..Findings::default()
        })
    }
}
