//! Expected values are the design's published odds, hand arithmetic, or a recursion written apart from the solver.

mod odds;
mod outfitting;
mod stacks;

use super::{
    Skirmish,
    figures::{Figure, Figures},
};
use crate::{error::Result, scenario::Scenario};

/// `fight` is the attackers, the defenders and the terrain.
fn model(fight: [&str; 3], sets: &[&str]) -> Result<Skirmish> {
    let keys =
        ["attacker", "defender", "terrain"].iter().zip(fight).map(|(key, is)| format!("skirmish.{key}={is}"));
    let sets: Vec<String> = keys.chain(sets.iter().map(|&set| set.to_owned())).collect();
    Skirmish::new(&Scenario::load("skirmish", &sets)?)
}

fn exact(fight: [&str; 3], sets: &[&str]) -> Figures {
    model(fight, sets).unwrap().battle.solve().unwrap()
}

/// The full strengths, in hundredths, of the first unit of each side.
fn strengths(fight: [&str; 3], sets: &[&str]) -> [u64; 2] {
    let battle = model(fight, sets).unwrap().battle;
    battle.fighters((&battle.attackers[0], 100), (&battle.defenders[0], 100), 1).map(|fighter| fighter.full)
}

#[track_caller]
fn assert_refused(fight: [&str; 3], sets: &[&str], cause: &str) {
    let message = model(fight, sets).err().expect("a refusal").to_string();
    assert!(message.contains(cause), "{message}");
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() < 1e-9, "{value} is not {expected}");
}
