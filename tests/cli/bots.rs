//! Programs in a seat, started with `--bot`.

use std::{thread, time::Duration};

use super::*;

const SEAT: &str = "--set factions.fury.player=mine --set run.turns=12";
/// Takes the questions given as its first argument, or all, and answers with its second, a Python expression.
const BOT: &str = r#"
import json, os, subprocess, sys, time
open("pids", "a").write(f"{os.getpid()}\n")
for line in sys.stdin:
    m = json.loads(line)
    if m["type"] == "hello":
        wanted = m["questions"] if sys.argv[1] == "all" else sys.argv[1].split(",")
        print(json.dumps({"questions": wanted, "otherwise": "balanced"}), flush=True)
    elif m["type"] == "question":
        answer = eval(open("answer").read())
        print(answer if isinstance(answer, str) else json.dumps(answer), flush=True)
"#;
const USUAL: &str = r#"{"choose": m["usual"]}"#;

fn with_bot(sandbox: &Sandbox, line: &str, questions: &str, answer: &str) -> Outcome {
    sandbox.write("bot.py", BOT);
    sandbox.write("answer", answer);
    sandbox.run(&[&words(line)[..], &["--bot", &format!("mine=python3 bot.py {questions}")]].concat())
}

#[track_caller]
fn succeeds(outcome: Outcome) -> String {
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout
}

#[track_caller]
fn assert_no_process_is_left(sandbox: &Sandbox) {
    let is_running = |pid: &str| {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        state.trim_ascii().first().is_some_and(|&state| state != b'Z')
    };
    for pid in sandbox.read("pids").lines() {
        // A signal takes a moment to land.
        let has_ended = (0..100).any(|_| {
            !is_running(pid) || {
                thread::sleep(Duration::from_millis(20));
                false
            }
        });
        assert!(has_ended, "process {pid} is still running");
    }
}

#[test]
fn a_bot_that_gives_the_usual_answer_plays_as_the_persona_does() {
    let sandbox = Sandbox::new();
    let run = "run baseline --games 3 --trace 3 --set run.turns=40";
    sandbox.ok(&words(&format!("{run} --out persona")));
    succeeds(with_bot(&sandbox, &format!("{run} --set factions.fury.player=mine --out bot"), "all", USUAL));
    let tables: Vec<String> =
        sandbox.list("persona").into_iter().filter(|name| name.ends_with(".csv")).collect();
    assert!(tables.len() > 8 && sandbox.read("bot/games.csv").contains("mine"));
    for table in tables {
        let of_bot = sandbox.read(&format!("bot/{table}")).replace(",mine,", ",balanced,");
        assert!(of_bot == sandbox.read(&format!("persona/{table}")), "{table} differs");
    }
    assert_no_process_is_left(&sandbox);
}

#[test]
fn the_example_plays_and_its_command_is_not_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("example.py", include_str!("../../examples/bot.py"));
    let run = words("run baseline --games 2 --set factions.fury.player=mine --out out --report --bot");
    sandbox.ok(&[&run[..], &["mine=python3 example.py"]].concat());
    assert_mentions(&sandbox.read("out/report.html"), &["mine=COMMAND"]);
    assert!(sandbox.list("out").iter().all(|name| {
        !String::from_utf8_lossy(&fs::read(sandbox.path("out").join(name)).unwrap()).contains("example.py")
    }));
}

#[test]
fn a_bot_plays_in_every_kind_of_job() {
    let sandbox = Sandbox::new();
    let play = |line: &str| succeeds(with_bot(&sandbox, line, "build", "None"));
    assert_mentions(&play(&format!("replay baseline --game 1 {SEAT}")), &["mine"]);
    let short = "--set run.turns=12 --games 30";
    play(&format!("compare baseline --set-b factions.fury.player=mine {short} --out compare"));
    let built = |row: &&Row| row["metric"] == "action_uses.build_barracks";
    assert!(sandbox.rows("compare/compare.csv").iter().find(built).unwrap()["diff"].starts_with('-'));

    sandbox.write("pids", "");
    play(&format!("sweep baseline --vary honor.treaty=0..5:1 {SEAT} --games 2 --threads 1 --out sweep"));
    assert_eq!(sandbox.read("pids").lines().count(), 1, "one process serves every point");

    play(&format!("check baseline --baseline gate.toml --update {SEAT} --games 30"));
    play(&format!("check baseline --baseline gate.toml {SEAT} --games 30 --out check"));
    play(&format!("validate baseline {SEAT}"));
    assert_no_process_is_left(&sandbox);
}

#[test]
fn a_bot_may_give_an_order_that_is_on_no_menu() {
    let sandbox = Sandbox::new();
    let line = format!("replay baseline --game 0 --faction fury --turn 1 {SEAT}");
    let divert = |gold| {
        format!(
            r#"{{"order": {{"action": "divert_gold", "to": "infrastructure", "gold": {gold}}}}} if m["turn"] == 1 else None"#
        )
    };
    assert_mentions(&succeeds(with_bot(&sandbox, &line, "budget", &divert(7))), &["moves 7 gold"]);
    assert_mentions(&with_bot(&sandbox, &line, "budget", &divert(70_000)).stderr, &["illegal", "cannot pay"]);
}

#[test]
fn a_bot_that_fails_ends_the_job_and_spares_earlier_results() {
    let sandbox = Sandbox::new();
    let run = format!("run baseline --games 4 --threads 1 {SEAT} --out out --force --bot-timeout 3");
    succeeds(with_bot(&sandbox, &run, "build", USUAL));
    let earlier = sandbox.files("out");
    let with_child =
        r#"[open("pids", "a").write(f"{subprocess.Popen(['sleep', '60']).pid}\n"), time.sleep(60)]"#;
    for (failure, said) in [
        ("sys.exit(3)", "said nothing, and ended"),
        (with_child, "said nothing for 3 s"),
        ("'hello there'", "said `hello there`"),
        (r#"{"choose": 999}"#, "numbered from 0"),
        (r#"{"order": {"action": "gift", "to": "council", "gold": 1}}"#, "answers this question"),
    ] {
        let answer = format!(r#"{failure} if (m["game"], m["turn"]) >= (2, 5) else {USUAL}"#);
        let outcome = with_bot(&sandbox, &run, "budget", &answer);
        assert_eq!(outcome.status, 2, "{failure}: {}", outcome.stderr);
        assert_mentions(&outcome.stderr, &["game 2", "turn 5", "`budget`", "`mine`", said]);
        assert!(
            earlier.iter().all(|(name, text)| sandbox.read(&format!("out/{name}")) == *text),
            "{failure}"
        );
        assert_no_process_is_left(&sandbox);
    }
}

#[test]
fn only_the_command_line_starts_a_program() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "[factions.fury]\nplayer = 'touch started'");
    assert_mentions(&sandbox.refused(&words("run mine.toml --games 1")), &["--bot"]);
    succeeds(with_bot(&sandbox, &format!("run baseline --games 1 {SEAT} --out out"), "build", USUAL));
    sandbox.write("pids", "");
    sandbox.ok(&words("report out"));
    assert_mentions(&sandbox.refused(&words("replay out --game 0")), &["--bot"]);
    assert!(sandbox.read("pids").is_empty() && !sandbox.path("started").exists());
}

#[test]
fn a_bot_without_a_seat_or_with_another_command_is_refused() {
    let sandbox = Sandbox::new();
    for line in [
        "run baseline",
        "replay baseline --game 0",
        "compare baseline duel",
        "sweep baseline --vary honor.treaty=1,2",
        "check baseline --baseline gate.toml --update",
    ] {
        assert_mentions(&with_bot(&sandbox, line, "build", USUAL).stderr, &["no `player` key names it"]);
    }
    let run = format!("run baseline --games 1 {SEAT} --out out --resume");
    succeeds(with_bot(&sandbox, &run, "build", USUAL));
    assert_mentions(&with_bot(&sandbox, &run, "study", USUAL).stderr, &["--bot mine"]);
}
