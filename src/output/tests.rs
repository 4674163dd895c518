use std::{fs, path::Path};

use tempfile::tempdir;

use super::*;
use crate::{
    batch::{Batch, Progress},
    error::Result,
    model::testing::toy::Toy,
    scenario::Scenario,
};

const PROVENANCE: Provenance = Provenance { command: "test", model: "toy", seed: 1, games: 2 };

fn open(path: &Path, force: bool) -> Result<ResultFolder> {
    ResultFolder::open(&Destination { path: Some(path), force, ..Destination::default() }, &["a.csv".into()])
}

fn commit(mut folder: ResultFolder, contents: &str) -> Result<()> {
    folder.write("a.csv", contents)?;
    folder.commit(&PROVENANCE).map(drop)
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_run_writes_outcomes_rows_and_events() {
    let (folder, toy) = (tempdir().unwrap(), Toy::new());
    let run = RunFiles::of(&toy, &Scenario::defaults(None).unwrap())
        .map(|mut run| {
            run.traced = 1;
            run
        })
        .unwrap();
    let dialect = csv::Dialect::Comma;
    let job = Job::new(
        "run",
        &[(SCENARIO_FILE.into(), &Scenario::defaults(None).unwrap())],
        dialect,
        Settings::default(),
    );
    let destination = Destination { path: Some(folder.path()), ..Destination::default() };
    let (results, journal) =
        JobFolder::open(&destination, job, &run.table_names(), &run.spools(dialect)).unwrap().unwrap();
    let batch = Batch { seed: 1, games: 0..2, progress: &Progress::hidden() };
    let write = |chunk: CsvChunk| chunk.append_to(&journal);
    let tally = batch.record(&toy, 1, || run.chunk(dialect), write, &|| false).unwrap();
    let mut results = results.finish(journal).unwrap();
    run.tables(&tally).iter().for_each(|table| results.write_table(table).unwrap());
    results.write(SCENARIO_FILE, "rules").unwrap();
    let Committed { path, files, .. } = results.commit(&PROVENANCE).unwrap();

    assert_eq!(
        files,
        ["events.csv", "games.csv", "scenario.toml", "summary.csv", "totals.csv", "manifest.json"]
    );
    assert_eq!(count(&path), files.len());
    let summary = read(&path, "summary.csv");
    assert!(summary.starts_with("metric,mean,ci_low,ci_high,n\ntotal,"), "{summary}");
    assert!(summary.ends_with(",2\nnever_seen,,,,0\n") && !summary.contains("odd_game"), "{summary}");

    let mut total = 0;
    for (turn, line) in read(&path, "events.csv").lines().skip(1).enumerate() {
        let face: u32 = line.split(',').nth(6).unwrap().parse().unwrap();
        assert_eq!(line, format!("0,{turn},throw,,'=me,,{face},0.166667,{}", u32::from(face == 6)));
        total += face;
    }
    assert!(read(&path, "games.csv").starts_with(&format!("game,total\n0,{total}\n1,")));
}

#[test]
fn the_fingerprint_is_that_of_sha256sum() {
    let folder = tempdir().unwrap();
    commit(open(folder.path(), false).unwrap(), "abc").unwrap();
    let manifest: serde_json::Value = serde_json::from_str(&read(folder.path(), "manifest.json")).unwrap();
    assert_eq!(
        manifest["files"]["a.csv"],
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    );
    // From `printf abc > a.csv; sha256sum a.csv | sha256sum`.
    assert_eq!(manifest["fingerprint"], "de6ab0485a2f9629e095a68561ccd0c060392a610135ce7af1b6c2a27831959f");
}

#[test]
fn an_abandoned_folder_takes_with_it_the_parents_that_it_made() {
    let root = tempdir().unwrap();
    let mut folder = open(&root.path().join("new/deep"), false).unwrap();
    folder.write("a.csv", "half").unwrap();
    drop(folder);
    assert_eq!(count(root.path()), 0);
}

#[test]
fn a_second_writer_is_turned_away_without_harming_the_first() {
    let folder = tempdir().unwrap();
    let first = open(folder.path(), false).unwrap();
    let error = open(folder.path(), true).err().unwrap();
    assert!(error.exit_status() == 4 && error.to_string().contains("another candlesim"), "{error}");
    commit(first, "first").unwrap();
    assert_eq!(read(folder.path(), "a.csv"), "first");
}

#[test]
fn a_file_that_the_user_adds_during_the_run_is_not_replaced() {
    let folder = tempdir().unwrap();
    let results = open(folder.path(), true).unwrap();
    fs::write(folder.path().join("a.csv"), "mine").unwrap();
    assert_eq!(commit(results, "ours").unwrap_err().exit_status(), 2);
    assert_eq!((read(folder.path(), "a.csv").as_str(), count(folder.path())), ("mine", 1));
}

#[test]
fn a_manifest_cannot_claim_anything_but_files_of_its_own_folder() {
    let root = tempdir().unwrap();
    let out = root.path().join("out");
    fs::create_dir_all(out.join("notes")).unwrap();
    fs::write(root.path().join("outside.txt"), "mine").unwrap();
    let manifest = r#"{"tool": "candlesim", "files": {"../outside.txt": "", "notes": "", "gone.csv": ""}}"#;
    fs::write(out.join("manifest.json"), manifest).unwrap();

    commit(open(&out, true).unwrap(), "ours").unwrap();
    assert!(root.path().join("outside.txt").is_file() && out.join("notes").is_dir());
}
