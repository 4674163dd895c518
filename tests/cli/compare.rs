use super::*;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn a_change_is_ranked_and_its_causes_add_up() {
    let sandbox = Sandbox::new();
    let said = sandbox
        .ok(&words("compare baseline --set-a run.turns=10 --set-b run.turns=20 --games 100 --out out"));
    assert_mentions(
        &said,
        &["on the same luck", "run.turns", "moved beyond luck", "Causes of honor", "times the games"],
    );
    assert!(sandbox.read("out/compare.csv").starts_with("metric,a,b,diff,ci_low,ci_high,significant,"));
    assert_eq!(sandbox.read("out/changed_keys.csv"), "key,a,b\nrun.turns,10,20\n");
    assert_mentions(&sandbox.read("out/manifest.json"), &["\"command\": \"compare\""]);

    let rows = sandbox.rows("out/compare.csv");
    assert_eq!((&*rows[0]["metric"], &*rows[0]["significant"]), ("turns", "1"));
    let honor = rows.iter().find(|row| row["metric"] == "honor_final.fury").unwrap();
    let causes = sandbox.rows("out/compare_causes.csv");
    let of_fury = causes.iter().filter(|row| row["metric"].starts_with("honor_cause.fury."));
    assert!((of_fury.map(|row| number(row, "diff")).sum::<f64>() - number(honor, "diff")).abs() < 1e-3);
}

#[test]
fn each_side_is_what_run_gives() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("compare baseline --set run.turns=8 --set-b honor.drift=0.2 --games 60 --out out"));
    let compared = sandbox.rows("out/compare.csv");
    for side in ["a", "b"] {
        sandbox.ok(&words(&format!("run out/scenario_{side}.toml --out {side}")));
        for row in sandbox.rows(&format!("{side}/summary.csv")) {
            assert_eq!(
                compared.iter().find(|other| other["metric"] == row["metric"]).unwrap()[side],
                row["mean"]
            );
        }
    }
}

#[test]
fn the_saved_scenarios_give_the_same_bytes_on_other_threads() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(
        "compare baseline --set run.turns=8 --set-b honor.drift=0.2 --games 60 --out one --threads 1",
    ));
    sandbox.ok(&words("compare one/scenario_a.toml one/scenario_b.toml --out again --threads 3"));
    assert_eq!(sandbox.files("one"), sandbox.files("again"));
}

#[test]
fn b_plays_on_the_luck_of_a_unless_a_flag_says_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "run = { turns = 8, games = 40, seed = 5 }");
    sandbox.write("b.toml", "run = { turns = 8, games = 99, seed = 6 }");
    assert_mentions(&sandbox.ok(&words("compare a.toml b.toml")), &["40 games each", "exactly alike"]);
    assert_mentions(&sandbox.ok(&words("compare a.toml --set-b run.seed=9")), &["on seeds 5 and 9"]);
}

#[test]
fn mistakes_are_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("compare baseline", "--set-b"),
        ("compare baseline absent.toml", "absent.toml"),
        ("compare baseline --set-a honor.drfit=0.1", "honor.drift"),
        ("compare baseline --set-b run.games=5", "--games"),
    ] {
        assert_mentions(&sandbox.refused(&words(line)), &[cause]);
    }
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn sides_of_one_name_are_told_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("easy/rules.toml", "run = { turns = 2, games = 2 }");
    sandbox.write("hard/rules.toml", "run = { turns = 3, games = 2 }");
    let said = sandbox.ok(&words("compare easy/rules.toml hard/rules.toml"));
    assert_mentions(said.lines().find(|line| line.contains("(A) against")).unwrap(), &["easy", "hard"]);
    let said = sandbox.ok(&words("compare easy/rules.toml --set-b run.turns=4"));
    assert_mentions(&said, &["run.turns = 2 (A)", "run.turns = 4 (B)"]);
}

#[test]
fn until_stops_a_clear_change_early_on_any_threads_and_says_when_it_cannot_decide() {
    let sandbox = Sandbox::new();
    let line =
        "compare baseline --set run.turns=6 --set-b factions.fury.setup.honor=30 --until honor_final.fury";
    let said = sandbox.ok(&words(&format!("{line} --out one --threads 1 --report")));
    assert_mentions(&said, &["Decided after 100 games: honor_final.fury rose by"]);
    sandbox.ok(&words(&format!("{line} --out again --threads 3 --report")));
    assert_eq!(sandbox.read("one/compare.csv"), sandbox.read("again/compare.csv"));
    assert_eq!(sandbox.manifest("one")["games"], 100);

    let open = sandbox.run(&words(&format!("{line} --until battles --games 150 --quiet")));
    assert_mentions(&open.stderr, &["battles undecided after 150 games"]);
    for (flag, cause) in [("wins", "no metric matches"), ("turns=-1", "TOLERANCE"), ("win_rate.*=2", "0.01")]
    {
        assert_mentions(&sandbox.refused(&words(&format!("{line} --until {flag}"))), &[cause]);
    }
}

#[test]
fn a_run_as_one_side_is_not_played_again_and_gives_what_two_runs_give() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 300 --seed 7 --out a"));
    sandbox.ok(&words("run tribute --games 300 --seed 7 --set tribute.step=100 --out b"));
    sandbox.ok(&words("compare a b --out saved"));
    let before = sandbox.files("a");
    for (sides, out) in [("a --set-b tribute.step=100", "of_b"), ("tribute b", "of_a")] {
        let outcome = sandbox.run(&words(&format!("compare {sides} --out {out} --report")));
        assert_mentions(&outcome.stderr, &["Playing 300 games: one side"]);
        assert_mentions(&outcome.stdout, &["Paired over the 300 games", "tribute.step"]);
        let (played, saved) =
            (sandbox.rows(&format!("{out}/compare.csv")), sandbox.rows("saved/compare.csv"));
        for row in saved.iter().filter(|row| !row["ci_low"].is_empty()) {
            let other = played.iter().find(|other| other["metric"] == row["metric"]).unwrap();
            assert_eq!([&row["method"], &row["significant"]], [&other["method"], &other["significant"]]);
            assert!((number(row, "ci_low") - number(other, "ci_low")).abs() < 1e-4, "{row:?} {other:?}");
        }
    }
    assert_eq!(sandbox.files("a"), before);
    assert_mentions(&sandbox.read("of_b/report.html"), &["candlesim compare a scenario_b.toml"]);
    assert_mentions(&sandbox.ok(&words("compare a tribute")), &["exactly alike"]);
}

#[test]
fn a_run_as_one_side_can_stop_early_too() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run baseline --set run.turns=6 --games 200 --out a"));
    let said = sandbox.ok(&words(
        "compare a --set-b factions.fury.setup.honor=30 --until honor_final.fury --until turns=1",
    ));
    assert_mentions(
        &said,
        &["200 saved games against 100 games", "honor_final.fury rose by", "turns stayed within 1"],
    );
}
