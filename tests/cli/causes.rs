//! The tables of causes explain the whole of each change.

use crate::{Row, Sandbox};

const TURNS: &str = "24";

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

#[test]
fn the_causes_of_honor_and_of_standing_add_up_to_the_change() {
    let sandbox = Sandbox::new();
    // Nobody can win early or be bought out, so the last turn's mean is over every game.
    let sets = [&format!("run.turns={TURNS}"), "victory.conquest_share=1", "victory.honor=100000"];
    let head_start = ["setup.honor=30", "setup.research.diplomacy=6", "factions.*.forbid=trade_province"];
    let flags: Vec<&str> = sets.into_iter().chain(head_start).flat_map(|set| ["--set", set]).collect();
    sandbox.ok(&[&["run", "baseline", "--games", "30", "--out", "out"], &flags[..]].concat());
    for (by_turn, by_cause, subject, count) in [
        ("out/honor.csv", "out/honor_causes.csv", &["faction"][..], 5),
        ("out/relations.csv", "out/relation_causes.csv", &["from", "to"], 20),
    ] {
        let (turns, causes) = (sandbox.rows(by_turn), sandbox.rows(by_cause));
        let starts: Vec<&Row> =
            turns.iter().filter(|row| row["turn"] == "0" && row[subject[0]] != "realm").collect();
        assert_eq!(starts.len(), count);
        for start in starts {
            let is_same = |row: &&Row| subject.iter().all(|&column| row[column] == start[column]);
            let end = turns.iter().filter(is_same).find(|row| row["turn"] == TURNS).unwrap();
            let net: f64 =
                causes.iter().filter(is_same).map(|row| number(row, "gained") - number(row, "lost")).sum();
            let change = number(end, "mean") - number(start, "mean");
            assert!(change != 0.0 && (net - change).abs() < 1e-3, "{start:?}: {net} for {change}");
        }
    }
}
