use super::*;

/// Games this short all reach the turn limit, whatever the players do.
const TUNE: [&str; 5] = ["--games=60", "--rounds=2", "--vary=run.turns=2..8", "--out=out", "--quiet"];

#[test]
fn the_tuned_file_runs_and_meets_the_expectation() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "run.turns = 2\n[[expect]]\nmetric = \"turns\"\nmin = 4.5\n");
    assert_eq!(sandbox.run(&[&["tune", "mine.toml"], &TUNE[..]].concat()).stderr, "");
    assert!(sandbox.read("out/tuned.toml").ends_with("extends = \"scenario.toml\"\n\n[run]\nturns = 5\n"));
    assert_mentions(&sandbox.read("out/manifest.json"), &["\"command\": \"tune\""]);
    sandbox.ok(&["run", "out/tuned.toml", "--out=again"]);
    assert!(sandbox.rows("again/games.csv").iter().all(|row| row["turns"] == "5"));
}

#[test]
fn a_target_out_of_reach_is_reported_even_when_quiet() {
    let sandbox = Sandbox::new();
    let flags = ["tune", "baseline", "--set=run.turns=3", "--set=setup.gold=77", "--expect=turns=20.."];
    assert_mentions(&sandbox.run(&[&flags[..], &TUNE[..]].concat()).stderr, &["out of reach"]);
    assert_mentions(&sandbox.read("out/tuned.toml"), &["extends = \"baseline\"", "turns = 8", "gold = 77"]);
}

#[test]
fn keys_of_a_pattern_that_shows_no_effect_each_keep_their_own_value() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(
        "tune baseline --set=run.turns=2 --expect=turns=20.. --vary=factions.*.honor.drift=0..0.05 --games=30 \
         --rounds=1 --out=out",
    ));
    assert!(!sandbox.read("out/tuned.toml").contains("drift"));
    let row = &sandbox.rows("out/tune_keys.csv")[0];
    assert_eq!(
        [&row["before"], &row["after"], &row["status"]],
        ["0.01..0.03", "0.01..0.03", "no effect seen"]
    );
}
