//! Players that learn: `train`, `league`, `--adapt`, and the chances in a replay.

use super::*;

const SHORT: &str = "run.turns = 12\n[[expect]]\nmetric = \"victory_rate.time\"\nmax = 0.001\n";

fn short_games() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", SHORT);
    sandbox
}

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn a_trained_player_is_the_same_on_any_threads_and_travels_with_its_results() {
    let sandbox = short_games();
    let screen = sandbox.ok(&words("train mine.toml --games 250 --threads 1 --out one"));
    assert_mentions(&screen, &["Learning curve", "Next: candlesim run"]);
    sandbox.ok(&words("train mine.toml --games 250 --threads 3 --out three"));
    assert!(sandbox.files("one") == sandbox.files("three"));

    sandbox.ok(&words("run one/trained.toml --games 3 --out played"));
    fs::remove_dir_all(sandbox.path("one")).unwrap();
    assert_mentions(&sandbox.ok(&words("replay played --game 2 --turn 1")), &["played as trained"]);
    sandbox.ok(&words("report three"));
    assert_mentions(&sandbox.read("three/report.html"), &["Learning curve"]);

    let damaged = sandbox.read("three/trained.toml").replace("games\":250", "games\":205");
    sandbox.write("three/trained.toml", damaged);
    let refusal = sandbox.refused(&words("run three/trained.toml"));
    assert_mentions(&refusal, &["trained.toml", "personas.trained.policy", "damaged"]);
    assert!(refusal.len() < 2000, "{refusal}");
}

#[test]
fn a_challenger_names_a_game_that_it_wins() {
    let sandbox = short_games();
    let screen = sandbox.ok(&words("train mine.toml --challenger --from expert --games 300 --out out"));
    let next = screen.lines().find_map(|line| line.trim().strip_prefix("Next: candlesim ")).unwrap();
    let story = sandbox.ok(&words(next));
    let faction = story.lines().find_map(|line| line.split_once(", played as challenger")).unwrap().0;
    assert_mentions(&story, &[&format!("{} wins", faction.trim())]);
}

#[test]
fn the_expert_beats_balanced_under_both_ways_of_answering() {
    for (scenario, games) in [("baseline", 30), ("multiplayer", 60)] {
        let sandbox = Sandbox::new();
        let sets = "--set factions.fury.player=expert";
        sandbox.ok(&words(&format!("run {scenario} {sets} --games {games} --out out")));
        let summary = sandbox.rows("out/summary.csv");
        let wins = summary.iter().find(|row| row["metric"] == "win_rate.fury").unwrap();
        assert!(number(wins, "ci_low") > 0.2, "{scenario}: {wins:?}");
    }
}

#[test]
fn a_league_ranks_a_player_above_one_that_does_nothing() {
    let sandbox = short_games();
    let screen = sandbox
        .ok(&words("league mine.toml --player passive --player balanced --games 30 --out out --report"));
    assert_mentions(&screen, &["The strongest player is balanced."]);
    assert!(sandbox.read("out/league.csv").starts_with("player,field,win_rate,ci_low,ci_high,n\n"));
    let rates: Vec<_> = sandbox.rows("out/league.csv").iter().map(|row| number(row, "win_rate")).collect();
    assert_eq!(rates, [0.0, 1.0]);
    assert_mentions(
        &sandbox.refused(&words("league mine.toml --player balanced --player exprt")),
        &["exprt", "expert"],
    );
    assert_mentions(&sandbox.refused(&words("league colony --player a --player b")), &["no players"]);
}

#[test]
fn adapting_reports_a_change_before_and_after_and_can_fail_a_gate() {
    let (sandbox, adapt) = (short_games(), "--adapt --trainings 2 --training-games 40 --games 20");
    let screen =
        sandbox.ok(&words(&format!("compare mine.toml --set-b run.turns=6 {adapt} --out out --report")));
    assert_mentions(&screen, &["effect at first", "once adapted"]);
    let effects = sandbox.rows("out/adapt_effects.csv");
    let turns: Vec<_> = effects.iter().filter(|row| row["metric"] == "turns").collect();
    assert_eq!(
        turns.iter().map(|row| (&*row["players"], number(row, "diff"))).collect::<Vec<_>>(),
        [("unadapted", -6.0), ("adapted", -6.0)]
    );
    assert_mentions(&sandbox.read("out/report.html"), &["Before and after players adapt"]);

    // Only players who have learnt to give their land away end a game so soon.
    sandbox.write("long.toml", "[[expect]]\nmetric = \"turns\"\nmin = 40\n");
    sandbox.ok(&words("check long.toml --games 100 --out plain"));
    let gate = sandbox.run(&words(
        "check long.toml --games 100 --adapt --trainings 3 --training-games 50 --out gate --junit gate.xml",
    ));
    assert_eq!(gate.status, 1, "{gate:?}");
    assert_mentions(&gate.stderr, &["turns", "once players adapt"]);
    assert_mentions(&sandbox.read("gate.xml"), &["<failure", "once players adapt"]);
}

#[test]
fn a_replay_gives_chances_that_add_up_and_can_be_fitted_again() {
    let sandbox = short_games();
    let story = sandbox.ok(&words("replay baseline --game 7 --kind odds"));
    assert_mentions(&story, &["Turning point: in turn"]);
    let turns: Vec<&str> =
        story.lines().filter_map(|line| Some(line.split_once("Chances of winning: ")?.1)).collect();
    assert!(turns.len() > 10);
    for chances in turns {
        let percent =
            |part: &str| part.split_once(' ').unwrap().1.trim_end_matches('%').parse::<i32>().unwrap();
        assert!((chances.split(", ").map(percent).sum::<i32>() - 100).abs() <= 2, "{chances}");
    }
    assert_mentions(
        &sandbox.ok(&words("train mine.toml --odds --games 100 --out out --report")),
        &["In every tenth"],
    );
    let [usual, fitted] = ["mine.toml", "out/odds.toml"]
        .map(|file| sandbox.ok(&words(&format!("replay {file} --game 0 --kind odds --turn 9"))));
    let chances = |story: &str| story.lines().find(|line| line.contains("Chances")).unwrap().to_owned();
    assert_ne!(chances(&usual), chances(&fitted));
}

#[test]
fn a_files_own_persona_may_be_called_expert() {
    let sandbox = Sandbox::new();
    for name in ["expert", "miser"] {
        let text = format!("run.turns = 20\npersonas.{name}.thrift = 3\nfactions.fury.player = \"{name}\"\n");
        sandbox.write(&format!("{name}.toml"), text);
        sandbox.ok(&words(&format!("run {name}.toml --games 10 --out {name}")));
    }
    sandbox.ok(&words("run expert/scenario.toml --out again"));
    for folder in ["expert", "again"] {
        assert_eq!(sandbox.read(&format!("{folder}/honor.csv")), sandbox.read("miser/honor.csv"));
    }
}

#[test]
fn exploit_trains_a_challenger_that_finds_what_takes_two_steps() {
    let sandbox = Sandbox::new();
    sandbox.write("planted.toml", include_str!("../../examples/planted/two-steps.toml"));
    let screen = sandbox.ok(&words("exploit planted.toml --only challenger --games 1000 --out out --report"));
    assert_mentions(
        &screen,
        &["more for `feign_madness`", "It takes `feign_madness`", "Next: candlesim replay"],
    );
    assert!(number(&sandbox.rows("out/trained.csv")[0], "ci_low") > 0.5);
    assert_mentions(&sandbox.read("out/report.html"), &["What it learnt", "What it does differently"]);
}
