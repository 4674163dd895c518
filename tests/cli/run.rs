//! What `run` writes and prints.

use std::{collections::BTreeSet, io, sync::LazyLock};

use crate::{Outcome, Sandbox, assert_mentions};

const FACTIONS: [&str; 5] = ["fury", "castillar", "wizards", "council", "mourngrym"];

/// Not finite for any battle, but only once its inputs are known.
pub const FAULTY_RULE: &str = "honor.combat=sqrt(-1 - abs(attacker_gold))";

/// One run for the tests that only read it: how it ended, and its files.
static BASELINE: LazyLock<(Outcome, std::collections::BTreeMap<String, String>)> = LazyLock::new(|| {
    let sandbox = Sandbox::new();
    let outcome =
        sandbox.run(&["run", "baseline", "--games", "40", "--seed", "5", "--trace", "2", "--out", "results"]);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    (outcome, sandbox.files("results"))
});

fn file(name: &str) -> &'static str {
    &BASELINE.1[name]
}

fn rows(name: &str) -> Vec<crate::Row> {
    crate::parse_csv(file(name))
}

#[test]
fn the_tables_have_their_promised_columns() {
    let promised = [
        ("summary.csv", "metric,mean,ci_low,ci_high,n"),
        ("games.csv", "game,turns,winner,victory"),
        ("honor.csv", "turn,faction,games,mean,ci_low,ci_high,p05,p50,p95"),
        ("honor_causes.csv", "faction,cause,gained,lost"),
        ("relations.csv", "turn,from,to,games,mean,ci_low,ci_high,p05,p50,p95,attitude"),
        ("relation_causes.csv", "from,to,cause,gained,lost"),
        ("missions.csv", "mission,faction,attempts,successes,caught,success_rate,ci_low,ci_high,mean_chance"),
        (
            "mission_levels.csv",
            "mission,level,attempts,successes,success_rate,ci_low,ci_high,mean_chance,at_zero,at_one",
        ),
        ("actions.csv", "action,faction,games_used,attempts,successes,gold_spent"),
        ("events.csv", "game,turn,kind,name,actor,target,amount,chance,success"),
    ];
    for (name, columns) in promised {
        let header = file(name).lines().next().unwrap();
        assert!(format!("{header},").starts_with(&format!("{columns},")), "{name}: {header}");
        assert!(!rows(name).is_empty(), "{name}");
    }
    let game = &rows("games.csv")[0];
    assert!(FACTIONS.iter().all(|f| game.contains_key(&format!("honor_{f}")) && game.contains_key(&format!("provinces_{f}"))));
}

#[test]
fn missions_by_level_add_up_to_the_missions() {
    let levels = rows("mission_levels.csv");
    let count = |row: &crate::Row, column: &str| row[column].parse::<u64>().unwrap();
    for total in rows("missions.csv").iter().filter(|row| row["faction"] == "all") {
        let parts = || levels.iter().filter(|row| row["mission"] == total["mission"]);
        let sums = ["attempts", "successes"].map(|column| parts().map(|row| count(row, column)).sum::<u64>());
        let rolled = count(total, "attempts") - count(total, "called_off") - count(total, "unfinished");
        assert_eq!(sums, [rolled, count(total, "successes")]);
    }
    for row in &levels {
        let possible = count(row, "at_one")..=count(row, "attempts") - count(row, "at_zero");
        assert!(possible.contains(&count(row, "successes")), "{row:?}");
    }
    assert!(levels.iter().any(|row| count(row, "at_one") > 0));
}

#[test]
fn every_number_is_a_plain_decimal() {
    for name in BASELINE.1.keys().filter(|name| name.ends_with(".csv")) {
        for cell in rows(name).iter().flat_map(|row| row.values()).filter(|cell| cell.parse::<f64>().is_ok())
        {
            assert!(cell != "-0" && !cell.contains(char::is_alphabetic), "{name}: {cell}");
            assert!(cell.split_once('.').is_none_or(|(_, places)| places.len() <= 6), "{name}: {cell}");
        }
    }
}

#[test]
fn games_count_from_zero_and_only_the_first_are_traced() {
    assert!(rows("games.csv").iter().map(|row| row["game"].parse::<u64>().unwrap()).eq(0..40));
    let traced: BTreeSet<String> = rows("events.csv").iter().map(|row| row["game"].clone()).collect();
    assert_eq!(Vec::from_iter(traced), ["0", "1"]);
}

#[test]
fn the_summary_agrees_with_the_games() {
    let (summary, games) = (rows("summary.csv"), rows("games.csv"));
    let assert_mean = |metric: &str, of_game: &dyn Fn(&crate::Row) -> f64| {
        let row = summary.iter().find(|row| row["metric"] == metric).expect(metric);
        let [low, mean, high] =
            ["ci_low", "mean", "ci_high"].map(|column| row[column].parse::<f64>().unwrap());
        assert!((mean - games.iter().map(of_game).sum::<f64>() / 40.0).abs() < 2e-6, "{row:?}");
        assert!(low <= mean && mean <= high && row["n"] == "40", "{row:?}");
    };
    assert_mean("turns", &|game| game["turns"].parse().unwrap());
    for faction in FACTIONS {
        assert_mean(&format!("win_rate.{faction}"), &|game| f64::from(game["winner"] == faction));
    }
}

#[test]
fn the_manifest_describes_the_run_and_lists_its_files() {
    let manifest: serde_json::Value = serde_json::from_str(file("manifest.json")).unwrap();
    assert_eq!([&manifest["format"], &manifest["seed"], &manifest["games"]], [1, 5, 40]);
    assert_eq!([&manifest["model"], &manifest["version"]], ["candlebre", env!("CARGO_PKG_VERSION")]);
    let others = BASELINE.1.keys().filter(|name| *name != "manifest.json");
    assert!(manifest["files"].as_object().unwrap().keys().eq(others));
}

#[test]
fn the_screen_names_the_factions_the_pace_and_the_folder_without_control_codes() {
    let outcome = &BASELINE.0;
    assert_mentions(&outcome.stdout, &["40 games", "games/s", "Results are in results", "summary.csv"]);
    assert_mentions(&outcome.stdout.to_lowercase(), &FACTIONS);
    assert!(!outcome.stdout.contains(|c: char| c.is_control() && c != '\n'));
    assert_eq!(outcome.stderr, "");
}

#[test]
fn quiet_prints_nothing_and_one_game_is_enough() {
    let sandbox = Sandbox::new();
    let outcome = sandbox.run(&["run", "baseline", "--games", "1", "--out", "out", "--quiet"]);
    assert_eq!((outcome.status, outcome.stdout.as_str(), outcome.stderr.as_str()), (0, "", ""));
    assert_eq!(sandbox.rows("out/games.csv").len(), 1);
    assert!(!sandbox.path("out/events.csv").exists());
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    let sandbox = Sandbox::new();
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(&["run", "baseline", "--games", "2"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn control_characters_in_arguments_never_reach_a_log() {
    let sandbox = Sandbox::new();
    let odd = "a\u{1b}[2J\u{7}\r\u{9b}";
    for args in
        [["run", odd, "--games", "1"], ["run", "baseline", "--set", odd], ["run", "baseline", "--games", odd]]
    {
        let message = sandbox.refused(&args);
        assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    }
}

#[test]
fn senseless_counts_are_refused_by_name() {
    let sandbox = Sandbox::new();
    for flag in ["--games", "--threads", "--trace"] {
        for value in ["0", "-3", "2.5", "many", "99999999999999999999"] {
            assert_mentions(&sandbox.refused(&["run", "baseline", flag, value]), &[flag, "from 1 to"]);
        }
    }
    assert_mentions(&sandbox.refused(&["run", "baseline", "--threads", "100000"]), &["1,024"]);
    assert!(sandbox.list(".").is_empty());
}

#[test]
fn a_formula_that_fails_in_play_names_the_key_the_inputs_and_the_game() {
    let sandbox = Sandbox::new();
    let run_on = |threads| sandbox.refused(&["run", "baseline", "--set", FAULTY_RULE, "--threads", threads]);
    let message = run_on("1");
    assert_mentions(&message, &["honor.combat", "attacker_gold=", "in game ", "not finite"]);
    assert_eq!(run_on("7"), message);
}
