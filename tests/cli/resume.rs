//! A job that is stopped in any way goes on to the bytes of an unbroken one, or says why it cannot.

#![cfg(unix)]

use std::{
    fs,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Outcome, Sandbox, assert_mentions, words};

const CHECKPOINT: &str = "out/.candlesim-partial/work/checkpoint.jsonl";

/// It would outlast the tests.
pub const ENDLESS: &str = "run baseline --set run.turns=5 --games 1000000000";

impl Sandbox {
    /// Starts a job into `out`, and waits until it has saved at least `games`. `None` if it finished first.
    fn under_way(&self, line: &str, games: u64) -> Option<Child> {
        let line = format!("{line} --out out --checkpoint 0.05 -q");
        let mut child = self.command(&words(&line)).stderr(Stdio::piped()).spawn().unwrap();
        let saved = || {
            let text = fs::read_to_string(self.path(CHECKPOINT)).ok()?;
            serde_json::from_str::<Value>(text.lines().next()?).unwrap()["games"].as_u64()
        };
        while saved() < Some(games) {
            if child.try_wait().unwrap().is_some() {
                let output = child.wait_with_output().unwrap();
                assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{line}: {output:?}");
                return None;
            }
            sleep(Duration::from_millis(10));
        }
        Some(child)
    }

    /// Sends `signal` once the job has saved `games`. `None` if it finished first. A kill has the status -1.
    pub fn stop(&self, line: &str, signal: &str, games: u64) -> Option<Outcome> {
        Some(stop(self.under_way(line, games)?, signal)).filter(|outcome| [130, -1].contains(&outcome.status))
    }
}

fn stop(child: Child, signal: &str) -> Outcome {
    Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8(output.stderr).unwrap();
    Outcome { status: output.status.code().unwrap_or(-1), stdout: String::new(), stderr }
}

/// A job of the fewest games that this machine can be caught in the middle of, and its line.
pub fn stopped(job: &str, signal: &str, mut games: u64) -> (Sandbox, String) {
    loop {
        let (sandbox, line) = (Sandbox::new(), format!("{job} --games {games}"));
        sandbox.write(
            "mine.toml",
            "run.turns = 5\n[[expect]]\nmetric = \"win_rate.*\"\nmin = 0.1999\nmax = 0.2001\n",
        );
        if sandbox.stop(&format!("{line} --threads 1"), signal, 1).is_some() {
            return (sandbox, line);
        }
        games *= 2;
    }
}

fn assert_resumes(job: &str, signal: &str, games: u64) {
    let (sandbox, line) = stopped(job, signal, games);
    if signal != "KILL" {
        assert_eq!(sandbox.manifest("out")["partial"], true);
    }
    let resumed = sandbox.run(&words(&format!("{line} --out out --resume --threads 3")));
    assert_mentions(&resumed.stderr, &["Resuming after"]);
    let unbroken = sandbox.run(&words(&format!("{line} --out unbroken")));
    assert_eq!(resumed.status, unbroken.status, "{}", resumed.stderr);
    assert_eq!(sandbox.list("out"), sandbox.list("unbroken"));
    assert!(sandbox.files("out") == sandbox.files("unbroken"), "{line}");

    assert_eq!(sandbox.run(&words(&format!("{line} --out out --resume"))).status, unbroken.status);
    assert!(sandbox.files("out") == sandbox.files("unbroken"), "{line}");
}

#[test]
fn resuming_keeps_a_workbook_that_was_edited_meanwhile() {
    let (sandbox, line) = stopped("run mine.toml", "INT", 1000);
    sandbox.ok(&["report", "out"]);
    sandbox.write("out/report.xlsx", "my sheet");
    sandbox.ok(&words(&format!("{line} --out out --resume")));
    assert_eq!(sandbox.read("out/report.xlsx"), "my sheet");
    assert!(sandbox.manifest("out")["partial"].is_null() && !sandbox.path("out/report.html").exists());
}

#[test]
fn a_training_resumes() {
    assert_resumes("train mine.toml", "INT", 600);
}

#[test]
fn a_traced_shard_resumes_after_a_kill() {
    assert_resumes("run mine.toml --trace 1000000 --csv-dialect semicolon --shard 2/2", "KILL", 1000);
}

#[test]
fn a_run_to_a_precision_resumes() {
    assert_resumes("run mine.toml --until win_rate.fury=0.0001", "TERM", 1500);
}

#[test]
fn a_comparison_resumes() {
    assert_resumes("compare mine.toml --set-b honor.drift=0.2", "INT", 500);
}

#[test]
fn a_sweep_resumes() {
    assert_resumes("sweep mine.toml --vary honor.drift=0..0.3:0.1", "INT", 250);
}

#[test]
fn a_sensitivity_study_resumes() {
    assert_resumes(
        "sensitivity mine.toml --metric battles --vary honor.drift=0..0.2 --samples 4",
        "KILL",
        100,
    );
}

#[test]
fn a_tuning_resumes() {
    assert_resumes("tune mine.toml --vary honor.drift=0..0.2 --rounds 1", "TERM", 100);
}

#[test]
fn an_explanation_resumes() {
    assert_resumes(
        "explain mine.toml --set-b honor.drift=0.2 --set-b fate.draw=50 --metric battles",
        "INT",
        100,
    );
}

#[test]
fn a_search_for_exploits_resumes() {
    assert_resumes("exploit mine.toml --player fury --mechanic gift --rounds 1", "KILL", 16);
}

#[test]
fn a_check_resumes_to_the_same_verdict() {
    assert_resumes("check mine.toml", "TERM", 2000);
}

#[test]
fn an_interrupted_run_leaves_the_tables_of_its_first_games() {
    let sandbox = Sandbox::new();
    sandbox.stop(ENDLESS, "INT", 1).unwrap();
    let before = sandbox.manifest("out")["games"].as_u64().unwrap();
    sandbox.stop(&format!("{ENDLESS} --resume"), "KILL", before + 1).unwrap();
    let outcome = sandbox.stop(&format!("{ENDLESS} --resume"), "TERM", 2 * before).unwrap();
    assert_mentions(&outcome.stderr, &["partial tables", "--out out --resume"]);

    let manifest = sandbox.manifest("out");
    sandbox.ok(&words(&format!("run baseline --set run.turns=5 --games {} --out short", manifest["games"])));
    assert_eq!(manifest["partial"], true);
    assert_eq!(manifest["fingerprint"], sandbox.manifest("short")["fingerprint"]);
    for (name, digest) in manifest["files"].as_object().unwrap() {
        assert_eq!(*digest, hex::encode(Sha256::digest(sandbox.read(&format!("out/{name}")))), "{name}");
    }
}

#[test]
fn another_job_is_refused_by_name_and_harms_nothing() {
    let sandbox = Sandbox::new();
    sandbox.stop(ENDLESS, "INT", 1).unwrap();
    let before = sandbox.files("out");
    for (flags, cause) in [
        ("--resume --force --set honor.drift=0.123", "`honor.drift` is"),
        ("--resume --seed 9", "`run.seed` is 1 in out but 9 in this command"),
        ("--resume --csv-dialect semicolon", "--csv-dialect is comma"),
        ("--resume --shard 1/2", "--shard is not set"),
        ("--resume --until turns=1", "--until is not set"),
        ("-q", "add --resume"),
    ] {
        assert_mentions(&sandbox.refused(&words(&format!("{ENDLESS} --out out {flags}"))), &[cause]);
    }
    assert!(sandbox.files("out") == before);

    sandbox.write("out/games.csv", before["games.csv"].replacen("\n0,", "\n7,", 1));
    let message = sandbox.refused(&words(&format!("{ENDLESS} --out out --resume")));
    assert_mentions(&message, &["games.csv", "has changed since candlesim wrote it"]);
}

#[test]
fn resuming_begins_an_empty_folder_and_leaves_a_finished_one() {
    let sandbox = Sandbox::new();
    let line = "sweep tribute --games 3 --out out --resume --vary run.seed=1,2";
    assert_mentions(&sandbox.ok(&words(line)), &["Results are in"]);
    assert_mentions(&sandbox.ok(&words(line)), &["already finished"]);
    assert_mentions(
        &sandbox.refused(&words(&format!("{line},3"))),
        &["--vary is run.seed=1,2 in out", "--force"],
    );
    assert_mentions(&sandbox.ok(&words(&format!("{line},3 --force"))), &["Results are in"]);
}

#[test]
fn results_that_cannot_be_put_in_place_are_saved_for_resume() {
    let mut games = 5000;
    let (sandbox, line, job) = loop {
        let (sandbox, line) = (Sandbox::new(), format!("run tribute --games {games}"));
        if let Some(job) = sandbox.under_way(&line, 0)
            && fs::create_dir(sandbox.path("out/summary.csv")).is_ok()
        {
            break (sandbox, line, job);
        }
        games *= 2;
    };
    let said = String::from_utf8(job.wait_with_output().unwrap().stderr).unwrap();
    assert_mentions(&said, &["out/summary.csv", "The games are saved", "--out out --resume"]);

    fs::remove_dir(sandbox.path("out/summary.csv")).unwrap();
    let resumed = sandbox.run(&words(&format!("{line} --out out --resume")));
    assert_mentions(&resumed.stderr.replace(',', ""), &[&format!("Resuming after {games} games")]);
    sandbox.ok(&words(&format!("{line} --out unbroken")));
    assert!(sandbox.files("out") == sandbox.files("unbroken"));
}

#[test]
fn finished_results_outlive_a_forced_run_that_is_stopped() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run baseline --games 3 --out out"));
    let before = sandbox.files("out");
    let is_intact = || before.iter().all(|(name, text)| sandbox.read(&format!("out/{name}")) == *text);

    let first = sandbox.under_way(&format!("{ENDLESS} --force"), 1).unwrap();
    let second = sandbox.run(&words("run baseline --games 3 --out out --force"));
    assert_mentions(&stop(first, "INT").stderr, &["earlier results in out are untouched"]);
    assert_eq!(second.status, 4);
    assert_mentions(&second.stderr, &["another candlesim"]);
    assert!(is_intact());

    sandbox.ok(&words("run baseline --games 3 --out out --force"));
    assert!(sandbox.files("out") == before);
}

#[test]
fn a_disk_that_fills_spares_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run baseline --games 3 --out out"));
    let before = sandbox.files("out");
    let script = format!("ulimit -f 16; exec \"$0\" {ENDLESS} --trace 1000 --out out --force");
    let mut shell = Command::new("sh");
    shell.current_dir(sandbox.path(".")).args(["-c", &script, env!("CARGO_BIN_EXE_candlesim")]);
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(4));
    assert_mentions(&String::from_utf8_lossy(&output.stderr), &["cannot write out/"]);
    assert!(sandbox.files("out") == before);
}

#[test]
fn a_game_that_would_take_minutes_is_not_waited_for() {
    let sandbox = Sandbox::new();
    let slow =
        "run baseline --threads 1 --set factions.*.player=planner --set personas.planner.plan.rollouts=1000";
    let child = sandbox.under_way(slow, 0).unwrap();
    assert_eq!(stop(child, "INT").status, 130);
    let manifest = sandbox.manifest("out");
    assert!(manifest["partial"] == true && manifest["games"] == 0, "{manifest}");
}

#[test]
fn a_finished_job_stays_finished_and_an_edited_report_is_kept() {
    let sandbox = Sandbox::new();
    let run = "run baseline --set run.turns=3 --games 2 --out run --resume --report";
    sandbox.ok(&words(run));
    fs::remove_file(sandbox.path("run/report.html")).unwrap();
    assert_mentions(&sandbox.ok(&words(run)), &["already finished"]);
    sandbox.write("run/report.xlsx", "my notes");
    assert_mentions(&sandbox.refused(&words(run)), &["report.xlsx", "--force"]);
    sandbox.refused(&words(&format!("{run} --force")));

    sandbox.write("short.toml", "[run]\nturns = 3\n[[expect]]\nmetric = 'turns'\nmax = 9");
    let check = "check short.toml --games 200 --out check --resume --report";
    sandbox.ok(&words(check));
    sandbox.write("check/report.xlsx", "my notes");
    assert_mentions(&sandbox.refused(&words(check)), &["report.xlsx", "--force"]);
    assert_eq!(sandbox.read("check/report.xlsx"), "my notes");
}
