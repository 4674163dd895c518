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
