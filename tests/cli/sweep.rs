use super::*;

const SWEEP: [&str; 8] = [
    "sweep",
    "baseline",
    "--games=30",
    "--vary=run.turns=2..3",
    "--vary=factions.fury.player=saint,[villain,warlord]",
    "--metric=turns",
    "--metric=win_rate.*",
    "--out=out",
];

#[test]
fn a_sweep_says_what_it_will_play_and_writes_a_row_per_point_and_metric() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run(&SWEEP);
    assert_mentions(&outcome.stderr, &["Playing 120 games: 4 points of 30 games"]);
    assert_mentions(&outcome.stdout, &["turns moves with run.turns"]);
    let header = "run.turns,factions.fury.player,metric,mean,ci_low,ci_high,n\n";
    assert!(sandbox.read("out/sweep.csv").starts_with(header));
    let rows = sandbox.rows("out/sweep.csv");
    assert_eq!(rows.len(), 4 * 6);
    assert!(rows.iter().filter(|row| row["metric"] == "turns").all(|row| row["mean"] == row["run.turns"]));
    assert_mentions(&sandbox.read("out/manifest.json"), &["\"command\": \"sweep\"", "\"games\": 120"]);
}

#[test]
fn a_sweep_has_the_same_bytes_on_any_number_of_threads() {
    let files = |threads| {
        let sandbox = Sandbox::new();
        sandbox.ok(&[&SWEEP[..], &["--threads", threads]].concat());
        sandbox.files("out")
    };
    assert_eq!(files("1"), files("5"));
}

#[test]
fn a_dry_run_or_a_refused_sweep_writes_nothing() {
    let sandbox = Sandbox::new();
    assert_mentions(&sandbox.ok(&[&SWEEP[..], &["--dry-run"]].concat()), &["would play 120 games"]);
    let refused = |flag| sandbox.refused(&["sweep", "baseline", "--vary=run.turns=5,6", flag]);
    assert_mentions(&refused("--vary=honor.drfit=0,1"), &["honor.drift"]);
    assert_mentions(&refused("--vary=factions.fury.player=saint,sant"), &["sant"]);
    assert_mentions(&refused("--metric=wins.*"), &["no metric matches"]);
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
fn a_table_too_large_to_hold_is_refused_before_any_game() {
    let keys = ["aggression", "whim", "activity"].map(|key| format!("--vary=personas.saint.{key}=0.1..0.9"));
    let mut line = words("sweep baseline --samples=10000 --metric=* --games=1");
    line.extend(keys.iter().map(String::as_str));
    assert_mentions(&Sandbox::new().refused(&line), &["the limit is 20,000,000 cells", "--metric"]);
}
