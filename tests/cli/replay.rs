//! `replay` tells one game of a run.

use crate::{Sandbox, assert_mentions, run::FAULTY_RULE};

fn replay(sandbox: &Sandbox, flags: &[&str]) -> String {
    sandbox.ok(&[&["replay", "baseline", "--game", "3"], flags].concat())
}

fn turns_in(chronicle: &str) -> Vec<u32> {
    chronicle.lines().filter_map(|line| line.strip_prefix("Turn ")?.parse().ok()).collect()
}

fn without_title(chronicle: &str) -> &str {
    chronicle.split_once('\n').unwrap().1
}

#[test]
fn a_replay_agrees_with_its_row_of_the_run() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["run", "baseline", "--games", "4", "--out", "out"]);
    let row = &sandbox.rows("out/games.csv")[3];
    let chronicle = replay(&sandbox, &[]);
    let turns = turns_in(&chronicle);
    assert!(turns.is_sorted_by(|a, b| a < b) && *turns.last().unwrap() <= row["turns"].parse().unwrap());
    let closing = chronicle.rsplit("\n\n").next().unwrap().to_lowercase();
    assert_mentions(
        &closing,
        &[&format!("{} wins", row["winner"]), &format!("after {} turns", row["turns"])],
    );
    for faction in ["fury", "castillar", "wizards", "council", "mourngrym"] {
        assert_mentions(
            &closing,
            &[&format!("{faction}: {} provinces", row[&format!("provinces_{faction}")])],
        );
    }
    assert!(!chronicle.contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn a_run_folder_stands_for_its_scenario() {
    let sandbox = Sandbox::new();
    let flags = ["--seed", "9", "--set", "honor.drift=0.1"];
    sandbox.ok(&[&["run", "baseline", "--games", "4", "--out", "out"], &flags[..]].concat());
    let from_folder = sandbox.ok(&["replay", "out", "--game", "3"]);
    assert!(without_title(&from_folder) == without_title(&replay(&sandbox, &flags)));
    assert!(without_title(&from_folder) != without_title(&replay(&sandbox, &[])));
}

#[test]
fn filters_narrow_the_chronicle_and_why_widens_it() {
    let sandbox = Sandbox::new();
    let whole = replay(&sandbox, &[]);
    let expected: Vec<u32> = turns_in(&whole).into_iter().filter(|turn| (5..=15).contains(turn)).collect();
    assert!(!expected.is_empty());
    assert_eq!(turns_in(&replay(&sandbox, &["--turn", "5..15"])), expected);
    for filter in [["--faction", "fury"], ["--kind", "battle"]] {
        let narrowed = replay(&sandbox, &filter);
        assert!(
            !turns_in(&narrowed).is_empty() && narrowed.lines().count() < whole.lines().count(),
            "{filter:?}"
        );
    }
    assert!(replay(&sandbox, &["--why"]).len() > whole.len());
}

#[test]
fn unknown_filters_are_refused_with_the_valid_choices() {
    let refusal = |flag, value| Sandbox::new().refused(&["replay", "baseline", "--game", "0", flag, value]);
    assert_mentions(&refusal("--faction", "furry"), &["furry", "`fury`", "mourngrym"]);
    assert_mentions(&refusal("--kind", "feast"), &["feast", "battle"]);
    assert_mentions(&refusal("--turn", "9..2"), &["--turn", "after the last"]);
}

#[test]
fn a_fault_is_reported_as_in_a_run() {
    let sandbox = Sandbox::new();
    let in_run = sandbox.refused(&["run", "baseline", "--set", FAULTY_RULE]);
    let game = in_run.split("in game ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(sandbox.refused(&["replay", "baseline", "--game", game, "--set", FAULTY_RULE]), in_run);
}
