use super::*;
use crate::{model::testing::testbed::scenario, models::testing::compiler, studies::study::trial::*};

const THREE_KEYS: [&str; 3] = ["knob.a=0..1", "knob.b=0..1", "knob.c=0..1"];

fn tune(rules: &str, vary: &[&str], expect: &[&str]) -> Result<Tune> {
    Tune::new(
        &compiler(),
        scenario(rules),
        &Request { vary: texts(vary), expect: texts(expect), rounds: 10, all_rounds: false },
    )
}

fn tuned(rules: &str, vary: &[&str], expect: &[&str]) -> (Vec<f64>, Findings) {
    let found = findings(&tune(rules, vary, expect).unwrap());
    (found.rows("tune_keys").iter().map(|row| number(row, "after")).collect(), found)
}

fn is_met(found: &Findings) -> bool {
    found.rows("tune").iter().all(|row| row["verdict"] == "met")
}

/// Over `seeds` searches: how many met every target, their mean games, and the keys' values from each.
fn searched(seeds: usize, all_rounds: bool, tune: impl Fn(usize) -> Tune) -> (usize, u64, Vec<Vec<f64>>) {
    let (mut met, mut games, mut values) = (0, 0, Vec::new());
    for tune in (0..seeds).map(|seed| Tune { all_rounds, ..tune(seed) }) {
        let found = findings(&tune);
        met += usize::from(is_met(&found));
        games +=
            2 * tune.scenario.games() + number(found.rows("tune_rounds").last().unwrap(), "games") as u64;
        values.push(found.rows("tune_keys").iter().map(|row| number(row, "after")).collect());
    }
    println!("all rounds {all_rounds}: met {met} of {seeds}, in {} games each", games / seeds as u64);
    (met, games / seeds as u64, values)
}

/// The win rate is 50% at first. `a` bends it strongly, `b` moves it weakly and `c` not at all. The least
/// change that brings it to 25% less the margin, 23.3%, is a = 0.2233. Returns the mean games.
fn recover_a_planted_optimum(seeds: usize, all_rounds: bool) -> u64 {
    let chance = "0.1 + 0.8 * knob.a^2 / (0.25 + knob.a^2) + 0.1 * (knob.b - 0.5)";
    let rules = |seed| format!("run.seed = {seed}\ntruth.chance = \"{chance}\"");
    let (met, games, values) =
        searched(seeds, all_rounds, |seed| tune(&rules(seed), &THREE_KEYS, &["wins=0.15..0.25"]).unwrap());
    let alone = values.iter().filter(|values| values[1..] == [0.5, 0.5]).count();
    let mut errors: Vec<f64> = values.iter().map(|values| (values[0] - 0.2233).abs()).collect();
    errors.sort_by(f64::total_cmp);
    let (median, worst) = (errors[seeds / 2], errors[seeds - 1]);
    println!("changed only a in {alone}; error in a: median {median:.4}, worst {worst:.4}");
    assert!(met * 100 >= 85 * seeds && alone * 100 >= 90 * seeds && median < 0.01 && worst < 0.05);
    games
}

#[test]
fn a_planted_optimum_is_recovered_through_the_luck_in_under_half_of_the_rounds() {
    assert!(recover_a_planted_optimum(10, false) < 247_000 / 2);
}

#[test]
#[ignore = "plays 30 million games"]
fn a_planted_optimum_is_recovered_on_a_hundred_seeds_with_or_without_stopping() {
    assert!(recover_a_planted_optimum(100, true) > 2 * recover_a_planted_optimum(100, false));
}

#[test]
#[ignore = "plays 200,000 short games of Candle'Bre"]
fn a_planted_handicap_is_undone_in_a_real_game_with_or_without_stopping() {
    let tune = |seed| {
        let rules =
            format!("run = {{ turns = 12, games = 400, seed = {seed} }}\nfactions.fury.setup.honor = -40");
        let (vary, expect) =
            (["factions.fury.setup.honor=-40..40", "setup.mana=0..10"], ["honor_final.fury=0.."]);
        let request = Request { vary: texts(&vary), expect: texts(&expect), rounds: 10, all_rounds: false };
        Tune::new(
            &Compiler::new(crate::models::KINDS),
            Scenario::from_text("test", &rules).unwrap(),
            &request,
        )
        .unwrap()
    };
    let [whole, early] = [true, false].map(|all_rounds| searched(10, all_rounds, tune));
    println!("{:?}\n{:?}", whole.2, early.2);
    assert!(early.0 >= 8 && 2 * early.1 < whole.1);
}

#[test]
fn two_expectations_pin_two_keys() {
    let rules =
        "truth = { noise = 1, chance = \"(knob.a + knob.b) / 2\", level = \"5 * (knob.a - knob.b)\" }";
    let (values, found) = tuned(rules, &THREE_KEYS, &["wins=0.48..0.52", "level=2.96..3.04"]);
    assert!(
        (values[0] - 0.8).abs() < 0.02 && (values[1] - 0.2).abs() < 0.02 && values[2] == 0.5,
        "{values:?}"
    );
    assert_eq!(found.verdict(), "Changing 2 keys meets every expectation.");
}

#[test]
fn a_narrow_well_far_from_the_start_is_found() {
    let level = "1 - 1 / (1 + 200 * ((knob.a - 0.85)^2 + (knob.b - 0.15)^2))";
    let rules = format!("truth = {{ noise = 0.3, level = \"{level}\" }}");
    let (values, found) = tuned(&rules, &THREE_KEYS[..2], &["level=..0.2"]);
    assert!(
        is_met(&found) && (values[0] - 0.85).abs() < 0.04 && (values[1] - 0.15).abs() < 0.04,
        "{values:?}"
    );
}

#[test]
fn a_metric_without_luck_is_brought_just_inside_its_range() {
    let (values, found) =
        tuned("run.games = 2000\ntruth.level = \"knob.a^5\"", &["knob.a=0..3"], &["level=32.."]);
    assert!(is_met(&found) && (2.0..2.03).contains(&values[0]), "{values:?}");
}

#[test]
fn a_whole_number_stays_whole() {
    let rules = "truth = { noise = 1, level = \"knob.whole\" }";
    assert_eq!(tuned(rules, &["knob.whole=0..40"], &["level=16.5.."]).0, [17.0]);
}

#[test]
fn values_that_the_model_refuses_together_are_avoided() {
    let rules = "truth = { noise = 1, level = \"knob.floor\" }";
    let (values, found) = tuned(rules, &["knob.floor=0..10", "knob.ceiling=9..20"], &["level=9.5.."]);
    assert!(is_met(&found) && values[0] <= values[1], "{values:?}");
}

#[test]
fn a_target_out_of_reach_is_said_to_be() {
    let (values, found) = tuned("truth.chance = \"0.4 + 0.2 * knob.a\"", &THREE_KEYS, &["wins=..0.25"]);
    assert_eq!(values, [0.0, 0.5, 0.5]);
    assert!(found.verdict().contains("out of reach") && found.warning.is_some());
    let statuses: Vec<_> = found.rows("tune_keys").iter().map(|row| row["status"].clone()).collect();
    assert_eq!(statuses, ["at its limit", "no effect seen", "no effect seen"]);
}

#[test]
fn a_metric_that_is_constant_or_never_seen_changes_nothing() {
    for expect in ["level=1..", "never_seen=0.5.."] {
        let (values, found) = tuned("run.games = 100", &THREE_KEYS, &[expect]);
        assert!(values == [0.5; 3] && found.verdict().contains("out of reach"), "{expect}");
    }
}

#[test]
fn a_key_outside_its_range_is_moved_into_it_only_for_an_effect() {
    let moved = |level: &str| {
        tuned(
            &format!("run.games = 400\ntruth = {{ noise = 1, level = \"{level}\" }}"),
            &["knob.a=2..3"],
            &["level=1.5.."],
        )
        .0
    };
    assert_eq!([moved("0"), moved("min(knob.a, 2)")], [[0.5], [2.0]]);
}

#[test]
fn too_few_games_give_no_verdict() {
    for games in [1, 2, 29] {
        for expect in ["level=..9", "level=9..", "never_seen=0.5.."] {
            let (_, found) = tuned(&format!("run.games = {games}"), &THREE_KEYS[..1], &[expect]);
            assert!(
                found.verdict().starts_with("Too few games") && found.rows("tune")[0]["verdict"] == "unsure"
            );
        }
    }
}

#[test]
fn an_action_that_was_never_seen_is_not_shown_to_be_rarer_than_the_games_can_tell() {
    let verdict =
        |expect| tuned("run.games = 1000", &THREE_KEYS[..1], &[expect]).1.rows("tune")[0]["verdict"].clone();
    assert_eq!([verdict("level=..0.0005"), verdict("level=..0.1")], ["unsure", "met"]);
}

#[test]
fn an_effect_as_large_as_the_search_says_it_could_miss_is_mostly_seen() {
    let found = |seed, effect: f64| {
        let rules = format!(
            "run = {{ games = 200, seed = {seed} }}\ntruth = {{ noise = 1, level = \"{effect} * knob.a\" }}"
        );
        let request = Request {
            vary: texts(&THREE_KEYS[..1]),
            expect: texts(&["level=5.."]),
            rounds: 1,
            all_rounds: false,
        };
        findings(&Tune::new(&compiler(), scenario(&rules), &request).unwrap())
    };
    let idle = found(0, 0.0);
    assert!(idle.sections[0].notes[0].contains("could have missed one of up to"));
    let size = number(&idle.rows("tune")[0], "could_miss");
    let seen = |effect| {
        (1..=20)
            .filter(|&seed| found(seed, effect).rows("tune_keys")[0]["status"] != "no effect seen")
            .count()
    };
    assert!(seen(size) >= 15 && seen(size / 3.0) <= 4);
}

#[test]
fn rules_that_are_right_already_are_left_alone() {
    let (values, found) = tuned("expect = [{ metric = \"wins\", max = 0.3 }]", &THREE_KEYS, &[]);
    assert!(values == [0.5; 3] && found.verdict().contains("met already"));
}

#[test]
fn the_tuned_file_holds_only_the_change_and_the_new_expectation() {
    let rules = "knob.b = 0.7\ntruth = { noise = 1, level = \"knob.whole\" }";
    let (_, found) = tuned(rules, &["knob.whole=0..9", "knob.b"], &["level=4.5.."]);
    let body =
        "extends = \"scenario.toml\"\n\n[knob]\nwhole = 5\n\n[[expect]]\nmetric = \"level\"\nmin = 4.5\n";
    assert_eq!(found.files[0].1, format!("# Changing 1 key meets every expectation.\n{body}"));
}

#[test]
fn threads_do_not_change_a_tuning() {
    let rules = "run.games = 1000\ntruth.chance = \"knob.a * knob.b\"";
    assert_threads_do_not_matter(&tune(rules, &THREE_KEYS, &["wins=0.5..0.7"]).unwrap());
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let refused = |vary, expect: &[&str], part| assert_refused(tune("", &[vary], expect), part);
    refused("knob.a=0..1", &[], "nothing to aim at");
    refused("knob.a=0..1", &["win=0..1"], "did you mean `wins`");
    refused("knob.a=0..1", &["wins=0.5"], "METRIC=MIN..MAX");
    refused("knob.a=0..1", &["wins=15%..25%"], "20% is 0.2");
    refused("knob.a=0..1", &["wins=0.3..0.2"], "low to high");
    refused("knob.a=0..1", &["wins=15..25"], "fraction of 1");
    refused("knob.a=0..1", &["wins=..0.1", "w*=0.2.."], "do not overlap");
    for (vary, part) in [
        ("knob.z*", "no key matches"),
        ("knob.aa=0..1", "did you mean `knob.a`"),
        ("knob.a=1,2", "LOW..HIGH"),
        ("knob.a=0..1:0.1", "no step"),
        ("knob.a=1..1", "low to high"),
        ("truth.chance=0..2", "from 0 to 1"),
        ("knob.floor=0..20", "above the ceiling"),
        ("run.seed=1..9", "not a rule"),
    ] {
        refused(vary, &["wins=0.5.."], part);
    }
}
