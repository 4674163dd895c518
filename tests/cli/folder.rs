//! Results appear whole or not at all, and never at the cost of earlier ones or of the user's files.

use crate::{Sandbox, assert_mentions, words};

/// A run that would outlast the tests, to show that a refusal comes before the games.
const ENDLESS: [&str; 4] = ["run", "baseline", "--games", "1000000000"];

const BRIEF: [&str; 4] = ["run", "baseline", "--games", "3"];

fn with<'a>(run: [&'a str; 4], flags: &[&'a str]) -> Vec<&'a str> {
    [&run, flags].concat()
}

#[test]
fn each_run_gets_a_fresh_folder_by_default() {
    let sandbox = Sandbox::new();
    assert_mentions(&sandbox.ok(&BRIEF), &["0001-baseline"]);
    assert_mentions(&sandbox.ok(&BRIEF), &["0002-baseline"]);
    assert_eq!(sandbox.list("reports/runs"), ["0001-baseline", "0002-baseline"]);
}

#[test]
fn earlier_results_are_kept_unless_forced() {
    let sandbox = Sandbox::new();
    sandbox.ok(&with(BRIEF, &["--out", "out"]));
    let before = sandbox.files("out");
    assert_mentions(
        &sandbox.refused(&with(ENDLESS, &["--out", "out"])),
        &["already holds results", "--force"],
    );
    assert!(sandbox.files("out") == before);
}

#[test]
fn force_replaces_stale_results_and_keeps_the_users_files() {
    let sandbox = Sandbox::new();
    sandbox.write("out/notes.txt", "mine");
    sandbox.ok(&with(BRIEF, &["--out", "out", "--trace", "1"]));
    sandbox.write("out/pivot.csv", "mine too");
    sandbox.ok(&with(BRIEF, &["--out", "out", "--seed", "2", "--force"]));

    sandbox.ok(&with(BRIEF, &["--out", "clean", "--seed", "2"]));
    sandbox.write("clean/notes.txt", "mine");
    sandbox.write("clean/pivot.csv", "mine too");
    assert_eq!(sandbox.list("out"), sandbox.list("clean"));
    assert!(sandbox.files("out") == sandbox.files("clean"));
}

#[test]
fn force_refuses_to_clobber_a_file_of_the_users() {
    for name in ["summary.csv", "honor.csv", "scenario.toml", "manifest.json"] {
        let sandbox = Sandbox::new();
        sandbox.write(&format!("out/{name}"), "{}");
        assert_mentions(
            &sandbox.refused(&with(ENDLESS, &["--out", "out", "--force"])),
            &[name, "in the way"],
        );
        assert_eq!(sandbox.files("out"), [(name.to_owned(), "{}".to_owned())].into());
    }
}

#[test]
fn a_folders_own_scenario_can_be_run_into_it() {
    let sandbox = Sandbox::new();
    sandbox.ok(&with(BRIEF, &["--out", "out"]));
    let before = sandbox.files("out");
    sandbox.ok(&["run", "out/scenario.toml", "--out", "out", "--force"]);
    assert!(sandbox.files("out") == before);
}

#[test]
fn an_unusable_folder_is_found_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "mine");
    for out in ["file", "file/below"] {
        let outcome = sandbox.run(&with(ENDLESS, &["--out", out]));
        assert_eq!(outcome.status, 4);
        assert_mentions(&outcome.stderr, &[out]);
    }
    for job in [
        "compare baseline --set-b honor.drift=0",
        "sweep baseline --vary honor.drift=0,0.1",
        "sensitivity baseline --metric turns --vary honor.drift --samples 2",
        "tune baseline --vary honor.drift --expect turns=1..2",
        "exploit baseline",
        "check mine.toml",
    ] {
        sandbox.write("mine.toml", "[[expect]]\nmetric = \"turns\"\nmin = 1\n");
        assert_eq!(
            sandbox.run(&words(&format!("{job} --games 1000000 --out file/below"))).status,
            4,
            "{job}"
        );
    }
    assert_eq!(sandbox.read("file"), "mine");
}

#[test]
fn a_failed_run_leaves_no_folder_and_spares_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.refused(&with(BRIEF, &["--set", crate::run::FAULTY_RULE]));
    assert!(sandbox.list(".").is_empty());

    sandbox.ok(&with(BRIEF, &["--out", "out"]));
    let before = sandbox.files("out");
    sandbox.refused(&with(ENDLESS, &["--set", crate::run::FAULTY_RULE, "--out", "out", "--force"]));
    assert!(sandbox.files("out") == before);
}
