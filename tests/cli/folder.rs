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

#[test]
fn resume_takes_a_folder_for_finished_only_if_it_is_whole_and_of_this_build() {
    let sandbox = Sandbox::new();
    let (resume, again) =
        ("run tribute --games 5 --out out --resume", "run tribute --games 5 --out out --resume --force");
    sandbox.ok(&words(resume));
    let whole = sandbox.files("out");
    let assert_played_again = |cause| {
        assert_mentions(&sandbox.refused(&words(resume)), &[cause, "--force"]);
        assert_mentions(&sandbox.ok(&words(again)), &["Results are in"]);
        assert!(sandbox.files("out") == whole);
    };
    sandbox.write("out/games.csv", "");
    assert_played_again("games.csv has changed");
    std::fs::remove_file(sandbox.path("out/summary.csv")).unwrap();
    assert_played_again("summary.csv is missing");
    sandbox.pretend_another_build("out");
    assert_played_again("the build of candlesim is 0.0.9");
}

#[test]
fn a_finished_run_is_held_to_its_own_until_and_keeps_its_status() {
    let sandbox = Sandbox::new();
    let line = |width| format!("run tribute --games 50 --out out --resume --until demand_rate={width}");
    for _ in 0..2 {
        let outcome = sandbox.run(&words(&line("0.001")));
        assert_eq!(outcome.status, 3);
        assert_mentions(&outcome.stderr, &[sandbox.manifest("out")["shortfall"].as_str().unwrap()]);
    }
    assert_mentions(&sandbox.refused(&words(&line("0.49"))), &["--until is demand_rate=0.001 in out"]);
    sandbox.ok(&words(&(line("0.49") + " --force")));
    assert!(sandbox.manifest("out")["shortfall"].is_null());
    assert_mentions(&sandbox.ok(&words(&line("0.49"))), &["already finished"]);
}

#[test]
fn a_seed_too_large_for_a_double_is_a_string_and_the_released_form_still_reads() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 2 --seed 9007199254740991 --out small"));
    assert_eq!(sandbox.manifest("small")["seed"], 9_007_199_254_740_991_u64);
    sandbox.ok(&words("run tribute --games 2 --seed 9007199254740993 --shard 1/1 --out part"));
    assert_mentions(&sandbox.read("part/shard.json"), &[r#""seed":"9007199254740993""#]);
    sandbox.ok(&words("merge part --out out"));
    assert_eq!(sandbox.manifest("out")["seed"], "9007199254740993");

    let released = sandbox.read("out/manifest.json").replace(r#""9007199254740993""#, "9007199254740993");
    sandbox.write("out/manifest.json", released);
    sandbox.ok(&words("report out"));
    assert_mentions(&sandbox.read("out/report.html"), &["seed 9007199254740993"]);
}

#[test]
fn a_file_in_place_of_a_folder_or_the_reverse_is_named_in_plain_words() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "mine");
    sandbox.write("odd/manifest.json/inner", "");
    for line in
        ["run tribute --out file", "run tribute --out file/below", "run tribute --rules odd", "report odd"]
    {
        let said = sandbox.run(&words(line)).stderr;
        assert!(said.contains("folder") && !said.contains("os error"), "{line}: {said}");
    }
}
