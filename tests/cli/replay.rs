//! `replay` tells one game of a run.

use crate::{Sandbox, assert_mentions, run::FAULTY_RULE, words};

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

#[test]
fn a_folder_whose_scenario_was_edited_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 4 --out out"));
    sandbox.write("out/scenario.toml", sandbox.read("out/scenario.toml").replace("seed = 1", "seed = 2"));
    let refusal = sandbox.refused(&words("replay out --game 3"));
    assert_mentions(&refusal, &["scenario.toml has changed", "name out/scenario.toml"]);
    assert_mentions(&sandbox.ok(&words("replay out/scenario.toml --game 3")), &["seed 2"]);
    sandbox.ok(&words("report out"));
}

#[test]
fn a_folder_of_another_build_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 4 --out out"));
    sandbox.pretend_another_build("out");
    assert_mentions(
        &sandbox.refused(&words("replay out --game 3")),
        &["candlesim 0.0.9", "with that candlesim"],
    );
    sandbox.ok(&words("report out"));
}

#[cfg(unix)]
#[test]
fn a_game_with_a_bot_is_told_only_if_the_bot_plays_it_the_same_way() {
    let sandbox = Sandbox::new();
    let stand_in = |persona: &str| {
        let hello = format!(r#"{{"questions": [], "otherwise": "{persona}"}}"#);
        sandbox.write("bot.sh", format!("read line; echo '{hello}'; cat > /dev/null"));
    };
    let with_bot = |line| [&words(line)[..], &["--bot", "mine=sh bot.sh"]].concat();
    stand_in("saint");
    sandbox
        .ok(&with_bot("run baseline --games 1 --set run.turns=20 --set factions.fury.player=mine --out out"));
    assert_mentions(&sandbox.refused(&words("replay out --game 0")), &["add --bot mine=COMMAND"]);
    sandbox.ok(&with_bot("replay out --game 0"));
    assert_mentions(&sandbox.refused(&with_bot("replay out --game 1")), &["no row in games.csv"]);
    stand_in("villain");
    assert_mentions(&sandbox.refused(&with_bot("replay out --game 0")), &["a bot played", "games.csv has"]);
}

#[test]
fn flags_that_change_a_folders_game_are_remarked_on() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("run tribute --games 4 --out out"));
    assert_eq!(sandbox.run(&words("replay out --game 3 --seed 1")).stderr, "");
    assert_mentions(&sandbox.run(&words("replay out --game 3 --seed 2")).stderr, &["not a game of out"]);
}
