//! Files that release 0.1.0 saved. Every later release must open them as they are, so never write them again.
//! Results may move between releases; keys, metrics, files and columns may only be added.

use std::collections::BTreeSet;

use super::*;

pub fn with_fixtures() -> Sandbox {
    let (sandbox, root) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/release-0.1.0"));
    let mut names = names_in(&root);
    while let Some(name) = names.pop() {
        match root.join(&name) {
            path if path.is_dir() => {
                names.extend(names_in(&path).iter().map(|inner| format!("{name}/{inner}")))
            }
            path => sandbox.write(&name, fs::read(path).unwrap()),
        }
    }
    sandbox
}

/// Each line of a saved scenario, with the heading that it stands under.
fn settings(toml: &str) -> BTreeSet<(&str, &str)> {
    let mut heading = "";
    let under_heading = |line| {
        if str::starts_with(line, '[') {
            heading = line;
        }
        (heading, line)
    };
    toml.lines().filter(|line| !line.is_empty()).map(under_heading).collect()
}

#[track_caller]
fn assert_nothing_lost<T: Ord + std::fmt::Debug>(old: BTreeSet<T>, new: BTreeSet<T>) {
    let lost: Vec<_> = old.difference(&new).collect();
    assert!(!old.is_empty() && lost.is_empty(), "lost: {lost:?}");
}

fn column(sandbox: &Sandbox, table: &str, name: &str) -> BTreeSet<String> {
    sandbox.rows(table).iter().map(|row| row[name].clone()).collect()
}

#[test]
fn a_released_scenario_means_what_it_meant() {
    let sandbox = with_fixtures();
    let gift = |faction| {
        sandbox.ok(&["eval", "honor.gift", "value=100", "--scenario", "scenario.toml", "--faction", faction])
    };
    assert_eq!([gift("fury"), gift("élan")], ["3\n", "4\n"]);
    sandbox.ok(&words("check scenario.toml --games 200"));
}

#[test]
fn a_released_run_plays_again_with_every_key_file_column_and_metric() {
    let sandbox = with_fixtures();
    sandbox.ok(&words("run run/scenario.toml --out again"));
    let (old, new) = (sandbox.files("run"), sandbox.files("again"));
    assert_nothing_lost(settings(&old["scenario.toml"]), settings(&new["scenario.toml"]));
    for name in old.keys().filter(|name| name.ends_with(".csv")) {
        let [old, new] = [&old, &new].map(|files| {
            files[name].trim_start_matches('\u{feff}').lines().next().unwrap().split(',').collect()
        });
        assert_nothing_lost::<&str>(old, new);
    }
    let [old, new] = ["run/summary.csv", "again/summary.csv"].map(|table| column(&sandbox, table, "metric"));
    assert_nothing_lost(old, new);
    assert_mentions(&sandbox.ok(&words("replay run/scenario.toml --game 19")), &["seed 7", "élan"]);
}

#[test]
fn a_released_run_folder_is_known_as_ours_and_replaced_only_with_force() {
    let sandbox = with_fixtures();
    sandbox.refused(&words("run scenario.toml --out run"));
    sandbox.ok(&words("run scenario.toml --out run --force"));
    assert!(!sandbox.path("run/events.csv").exists());
}

#[test]
fn released_scenarios_of_the_other_models_keep_every_key() {
    let sandbox = with_fixtures();
    for name in sandbox.list("models") {
        let saved = format!("models/{name}");
        sandbox.ok(&["run", &saved, "--out", &name]);
        assert_nothing_lost(
            settings(&sandbox.read(&saved)),
            settings(&sandbox.read(&format!("{name}/scenario.toml"))),
        );
    }
}

#[test]
fn every_metric_of_a_released_baseline_is_judged() {
    let sandbox = with_fixtures();
    let outcome = sandbox.run(&words("check scenario.toml --baseline baseline.toml --games 200 --out out"));
    assert!([0, 1, 3].contains(&outcome.status), "{outcome:?}");
    assert_mentions(
        &outcome.stdout,
        &["Now at the default: diplomacy.gift.may_decline = false", "CHANGELOG.md"],
    );
    let saved = sandbox.read("baseline.toml");
    let recorded = saved.lines().filter_map(|line| line.split_once(" = { mean"));
    let recorded = recorded.map(|(metric, _)| metric.trim_matches('"').to_owned()).collect();
    assert_nothing_lost(recorded, column(&sandbox, "out/check.csv", "metric"));
}

#[test]
fn a_released_run_folder_can_be_reported_on() {
    let sandbox = with_fixtures();
    assert_mentions(&sandbox.ok(&words("report run")), &["fury is too strong"]);
    assert_mentions(&sandbox.read("run/report.html"), &["élan"]);
    assert!(fs::read(sandbox.path("run/report.xlsx")).unwrap().starts_with(b"PK"));
}

#[test]
fn released_folders_of_every_study_can_be_reported_on() {
    let sandbox = with_fixtures();
    for (study, finding) in [
        ("compare", "moved beyond luck"),
        ("check", "FAIL: aim, after 200 games"),
        ("sweep", "with tribute.step and tribute.divisor"),
        ("sobol", "Too few samples had data for demand"),
        ("morris", "demand depends most on tribute.divisor"),
        ("tune", "The best change found moves 1 of 1 key"),
        ("exploit", "No strategy was found that beats the present play"),
    ] {
        assert_mentions(&sandbox.ok(&["report", &format!("studies/{study}")]), &[finding]);
    }
}

#[test]
fn a_released_run_folder_is_not_taken_for_one_played_by_todays_rules() {
    let sandbox = with_fixtures();
    let before = sandbox.files("run");
    let refusal = sandbox.refused(&words("run run/scenario.toml --out run --resume"));
    assert_mentions(&refusal, &["finished results of another job", "the build of candlesim is 0.1.0 in run"]);
    assert_mentions(
        &sandbox.refused(&words("replay run --game 19")),
        &["candlesim 0.1.0,", "run/scenario.toml"],
    );
    assert_eq!(sandbox.files("run"), before);
}
