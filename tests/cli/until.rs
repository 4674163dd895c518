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
fn games_is_the_cap_and_stopping_there_is_said() {
    let outcome =
        Sandbox::new().run(&words("run baseline --set run.turns=2 --until win_rate.*=0.0001 --games 50 -q"));
    assert_eq!(outcome.status, 0);
    assert_mentions(&outcome.stderr, &["cap of 50 games", "that takes about"]);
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
    ] {
        assert_mentions(&sandbox.refused(&["run", "baseline", "--until", goal]), &[cause]);
    }
    assert!(sandbox.list(".").is_empty());
}
