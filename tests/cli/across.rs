//! `check --across`, named expectations and those of a difference, and the entries of a baseline.

use super::*;

/// The share of games with `outcome.peace` is about 42% at the defaults, and 12% if peace is never accepted.
const MINE: &str = r#"
model = "tribute"

[metrics.long_games]
value = "0.25"

[[expect]]
name = "peace <is> common"
metric = "outcome.peace"
min = 0.3

[[expect]]
name = "paying does not decide it"
metric = "demand_rate"
with = ["tribute.policy.pay=1"]
min = -0.05
max = 0.05
"#;

fn with_readings() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", MINE);
    let own = "run.seed = 9\nrun.games = 5\nmetrics.long_games.value = '7'\nexpect = [{ metric = 'demand', max = 1 }]";
    sandbox.write("r/mild.toml", format!("model = 'tribute'\ntribute.worth.war = 1\n{own}"));
    sandbox.write("r/proud.toml", "model = 'tribute'\ntribute.policy.accept_peace = 0");
    sandbox.write("r/other.toml", "model = 'murder'");
    sandbox.write("r/README.md", "Not a scenario.");
    sandbox
}

fn verdicts(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let rows = sandbox.rows(&format!("{folder}/across.csv"));
    rows.iter().map(|row| format!("{} {} {}", row["scenario"], row["metric"], row["verdict"])).collect()
}

#[test]
fn the_grid_says_which_expectation_breaks_under_which_scenario() {
    let sandbox = with_readings();
    let line = "check mine.toml --across r/* --games 400 --out out --junit j.xml --markdown s.md --report";
    let outcome = sandbox.run(&words(line));
    assert_eq!(outcome.status, 1, "{outcome:?}");
    assert_mentions(&outcome.stderr, &["skips 1 scenario", "other", "failed: under proud"]);
    assert_eq!(
        verdicts(&sandbox, "out"),
        [
            "mine outcome.peace pass",
            "mine demand_rate pass",
            "mild outcome.peace pass",
            "mild demand_rate pass",
            "proud outcome.peace fail",
            "proud demand_rate pass"
        ]
    );
    assert_mentions(
        &outcome.stdout,
        &["FAIL: mine, across 2 other scenarios", "proud: \"peace <is> common\""],
    );
    assert_mentions(&sandbox.read("s.md"), &["| peace \\<is\\> common |", "| proud | FAIL | pass |"]);
    let junit = sandbox.read("j.xml");
    assert_eq!([junit.matches("<testcase ").count(), junit.matches("<failure ").count()], [6, 1]);
    let page = sandbox.read("out/report.html");
    assert!(page.contains("Which expectations survive") && !page.contains("<is>"));

    sandbox.ok(&words("run mine.toml --set tribute.policy.accept_peace=0 --games 400 --out run"));
    let summary = sandbox.rows("run/summary.csv");
    let alone = summary.iter().find(|row| row["metric"] == "outcome.peace").unwrap();
    assert_eq!(sandbox.rows("out/across.csv")[4]["mean"], alone["mean"]);
    let mild = sandbox.read("out/scenario_2.toml");
    assert_mentions(
        &mild,
        &["war = 1\n", "seed = 1\n", "games = 400\n", "0.25", "with = [\"tribute.policy.pay=1\"]"],
    );
    assert!(!mild.contains("\"demand\""));
}

#[test]
fn the_other_wins_a_key_that_both_set_but_a_shared_base_is_not_laid_again() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", format!("tribute.worth.war = 1\n{MINE}"));
    sandbox.write("mine.toml", "extends = 'base.toml'\ntribute.worth = { war = 2, advance = 2 }");
    sandbox.write("half.toml", "extends = 'base.toml'\ntribute.worth.hired_war = 3");
    sandbox.write("back.toml", "extends = 'half.toml'\ntribute.worth.advance = 200\ntribute.policy.pay = 1");
    let said = sandbox.ok(&words("check mine.toml --across back.toml mine.toml --games 400 --out out"));
    assert_mentions(&sandbox.read("out/scenario_2.toml"), &["advance = 200\nwar = 2\nhired_war = 3\n"]);
    assert_mentions(
        &said,
        &["across 1 other scenario", "back overrides mine in tribute.worth.advance (2 becomes 200)"],
    );
    let already_paying = &sandbox.rows("out/across.csv")[3];
    assert_eq!(["mean", "ci_low", "ci_high"].map(|column| &*already_paying[column]), ["0"; 3]);
}

#[test]
fn a_scenario_with_other_factions_is_reported_and_never_passed() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "run.turns = 1\nexpect = [{ metric = 'win_rate.council', max = 0.9 }]");
    let outcome = sandbox.run(&words("check mine.toml --across duel --games 40 --out out"));
    assert_eq!(outcome.status, 3, "{outcome:?}");
    assert_mentions(
        &outcome.stdout,
        &["INCONCLUSIVE", "its factions are fury and mourngrym, and no metric matches"],
    );
    assert_eq!(verdicts(&sandbox, "out"), ["mine win_rate.council pass", "duel win_rate.council not_played"]);
}

#[test]
fn other_factions_cannot_be_laid_over_a_change_to_one_that_they_lack() {
    let sandbox = Sandbox::new();
    for (whose, scenarios) in [("council", "1 scenario;"), ("'*'", "2 scenarios;")] {
        sandbox.write(
            "mine.toml",
            format!("factions.{whose}.player = 'saint'\nexpect = [{{ metric = 'turns', min = 9 }}]"),
        );
        assert_mentions(&sandbox.ok(&words("check mine.toml --across mirror --dry-run")), &[scenarios]);
    }
}

#[test]
fn a_dry_run_counts_both_sides_and_bad_patterns_are_refused() {
    let sandbox = with_readings();
    let said = sandbox.ok(&words("check mine.toml --across tribute/* --across r/m* --games 100 --dry-run"));
    assert_mentions(&said, &["800 games: 4 scenarios"]);
    sandbox.write("bad.toml", "= 1");
    for (flags, cause) in [
        ("mine.toml --across nothing/*", "matches no built-in scenario"),
        ("mine.toml --across readings/*", "no other scenario of the model `tribute`"),
        ("mine.toml --across bad.toml", "bad.toml:1"),
        ("mine.toml tribute --across r/*", "one SCENARIO"),
        ("tribute --across r/*", "has none"),
        ("mine.toml --across r/* --junit r/other.toml", "would overwrite"),
    ] {
        assert_mentions(&sandbox.refused(&words(&format!("check {flags}"))), &[cause]);
    }
}

#[test]
fn other_commands_never_take_a_difference_for_a_bound() {
    let sandbox = with_readings();
    sandbox.ok(&words("run mine.toml --games 400 --out run --report"));
    assert_mentions(
        &sandbox.read("run/report.html"),
        &["cannot judge every expectation", "Every other expectation"],
    );
    sandbox.ok(&words("check run/scenario.toml --games 400 --out again"));
    let rows = sandbox.rows("again/check.csv");
    assert_eq!([&rows[1]["test"], &rows[1]["expectation"]], ["difference", "paying does not decide it"]);

    let tuned =
        sandbox.run(&words("tune mine.toml --vary tribute.policy.hire --games 400 --rounds 1 --out tune"));
    assert_mentions(&tuned.stderr, &["Only candlesim check judges \"paying does not decide it\""]);
    assert_mentions(&tuned.stdout, &["peace <is> common"]);
    let targets = sandbox.rows("tune/tune.csv");
    assert_eq!((targets.len(), &*targets[0]["verdict"]), (1, "met"));
    let swept = sandbox.ok(&words("sweep mine.toml --vary tribute.policy.hire=0,1 --games 200"));
    assert_mentions(&swept, &["at 2 points", "Only candlesim check judges"]);
    sandbox.write("typo.toml", MINE.replace("policy.pay", "policy.pai"));
    assert_mentions(&sandbox.refused(&words("validate typo.toml")), &["typo.toml:15", "tribute.policy.pay"]);
}

#[test]
fn a_metric_with_no_cases_passes_nothing() {
    let sandbox = Sandbox::new();
    let rules = "model = 'tribute'\nmetrics.never = { where = '0', value = '1' }\n";
    sandbox.write("mine.toml", rules);
    sandbox.ok(&words("check mine.toml --baseline b.toml --update --games 50"));
    let outcome = sandbox.run(&words("check mine.toml --baseline b.toml"));
    assert_eq!(outcome.status, 3, "{outcome:?}");
    assert_mentions(&outcome.stdout, &["after 50 games", "never had no data"]);

    let expect =
        "expect = [{ metric = 'never', max = 2 }, { metric = 'never', with = 'tribute.step=3', max = 2 }]";
    sandbox.write("mine.toml", format!("{rules}{expect}"));
    assert_eq!(
        sandbox.run(&words("check mine.toml --across tribute/mended --games 50 --out out --report")).status,
        3
    );
    assert!(verdicts(&sandbox, "out").iter().all(|row| row.ends_with("never inconclusive")));
}

#[test]
fn an_update_says_what_moved_beyond_luck_with_what_is_expected_first() {
    let sandbox = with_readings();
    let update = |flags: &str| {
        let outcome = sandbox
            .run(&words(&format!("check mine.toml --baseline b.toml --update --markdown s.md {flags}")));
        (outcome.status, sandbox.read("s.md"))
    };
    update("--games 400");
    let (status, text) = update("--games 500 --seed 2");
    assert_mentions(&text, &["Nothing moved beyond luck.", "came from 400 games of seed 1"]);
    assert!(status == 0 && !text.contains('|'), "{text}");

    let without = |line: &&str| !line.starts_with("fear =") && !line.starts_with("\"tribute.step\"");
    sandbox.write("b.toml", sandbox.read("b.toml").lines().filter(without).collect::<Vec<_>>().join("\n"));
    let (status, text) =
        update("--games 500 --set tribute.policy.accept_peace=0 --set metrics.long_games.value=3");
    assert_eq!(status, 1);
    assert_mentions(
        &text,
        &[
            "| tribute.policy.accept_peace | 0.5 | 0 |",
            "New, and at the default: 1 key.",
            "Newly recorded: fear.",
            "| metric | before | after | change | 95% interval |\n|---|---|---|---|---|\n| outcome.peace | ",
            "| long_games | 0.25 | 3 | +2.75 |",
            "Expectations that are broken",
        ],
    );
    assert!(!text.contains("| demand_rate |"), "{text}");
}

#[test]
fn entries_are_renamed_and_removed_with_nothing_else_lost() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("check tribute tribute/mended murder --baseline b.toml --update --games 30"));
    let before =
        sandbox.read("b.toml").replace("[scenarios.tribute]", "# Agreed in May.\n[scenarios.tribute]");
    let before = before.replace('\n', "\r\n");
    sandbox.write("b.toml", &before);
    for (flags, cause) in [
        ("--rename tribut x", "did you mean `tribute`?"),
        ("--remove murder --rename tribute tribute/mended", "already holds"),
        ("--remove murder --remove tribute --remove tribute/mended", "delete the file"),
        ("--remove murder --update", "cannot be used with"),
    ] {
        assert_mentions(&sandbox.refused(&words(&format!("check --baseline b.toml {flags}"))), &[cause]);
        assert_eq!(sandbox.read("b.toml"), before);
    }
    sandbox.ok(&words("check --baseline b.toml --rename tribute a.b"));
    let renamed = before.replace("[scenarios.tribute", "[scenarios.\"a.b\"");
    assert_eq!(sandbox.read("b.toml"), renamed);
    sandbox.ok(&words("check --baseline b.toml --remove tribute/mended"));
    assert_eq!(
        sandbox.read("b.toml"),
        renamed[..renamed.find("\r\n[scenarios.\"tribute/mended\"]").unwrap()]
    );
    assert_mentions(
        &sandbox.ok(&words("check tribute --name a.b --baseline b.toml")),
        &["nothing has drifted"],
    );
    assert_eq!(sandbox.list("."), ["b.toml", "reports"]);
}
