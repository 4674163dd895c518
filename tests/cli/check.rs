use super::*;

/// Short games, since these tests are about the gate and not the game.
const SHORT: &str = "run.turns = 3\n";

fn with_baseline() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", SHORT);
    sandbox.ok(&words("check mine.toml --baseline ci/balance.toml --update --games 200"));
    sandbox
}

#[test]
fn expectations_give_the_statuses_0_1_and_3() {
    let sandbox = Sandbox::new();
    for (metric, bounds, status, verdict) in [
        ("turns", "min = 1\nmax = 5", 0, "pass"),
        ("turns", "min = 10", 1, "fail"),
        ("victory_rate.time", "min = 0.9999", 3, "inconclusive"),
    ] {
        sandbox.write("mine.toml", format!("{SHORT}[[expect]]\nmetric = '{metric}'\n{bounds}"));
        let outcome = sandbox.run(&words("check mine.toml --games 200 --out out --force"));
        assert_eq!(outcome.status, status, "{outcome:?}");
        assert_mentions(&outcome.stdout, &[&format!("{}: mine", verdict.to_uppercase())]);
        let rows = sandbox.rows("out/check.csv");
        assert_eq!((rows.len(), &*rows[0]["metric"], &*rows[0]["verdict"]), (1, metric, verdict));
        assert_eq!(sandbox.rows("out/verdicts.csv")[0]["verdict"], verdict);
    }
    assert_mentions(&sandbox.read("out/manifest.json"), &["\"command\": \"check\""]);
}

#[test]
fn unchanged_rules_pass_against_their_baseline() {
    let said = with_baseline().ok(&words("check mine.toml --baseline ci/balance.toml"));
    assert_mentions(&said, &["PASS: mine, after 200 games", "nothing has drifted"]);
}

#[test]
fn a_failure_names_the_metric_the_move_and_the_key_everywhere() {
    let sandbox = with_baseline();
    let outcome = sandbox.run(&words(
        "check mine.toml --baseline ci/balance.toml --set run.turns=5 --out out --junit x/j.xml --markdown s.md",
    ));
    assert_eq!(outcome.status, 1, "{outcome:?}");
    for text in [outcome.stdout, sandbox.read("x/j.xml"), sandbox.read("s.md"), sandbox.read("out/check.md")]
    {
        assert_mentions(&text, &["turns rose by 2, from 3 to 5", "run.turns"]);
    }
    assert_eq!(sandbox.read("out/changed_keys.csv"), "scenario,key,baseline,value\nmine,run.turns,3,5\n");
    let failures = sandbox.rows("out/check.csv").iter().filter(|row| row["verdict"] == "fail").count();
    assert_eq!(sandbox.read("x/j.xml").matches("<failure ").count(), failures);
}

#[test]
fn the_thread_count_changes_no_byte() {
    let sandbox = with_baseline();
    for threads in ["1", "3"] {
        let common = format!("check mine.toml --threads {threads} --games 200 --baseline");
        sandbox.run(&words(&format!(
            "{common} ci/balance.toml --seed 2 --out {threads} --junit {threads}/j.xml"
        )));
        sandbox.ok(&words(&format!("{common} {threads}/balance.toml --update")));
    }
    assert_eq!(sandbox.list("1").len(), 8);
    assert_eq!(sandbox.files("1"), sandbox.files("3"));
}

#[test]
fn one_file_holds_several_scenarios_and_the_worst_verdict_is_the_status() {
    let sandbox = with_baseline();
    sandbox.write("other.toml", "run.turns = 2");
    let both = words("check mine.toml other.toml --baseline ci/balance.toml");
    assert_mentions(&sandbox.refused(&both), &["no scenario `other`", "--update"]);
    sandbox.ok(&words("check other.toml --baseline ci/balance.toml --update --games 200"));
    sandbox.ok(&both);
    sandbox.write("other.toml", "run.turns = 4");
    let outcome = sandbox.run(&both);
    assert_eq!(outcome.status, 1);
    assert_mentions(&outcome.stdout, &["PASS: mine", "FAIL: other"]);
}

#[test]
fn a_baseline_of_the_first_format_still_guards() {
    let sandbox = Sandbox::new();
    sandbox.write("old.toml", include_str!("../fixtures/baseline-format-1.toml"));
    let outcome =
        sandbox.run(&words("check baseline --baseline old.toml --set run.turns=3 --metric turns --games 50"));
    assert_eq!(outcome.status, 1, "{outcome:?}");
    assert_mentions(&outcome.stdout, &["from 131.3 to 3", "honor.drift"]);
}

#[test]
fn mistakes_are_refused_and_harm_no_file() {
    let sandbox = with_baseline();
    sandbox.write("notes.toml", SHORT);
    let before = (sandbox.files("ci"), sandbox.list("."));
    for (flags, cause) in [
        ("", "nothing to check"),
        (" mine.toml", "two scenarios"),
        (" --update", "--baseline"),
        (" --baseline absent.toml", "add --update"),
        (" --baseline mine.toml --update", "would overwrite"),
        (" --baseline notes.toml --update", "will not replace"),
        (" --baseline ci/balance.toml --metric win_rat.*", "did you mean `win_rate.*`"),
        (" --baseline ci/balance.toml --metric honor_cause.*", "nothing in the baseline"),
        (" --baseline ci/balance.toml --set honor.drfit=1", "honor.drift"),
        (" --baseline ci/balance.toml --rate-tolerance 1.5", "0.015"),
        (" --baseline ci/balance.toml --junit ./ci/balance.toml", "would overwrite"),
        (" --baseline ci/balance.toml --junit same --markdown same", "would overwrite"),
    ] {
        assert_mentions(&sandbox.refused(&words(&format!("check mine.toml{flags}"))), &[cause]);
    }
    assert_eq!(sandbox.run(&words("check mine.toml --baseline ci/balance.toml --junit ci")).status, 4);
    assert_eq!((sandbox.files("ci"), sandbox.list(".")), before);
    assert_eq!(sandbox.read("mine.toml"), SHORT);
}
