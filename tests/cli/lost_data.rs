//! No command loses a file that it reads, that the user has edited, or that another command is writing.

use std::process::Stdio;

use super::*;

const GATE: &str = "model = 'tribute'\n[[expect]]\nmetric = 'demand_rate'\nmax = 0.999\n";

fn with_gate() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gate.toml", GATE);
    sandbox
}

/// Runs a shell script in which `$0` is candlesim, and returns its status.
#[cfg(unix)]
fn shell(sandbox: &Sandbox, script: &str) -> i32 {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_candlesim")]).current_dir(sandbox.path(""));
    shell.output().unwrap().status.code().unwrap()
}

#[test]
fn updates_of_one_baseline_at_once_all_land() {
    let sandbox = Sandbox::new();
    let names: Vec<String> = (0..6).map(|number| format!("s{number}")).collect();
    let start = |name: &String| {
        sandbox.write(&format!("{name}.toml"), GATE);
        let line = format!("check {name}.toml --baseline ci/b.toml --update --games 20000");
        sandbox.command(&words(&line)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    };
    for mut child in names.iter().map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    let baseline = sandbox.read("ci/b.toml");
    names.iter().for_each(|name| assert_mentions(&baseline, &[&format!("[scenarios.{name}]")]));
    assert_eq!(sandbox.list("ci"), ["b.toml"]);
}

#[test]
fn results_never_replace_or_remove_a_file_that_the_command_reads() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words(
        "tune tribute --expect demand_rate=..0.999 --vary tribute.step --rounds 1 --games 20 --out T",
    ));
    sandbox.write("kid.toml", "extends = 'T/scenario.toml'\nrun.seed = 5");
    let before = sandbox.files("T");
    for (job, input) in [
        ("run T/tuned.toml", "tuned.toml"),
        ("run T/../T/scenario.toml --seed 2", "scenario.toml"),
        ("run T/scenario.toml --until demand_rate=0.1", "scenario.toml"),
        ("run kid.toml", "scenario.toml"),
        ("compare tribute T/tuned.toml", "tuned.toml"),
        ("sweep T/tuned.toml --vary run.seed=1,2", "tuned.toml"),
        ("check T/tuned.toml", "tuned.toml"),
    ] {
        let refusal = sandbox.refused(&words(&format!("{job} --out T --force")));
        assert_mentions(&refusal, &["this command reads", input]);
    }
    assert!(sandbox.files("T") == before);
}

#[test]
fn a_named_output_lands_on_no_input_and_no_other_output() {
    let sandbox = with_gate();
    sandbox.write("kid.toml", "extends = 'gate.toml'");
    sandbox.write("rules.csv", "key,value\nrun.seed,3\n");
    sandbox.write("empty.toml", "");
    let before = sandbox.files(".");
    for flags in [
        "kid.toml --markdown gate.toml",
        "kid.toml --rules rules.csv --junit ./rules.csv",
        "empty.toml --baseline empty.toml --update",
        "kid.toml --out c --junit c/check.csv",
        "kid.toml --out c --junit c/new/../manifest.json",
        "kid.toml --out c --report --markdown c/report.html",
        "kid.toml --out c --junit c",
        "kid.toml --junit a.txt --markdown A.txt",
    ] {
        assert_mentions(&sandbox.refused(&words(&format!("check {flags}"))), &["would overwrite"]);
    }
    assert_eq!(sandbox.files("."), before);
}

#[test]
fn a_scenario_never_takes_the_baseline_of_another_of_its_name() {
    let sandbox = Sandbox::new();
    let update = |scenario: &str| format!("check {scenario} --baseline ci/b.toml --update --games 20");
    sandbox.write("easy/rules.toml", GATE);
    sandbox.write("hard/rules.toml", format!("run.seed = 2\n{GATE}"));
    sandbox.ok(&words(&update("easy/rules.toml")));
    let before = sandbox.read("ci/b.toml");
    assert_mentions(&sandbox.refused(&words(&update("hard/rules.toml"))), &["`rules`", "../easy/rules.toml"]);
    assert_eq!(sandbox.read("ci/b.toml"), before);

    sandbox.ok(&words(&update("hard/../easy/rules.toml")));
    fs::rename(sandbox.path("easy"), sandbox.path("moved")).unwrap();
    sandbox.ok(&words(&update("moved/rules.toml")));
    assert_eq!(sandbox.read("ci/b.toml"), before.replace("../easy", "../moved"));

    sandbox.write("tribute.toml", GATE);
    sandbox.ok(&words(&update("tribute")));
    sandbox.ok(&words(&update("tribute")));
    assert_mentions(&sandbox.refused(&words(&update("tribute.toml"))), &["recorded from `tribute`"]);
}

#[test]
fn a_baseline_is_not_replaced_by_one_too_large_to_read() {
    let sandbox = with_gate();
    sandbox.ok(&words("check gate.toml --baseline b.toml --update --games 20"));
    // One more key of the last scenario brings the file to within 100 bytes of 16 MiB.
    let small = sandbox.read("b.toml");
    let full = format!("{small}padding = '{}'\n", "x".repeat((16 << 20) - small.len() - 100));
    sandbox.write("b.toml", &full);
    let refusal = sandbox.refused(&words("check tribute --baseline b.toml --update --games 1000000000"));
    assert_mentions(&refusal, &["b.toml", "16 MiB", "several files"]);
    assert!(sandbox.read("b.toml") == full);
}

#[test]
fn an_edited_result_is_never_replaced_or_removed() {
    let sandbox = Sandbox::new();
    let run = "run tribute --games 5 --out out --force";
    sandbox.ok(&words(&format!("{run} --report")));
    sandbox.write("out/report.xlsx", "my sheet");
    assert_mentions(&sandbox.refused(&words(&format!("{run} --report"))), &["report.xlsx", "has changed"]);
    assert_mentions(&sandbox.run(&words(run)).stderr, &["report.xlsx was edited, so it is kept"]);
    assert_eq!(sandbox.read("out/report.xlsx"), "my sheet");
    assert!(!sandbox.path("out/report.html").exists());

    sandbox.write("out/summary.csv", "my figures");
    assert_mentions(&sandbox.refused(&words(run)), &["summary.csv", "has changed"]);
    assert_eq!(sandbox.read("out/summary.csv"), "my figures");
}

#[test]
fn a_report_keeps_what_the_user_added_to_the_manifest() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 5 --out out"));
    sandbox.write(
        "out/manifest.json",
        sandbox.read("out/manifest.json").replacen('{', r#"{"note": "mine","#, 1),
    );
    sandbox.ok(&words("report out"));
    assert_eq!(sandbox.manifest("out")["note"], "mine");
}

#[test]
fn a_report_never_replaces_the_users_own_page() {
    let sandbox = Sandbox::new();
    sandbox.write("out/report.html", "my page");
    sandbox.ok(&words("run tribute --games 4 --shard 1/1 --out part"));
    for job in ["run tribute --games 1000000000", "merge part"] {
        let refusal = sandbox.refused(&words(&format!("{job} --out out --report --force")));
        assert_mentions(&refusal, &["report.html", "in the way"]);
    }
    assert_eq!(sandbox.files("out"), [("report.html".into(), "my page".into())].into());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_a_named_file_as_it_was() {
    let sandbox = with_gate();
    sandbox.write("mine.toml", "# my work");
    sandbox.ok(&words("check gate.toml --baseline b.toml --update --games 20"));
    let before = sandbox.files(".");
    for command in
        ["init mine.toml --force", "init new.toml", "check tribute --baseline b.toml --update --games 20"]
    {
        assert_eq!(shell(&sandbox, &format!("ulimit -f 1; \"$0\" {command}")), 4, "{command}");
    }
    assert_eq!(sandbox.files("."), before);
}

#[cfg(unix)]
#[test]
fn a_log_behind_a_descriptor_is_appended_to() {
    let sandbox = with_gate();
    for flags in [
        "/dev/stdout >> ci.log",
        "/dev/stderr 2>> ci.log",
        "/dev/fd/3 3>> ci.log",
        "/dev/stdout | cat >> ci.log",
    ] {
        sandbox.write("ci.log", "earlier\n");
        assert_eq!(shell(&sandbox, &format!("\"$0\" check gate.toml --markdown {flags}")), 0, "{flags}");
        let log = sandbox.read("ci.log");
        assert!(log.starts_with("earlier\n") && log.contains("\n### PASS: gate"), "{flags}");
    }
    assert_eq!(shell(&sandbox, "\"$0\" check gate.toml --markdown /dev/stdout > ci.log"), 0);
    let log = sandbox.read("ci.log");
    assert!(log.starts_with("### PASS: gate") && log.contains("Results are in"), "{log}");
}

#[cfg(unix)]
#[test]
fn modes_and_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = with_gate();
    for (command, file) in [
        ("check gate.toml --baseline link --update --games 20", "b.toml"),
        ("check gate.toml --junit link", "j.xml"),
        ("init link --force", "mine.toml"),
        ("run gate.toml --games 5 --out out --force", "out/games.csv"),
        ("report out", "out/report.html"),
    ] {
        symlink(file, sandbox.path("link")).unwrap();
        sandbox.ok(&words(command));
        fs::set_permissions(sandbox.path(file), fs::Permissions::from_mode(0o660)).unwrap();
        sandbox.ok(&words(command));
        assert_eq!(sandbox.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o660, "{command}");
        assert!(sandbox.path("link").is_symlink(), "{command}");
        fs::remove_file(sandbox.path("link")).unwrap();
    }

    fs::rename(sandbox.path("out/games.csv"), sandbox.path("games.csv")).unwrap();
    symlink("../games.csv", sandbox.path("out/games.csv")).unwrap();
    assert_mentions(
        &sandbox.refused(&words("run gate.toml --out out --force")),
        &["games.csv", "in the way"],
    );
    assert!(sandbox.path("out/games.csv").is_symlink());
}
