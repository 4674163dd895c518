use super::*;

/// Games this short all reach the turn limit, so nothing else can move `turns`.
const TURNS: [&str; 6] =
    ["sensitivity", "baseline", "--set=run.turns=4", "--metric=turns", "--games=2", "--out=out"];

#[test]
fn sobol_indices_give_all_the_variance_to_the_key_that_causes_it() {
    let sandbox = Sandbox::new();
    let flags = ["--vary=factions.fury.honor.drift=0..0.1", "--vary=run.turns=1..4", "--samples=32"];
    assert_mentions(&sandbox.ok(&[&TURNS[..], &flags].concat()), &["turns depends most on run.turns"]);
    let rows = sandbox.rows("out/sensitivity.csv");
    assert!(rows[0]["total"].parse::<f64>().unwrap() > 0.8 && rows[1]["total_high"] == "0", "{rows:?}");
    assert_eq!(sandbox.rows("out/sensitivity_samples.csv").len(), 32 * 4);
    assert_mentions(&sandbox.read("out/manifest.json"), &["\"command\": \"sensitivity\"", "\"games\": 256"]);
}

#[test]
fn a_screening_finds_the_one_key_that_matters() {
    let sandbox = Sandbox::new();
    sandbox.ok(&[&TURNS[..], &["--samples=2", "--vary=run.turns", "--vary=relations.*"]].concat());
    let rows = sandbox.rows("out/sensitivity.csv");
    assert_eq!([&rows[0]["key"], &rows[0]["mu"], &rows[0]["significant"]], ["run.turns", "2", "1"]);
    assert!(rows.len() > 12 && rows[1..].iter().all(|row| row["significant"] != "1"));
}

#[test]
#[ignore = "the same, at length"]
fn a_screening_takes_every_rule_but_no_persona_and_finds_the_one_that_matters() {
    let sandbox = Sandbox::new();
    sandbox.ok(&[&TURNS[..], &["--samples=15"]].concat());
    let rows = sandbox.rows("out/sensitivity.csv");
    assert_eq!([&rows[0]["key"], &rows[0]["mu"], &rows[0]["significant"]], ["run.turns", "2", "1"]);
    assert!(rows.len() > 300 && rows.iter().all(|row| !row["key"].starts_with("personas.")));
}
