//! `compare` and `report` on run folders and baselines, which play nothing.

use std::collections::BTreeSet;

use super::{released::with_fixtures, *};

const DEARER: &str = "--set tribute.step=100";

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

impl Sandbox {
    #[track_caller]
    fn does(&self, line: &str) -> String {
        self.ok(&line.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    fn metric(&self, file: &str, metric: &str) -> Row {
        self.rows(file).into_iter().find(|row| row["metric"] == metric).unwrap()
    }

    /// The families of metrics that a comparison paired.
    fn paired(&self, folder: &str) -> String {
        let rows = self.rows(&format!("{folder}/compare.csv"));
        let paired = rows.iter().filter(|row| row["method"] == "paired");
        let families: BTreeSet<&str> = paired.filter_map(|row| row["metric"].split('.').next()).collect();
        Vec::from_iter(families).join(" ")
    }
}

#[test]
fn two_folders_give_what_playing_gives_where_games_can_be_paired() {
    let sandbox = Sandbox::new();
    sandbox.does("run tribute --games 300 --out a");
    sandbox.does(&format!("run tribute --games 300 {DEARER} --out b --csv-dialect semicolon"));
    let inputs = [sandbox.files("a"), sandbox.files("b")];
    sandbox.does("compare a/scenario.toml b/scenario.toml --out played");
    let said = sandbox.does("compare a b --out saved --report");
    assert_mentions(
        &said,
        &["a (A) against b (B)", "moved beyond luck", "Paired over the 300 games", "tribute.step"],
    );
    assert_eq!(sandbox.read("saved/changed_keys.csv"), "key,a,b\ntribute.step,50,100\n");
    assert_mentions(
        &sandbox.read("saved/report.html"),
        &["Paired over the 300 games", "candlesim compare a b"],
    );
    assert_eq!(inputs, [sandbox.files("a"), sandbox.files("b")]);

    for played in sandbox.rows("played/compare.csv") {
        let saved = sandbox.metric("saved/compare.csv", &played["metric"]);
        let same: &[&str] = if saved["method"] == "paired" {
            &["a", "b", "ci_low", "ci_high", "significant"]
        } else {
            &["a", "b"]
        };
        assert!(same.iter().all(|&column| saved[column] == played[column]), "{saved:?}\n{played:?}");
    }
    assert_eq!(sandbox.metric("saved/compare.csv", "demand")["significant"], "1");
    // No game differs in it, but the summaries cannot show that.
    let [saved, played] =
        ["saved", "played"].map(|folder| sandbox.metric(&format!("{folder}/compare.csv"), "afraid_rate"));
    assert!(saved["method"] == "unpaired" && number(&saved, "ci_high") > 2.0 * number(&played, "ci_high"));
}

#[test]
fn every_model_pairs_what_its_games_hold_and_the_same_results_say_so() {
    let sandbox = Sandbox::new();
    for (rules, families) in [
        ("duel --set run.turns=6", "honor_final provinces_final survival_rate turns victory_rate win_rate"),
        ("tribute", "concession demand demand_rate dominance_rate fear outcome player_gain tribute_paid"),
        ("murder --games 400", "career false_accusation_rate kill_rate"),
        ("skirmish", "attackers_lost damage_dealt damage_taken defenders_lost outcome rounds"),
        (
            "colony --set colony.turns=9 --set colony.all_levels=false",
            "eco_damaged eco_damages population rows_built technologies",
        ),
    ] {
        sandbox.does(&format!("run {rules} --set run.games=30 --out a --force"));
        assert_mentions(&sandbox.does("compare a a --out out --force"), &["exactly alike", "the same rules"]);
        assert_eq!(sandbox.paired("out"), families);
        assert!(sandbox.rows("out/compare.csv").iter().all(|row| ["0", ""].contains(&&*row["ci_high"])));
    }
}

#[test]
fn only_the_games_that_both_hold_are_paired() {
    let sandbox = Sandbox::new();
    sandbox.does("run tribute --games 100 --shard 2/2 --out late");
    sandbox.does("run tribute --games 100 --shard 1/2 --out early");
    sandbox.does(&format!("run tribute --games 90 {DEARER} --out dearer"));
    sandbox.does("run tribute --games 90 --seed 2 --out reseeded");
    let said = sandbox.does("compare late dearer --out out");
    assert_mentions(&said, &["late is only shard 2/2", "Paired over the 40 games"]);
    let games = sandbox.rows("dearer/games.csv");
    let demand = games[50..].iter().map(|row| number(row, "demand")).sum::<f64>() / 40.0;
    assert!((number(&sandbox.metric("out/compare.csv", "demand"), "b") - demand).abs() < 1e-6);

    sandbox.write("dearer/games.csv", sandbox.read("dearer/games.csv") + "\n");
    for (sides, why) in [
        ("early late", "takes 30 games"),
        ("late reseeded", "seeds differ"),
        ("late dearer", "games.csv has changed"),
    ] {
        assert_mentions(
            &sandbox.does(&format!("compare {sides} --out out --force")),
            &["No outcome is paired", why],
        );
        assert_eq!(sandbox.paired("out"), "");
    }
}

#[test]
fn baselines_are_compared_with_each_other_and_with_folders() {
    let sandbox = Sandbox::new();
    sandbox.does("check tribute --baseline old.toml --update --games 1000");
    sandbox.does("check tribute murder --baseline new.toml --update --games 50");
    sandbox.does(&format!("check tribute {DEARER} --baseline new.toml --update --games 1000"));
    let said = sandbox.does("compare old.toml new.toml --out out --report");
    assert_mentions(&said, &["old (A) against new (B)", "a baseline holds no games", "tribute.step"]);
    assert_eq!(sandbox.metric("out/compare.csv", "demand")["significant"], "1");
    assert_eq!(sandbox.metric("out/compare.csv", "afraid_rate")["significant"], "0");

    sandbox.does("run tribute --games 1000 --out run");
    assert_mentions(&sandbox.does("compare old.toml run"), &["exactly alike", "the same rules"]);
    assert_mentions(&sandbox.refused(&words("compare new.toml new.toml")), &["`murder`", "--name"]);
    assert_mentions(&sandbox.does("compare new.toml new.toml --name murder"), &["50 saved games each"]);
    assert_mentions(
        &sandbox.refused(&words("compare old.toml new.toml --name murder")),
        &["old.toml has no"],
    );
}

#[test]
fn what_cannot_be_compared_is_refused_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    for line in [
        "run tribute --out a",
        "run tribute --out edited",
        "run murder --out other",
        "compare tribute tribute --out study",
    ] {
        sandbox.does(&format!("{line} --games 2"));
    }
    sandbox.does("check tribute --baseline kept.toml --update --games 2");
    sandbox.write("edited/summary.csv", sandbox.read("edited/summary.csv") + "more,1,1,1,2\n");
    let before = (sandbox.list("."), sandbox.files("a"));
    for (line, cause) in [
        ("compare a other", "one model"),
        ("report a a other", "one model"),
        ("compare a study", "results of `compare`"),
        ("compare a edited", "summary.csv has changed"),
        ("compare a absent", "does not exist"),
        ("compare a murder", "one model"),
        ("compare a/scenario.toml kept.toml", "neither a run's folder nor a baseline"),
        ("compare a a --games 9", "--games is for games"),
        ("compare a a --set tribute.step=1", "--set is for games"),
        ("compare a --set-a tribute.step=1", "--set-a cannot apply to a"),
        ("compare tribute a --seed 2", "--seed cannot apply to a"),
        ("compare a --set-b run.seed=2", "take its seed"),
        ("compare a tribute --out a --force", "another --out"),
        ("compare a a --until turns", "--until is for games"),
        ("compare kept.toml a --seed 2", "--seed is for games"),
        ("compare a a --out a --force", "another --out"),
        ("report kept.toml a --out ./a/ --force", "another --out"),
        ("compare tribute tribute --name tribute", "--name"),
        ("report a --out elsewhere", "several"),
        ("report kept.toml", "two or more"),
    ] {
        assert_mentions(&sandbox.refused(&words(line)), &[cause]);
    }
    assert_mentions(&sandbox.does("compare a a --dry-run"), &["no games"]);
    assert_eq!(before, (sandbox.list("."), sandbox.files("a")));
}

#[test]
fn files_of_the_release_differ_from_new_ones_only_in_the_key_that_was_changed() {
    let sandbox = with_fixtures();
    sandbox.does("check run/scenario.toml --set run.turns=9 --baseline new.toml --update --games 2");
    assert_mentions(&sandbox.does("compare run run"), &["20 saved games each", "exactly alike"]);
    assert_mentions(&sandbox.does("compare run baseline.toml"), &["Too few games"]);
    sandbox.does("report run baseline.toml new.toml --out out");
    assert_eq!(sandbox.read("out/changed_keys.csv"), "from,to,key,a,b\nbaseline,new,run.turns,6,9\n");
    let (saved, drawn) = (
        sandbox.metric("run/summary.csv", "win_rate.élan"),
        sandbox.metric("out/history.csv", "win_rate.élan"),
    );
    assert!(["mean", "ci_low", "ci_high", "n"].iter().all(|&column| saved[column] == drawn[column]));
}

#[cfg(unix)]
#[test]
fn the_recipe_marks_the_commit_that_moved_balance_and_the_key_that_it_changed() {
    let sandbox = Sandbox::new();
    let sh = |script: &str| {
        let script = format!("set -e; candlesim() {{ \"$0\" \"$@\"; }}\n{script}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_candlesim")]).current_dir(sandbox.path("."));
        let output = shell
            .env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    sh("git init -q");
    for (seed, step) in [(1, 50), (2, 50), (3, 150), (4, 150)] {
        let expected = "[[expect]]\nmetric = 'demand'\nmax = 9000";
        sandbox.write(
            "rules.toml",
            format!("model = 'tribute'\nrun.seed = {seed}\ntribute.step = {step}\n{expected}"),
        );
        sandbox.does("check rules.toml --baseline balance.toml --update --games 500");
        sh("git add . && git -c user.name=test -c user.email=test@example.com commit -qm rules");
    }
    let manual = include_str!("../../docs/history.md");
    let said = sh(manual.split("```sh\n").nth(3).unwrap().split("```").next().unwrap());
    let commits = sandbox.read("past/commits");
    let commits: Vec<&str> = commits.lines().collect();
    assert_mentions(
        &said,
        &["1 of 3 steps", &format!("From {} to {}", commits[1], commits[2]), "tribute.step from 50 to 150"],
    );

    let rows = sandbox.rows("trend/history.csv");
    assert!(rows.iter().all(|row| row["significant"] == "0" || row["step"] == "2"));
    let demand: Vec<_> = rows
        .iter()
        .filter(|row| row["metric"] == "demand")
        .map(|row| [&*row["significant"], &*row["max"]])
        .collect();
    assert_eq!(demand, [["0", "9000"], ["0", "9000"], ["1", "9000"], ["0", "9000"]]);
    assert_eq!(sandbox.rows("trend/changed_keys.csv").len(), 1);

    // The folder alone gives the same page again.
    let page = sandbox.read("trend/report.html");
    assert_mentions(&page, &[&format!("\"{} ★\"", commits[2]), "What is expected"]);
    fs::remove_dir_all(sandbox.path("past")).unwrap();
    sandbox.does("report trend");
    assert_eq!(sandbox.read("trend/report.html"), page);
}
