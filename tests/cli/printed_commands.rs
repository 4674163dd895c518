//! A printed command can be pasted into any shell, and plays the games that it stands for.

#![cfg(unix)]

use super::*;

/// Pastes a command into sh, in `folder`.
#[track_caller]
fn paste(sandbox: &Sandbox, folder: &str, command: &str) {
    assert!(command.starts_with("candlesim ") && !command.contains(['&', '\'', '\\']), "{command}");
    let script = command.replacen("candlesim", "\"$0\"", 1);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_candlesim")]).current_dir(sandbox.path(folder));
    let output = shell.output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{command}: {output:?}");
}

#[track_caller]
fn assert_page_repeats(sandbox: &Sandbox, args: &[&str]) {
    let outcome = sandbox.run(&[args, &["--out", "out", "--report"]].concat());
    assert!([0, 1, 3].contains(&outcome.status), "{outcome:?}");
    let page = sandbox.read("out/report.html");
    let command = page.split_once("<pre><code>").unwrap().1.split_once("</code>").unwrap().0;
    let command = quick_xml::escape::unescape(command).unwrap().replace(" --report", "");
    paste(sandbox, "out", &command);
    assert_eq!(
        sandbox.manifest("out")["fingerprint"],
        sandbox.manifest("out/again")["fingerprint"],
        "{command}"
    );
}

#[test]
fn a_check_of_built_in_and_own_scenarios_repeats_with_its_seed_and_keys() {
    let sandbox = Sandbox::new();
    sandbox.write("-my rules.toml", "model = 'tribute'");
    let check = ["check", "tribute/mended", "./-my rules.toml", "--baseline", "out/b.toml", "--games", "50"];
    sandbox.ok(&[&check[..], &["--update"]].concat());
    assert_page_repeats(
        &sandbox,
        &[&check[..], &words("--seed 8 --set tribute.step=3 --metric demand*")].concat(),
    );
}

#[test]
fn a_check_across_scenarios_repeats() {
    let sandbox = Sandbox::new();
    let expect = "expect = [{ metric = 'demand', with = 'tribute.step=2', max = 9 }]";
    sandbox.write("mine.toml", format!("model = 'tribute'\n{expect}"));
    sandbox.write("r/mine.toml", "extends = '../mine.toml'\ntribute.policy.pay = 1");
    let line = "check mine.toml --across r/* tribute/mended --set tribute.policy.pay=0 --games 50";
    assert_page_repeats(&sandbox, &words(line));
}

#[test]
fn a_sweep_over_the_factions_repeats_with_what_was_set_for_all_of_them() {
    let line = "sweep baseline --games 2 --set run.turns=5 --set factions.*.player=saint --vary";
    let factions = "setup.factions=[fury, council],[fury, wizards, zed]";
    assert_page_repeats(&Sandbox::new(), &[&words(line)[..], &[factions]].concat());
}

#[test]
fn an_explanation_repeats() {
    let line =
        "explain tribute tribute/mended --set-b tribute.step=3 --metric demand_rate --causes 2 --games 40";
    assert_page_repeats(&Sandbox::new(), &words(line));
}

#[test]
fn a_run_to_a_precision_repeats() {
    assert_page_repeats(&Sandbox::new(), &words("run tribute --until demand_rate=0.001 --games 1500"));
}

#[test]
fn the_next_step_takes_a_folder_with_spaces() {
    let sandbox = Sandbox::new();
    let tune =
        words("tune tribute --expect demand_rate=..0.999 --vary tribute.step --rounds 1 --games 20 --out");
    let screen = sandbox.ok(&[&tune[..], &["my runs/first"]].concat());
    let command = screen.lines().find_map(|line| line.trim().strip_prefix("Next: ")).unwrap();
    assert_eq!(command, r#"candlesim run "my runs/first/tuned.toml""#);
    paste(&sandbox, "", command);
}

#[test]
fn no_example_in_the_help_has_single_quotes() {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli/examples");
    for name in names_in(&examples) {
        assert!(!fs::read_to_string(examples.join(&name)).unwrap().contains(" '"), "{name}");
    }
}
