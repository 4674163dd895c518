//! Causes are planted as formulas of the testbed's keys, so the true shares are known.

use super::{causes::covering, tables::Part, *};
use crate::{
    model::testing::testbed,
    models::{KINDS, testing::compiler},
    scenario::{Levelling, Swap, Value, matches_pattern},
    studies::study::trial::{Row, assert_refused, assert_threads_do_not_matter, findings, number, texts},
};

fn request(metric: &str) -> Request {
    Request { metric: metric.into(), causes: USUAL_CAUSES }
}

fn between(a: &str, b: &str, metric: &str) -> Result<Explain> {
    let side = |rules| Side { scenario: testbed::scenario(rules), sheet: None, sets: &[] };
    Explain::between(&compiler(), [side(a), side(b)], &request(metric))
}

/// B is A with these lines too.
fn planted(truth: &str, lines: &str, metric: &str) -> Explain {
    between(truth, &format!("{truth}\n{lines}"), metric).unwrap()
}

#[track_caller]
fn assert_effects(found: &Findings, expected: &[(&str, f64)]) {
    let rows = found.rows("explain");
    for (row, &(cause, effect)) in rows.iter().zip(expected) {
        assert!(row["cause"] == cause && (number(row, "effect") - effect).abs() < 1e-5, "{rows:?}");
    }
    assert!(rows.len() >= expected.len(), "{rows:?}");
    assert!(rows[expected.len()..].iter().all(|row| number(row, "effect").abs() < 1e-5), "{rows:?}");
}

fn part(found: &Findings, part: Part, cause: &str) -> Row {
    found
        .rows("explain_parts")
        .into_iter()
        .find(|row| row["part"] == part.name() && row["cause"] == cause)
        .unwrap()
}

fn tastes(value: f64) -> String {
    ('a'..='t').map(|taste| format!("taste.{taste} = {value}\n")).collect()
}

#[test]
fn an_interaction_is_split_evenly_and_stated() {
    // Each key rises by 1. Alone, a adds 3 and b takes 7 away; a and b together add 4 more, and all three 6 more.
    let level = "3 * knob.a - 7 * knob.b + (knob.a - 0.5) * (knob.b - 0.5) * (4 + 6 * (knob.c - 0.5))";
    let truth = format!("run.games = 40\ntruth.level = '{level}'");
    let found = findings(&planted(&truth, "knob = { a = 1.5, b = 1.5, c = 1.5, whole = 3 }", "level"));
    assert_effects(&found, &[("knob.a", 7.0), ("knob.b", -3.0), ("knob.c", 2.0)]);
    let parts = [
        (Part::Gap, ""),
        (Part::Interaction, ""),
        (Part::Alone, "knob.b"),
        (Part::Last, "knob.b"),
        (Part::Pair, "knob.a"),
    ];
    assert_eq!(
        parts.map(|(kind, cause)| number(&part(&found, kind, cause), "value")),
        [6.0, 10.0, -7.0, 3.0, 7.0]
    );
    let said = found.sections[0].notes.join(" ");
    assert!(said.starts_with("The strongest cause is knob.a, which raises level by 7."), "{said}");
    assert!(said.contains("knob.a and knob.b interact most"), "{said}");
}

#[test]
fn a_key_that_needs_another_is_added_after_it() {
    // The floor cannot rise by 6 before the ceiling has risen by 10, so the product's 60 is all the floor's.
    let truth =
        "run.games = 30\ntruth.level = 'knob.ceiling + (knob.floor - 9) * (knob.ceiling - 10) + knob.a'";
    let found = findings(&planted(truth, "knob = { floor = 15, ceiling = 20, a = 2.5 }", "level"));
    assert_effects(&found, &[("knob.floor", 60.0), ("knob.ceiling", 10.0), ("knob.a", 2.0)]);
}

#[test]
fn keys_that_need_each_other_are_one_cause() {
    let rules = |param, value| {
        format!(
            "run.games = 30\ntruth.level = 'knob.a + knob.b'\nparams.{param} = {value}\nknob.a = '{param}'"
        )
    };
    // The formula needs the new param, and only then can the old one go.
    assert_effects(
        &findings(&between(&rules("old", 1), &rules("new", 5), "level").unwrap()),
        &[("knob.a", 4.0)],
    );

    let pinned = |at| {
        format!(
            "run.games = 30\ntruth.level = 'knob.floor'\ntruth.noise = '-abs(knob.floor - knob.ceiling)'\nknob.floor = {at}\nknob.ceiling = {at}"
        )
    };
    let found = findings(&between(&pinned(1), &(pinned(4) + "\ntaste.a = 2"), "level").unwrap());
    assert_effects(&found, &[("knob.*", 3.0)]);
}

#[test]
fn among_many_keys_the_strong_are_named_alone_and_the_weak_by_their_table() {
    let all: Vec<String> = ('a'..='t').map(|taste| format!("taste.{taste}")).collect();
    let truth =
        format!("run.games = 30\ntruth.level = '9 * taste.k - 8 * knob.b + 0.25 * ({})'", all.join(" + "));
    let lines = tastes(2.0) + "knob = { a = 1, b = 1.5, c = 1, floor = 15, ceiling = 20 }";
    let study = planted(&truth, &lines, "level");
    let found = findings(&study);
    let rows = found.rows("explain");
    let causes: Vec<&str> = rows.iter().map(|row| &*row["cause"]).collect();
    assert_eq!(causes[..3], ["taste.k", "knob.b", "taste.*"]);
    assert_eq!([0, 1].map(|row| number(&rows[row], "effect")), [9.25, -8.0]);
    assert_eq!(rows.iter().map(|row| number(row, "effect")).sum::<f64>(), 6.0);
    let keys = found.rows("explain_keys");
    assert!(keys.len() == 25 && keys.iter().all(|row| matches_pattern(&row["cause"], &row["key"])));
}

#[test]
fn threads_do_not_matter() {
    let truth = "run.games = 40\ntruth.chance = '0.2 * taste.c'";
    assert_threads_do_not_matter(&planted(
        truth,
        "taste = { a = 2, b = 2, c = 2, d = 2, e = 2, f = 2, g = 2 }",
        "wins",
    ));
}

/// Of `trials` seeds: the intervals that held the truth, of how many, and the seeds that flagged a key with no effect.
fn coverage(trials: u64) -> (usize, usize, usize) {
    let (mut held, mut all, mut false_alarms) = (0, 0, 0);
    for seed in 0..trials {
        let chance = "0.2 + 0.1 * (knob.a - 0.5) + 0.2 * (knob.a - 0.5) * (knob.b - 0.5)";
        let truth = format!("run = {{ games = 200, seed = {seed} }}\ntruth.chance = '{chance}'");
        let found = findings(&planted(&truth, "knob = { a = 1.5, b = 1.5, c = 1.5 }", "wins"));
        let effects = [("knob.a", 0.2), ("knob.b", 0.1), ("knob.c", 0.0)]
            .map(|(cause, truth)| (Part::Effect, cause, truth));
        for (kind, cause, truth) in
            effects.into_iter().chain([(Part::Gap, "", 0.3), (Part::Interaction, "", 0.2)])
        {
            let row = part(&found, kind, cause);
            held += usize::from((number(&row, "ci_low")..=number(&row, "ci_high")).contains(&truth));
            all += 1;
        }
        false_alarms += usize::from(part(&found, Part::Effect, "knob.c")["significant"] == "1");
    }
    println!("{held} of {all} intervals held; {false_alarms} false alarms in {trials}");
    (held, all, false_alarms)
}

#[test]
fn intervals_hold_the_truth() {
    let (held, all, false_alarms) = coverage(60);
    assert!(
        (all * 91 / 100..all * 99 / 100).contains(&held) && false_alarms <= 4,
        "{held} of {all}, {false_alarms}"
    );
}

#[test]
#[ignore = "the same over more seeds, for the manual"]
fn intervals_hold_the_truth_closely() {
    let (held, all, false_alarms) = coverage(600);
    assert!(
        (all * 94 / 100..all * 97 / 100).contains(&held) && false_alarms <= 18,
        "{held} of {all}, {false_alarms}"
    );
}

#[test]
#[ignore = "for the manual"]
fn screening_finds_a_planted_key_and_does_not_flatter_the_others() {
    let (mut first, mut held, mut all) = (0, 0, 0);
    for seed in 0..60 {
        let truth = format!("run = {{ games = 1000, seed = {seed} }}\ntruth.chance = '0.1 + 0.1 * taste.k'");
        let rows = findings(&planted(&truth, &tastes(2.0), "wins")).rows("explain");
        first += usize::from(rows[0]["cause"] == "taste.k");
        held += rows[1..]
            .iter()
            .filter(|row| number(row, "ci_low") <= 0.0 && 0.0 <= number(row, "ci_high"))
            .count();
        all += rows.len() - 1;
    }
    println!("first in {first} of 60; {held} of {all} other intervals held 0");
    assert!(first >= 55 && held >= all * 91 / 100);
}

#[test]
fn too_few_games_or_no_data_give_no_verdict() {
    for (games, metric) in [(1, "level"), (29, "level"), (100, "never_seen")] {
        let truth = format!("run.games = {games}\ntruth.level = 'knob.a'");
        let found = findings(&planted(&truth, "knob = { a = 9, b = 9 }", metric));
        assert!(found.sections[0].notes[0].starts_with("Too few games to tell"), "{:?}", found.sections);
        assert!(found.rows("explain_parts").iter().all(|row| row["significant"] == "0"));
    }
}

#[test]
fn a_question_without_an_answer_is_refused() {
    assert_refused(between("", "", "wins"), "the same rules");
    assert_refused(between("", "knob.a = 1", "*"), "matches 4 metrics");
    assert_refused(between("", "knob.a = 1", "wims"), "did you mean `wins`");
    assert_refused(
        between("", "metrics.own.value = '1'\nknob.a = 1", "own"),
        "under A, there is no metric `own`",
    );
    assert_refused(
        Explain::of_faction(&compiler(), testbed::scenario(""), &request("wins")),
        "has no factions",
    );

    let mirror = Scenario::load("mirror", &texts(&["factions.*.honor.drift=0.2"])).unwrap();
    let of_faction = |metric| Explain::of_faction(&Compiler::new(KINDS), mirror.clone(), &request(metric));
    assert_refused(of_faction("win_rate.red"), "no key sets red apart");
    assert_refused(of_faction("turns"), "names none of red, blue");
}

#[test]
fn a_pattern_covers_its_keys_narrowly() {
    assert_eq!(covering(&["a.b.c"]), "a.b.c");
    assert_eq!(covering(&["f.x.likes.z", "f.y.likes.z"]), "f.*.likes.z");
    assert_eq!(covering(&["f.x.gift.size", "f.x.drift"]), "f.x.*");
    assert_eq!(covering(&["a.b", "c.d.e"]), "*");
}

#[test]
fn too_many_keys_are_screened_by_table() {
    let swap = |key: String| Swap { bundle: key.clone(), key, without: None, with: None };
    let swaps = (0..300).map(|key| format!("big.{key}")).chain((0..100).map(|key| format!("small.{key}")));
    let suspects = causes::suspects(&swaps.map(swap).collect::<Vec<_>>());
    assert_eq!((suspects.len(), &*suspects[0].name, suspects[0].swaps.len()), (101, "big.*", 300));
}

#[test]
fn a_trait_gives_way_to_what_most_factions_have_or_else_to_the_general_rule() {
    let rules = "setup.factions = ['red', 'blue', 'green']
        honor.drift = 0.1
        factions.red = { honor.drift = 0.3, forbid = ['loot'], standing.blue = 50 }
        factions.blue = { honor.drift = 0.2, player = 'saint', standing.red = -20 }
        factions.green.player = 'saint'
        triggers.boon = { factions = ['red'], effects = ['me.gold += 5'] }
        triggers.toll = { factions = ['red', 'blue'], effects = ['me.gold -= 5'] }
        fate.cards.smugglers.factions = ['green']";
    let swaps = Scenario::from_text("test", rules)
        .unwrap()
        .traits(Levelling { drops_rules: true, levels_position: true });
    let told = |swap: &Swap| {
        format!("{} {}", swap.bundle, swap.without.as_ref().map_or("goes".into(), Value::to_string))
    };
    let found: std::collections::BTreeSet<String> = swaps.iter().map(told).collect();
    let expected = [
        "factions.blue.honor.drift 0.1",
        "factions.blue.standing.red 0",
        "factions.red.forbid []",
        "factions.red.honor.drift 0.1",
        "factions.red.player saint",
        "factions.red.standing.blue 0",
        "fate.cards.smugglers.factions []",
        "triggers.boon.* goes",
        "triggers.toll.factions []",
    ];
    assert_eq!(Vec::from_iter(found), expected);
}
