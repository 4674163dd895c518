//! Sorts many suspects into a few causes. It plays on a seed of its own, so its choice flatters no effect.

use std::collections::BTreeSet;

use super::{causes::Cause, gap::Gap};
use crate::{
    batch,
    error::Result,
    scenario::matches_pattern,
    studies::{
        grouped_mean::mean,
        lab::{Lab, search_seed},
    },
};

/// Screening plays `--games` in all, but at least these, unless that is over `MOST_TIMES` as many.
const FEWEST_IN_ALL: u64 = 1024;
const MOST_TIMES: u64 = 16;

/// One is enough where every trial could be played as designed.
const FITTING_PASSES: usize = 20;

pub fn trials(suspects: usize) -> usize {
    2 * suspects.next_power_of_two()
}

pub fn games_of_a_trial(games: u64, suspects: usize) -> u64 {
    games.max(FEWEST_IN_ALL).min(MOST_TIMES * games).div_ceil(trials(suspects) as u64)
}

/// A Hadamard design and its mirror image. Each suspect is in half of the trials, so every game tells of every one,
/// and neither another's effect nor that of a pair is taken for its own.
fn is_in(trial: usize, suspect: usize) -> bool {
    (trial & (2 * suspect + 1)).count_ones() % 2 == 1
}

/// Each suspect's rough effect, and the games played. A suspect brings along those that it `needs`.
pub fn effects(
    gap: &Gap,
    lab: &Lab,
    suspects: &[Cause],
    needs: &[Vec<bool>],
    seed: u64,
    games: u64,
) -> Result<(Vec<f64>, u64)> {
    let all = 0..suspects.len();
    let played = batch::each(trials(suspects.len()), |trial| {
        let is_needed =
            |suspect: usize| all.clone().any(|other| is_in(trial, other) && needs[other][suspect]);
        let present: Vec<bool> = all.clone().map(is_needed).collect();
        let mix = gap.play(lab, &format!("trial {trial}"), suspects, &present, search_seed(seed), games)?;
        Ok(mix.map(|mix| (present, mix)))
    })?;
    let games = played.iter().flatten().map(|(_, mix)| mix.games).sum();
    let means = played.into_iter().flatten().filter_map(|(present, mix)| Some((present, mix.found?.0.mean)));
    Ok((fit(suspects.len(), means.collect()), games))
}

/// Least squares, a suspect at a time.
fn fit(suspects: usize, mut unexplained: Vec<(Vec<bool>, f64)>) -> Vec<f64> {
    let mut effects = vec![0.0; suspects];
    for suspect in (0..FITTING_PASSES).flat_map(|_| 0..suspects) {
        let [without, with] = [false, true].map(|side| {
            mean(unexplained.iter().filter(|trial| trial.0[suspect] == side).map(|trial| trial.1))
        });
        let step = with - without;
        if step.is_finite() {
            effects[suspect] += step;
            unexplained.iter_mut().filter(|trial| trial.0[suspect]).for_each(|trial| trial.1 -= step);
        }
    }
    effects
}

/// `count` causes, of which one is all that was not picked. Each pick is the suspect, or the pattern of unpicked ones,
/// that stands furthest out from luck. So one strong key is named alone, and a table whose keys pull together as one.
pub fn grouped(suspects: &[Cause], effects: &[f64], count: usize) -> Vec<Cause> {
    let all = 0..suspects.len();
    let patterns: BTreeSet<String> =
        suspects.iter().flat_map(|suspect| patterns_over(&suspect.name)).collect();
    let mut homes = vec![0; suspects.len()];
    for pick in 1..count {
        let size = |home: usize| homes.iter().filter(|&&own| own == home).count();
        let singles = all.clone().map(|suspect| vec![suspect]);
        let tables = patterns.iter().map(|pattern| -> Vec<usize> {
            all.clone()
                .filter(|&own| homes[own] == 0 && matches_pattern(pattern, &suspects[own].name))
                .collect()
        });
        let splits =
            |members: &Vec<usize>| members.first().is_some_and(|&one| members.len() < size(homes[one]));
        let strength = |members: &[usize]| {
            members.iter().map(|&member| effects[member]).sum::<f64>().abs() / (members.len() as f64).sqrt()
        };
        let candidates = singles.chain(tables).filter(splits);
        let best =
            candidates.reduce(|best, next| if strength(&next) > strength(&best) { next } else { best });
        best.into_iter().flatten().for_each(|member| homes[member] = pick);
    }
    let members = |home: usize| -> Vec<&Cause> {
        suspects.iter().zip(&homes).filter(|(_, own)| **own == home).map(|(suspect, _)| suspect).collect()
    };
    (0..count).rev().map(|home| Cause::of_all(&members(home))).collect()
}

/// Each table that `name` is in, and `name` with any one part left open.
fn patterns_over(name: &str) -> Vec<String> {
    let parts: Vec<&str> = name.split('.').collect();
    let open = |place: usize, rest: &[&str]| [&parts[..place], &["*"], rest].concat().join(".");
    (1..parts.len()).flat_map(|place| [open(place, &[]), open(place, &parts[place + 1..])]).collect()
}
