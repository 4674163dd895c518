//! Shards and checkpoints that are changed and then given matching digests are used or refused, never a panic.
//!
//! `TAMPERINGS=2000 cargo test --test cli tampering` tries more of them.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Luck;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Sandbox, assert_mentions, shards::sharded, words};

fn tamperings() -> impl Iterator<Item = Luck> {
    (0..std::env::var("TAMPERINGS").map_or(12, |count| count.parse().unwrap())).map(Luck::seed_from_u64)
}

fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Walks down to some part of `value`, and spoils it.
fn spoil(value: &mut Value, luck: &mut Luck) {
    let parts = value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
    if parts > 0 && luck.random_bool(0.93) {
        let place = luck.random_range(0..parts);
        return match value {
            Value::Array(items) => spoil(&mut items[place], luck),
            other => spoil(other.as_object_mut().unwrap().values_mut().nth(place).unwrap(), luck),
        };
    }
    let choices = match &*value {
        Value::Array(items) => {
            let doubled = [&items[..], &items[..]].concat();
            json!([items.get(1..), doubled, [], null])
        }
        Value::Number(_) => json!([0, 1, -1, 7, 1u64 << 47, u64::MAX, i32::MAX, i32::MIN, 1e300, -1e300]),
        Value::String(text) => {
            let half: String = text.chars().take(text.len() / 2).collect();
            json!(["0", "1", "", format!("-{text}"), "9".repeat(30), "-".to_owned() + &"9".repeat(400), half])
        }
        _ => json!([null, true, {}, [1e300, u64::MAX], "9/9", {"rate": {"count": 0, "hits": 0}}]),
    };
    *value = choices[luck.random_range(0..choices.as_array().unwrap().len())].clone();
}

/// Spoils one line of JSON or CSV.
fn spoilt(text: &str, luck: &mut Luck) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    if lines.is_empty() {
        return "{}\n".into();
    }
    let place = luck.random_range(0..lines.len());
    match (serde_json::from_str(&lines[place]), luck.random_range(0..12)) {
        (_, 0) => drop(lines.remove(place)),
        (_, 1) => lines.push(lines[place].clone()),
        (Ok(mut value), 3..) => {
            spoil(&mut value, luck);
            lines[place] = value.to_string();
        }
        _ => lines[place] = lines[place].chars().take(luck.random_range(0..30)).collect::<String>() + "\"",
    }
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Replaces a file of a shard, and makes the manifest vouch for it.
fn forge(sandbox: &Sandbox, shard: &str, file: &str, text: &str) {
    let path = format!("{shard}/manifest.json");
    let mut manifest: Value = serde_json::from_str(&sandbox.read(&path)).unwrap();
    manifest["files"][file] = digest(text).into();
    let files: BTreeMap<String, String> = serde_json::from_value(manifest["files"].clone()).unwrap();
    let tables = files.iter().filter(|(name, _)| name.ends_with(".csv") && *name != "events.csv");
    let listing: String = tables.map(|(name, digest)| format!("{digest}  {name}\n")).collect();
    manifest["fingerprint"] = digest(&listing).into();
    sandbox.write(&format!("{shard}/{file}"), text);
    sandbox.write(&path, manifest.to_string());
}

#[test]
fn no_shard_makes_merge_panic() {
    for job in [
        "run baseline --set run.turns=3 --games 4 --trace 1",
        "run tribute --games 40",
        "run murder --games 8",
        "run skirmish --games 2",
        "run colony --games 2",
        "sweep tribute --games 4 --vary run.seed=1,2,3",
    ] {
        let sandbox = sharded(job, 1);
        let honest = sandbox.files("1");
        let files =
            ["tallies.jsonl", "shard.json", "tallies.jsonl", "games.csv", "tallies.jsonl", "events.csv"];
        let files = files.into_iter().filter(|file| honest.contains_key(*file)).cycle();
        for (case, (mut luck, file)) in tamperings().zip(files).enumerate() {
            forge(&sandbox, "1", file, &spoilt(&honest[file], &mut luck));
            if case % 8 == 7 {
                sandbox.write("1/manifest.json", spoilt(&sandbox.read("1/manifest.json"), &mut luck));
            }
            let outcome = sandbox.run(&words("merge 1 --out merged --force"));
            assert!([0, 2].contains(&outcome.status), "{job}, case {case}, {file}: {}", outcome.stderr);
            for file in [file, "manifest.json"] {
                sandbox.write(&format!("1/{file}"), &honest[file]);
            }
        }
    }
}

#[test]
fn each_kind_of_wrong_shape_is_refused() {
    let sandbox = sharded("run baseline --set run.turns=3 --games 4", 2);
    let honest = sandbox.files("2");
    let refused = |file: &str, text: &str, cause: &str| {
        forge(&sandbox, "2", file, text);
        assert_mentions(&sandbox.refused(&words("merge 1 2 --out merged")), &[cause]);
        forge(&sandbox, "2", file, &honest[file]);
    };
    for (pointer, wrong) in [
        ("/games", json!(u64::MAX)),
        ("/metrics", json!([])),
        ("/metrics/0", json!({"mean": {"count": 0, "sum": "0", "squares": "0"}})),
        ("/metrics/0/rate/hits", json!(3)),
        ("/detail/sums", json!([])),
        ("/detail/series/0/bins", json!({"points": {"low": 1, "high": 0}})),
        ("/detail/series/0/seen/histogram", json!([[i32::MAX, 2]])),
        ("/detail/series/0/seen/histogram", json!([[0, u64::MAX], [0, u64::MAX]])),
    ] {
        let mut tally: Value = serde_json::from_str(&honest["tallies.jsonl"]).unwrap();
        *tally.pointer_mut(pointer).unwrap() = wrong;
        refused("tallies.jsonl", &tally.to_string(), "tallies.jsonl is damaged");
    }
    refused("games.csv", &sandbox.read("1/games.csv"), "not this shard's share");
    refused("games.csv", honest["games.csv"].lines().next().unwrap(), "lacks some of its games");
    refused(
        "shard.json",
        &honest["shard.json"].replace("\"build\":\"", "\"build\":\"9"),
        "may play otherwise",
    );
}

#[cfg(unix)]
mod checkpoints {
    use super::*;
    use crate::resume::{ENDLESS, stopped};

    /// Replaces the lines of a checkpoint, which may end in a stale seal, and seals them.
    fn reseal(sandbox: &Sandbox, text: &str) {
        let lines: String = text.split_inclusive('\n').filter(|line| !line.starts_with('"')).collect();
        sandbox.write("out/checkpoint.jsonl", format!("{lines}\"{}\"\n", digest(&lines)));
    }

    #[test]
    fn a_checkpoint_that_is_changed_or_of_another_build_is_refused() {
        let sandbox = Sandbox::new();
        sandbox.stop(ENDLESS, "INT", 1).unwrap();
        let refusal = || sandbox.refused(&words(&format!("{ENDLESS} --out out --resume")));
        let text = sandbox.read("out/checkpoint.jsonl").replace("\"build\":\"", "\"build\":\"9");
        sandbox.write("out/checkpoint.jsonl", &text);
        assert_mentions(&refusal(), &["checkpoint.jsonl is damaged"]);
        reseal(&sandbox, &text);
        assert_mentions(&refusal(), &["the build of candlesim is 9"]);
    }

    /// Each case plays the rest of its job, which is too slow for every change.
    #[test]
    #[ignore]
    fn no_checkpoint_makes_resume_panic() {
        for job in [
            "run mine.toml --until turns=0.001 --until win_rate.fury=0.001",
            "compare mine.toml --set-b honor.drift=0.2",
            "sensitivity mine.toml --metric battles --vary honor.drift=0..0.2 --samples 2",
            "check mine.toml",
        ] {
            let (sandbox, line) = stopped(job, "INT", 50);
            let honest = sandbox.files("out");
            for (case, mut luck) in tamperings().enumerate() {
                std::fs::remove_dir_all(sandbox.path("out")).unwrap();
                honest.iter().for_each(|(name, text)| sandbox.write(&format!("out/{name}"), text));
                let checkpoint = &honest["checkpoint.jsonl"];
                match honest.get("journal.jsonl").filter(|journal| !journal.is_empty() && case % 2 == 0) {
                    Some(old) => {
                        let new = spoilt(old, &mut luck);
                        let mark =
                            |text: &str| json!({"length": text.len(), "sha256": digest(text)}).to_string();
                        reseal(&sandbox, &checkpoint.replace(&mark(old), &mark(&new)));
                        sandbox.write("out/journal.jsonl", new);
                    }
                    None => reseal(
                        &sandbox,
                        &spoilt(checkpoint.trim_end().rsplit_once('\n').unwrap().0, &mut luck),
                    ),
                }
                let outcome = sandbox.run(&words(&format!("{line} --out out --resume")));
                assert!(outcome.status <= 4, "{job}, case {case}: {}", outcome.stderr);
            }
        }
    }
}
