//! Trajectories, their splits, final figures and payoffs, against the truth as it is worked out from a trace.

use std::collections::BTreeMap;

use crate::{Row, Sandbox, words};

const GAMES: usize = 16;
const TURN: f64 = 80.0;
/// Where the design's levels of honor begin.
const LEVELS: [f64; 5] = [1.0, 41.0, 81.0, 121.0, 161.0];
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
    /// Its row of `games.csv`.
    ending: Row,
    fallen: Vec<String>,
    /// The change so far in each faction's provinces. All start with as many.
    land: BTreeMap<String, i32>,
    /// The change so far in each faction's honor, and in each opinion.
    moved: BTreeMap<(String, String), f64>,
}

impl Position {
    fn fate(&self, faction: &str) -> &'static str {
        match &*self.ending[&format!("provinces_{faction}")] {
            _ if self.ending["winner"] == faction => "won",
            "0" => "fell",
            _ => "survived",
        }
    }

    fn leader(&self) -> Option<&'static str> {
        let land = |faction: &str| self.land.get(faction).copied().unwrap_or(0);
        FACTIONS
            .into_iter()
            .find(|&own| FACTIONS.iter().all(|&other| other == own || land(other) < land(own)))
    }

    fn change(&self, holder: &str, subject: &str) -> Option<f64> {
        let in_play = !self.fallen.iter().any(|fallen| fallen == holder || fallen == subject);
        in_play.then(|| self.moved.get(&(holder.into(), subject.into())).copied().unwrap_or(0.0))
    }
}

fn positions(sandbox: &Sandbox, events: &[Row]) -> Vec<Position> {
    let games = sandbox.rows("out/games.csv").into_iter();
    let mut positions: Vec<Position> =
        games.map(|ending| Position { ending, ..Position::default() }).collect();
    for event in events.iter().filter(|event| number(event, "turn") <= TURN) {
        let position = &mut positions[number(event, "game") as usize];
        if event["name"] == "eliminated" {
            position.fallen.push(event["actor"].clone());
        } else if event["kind"] == "land" {
            for (party, change) in [("actor", 1), ("target", -1)] {
                *position.land.entry(event[party].clone()).or_default() += change;
            }
        } else if ["honor", "standing"].contains(&&*event["kind"]) {
            let key = (event["actor"].clone(), event["target"].clone());
            *position.moved.entry(key).or_default() += number(event, "amount");
        }
    }
    positions.retain(|position| number(&position.ending, "turns") >= TURN);
    positions
}

fn at_turn(sandbox: &Sandbox, table: &str, turn: f64) -> Vec<Row> {
    let rows: Vec<Row> = sandbox.rows(table).into_iter().filter(|row| number(row, "turn") == turn).collect();
    assert!(!rows.is_empty(), "{table}");
    rows
}

/// One test, since the traced games take most of its time.
#[test]
fn the_tables_agree_with_a_trace() {
    let sandbox = Sandbox::new();
    let run = format!("run baseline --games {GAMES} --trace {GAMES} --set victory.honor=100000 --out out");
    sandbox.ok(&words(&run));
    let events = sandbox.rows("out/events.csv");
    let positions = positions(&sandbox, &events);
    assert!(positions.iter().any(|position| !position.fallen.is_empty()));

    check_that_the_fallen_are_left_out(&sandbox, &positions);
    check_honor_by_fate_and_level(&sandbox, &positions);
    check_relations_by_fate(&sandbox, &positions);
    check_leaders(&sandbox, &positions);
    check_payoffs(&sandbox, &events);
}

/// Each game's mean, for those that have any values.
fn game_means(positions: &[Position], values: impl Fn(&Position) -> Vec<f64>) -> Vec<f64> {
    positions.iter().map(values).filter(|values| !values.is_empty()).map(|values| mean(&values)).collect()
}

fn named_in(row: &Row, column: &str) -> Vec<&'static str> {
    FACTIONS.into_iter().filter(|faction| row[column] == "all" || row[column] == *faction).collect()
}

fn check_honor_by_fate_and_level(sandbox: &Sandbox, positions: &[Position]) {
    let rows = at_turn(sandbox, "out/honor_by_fate.csv", TURN);
    for row in &rows {
        let honors = game_means(positions, |position| {
            let alike = named_in(row, "faction").into_iter().filter(|own| position.fate(own) == row["fate"]);
            alike.filter_map(|own| position.change(own, "")).collect()
        });
        assert_describes(row, "games", &honors);
    }
    let counted: f64 =
        rows.iter().filter(|row| row["faction"] != "all").map(|row| number(row, "games")).sum();
    assert_eq!(counted, positions.iter().map(|position| (5 - position.fallen.len()) as f64).sum::<f64>());

    for row in at_turn(sandbox, "out/honor_levels.csv", TURN) {
        let column = |honor: f64| match LEVELS.iter().filter(|&&from| honor.abs() >= from).count() {
            0 => "share_untitled".to_owned(),
            level => format!("share_{}_{level}", if honor < 0.0 { "infamous" } else { "honorable" }),
        };
        let seen: Vec<String> = positions
            .iter()
            .filter_map(|position| position.change(&row["faction"], ""))
            .map(column)
            .collect();
        assert_eq!(number(&row, "games"), seen.len() as f64);
        for level in row.keys().filter(|column| column.starts_with("share_")) {
            let share = seen.iter().filter(|&seen| seen == level).count() as f64 / seen.len() as f64;
            assert!((number(&row, level) - share).abs() < 1e-6, "{row:?} for {seen:?}");
        }
    }
}

fn check_relations_by_fate(sandbox: &Sandbox, positions: &[Position]) {
    let starts = at_turn(sandbox, "out/relations.csv", 0.0);
    let rows = at_turn(sandbox, "out/relations_by_fate.csv", TURN);
    for row in &rows {
        let standings = game_means(positions, |position| {
            let is_counted = |start: &&Row| {
                ["from", "to"].iter().all(|side| {
                    named_in(row, side).contains(&&*start[*side])
                        && position.fate(&start[*side]) == row[&format!("{side}_fate")]
                })
            };
            let standing =
                |start: &Row| Some(number(start, "mean") + position.change(&start["from"], &start["to"])?);
            starts.iter().filter(is_counted).filter_map(standing).collect()
        });
        assert_describes(row, "games", &standings);
    }
    let games = |rows: &[Row]| -> f64 {
        rows.iter().filter(|row| row["from"] != "all").map(|row| number(row, "games")).sum()
    };
    assert_eq!(games(&rows), games(&at_turn(sandbox, "out/relations.csv", TURN)));
}

fn check_leaders(sandbox: &Sandbox, positions: &[Position]) {
    let row = &at_turn(sandbox, "out/leaders.csv", TURN)[0];
    let wins: Vec<f64> = positions
        .iter()
        .filter_map(|position| Some(f64::from(position.fate(position.leader()?) == "won")))
        .collect();
    assert_eq!([number(row, "games"), number(row, "games_led")], [positions.len() as f64, wins.len() as f64]);
    assert!((number(row, "win_rate") - mean(&wins)).abs() < 1e-6, "{row:?} for {wins:?}");
    let start = &at_turn(sandbox, "out/leaders.csv", 0.0)[0];
    assert_eq!([&*start["games"], &*start["games_led"], &*start["win_rate"]], [&*GAMES.to_string(), "0", ""]);
}

fn check_payoffs(sandbox: &Sandbox, events: &[Row]) {
    let rows = sandbox.rows("out/mission_payoffs.csv");
    for faction in FACTIONS.into_iter().chain(["all"]) {
        let traced = |kind: &str, name: &str, value: &dyn Fn(&Row) -> f64| -> f64 {
            let is_own = |event: &&Row| faction == "all" || event["actor"] == faction;
            events
                .iter()
                .filter(|event| event["kind"] == kind && event["name"] == name)
                .filter(is_own)
                .map(value)
                .sum()
        };
        let amount = |event: &Row| number(event, "amount");
        let worked = |event: &Row| f64::from(["1", "true"].contains(&&*event["success"]));
        for (mission, column, expected) in [
            ("steal_gold", "gold_taken", traced("spy", "gold", &amount)),
            ("steal_gold", "harm", traced("spy", "gold", &amount)),
            ("place_spy", "gold_spent", traced("action", "place_spy", &amount)),
            ("incident", "price", traced("action", "incident", &|event| amount(event) + 21.0)),
            ("demolish", "spies_lost", traced("action", "demolish", &|_| 1.0)),
            ("subvert", "provinces_taken", traced("mission", "subvert", &worked)),
            ("troop_buyoff", "gold_spent", traced("action", "troop_buyoff", &amount)),
        ] {
            let row = rows.iter().find(|row| row["mission"] == mission && row["faction"] == faction).unwrap();
            let attempts = number(row, "attempts");
            let total = if attempts == 0.0 { 0.0 } else { attempts * number(row, column) };
            assert!((total - expected).abs() < 1e-2, "{column} of {row:?} for {expected}");
        }
    }
    let priced: Vec<&Row> = rows.iter().filter(|row| !["", "0"].contains(&&*row["payoff"])).collect();
    assert!(priced.len() > 5);
    for row in priced {
        let payoff = (number(row, "gain") + number(row, "harm")) / number(row, "price");
        assert!((number(row, "payoff") / payoff - 1.0).abs() < 1e-4, "{row:?}");
    }
}

fn check_that_the_fallen_are_left_out(sandbox: &Sandbox, positions: &[Position]) {
    let at_turn = |table, turn| at_turn(sandbox, table, turn);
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
