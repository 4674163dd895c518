//! `explain` on Candle'Bre, with causes planted among factions that are otherwise alike.

use super::*;

const PLANTED: &str = r#"
extends = "mirror"
run.turns = 3

[factions]
red.honor.sanctity = 1
blue.standing.red = -5

[triggers.halo]
factions = ["red"]
effects = ["me.mana += 7"]

[metrics.hoard]
for = "faction"
value = "me.mana"
"#;

#[test]
fn a_rule_given_to_one_faction_is_found_behind_a_metric_of_the_scenario() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", PLANTED);
    let screen = sandbox.ok(&words("explain mine.toml --metric hoard.red --games 30 --out out --report"));
    for text in [screen, sandbox.read("out/report.html")] {
        assert_mentions(
            &text,
            &["The strongest cause is triggers.halo.*, which raises hoard.red by 21", "interaction"],
        );
    }
    assert!(sandbox.read("out/explain.csv").starts_with("cause,effect,ci_low,ci_high\n"));
    let rows = sandbox.rows("out/explain.csv");
    let effects: Vec<&str> = rows.iter().map(|row| &*row["effect"]).collect();
    assert_eq!(effects, ["21", "0", "0"]);
}

#[test]
fn a_change_of_factions_brings_their_keys_along() {
    let sandbox = Sandbox::new();
    let line =
        "explain duel --set run.turns=2 --set-b setup.factions=fury,zed --set-b run.turns=3 --metric turns";
    sandbox.ok(&words(&format!("{line} --games 2 --out out")));
    let rows = sandbox.rows("out/explain.csv");
    let effects: Vec<[&str; 2]> = rows.iter().map(|row| [&*row["cause"], &*row["effect"]]).collect();
    assert_eq!(effects, [["run.turns", "1"], ["setup.factions", "0"]]);
}
