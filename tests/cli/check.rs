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

fn expecting(rules: &str, expectations: &[(&str, &str)]) -> String {
    let each =
        expectations.iter().map(|(metric, bounds)| format!("[[expect]]\nmetric = '{metric}'\n{bounds}\n"));
    format!("{rules}\n{}", each.collect::<String>())
}

#[test]
fn an_expectation_that_cannot_fail_or_cannot_pass_is_refused_by_every_command_that_reads_it() {
    let sandbox = Sandbox::new();
    for (expectations, cause) in [
        (&[("win_rate.*", "max = 25")][..], "for 25%, write 0.25"),
        (&[("win_rate.fury", "min = 0.15\nmax = 25")], "a fraction of 1"),
        (&[("mission_success.*", "min = 0\nmax = 1")], "could never fail"),
        (&[("battles", "min = 0")], "could never fail"),
        (&[("battles", "max = -1")], "never below 0"),
        (&[("*", "min = 2")], "`win_rate.fury` can never be"),
        (&[("victory_rate.honor", "max = 0")], "allow it a margin"),
        (&[("win_rate.*", "max = 0.3"), ("*.fury", "min = 0.4")], "do not overlap"),
        (&[("win_rate.*", "min = 0.25")], "at least 1.25"),
        (&[("seat_win_rate.*", "max = 0.19")], "at most 0.95"),
        (&[("victory_rate.honor", "min = 0.6"), ("victory_rate.time", "min = 0.5")], "at least 1.1"),
    ] {
        sandbox.write("mine.toml", expecting(SHORT, expectations));
        assert_mentions(&sandbox.refused(&words("validate mine.toml")), &[cause, "mine.toml:"]);
    }
    for command in [
        "check mine.toml",
        "check mine.toml --baseline b.toml --update",
        "run mine.toml",
        "sweep mine.toml --vary honor.treaty=1,2",
        "tune mine.toml --vary honor.treaty",
        "tune baseline --vary honor.treaty --expect win_rate.*=0.22..",
    ] {
        assert_mentions(&sandbox.refused(&words(command)), &["at least 1.1"]);
    }
    assert_eq!(sandbox.list("."), ["mine.toml"]);

    let sound = [("win_rate.*", "min = 0.19\nmax = 1"), ("honor_final.*", "min = 0"), ("*.fury", "max = 25")];
    sandbox.write("mine.toml", expecting(SHORT, &sound));
    sandbox.ok(&words("validate mine.toml"));
}

#[test]
fn a_thousand_expectations_of_everything_give_one_verdict_for_each_metric() {
    let sandbox = Sandbox::new();
    let bounds: Vec<String> = (0..1000).map(|step| format!("min = {}", -1000 - step)).collect();
    let expectations: Vec<_> = bounds.iter().map(|bounds| ("*", &**bounds)).collect();
    sandbox.write("mine.toml", expecting("model = 'murder'", &expectations));
    sandbox.run(&words("check mine.toml --games 30 --out check"));
    sandbox.ok(&words("run murder --games 1 --out run"));
    let rows = sandbox.rows("check/check.csv");
    assert_eq!(rows.len(), sandbox.rows("run/summary.csv").len());
    assert!(rows.iter().all(|row| row["min"] == "-1000"));
}

#[test]
fn a_respaced_formula_passes() {
    let sandbox = Sandbox::new();
    let rules = |formula| format!("model = 'tribute'\ntribute.ai.attack = '{formula}'");
    sandbox.write("mine.toml", rules("100*roll+5"));
    sandbox.ok(&words("check mine.toml --baseline b.toml --update --games 40"));
    sandbox.write("mine.toml", rules("100 * roll + 5"));
    assert_mentions(
        &sandbox.ok(&words("check mine.toml --baseline b.toml")),
        &["PASS: mine, after 40 games"],
    );
}

#[test]
fn an_update_says_what_moved_and_fails_for_a_broken_expectation_alone() {
    let sandbox = Sandbox::new();
    let update = |turns| {
        sandbox.write("mine.toml", expecting(&format!("run.turns = {turns}"), &[("turns", "max = 3.5")]));
        sandbox.run(&words("check mine.toml --baseline b.toml --update --games 100"))
    };
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(update(2).status, 0);
    assert_mentions(&update(2).stdout, &["No figure moved."]);
    let accepted = update(3);
    assert_eq!(accepted.status, 0);
    assert_mentions(&squeezed(&accepted.stdout), &["turns 2 3 +1 ", "run.turns 2 3"]);
    let broken = update(5);
    assert_eq!(broken.status, 1);
    assert_mentions(&squeezed(&broken.stdout), &["Recorded mine", "turns 3 5 +2 ", "should be at most 3.5"]);
    assert_mentions(&sandbox.read("b.toml"), &["turns = { mean = 5,"]);
}

#[test]
fn a_claim_or_a_duel_that_changes_fails_with_no_need_of_luck() {
    let sandbox = Sandbox::new();
    sandbox.ok(&words("check skirmish --baseline b.toml --update --games 30"));
    let line = "check skirmish --baseline b.toml --set roster.impact_rover.strength=50 --out out";
    assert_eq!(sandbox.run(&words(line)).status, 1);
    let rows = sandbox.rows("out/check.csv");
    let failed: Vec<&str> =
        rows.iter().filter(|row| row["verdict"] == "fail").map(|row| &*row["metric"]).collect();
    assert!(failed.contains(&"claim.plasma_stops_impact"));
    assert!(failed.iter().all(|metric| metric.starts_with("claim") || metric.contains(".impact_rover.")));
}

#[test]
fn scenarios_can_be_matched_by_a_pattern_and_given_names() {
    let sandbox = Sandbox::new();
    for file in ["rules/a.toml", "rules/b.toml"] {
        sandbox.write(file, expecting("model = 'tribute'", &[("demand_rate", "max = 0.99")]));
    }
    let said = sandbox
        .ok(&words("check rules/*.toml --games 200 --name x --name https://y.example --markdown s.md"));
    assert_mentions(&said, &["PASS: x,"]);
    assert_mentions(&sandbox.read("s.md"), &["PASS: `https://y.example,`"]);
    assert_mentions(&sandbox.refused(&words("check rules/*.toml --name x")), &["1 name for 2 scenarios"]);
}

#[test]
fn a_folder_that_was_saved_with_a_futile_expectation_opens_but_is_no_gate() {
    use sha2::{Digest, Sha256};

    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", expecting("model = 'tribute'", &[("demand_rate", "max = 0.25")]));
    sandbox.ok(&words("run mine.toml --games 2 --out old"));
    let sound = sandbox.read("old/scenario.toml");
    let futile = sound.replace("max = 0.25", "max = 25");
    let [before, after] = [&sound, &futile].map(|text| hex::encode(Sha256::digest(text)));
    sandbox.write("old/scenario.toml", futile);
    sandbox.write("old/manifest.json", sandbox.read("old/manifest.json").replace(&before, &after));

    for command in ["validate old/scenario.toml", "run old/scenario.toml --out again", "replay old --game 1"]
    {
        sandbox.ok(&words(command));
    }
    assert_mentions(&sandbox.refused(&words("check old/scenario.toml")), &["write 0.25"]);
}
