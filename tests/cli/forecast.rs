//! A long job says how long it will take. What it says depends on the machine, so only the words are tested.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::*;

#[test]
fn a_dry_run_gives_the_minutes_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let line = "run tribute --until demand_rate=1e-9 --games 1000000000 --dry-run --threads 1 --out out";
    assert_mentions(
        &sandbox.ok(&words(line)),
        &["play at most 1,000,000,000 games", "take at most about", "minute"],
    );
    let line = "compare tribute tribute/mended --games 10 --dry-run --out out";
    assert_mentions(&sandbox.ok(&words(line)), &["would play 20 games", "It would take", "minute"]);
    let line = "check tribute --baseline b.toml --update --games 10 --dry-run";
    assert_mentions(&sandbox.ok(&words(line)), &["would play 10 games", "It would take", "minute"]);
    assert!(sandbox.list("").is_empty());
}

#[test]
fn a_long_job_gives_the_minutes_in_a_log() {
    assert_mentions(&first_remark("run baseline --games 1000000000"), &["This will take", "minutes"]);
}

#[test]
fn a_job_with_much_to_check_gives_the_minutes_before_that() {
    for study in ["sweep baseline --vary fate.draw=0..100:0.1", "sensitivity baseline --metric turns"] {
        assert_mentions(
            &first_remark(&format!("{study} --games 100000")),
            &["Checking the input first", "minutes"],
        );
    }
}

fn first_remark(line: &str) -> String {
    let (sandbox, line) = (Sandbox::new(), format!("{line} --set run.turns=5 --threads 1"));
    let mut child = sandbox.command(&words(&line)).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    first.unwrap().unwrap()
}
