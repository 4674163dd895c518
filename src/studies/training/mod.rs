//! Trains a policy, for every study that needs one. `docs/learning.md` gives the method.

pub mod deeds;
mod round;
#[cfg(test)]
mod tests;
mod trainee;
mod trial;
pub mod words;

use self::trainee::Trainee;
pub use self::trial::Trial;
use super::lab::{Lab, search_seed};
use crate::{
    error::{Error, Result},
    model::{
        Model,
        learning::{Arena, Policy},
    },
    scenario::Scenario,
};

/// The policy changes after every round, and is saved and measured after every stage.
const ROUND: u64 = 200;
const MOST_STAGES: u64 = 12;
/// The games that measure a stage, as a share of those that it learnt from.
const MEASURED_SHARE: u64 = 10;

pub fn arena_of<'m>(model: &'m dyn Model, scenario: &Scenario) -> Result<&'m dyn Arena> {
    let cause = || format!("the model `{}` has no players that can be seated or trained", scenario.model());
    model.arena().ok_or_else(|| Error::Input(cause()))
}

/// `wanted`, unless the scenario has such a player already: others may be playing it.
pub fn unused_name(arena: &dyn Arena, wanted: &str) -> String {
    let (players, mut name) = (arena.players(), wanted.to_owned());
    while players.contains(&&*name) {
        name += "_again";
    }
    name
}

/// Whom the learner meets.
#[derive(Clone, Copy)]
pub enum Rivals<'a> {
    /// Mostly itself, and now and then an earlier self or the scenario's players.
    Selves,
    /// Only the scenario's players. It takes each of these seats in turn.
    AsGiven(&'a [usize]),
}

pub struct Course<'a> {
    /// Tells it from every other course in the study.
    pub name: String,
    pub arena: &'a dyn Arena,
    /// The scenario's player whose policy is learnt.
    pub player: &'a str,
    pub rivals: Rivals<'a>,
    /// The scenario's own. None of its games is played.
    pub seed: u64,
    pub games: u64,
    /// Whether to measure each stage, for a learning curve.
    pub is_measured: bool,
}

pub struct Trained {
    /// As it is once saved.
    pub policy: Policy,
    pub curve: Vec<Milestone>,
    /// What it usually senses.
    usual: trainee::Usual,
    wander: Vec<f32>,
}

/// How it did alone against the scenario's players, after learning from so many games.
pub struct Milestone {
    pub games: u64,
    pub trial: Trial,
}

impl Course<'_> {
    /// All that a course of so many `games` plays.
    pub fn cost(games: u64, is_measured: bool) -> u64 {
        games + u64::from(is_measured) * (1 + Self::stages(games)) * Self::measuring_games(games)
    }

    fn stages(games: u64) -> u64 {
        games.div_ceil(ROUND).min(MOST_STAGES)
    }

    fn measuring_games(games: u64) -> u64 {
        (games / Self::stages(games)).div_ceil(MEASURED_SHARE)
    }

    /// The seats in which it is measured.
    pub fn seats(&self) -> Vec<usize> {
        match self.rivals {
            Rivals::Selves => (0..self.arena.seats().len()).collect(),
            Rivals::AsGiven(seats) => seats.to_vec(),
        }
    }

    pub fn run(&self, start: Policy, lab: &Lab) -> Result<Trained> {
        let (shape, stages) = (self.arena.shape(), Self::stages(self.games));
        let (mut selves, mut curve) = (vec![start.clone()], Vec::new());
        let mut trainee = Trainee::new(start);
        for stage in 0..=stages {
            let end = self.games * stage / stages;
            if stage > 0 {
                let games = self.games * (stage - 1) / stages..end;
                let learn = || self.learn(trainee.clone(), &selves, games.clone(), lab);
                let name = format!("stage {stage} of {}", self.name);
                trainee = lab.whole(&name, games.clone(), &trainee, learn)?;
                selves.push(trainee.average.rounded(shape));
            }
            if self.is_measured {
                // Beyond the games that it learns from, and the same at every stage.
                let games = self.games..self.games + Self::measuring_games(self.games);
                let policy = &selves[stage as usize];
                let trial =
                    self.trial(&format!("stage {stage}"), policy, search_seed(self.seed), games, lab)?;
                lab.progress.note(&format!("wins {:.0}% alone, ", 100.0 * trial.all().mean));
                curve.push(Milestone { games: end, trial });
            }
        }
        lab.progress.note("");
        Ok(Trained {
            policy: selves.swap_remove(stages as usize),
            curve,
            usual: trainee.usual,
            wander: trainee.wander,
        })
    }

    fn learn(
        &self,
        mut trainee: Trainee,
        selves: &[Policy],
        games: std::ops::Range<u64>,
        lab: &Lab,
    ) -> Result<Trainee> {
        for first in games.clone().step_by(ROUND as usize) {
            let round = first..games.end.min(first + ROUND);
            let progress = first as f32 / self.games as f32;
            let lesson = round::play(self, &trainee, selves, round, lab.progress)?;
            trainee.learn(lesson, self.arena.shape(), progress, matches!(self.rivals, Rivals::AsGiven(_)));
        }
        Ok(trainee)
    }
}
