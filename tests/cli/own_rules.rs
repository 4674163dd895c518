//! Follows docs/own-rules.md and docs/metrics.md, on fewer games, and checks what they say that the reader will see.

use super::*;

const OWN_RULES: &str = include_str!("../../docs/own-rules.md");
const METRICS: &str = include_str!("../../docs/metrics.md");

fn first_block<'a>(page: &'a str, language: &str) -> &'a str {
    page.split("```").find_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).unwrap()
}

fn figure(sandbox: &Sandbox, file: &str, metric: &str, column: &str) -> f64 {
    sandbox.rows(file).into_iter().find(|row| row["metric"] == metric).expect(metric)[column].parse().unwrap()
}

#[test]
fn the_four_rules_do_what_the_manual_says() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", first_block(OWN_RULES, "toml"));
    let keys = |scenario| sandbox.ok(&["rules", scenario, "--changed"]);
    assert_eq!(keys("mine.toml"), keys("own-rules"));
    for command in first_block(OWN_RULES, "sh").lines() {
        sandbox.ok(&[&words(command)[1..], &["--games", "60"]].concat());
    }
    let uses = |side| figure(&sandbox, "well/compare.csv", "action_uses.poison_well", side);
    assert!(uses("a") == 0.0 && uses("b") > 0.0);
    assert!(
        figure(&sandbox, "weariness/compare_causes.csv", "honor_cause.fury.war_weariness", "ci_high") < 0.0
    );
    assert_ne!(figure(&sandbox, "uprising/compare.csv", "turns", "diff"), 0.0);
    assert!(figure(&sandbox, "league/compare.csv", "victory_rate.league", "ci_low") <= 0.0);
}

#[test]
fn a_declared_rule_is_a_key_and_is_in_every_table_and_telling() {
    let sandbox = Sandbox::new();
    let eager =
        "own-rules --set actions.poison_well.cost=0 --set setup.research.espionage=5 --set run.turns=40";
    sandbox.ok(&words(&format!("run {eager} --games 8 --trace 8 --report --out o")));
    for file in
        ["actions.csv", "missions.csv", "mission_levels.csv", "honor_causes.csv", "events.csv", "report.html"]
    {
        assert_mentions(&sandbox.read(&format!("o/{file}")), &["poison_well"]);
    }
    let worked =
        |row: &&Row| row["kind"] == "mission" && row["name"] == "poison_well" && row["success"] == "1";
    let game = sandbox.rows("o/events.csv").iter().find(worked).unwrap()["game"].clone();
    let told = sandbox.ok(&words(&format!("replay {eager} --game {game} --why")));
    assert_mentions(
        &told,
        &["tries poison well against", "for poison well", "chance 65%: +40.0 +25.0 (5 * me.espi)"],
    );

    sandbox.ok(&words("rules own-rules --out rules.csv"));
    let sheet = sandbox.read("rules.csv").replacen("me.honor -= 1", "me.honor -= 2", 1);
    sandbox.write("rules.csv", sheet);
    assert_mentions(
        &sandbox.ok(&words("rules own-rules --rules rules.csv --changed")),
        &["effects = [\"me.honor -= 2\"]"],
    );
    assert_mentions(&sandbox.ok(&["schema"]), &["\"victories\"", "\"cooldown\""]);
}

#[test]
fn the_four_questions_are_answered_and_gated_from_one_file() {
    let sandbox = Sandbox::new();
    sandbox.write("asked.toml", first_block(METRICS, "toml"));
    for command in first_block(METRICS, "sh").lines() {
        sandbox.ok(&[&words(command)[1..], &["--games", "400"]].concat());
    }
    assert_eq!(sandbox.rows("gate/check.csv").len(), 4);
    let answers = |metric| figure(&sandbox, "answers/summary.csv", metric, "mean");
    assert_eq!(answers("first_fall"), answers("first_elimination_turn"));
    sandbox.write("asked.toml", first_block(METRICS, "toml").replace("max = 0.7", "max = 0.1"));
    assert_eq!(sandbox.run(&words("check asked.toml --games 400 --out strict --fail-fast")).status, 1);
}

#[test]
fn eval_takes_the_games_names_and_a_bare_formula_and_draws_a_range() {
    let sandbox = Sandbox::new();
    let gift = ["eval", "honor.gift", "--set", "honor.gift=if(rival.at_war, 0, value / 50)", "value=500"];
    assert_eq!(sandbox.ok(&[&gift[..], &["rival.at_war=0"]].concat()), "10\n");
    assert_mentions(&sandbox.refused(&gift), &["needs rival.at_war=VALUE"]);
    assert_eq!(sandbox.ok(&["eval", "x * honor.level_jump - me.honor", "x=3", "me.honor=1"]), "14\n");
    assert_mentions(&sandbox.refused(&["eval", "x * y", "x=3"]), &["y=VALUE"]);
    let curve = sandbox.run(&words("eval honor.return_leader level=-5..5"));
    assert_eq!((curve.stderr.matches('●').count(), curve.stdout.lines().count()), (11, 12));
    assert_mentions(&sandbox.ok(&words("rules --vocabulary --filter loyalty")), &["province.loyalty *"]);
}
