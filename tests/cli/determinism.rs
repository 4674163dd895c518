//! The same rules and seed give the same bytes, however they are run.

use sha2::{Digest, Sha256};

use crate::Sandbox;

fn run(sandbox: &Sandbox, out: &str, flags: &[&str]) {
    sandbox.ok(&[&["run", "baseline", "--games", "40", "--out", out], flags].concat());
}

#[track_caller]
fn assert_same_files(sandbox: &Sandbox, a: &str, b: &str) {
    assert_eq!(sandbox.list(a), sandbox.list(b));
    for (name, text) in sandbox.files(a) {
        assert!(text == sandbox.read(&format!("{b}/{name}")), "{name} differs between {a} and {b}");
    }
}

fn fingerprint(sandbox: &Sandbox, folder: &str) -> String {
    let manifest: serde_json::Value =
        serde_json::from_str(&sandbox.read(&format!("{folder}/manifest.json"))).unwrap();
    manifest["fingerprint"].as_str().unwrap().to_owned()
}

#[test]
fn one_two_and_seven_threads_write_the_same_bytes() {
    let sandbox = Sandbox::new();
    for threads in ["1", "2", "7"] {
        run(&sandbox, threads, &["--threads", threads, "--trace", "3"]);
    }
    assert_same_files(&sandbox, "1", "2");
    assert_same_files(&sandbox, "1", "7");
}

#[test]
fn the_saved_scenario_gives_the_same_bytes_again() {
    let sandbox = Sandbox::new();
    run(&sandbox, "first", &["--seed", "77", "--trace", "2", "--set", "honor.drift=0.03"]);
    sandbox.write("elsewhere/renamed.toml", sandbox.read("first/scenario.toml"));
    sandbox.ok(&["run", "elsewhere/renamed.toml", "--out", "second"]);
    assert_same_files(&sandbox, "first", "second");
}

#[test]
fn tracing_leaves_the_fingerprint_alone_but_a_seed_or_a_rule_changes_it() {
    let sandbox = Sandbox::new();
    run(&sandbox, "plain", &[]);
    run(&sandbox, "traced", &["--trace", "5"]);
    run(&sandbox, "seeded", &["--seed", "2"]);
    run(&sandbox, "drifting", &["--set", "honor.drift=0.2"]);
    let plain = fingerprint(&sandbox, "plain");
    assert_eq!(plain, fingerprint(&sandbox, "traced"));
    assert_ne!(plain, fingerprint(&sandbox, "seeded"));
    assert_ne!(plain, fingerprint(&sandbox, "drifting"));
    assert!(sandbox.read("plain/honor.csv") != sandbox.read("drifting/honor.csv"));
}

#[test]
fn the_fingerprint_covers_every_table_but_the_trace() {
    let sandbox = Sandbox::new();
    run(&sandbox, "out", &["--trace", "1"]);
    let digest = |text: &str| hex::encode(Sha256::digest(text));
    let tables =
        sandbox.files("out").into_iter().filter(|(name, _)| name.ends_with(".csv") && name != "events.csv");
    let listing: String = tables.map(|(name, text)| format!("{}  {name}\n", digest(&text))).collect();
    assert!(listing.contains("mission_levels.csv"));
    assert_eq!(fingerprint(&sandbox, "out"), digest(&listing));
}

#[test]
fn a_longer_run_begins_with_the_games_of_a_shorter_one() {
    let sandbox = Sandbox::new();
    run(&sandbox, "long", &[]);
    sandbox.ok(&["run", "baseline", "--games", "15", "--out", "short"]);
    assert!(sandbox.read("long/games.csv").starts_with(&sandbox.read("short/games.csv")));
}
