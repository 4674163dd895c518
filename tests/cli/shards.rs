//! Shards merge to the bytes of one machine, and only if they are whole and belong together.

use std::fs;

use crate::{Sandbox, assert_mentions, words};

/// Plays the shards into folders named `1`, `2` and so on.
pub fn sharded(job: &str, count: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    for number in 1..=count {
        sandbox.ok(&words(&format!("{job} --shard {number}/{count} --out {number}")));
    }
    sandbox
}

fn assert_merges(job: &str, count: u32) -> Sandbox {
    let sandbox = sharded(job, count);
    let backwards: Vec<String> = (1..=count).rev().map(|number| number.to_string()).collect();
    sandbox.ok(&words(&format!("merge {} --out merged", backwards.join(" "))));
    sandbox.ok(&words(&format!("{job} --out whole")));
    assert_eq!(sandbox.list("merged"), sandbox.list("whole"));
    assert!(sandbox.files("merged") == sandbox.files("whole"), "{job}");
    sandbox
}

#[test]
fn a_run_of_any_model_merges_to_the_same_bytes() {
    for model in ["baseline --set run.turns=12", "murder", "tribute", "skirmish", "colony"] {
        assert_merges(&format!("run {model} --games 5 --trace 3"), 2);
    }
}

#[test]
fn a_sweep_merges_to_the_same_bytes() {
    assert_merges(
        "sweep baseline --set run.turns=8 --games 5 --vary honor.drift=0..0.1 --samples 3 --metric win*",
        2,
    );
    assert_merges("sweep tribute --vary run.games=1,9,2 --csv-dialect semicolon", 3);
}

#[test]
fn merged_shards_give_the_report_of_one_machine() {
    let job = "run baseline --set run.turns=8 --games 4 --csv-dialect semicolon";
    let sandbox = sharded(job, 2);
    sandbox.ok(&words("merge 1 2 --out merged --report"));
    sandbox.ok(&words(&format!("{job} --out whole --report")));
    assert!(sandbox.read("merged/report.html") == sandbox.read("whole/report.html"));
}

#[test]
fn a_shard_without_games_has_no_findings() {
    let sandbox = sharded("run baseline --set run.turns=3 --games 1 --report", 3);
    let has_findings = |shard: u32| sandbox.read(&format!("{shard}/report.html")).contains("by conquest");
    assert_eq!([1, 2, 3].map(has_findings), [false, false, true]);
}

#[test]
fn there_may_be_more_shards_than_games() {
    assert_merges("run baseline --set run.turns=5 --games 2 --trace 1", 3);
    assert_merges("sweep tribute --games 1 --vary run.seed=1,2", 4);
}

#[test]
fn merging_can_change_the_dialect() {
    let job = "run tribute --games 20 --trace 15";
    let sandbox = assert_merges(&format!("{job} --csv-dialect semicolon"), 2);
    sandbox.ok(&words("merge 1 2 --out merged --force --csv-dialect comma"));
    sandbox.ok(&words(&format!("{job} --out whole --force")));
    assert!(sandbox.files("merged") == sandbox.files("whole"));
}

#[test]
fn shards_at_fault_are_named_and_nothing_is_written() {
    let job = "run tribute --games 9";
    let sandbox = sharded(job, 3);
    sandbox.ok(&words(&format!("{job} --shard 2/3 --out again")));
    sandbox.ok(&words(&format!("{job} --shard 1/3 --seed 5 --out reseeded")));
    sandbox.ok(&words(&format!("{job} --shard 3/4 --out quarter")));
    sandbox.ok(&words(&format!("{job} --out whole")));
    let refused = |folders: &str, causes: &[&str]| {
        assert_mentions(&sandbox.refused(&words(&format!("merge {folders} --out merged"))), causes);
        assert!(!sandbox.path("merged").exists());
    };
    refused("2", &["shards 1/3, 3/3 are missing"]);
    refused("1 2 again", &["shard 2/3 is repeated: 2 and again", "shard 3/3 is missing"]);
    refused("reseeded 2 3", &["reseeded (shard 1/3) belongs to another job", "`run.seed` is 5 in reseeded"]);
    refused("1 2 quarter", &["--shard is 3/4 in quarter"]);
    refused("whole nowhere", &["whole is not a shard", "nowhere is not a folder"]);
    assert_mentions(
        &sandbox.refused(&words("merge 1 2 3 --out 1 --force")),
        &["one of the folders to merge"],
    );

    sandbox.write("1/summary.csv", sandbox.read("1/summary.csv") + "\n");
    fs::remove_file(sandbox.path("2/games.csv")).unwrap();
    sandbox.write("3/manifest.json", sandbox.read("3/manifest.json").replacen('{', "{\"partial\": true,", 1));
    refused(
        "1 2 3",
        &["summary.csv is damaged", "games.csv is damaged: it is missing", "3 (shard 3/3) is partial"],
    );
}

#[test]
fn a_mistaken_shard_is_refused() {
    let sandbox = Sandbox::new();
    for (shard, cause) in [
        ("0/4", "from 1/4 to 4/4"),
        ("5/4", "from 1/4 to 4/4"),
        ("1/0", "from 1 to 10000"),
        ("-1/4", "expected I/N"),
        ("1/99999999999999999999", "expected I/N"),
        ("1/2 --until turns=1", "cannot be used with"),
    ] {
        assert_mentions(&sandbox.refused(&words(&format!("run baseline --shard {shard}"))), &[cause]);
    }
}

#[test]
fn a_wildcard_that_the_shell_left_alone_is_expanded() {
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        sandbox.ok(&words(&format!("run tribute --games 4 --shard {shard}/2 --out parts[a]/{shard}")));
    }
    sandbox.ok(&words("merge parts[a]/* --out merged"));
    assert_eq!(sandbox.rows("merged/games.csv").len(), 4);
    assert_mentions(&sandbox.refused(&words("merge other/* --out more")), &["`other/*` matches nothing"]);
    assert_mentions(&sandbox.refused(&words("merge parts[a]/? --out parts[a]/1")), &["one of the folders"]);
}
