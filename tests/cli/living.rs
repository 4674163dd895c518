//! Trajectories and final figures count the factions in play. The truth is worked out from a trace.

use std::collections::BTreeMap;

use crate::{Row, Sandbox, words};

const GAMES: usize = 16;
const TURN: f64 = 80.0;
const FACTIONS: [&str; 5] = ["council", "fury", "castillar", "wizards", "mourngrym"];

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
fn assert_describes(row: &Row, count: &str, values: &[f64]) {
    assert_eq!(number(row, count), values.len() as f64, "{row:?}");
    assert!((number(row, "mean") - mean(values)).abs() < 1e-3, "{row:?} for {values:?}");
}

/// One game at the end of a turn.
#[derive(Default)]
struct Position {
    fallen: Vec<String>,
    /// The change so far in each faction's honor, and in each opinion.
    moved: BTreeMap<(String, String), f64>,
}

impl Position {
    fn change(&self, holder: &str, subject: &str) -> Option<f64> {
        let in_play = !self.fallen.iter().any(|fallen| fallen == holder || fallen == subject);
        in_play.then(|| self.moved.get(&(holder.into(), subject.into())).copied().unwrap_or(0.0))
    }
}

fn positions(sandbox: &Sandbox) -> Vec<Position> {
    let mut positions: Vec<Position> = (0..GAMES).map(|_| Position::default()).collect();
    for event in sandbox.rows("out/events.csv").iter().filter(|event| number(event, "turn") <= TURN) {
        let position = &mut positions[number(event, "game") as usize];
        if event["name"] == "eliminated" {
            position.fallen.push(event["actor"].clone());
        } else if ["honor", "standing"].contains(&&*event["kind"]) {
            let key = (event["actor"].clone(), event["target"].clone());
            *position.moved.entry(key).or_default() += number(event, "amount");
        }
    }
    let games = sandbox.rows("out/games.csv");
    let reached = positions.into_iter().zip(games).filter(|(_, game)| number(game, "turns") >= TURN);
    reached.map(|(position, _)| position).collect()
}

#[test]
fn eliminated_factions_are_left_out_of_trajectories_and_final_figures() {
    let sandbox = Sandbox::new();
    let run = format!("run baseline --games {GAMES} --trace {GAMES} --set victory.honor=100000 --out out");
    sandbox.ok(&words(&run));
    let positions = positions(&sandbox);
    assert!(positions.iter().any(|position| !position.fallen.is_empty()));

    let at_turn = |table: &str, turn: f64| -> Vec<Row> {
        sandbox.rows(table).into_iter().filter(|row| number(row, "turn") == turn).collect()
    };
    for row in at_turn("out/honor.csv", TURN) {
        let is_counted = |faction: &&&str| row["faction"] == "realm" || row["faction"] == **faction;
        let living = |position: &Position| -> Vec<f64> {
            FACTIONS.iter().filter(is_counted).filter_map(|faction| position.change(faction, "")).collect()
        };
        let each: Vec<Vec<f64>> = positions.iter().map(living).collect();
        let sums: Vec<f64> =
            each.iter().filter(|game| !game.is_empty()).map(|game| game.iter().sum()).collect();
        assert_describes(&row, "games", &sums);
        assert!((number(&row, "living") - each.concat().len() as f64 / each.len() as f64).abs() < 1e-6);
    }

    let starts = at_turn("out/relations.csv", 0.0);
    for row in at_turn("out/relations.csv", TURN) {
        let start = starts.iter().find(|start| (&start["from"], &start["to"]) == (&row["from"], &row["to"]));
        let changes = positions.iter().filter_map(|position| position.change(&row["from"], &row["to"]));
        let standings: Vec<f64> = changes.map(|change| number(start.unwrap(), "mean") + change).collect();
        assert_describes(&row, "games", &standings);

        // The design's hatred runs from -100 to -84.
        let hateful: Vec<f64> =
            standings.iter().map(|standing| f64::from(standing.round() <= -84.0)).collect();
        assert!((number(&row, "share_hatred") - mean(&hateful)).abs() < 1e-6, "{row:?}");
        let shares =
            || row.keys().filter(|column| column.starts_with("share_")).map(|band| number(&row, band));
        assert!((shares().sum::<f64>() - 1.0).abs() < 1e-5);
        assert_eq!(number(&row, &format!("share_{}", row["attitude"])), shares().fold(0.0, f64::max));
    }

    let (games, summary) = (sandbox.rows("out/games.csv"), sandbox.rows("out/summary.csv"));
    let metric =
        |name: &str| summary.iter().find(|row| row["metric"] == format!("honor_final.{name}")).unwrap();
    let honor = |game: &Row, faction: &str| {
        (game[&format!("provinces_{faction}")] != "0").then(|| number(game, &format!("honor_{faction}")))
    };
    for faction in FACTIONS {
        let survived: Vec<f64> = games.iter().filter_map(|game| honor(game, faction)).collect();
        assert_describes(metric(faction), "n", &survived);
    }
    let realm = |game| FACTIONS.iter().filter_map(|faction| honor(game, faction)).sum();
    assert_describes(metric("realm"), "n", &games.iter().map(realm).collect::<Vec<f64>>());
}
