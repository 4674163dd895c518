use super::*;

const SWEEP: [&str; 8] = [
    "sweep",
    "baseline",
    "--games=6",
    "--vary=run.turns=5..6",
    "--vary=factions.fury.player=saint,[villain,warlord]",
    "--metric=turns",
    "--metric=win_rate.*",
    "--out=out",
];

#[test]
fn a_sweep_says_what_it_will_play_and_writes_a_row_per_point_and_metric() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run(&SWEEP);
    assert_mentions(&outcome.stderr, &["Playing 24 games: 4 points of 6 games"]);
    assert_mentions(&outcome.stdout, &["turns moves with run.turns"]);
    let header = "run.turns,factions.fury.player,metric,mean,ci_low,ci_high,n\n";
    assert!(sandbox.read("out/sweep.csv").starts_with(header));
    let rows = sandbox.rows("out/sweep.csv");
    assert_eq!(rows.len(), 4 * 6);
    assert!(rows.iter().filter(|row| row["metric"] == "turns").all(|row| row["mean"] == row["run.turns"]));
    assert_mentions(&sandbox.read("out/manifest.json"), &["\"command\": \"sweep\"", "\"games\": 24"]);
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
    assert_mentions(&sandbox.ok(&[&SWEEP[..], &["--dry-run"]].concat()), &["would play 24 games"]);
    let refused = |flag| sandbox.refused(&["sweep", "baseline", "--vary=run.turns=5,6", flag]);
    assert_mentions(&refused("--vary=honor.drfit=0,1"), &["honor.drift"]);
    assert_mentions(&refused("--vary=factions.fury.player=saint,sant"), &["sant"]);
    assert_mentions(&refused("--metric=wins.*"), &["no metric matches"]);
    assert_eq!(sandbox.list("."), [""; 0]);
}
