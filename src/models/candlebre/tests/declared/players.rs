//! Players use what is declared, with no hint.

use rayon::prelude::*;

use super::*;

fn games<T: Send>(base: &str, sets: &[&str], count: u64, figure: impl Fn(&Game) -> T + Sync) -> Vec<T> {
    let scenario = crate::scenario::Scenario::from_text("mine", base).unwrap();
    let model = compile(&scenario, sets);
    (0..count).into_par_iter().map(|game| figure(&finish(start(&model, game)))).collect()
}

fn uses(base: &str, sets: &[&str]) -> u32 {
    let each = |game: &Game| {
        PlayerSet::first(5).map(|id| game.log.actions[id][ActionKind::Declared(0)].attempts).sum::<u32>()
    };
    games(&format!("run.turns = 40\nparams.size = 1\n{base}"), sets, 10, each).into_iter().sum()
}

#[test]
fn use_rises_and_falls_with_price_chance_and_effect() {
    for rule in [
        "kind = 'deed'\nsuccess = ['me.income += 12 * size']",
        "kind = 'letter'\nsuccess = ['me.research += 150 * size']",
        "kind = 'mission'\ntarget = 'province'\nsuccess = ['province.income *= 0.2 for 30 * size turns', 'me.gold += 100 * size']",
    ] {
        let base = format!("[actions.own]\ncost = 150\nchance = 60\n{rule}");
        let usual = uses(&base, &[]);
        for (less, more) in [
            ("actions.own.cost=600", "actions.own.cost=30"),
            ("actions.own.chance=15", "actions.own.chance=100"),
            ("params.size=0.2", "params.size=3"),
        ] {
            let [less, more] = [less, more].map(|set| uses(&base, &[set]));
            assert!(less < usual && usual < more, "{rule}: {less}, {usual}, {more}");
        }
        assert_eq!(uses(&base, &["factions.*.forbid=own"]), 0);
    }
}

#[test]
fn nobody_takes_what_only_harms_it() {
    assert_eq!(
        uses("[actions.own]\ntarget = 'rival'\nsuccess = ['me.gold -= 50', 'rival.mana += 1']", &[]),
        0
    );
}

/// The other ways to win are out of reach, so `glory` and `vigilance` bear on the declared one alone.
fn wins_by(condition: &str, turns: u32, sets: &[&str], count: u64) -> usize {
    let base = format!(
        "run.turns = 60\nvictory = {{ honor = 100000, conquest_share = 1 }}\nfactions.fury.player = 'keen'\npersonas.keen.glory = 1
         [victories.own]\nfactions = ['fury']\nwhen = '{condition}'\nturns = {turns}"
    );
    games(&base, sets, count, |game| game.ending.unwrap().victory)
        .into_iter()
        .filter(|&victory| victory == Victory::Declared(0))
        .count()
}

#[test]
fn a_player_pursues_a_victory() {
    for condition in
        ["me.gold >= 4000", "me.temples >= 8", "me.alliances >= 1", "me.honor <= -100", "me.espi >= 7"]
    {
        let [blind, keen] = ["personas.keen.glory=0", "personas.keen.glory=1"]
            .map(|glory| wins_by(condition, 2, &[glory, "personas.balanced.vigilance=0"], 40));
        assert!(keen >= blind + 6, "{condition}: {blind} of 40 without aiming at it, {keen} with");
    }
}

#[test]
fn its_rivals_block_one() {
    for (condition, blocked) in [("me.treaties >= 3", 45), ("me.provinces >= 15", 20)] {
        let [asleep, awake] =
            [&["personas.balanced.vigilance=0"][..], &[]].map(|sets| wins_by(condition, 12, sets, 300));
        assert!(awake + blocked <= asleep, "{condition}: {asleep} of 300 unopposed, {awake} opposed");
    }
}
