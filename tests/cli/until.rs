use super::*;

#[test]
fn it_plays_to_the_width_and_the_saved_scenario_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    // Wilson's interval for a certainty is 3.84 / (n + 3.84) wide, so this needs 1,277 games.
    let said = sandbox
        .ok(&words("run baseline --set run.turns=2 --until victory_rate.time=0.0015 --trace 2 --out out"));
    assert_mentions(&said, &["was reached in"]);
    let games = sandbox.rows("out/games.csv").len();
    assert!((1279..2000).contains(&games), "{games}");
    sandbox.ok(&words("run out/scenario.toml --out again --threads 3"));
    assert_eq!(sandbox.manifest("out")["files"], sandbox.manifest("again")["files"]);
}

#[test]
fn games_is_the_cap_and_stopping_there_is_a_miss() {
    let sandbox = Sandbox::new();
    let line = "run baseline --set run.turns=2 --until win_rate.*=0.0001 --games 50 --out out -q";
    let outcome = sandbox.run(&words(line));
    assert_eq!(outcome.status, 3);
    for text in [outcome.stderr, sandbox.read("out/manifest.json")] {
        assert_mentions(&text, &["cap of 50 games", "that takes about"]);
    }
}

#[test]
fn a_mistaken_goal_is_refused() {
    let sandbox = Sandbox::new();
    for (goal, cause) in [
        ("turns", "METRIC=HALF_WIDTH"),
        ("turns=0", "above 0"),
        ("turns=nan", "above 0"),
        ("trns=1", "did you mean `turns`"),
        ("win_rate.*=1", "0.01"),
        ("win_rate.*=1%", "0.01"),
    ] {
        assert_mentions(&sandbox.refused(&["run", "baseline", "--until", goal]), &[cause]);
    }
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn an_action_that_no_game_has_seen_is_not_known_to_be_never_taken() {
    let line = "run baseline --set run.turns=1 --until action_uses.divert_gold=0.0001 --games 200 -q";
    assert_mentions(&Sandbox::new().run(&words(line)).stderr, &["cap of 200 games"]);
}
