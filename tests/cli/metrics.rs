//! A scenario's own metrics, `--snapshots`, `--find` and `--trace-kinds`.

use super::*;

const ASKED: &str = r#"
run = { turns = 45, games = 12, trace = 12 }
params.early = 20

[metrics.infamous_wins]
for = "faction"
where = "at(early, me.alive and me.honor <= -1)"
value = "me.won"

[metrics.treacherous_wars]
for = "pact.war"
value = "event.broke_treaty"

[metrics.fallen]
for = "battle"
where = "event.success and game.turn > early"
value = "event.amount"

[metrics.war_pays]
for = "pact.war"
where = "count(pact.war) == 1"
value = "final(me.provinces) - me.provinces"

[metrics.gifts]
for = "faction"
value = "count(action.gift)"

[metrics.first_disgrace]
value = "first(fury.honor < -20)"

[metrics.never]
value = "at(46, game.turn)"
"#;

fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    assert!(!values.is_empty());
    values.iter().sum::<f64>() / values.len() as f64
}

/// A faction in one game, worked out from the trace alone.
struct Course<'a> {
    name: &'a str,
    won: bool,
    events: Vec<&'a Row>,
    /// At the end of each turn, from 0.
    honor: Vec<f64>,
    provinces: Vec<f64>,
}

impl<'a> Course<'a> {
    fn of(name: &'a str, game: &Row, trace: &'a [Row]) -> Self {
        let events: Vec<&Row> = trace.iter().filter(|event| event["game"] == game["game"]).collect();
        let land = |event: &Row| {
            let is_transfer = event["kind"] == "land" && event["name"] != "eliminated";
            f64::from(is_transfer && event["actor"] == name)
                - f64::from(is_transfer && event["target"] == name)
        };
        let honor = |event: &Row| {
            if event["kind"] == "honor" && event["actor"] == name { number(event, "amount") } else { 0.0 }
        };
        // Backward from the last figure, which games.csv has.
        let by_turn = |last: f64, change: &dyn Fn(&Row) -> f64| {
            let mut values = vec![last; number(game, "turns") as usize + 1];
            for event in &events {
                values[..number(event, "turn") as usize].iter_mut().for_each(|value| *value -= change(event));
            }
            values
        };
        let honor = by_turn(number(game, &format!("honor_{name}")), &honor);
        let provinces = by_turn(number(game, &format!("provinces_{name}")), &land);
        Self { name, won: game["winner"] == name, events, honor, provinces }
    }

    fn own(&self, kind: &str, name: &str) -> Vec<usize> {
        let is_own = |&place: &usize| {
            ["kind", "name", "actor"].map(|column| &*self.events[place][column]) == [kind, name, self.name]
        };
        (0..self.events.len()).filter(is_own).collect()
    }
}

#[test]
fn metrics_agree_with_the_same_answers_worked_out_from_a_trace() {
    let sandbox = Sandbox::new();
    sandbox.write("asked.toml", ASKED);
    let outcome = sandbox.run(&[
        "run",
        "asked.toml",
        "--out",
        "o",
        "--snapshots",
        "20,45",
        "--find",
        "at(20, me.honor) > 15",
    ]);
    assert_mentions(&outcome.stdout, &["Your metrics", "treacherous_wars", "found.csv"]);
    assert_mentions(&outcome.stderr, &["`never` has no cases"]);
    let (summary, games, trace) =
        (sandbox.rows("o/summary.csv"), sandbox.rows("o/games.csv"), sandbox.rows("o/events.csv"));
    let row = |metric: &str| summary.iter().find(|row| row["metric"] == metric).unwrap();
    let agrees = |metric: &str, expected: f64| {
        assert!((number(row(metric), "mean") - expected).abs() < 1e-5, "{metric}: {expected}")
    };
    let factions = ["fury", "castillar", "wizards", "council", "mourngrym"];
    let by_game: Vec<[Course; 5]> =
        games.iter().map(|game| factions.map(|name| Course::of(name, game, &trace))).collect();
    let all = || by_game.iter().flatten();

    let infamous = all().filter(|course| course.provinces.get(20) > Some(&0.0) && course.honor[20] <= -1.0);
    agrees("infamous_wins", mean(infamous.map(|course| course.won.into())));
    agrees(
        "gifts.council",
        mean(
            all()
                .filter(|course| course.name == "council")
                .map(|course| course.own("action", "gift").len() as f64),
        ),
    );
    let won_late =
        |event: &&Row| event["kind"] == "battle" && event["success"] == "1" && number(event, "turn") > 20.0;
    agrees("fallen", mean(trace.iter().filter(won_late).map(|event| number(event, "amount"))));
    let disgraced =
        by_game.iter().filter_map(|courses| courses[0].honor.iter().position(|&honor| honor < -20.0));
    agrees("first_disgrace", mean(disgraced.map(|turn| turn as f64)));
    let is_treacherous = |course: &Course, war: usize| {
        let is_same = |&breach: &usize| {
            breach < war
                && ["turn", "target"]
                    .iter()
                    .all(|&column| course.events[breach][column] == course.events[war][column])
        };
        f64::from(course.own("action", "break_treaty").iter().any(is_same))
    };
    agrees(
        "treacherous_wars",
        mean(
            all().flat_map(|course| {
                course.own("pact", "war").into_iter().map(|war| is_treacherous(course, war))
            }),
        ),
    );
    let gained_since = |course: &Course, war: usize| {
        let later = course.events[war..]
            .iter()
            .filter(|event| event["kind"] == "land" && event["name"] != "eliminated");
        later
            .map(|event| f64::from(event["actor"] == course.name) - f64::from(event["target"] == course.name))
            .sum::<f64>()
    };
    agrees(
        "war_pays",
        mean(all().filter_map(|course| Some(gained_since(course, *course.own("pact", "war").first()?)))),
    );
    assert_eq!([&row("never")["mean"], &row("never")["n"]], ["", "0"]);

    let leaders = |courses: &[Course; 5]| -> Vec<Option<usize>> {
        let leads = |turn: usize, one: usize| {
            (0..5).all(|other| other == one || courses[one].provinces[turn] > courses[other].provinces[turn])
        };
        (0..courses[0].provinces.len()).map(|turn| (0..5).find(|&one| leads(turn, one))).collect()
    };
    let changes = |courses| {
        leaders(courses)
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .windows(2)
            .filter(|pair| pair[0] != pair[1])
            .count()
    };
    agrees("lead_changes", mean(by_game.iter().map(|courses| changes(courses) as f64)));
    let decided = |courses: &[Course; 5]| {
        let (leaders, winner) = (leaders(courses), courses.iter().position(|course| course.won));
        (leaders.iter().rposition(|&leader| leader != winner).unwrap() + 1).min(leaders.len() - 1) as f64
    };
    agrees("decided_turn", mean(by_game.iter().map(decided)));

    let snapshots = sandbox.rows("o/snapshots.csv");
    assert_eq!(
        snapshots.len(),
        all().map(|course| [20, 45].iter().filter(|&&turn| turn < course.honor.len()).count()).sum::<usize>()
    );
    for shot in &snapshots {
        let course = by_game[number(shot, "game") as usize]
            .iter()
            .find(|course| course.name == shot["faction"])
            .unwrap();
        let turn = number(shot, "turn") as usize;
        assert_eq!((number(shot, "provinces"), shot["won"] == "1"), (course.provinces[turn], course.won));
        assert!((number(shot, "honor") - course.honor[turn]).abs() < 1e-3);
    }
    let expected =
        (0..12).filter(|&game| by_game[game].iter().any(|course| course.honor.get(20) > Some(&15.0)));
    let found: Vec<usize> =
        sandbox.rows("o/found.csv").iter().map(|row| number(row, "game") as usize).collect();
    assert!(!found.is_empty() && found.len() < 12);
    assert_eq!(found, expected.collect::<Vec<_>>());

    sandbox.ok(&words(
        "run baseline --set run.turns=45 --games 12 --trace 12 --trace-kinds battle,pact.war --out plain",
    ));
    assert_eq!(sandbox.read("plain/games.csv"), sandbox.read("o/games.csv"));
    let kept = trace
        .iter()
        .filter(|event| event["kind"] == "battle" || event["kind"] == "pact" && event["name"] == "war");
    assert_eq!(sandbox.rows("plain/events.csv"), kept.cloned().collect::<Vec<_>>());
}

#[test]
fn a_companion_reads_its_own_columns_and_events_and_shards_merge_exactly() {
    let sandbox = Sandbox::new();
    let asked = "extends = 'tribute'\nrun = { games = 300, trace = 300 }\n[metrics.war]\nwhere = 'ai_power > player_power'\nvalue = 'outcome.war'
        [metrics.paid]\nfor = 'demand.pay'\nvalue = 'event.amount / game.ai_power'\n[[expect]]\nmetric = 'paid'\nmin = 100";
    sandbox.write("asked.toml", asked);
    sandbox.ok(&words("run asked.toml --out o --find count(demand.pay)>0"));
    let (summary, games, trace) =
        (sandbox.rows("o/summary.csv"), sandbox.rows("o/games.csv"), sandbox.rows("o/events.csv"));
    let measured = |metric: &str| number(summary.iter().find(|row| row["metric"] == metric).unwrap(), "mean");
    let stronger = games.iter().filter(|game| number(game, "ai_power") > number(game, "player_power"));
    assert!((measured("war") - mean(stronger.map(|game| f64::from(game["outcome"] == "war")))).abs() < 1e-6);
    let payments: Vec<&Row> = trace.iter().filter(|event| event["name"] == "pay").collect();
    let share =
        |event: &&Row| number(event, "amount") / number(&games[number(event, "game") as usize], "ai_power");
    assert!((measured("paid") - mean(payments.iter().map(share))).abs() < 1e-6);
    assert_eq!(sandbox.rows("o/found.csv").len(), payments.len());

    for shard in 1..=2 {
        sandbox.ok(&words(&format!(
            "run asked.toml --out s{shard} --shard {shard}/2 --find count(demand.pay)>0"
        )));
    }
    sandbox.ok(&words("merge s1 s2 --out merged"));
    assert_eq!(sandbox.files("merged"), sandbox.files("o"));
    assert_eq!(sandbox.run(&words("check asked.toml --out gate")).status, 1);
}

#[test]
fn one_with_no_cases_never_passes_a_gate() {
    let sandbox = Sandbox::new();
    sandbox.write("asked.toml", "extends = 'tribute'\n[metrics.none]\nwhere = 'ai_power < 0'\nvalue = 'paid'\n[[expect]]\nmetric = 'none'\nmax = 5");
    assert!([1, 3].contains(&sandbox.run(&words("check asked.toml --games 500 --out gate")).status));
}

#[test]
fn a_mistake_is_refused_before_any_game() {
    let sandbox = Sandbox::new();
    for (metric, parts) in [
        ("[metrics.m]\nvalue = 'me.honor'", &["m.toml:2", "for = \"faction\""][..]),
        ("[metrics.m]\nvalue = 'fury.honour'", &["did you mean `fury.honor`"]),
        ("[metrics.m]\nfor = 'faction'\nvalue = 'event.amount'", &["m.toml:3", "only an event"]),
        ("[metrics.m]\nfor = 'pact.war'\nvalue = 'event.amount'", &["do not have it"]),
        ("[metrics.m]\nfor = 'pact.war'\nvalue = 'at(5, rival.honor)'", &["the end of a turn"]),
        ("[metrics.m]\nfor = 'wars'\nvalue = 1", &["m.toml:2", "no event"]),
        ("[metrics.m]\nvalue = 'count(pact.wars)'", &["pact.war"]),
        ("[metrics.m]\nvalue = 'at(game.turn, 1)'", &["takes a turn first"]),
        ("[metrics.m]\nvalue = 'first(1, 2)'", &["one value"]),
        ("[metrics.m]\nvalue = true", &["takes a formula"]),
        ("[metrics.m]\nfor = 'faction'", &["needs `value`"]),
        ("[metrics.win_rate]\nvalue = 1", &["shipped metric"]),
        ("[metrics.lead_changes]\nvalue = 1", &["shipped metric"]),
        ("[honor]\ngift = 'first(me.won)'", &["can stand in a metric"]),
        ("extends = 'tribute'\n[metrics.m]\nvalue = 'outcome.wars'", &["outcome.war"]),
        ("extends = 'tribute'\n[metrics.m]\nvalue = 'at(3, paid)'", &["does not keep"]),
        ("extends = 'tribute'\nrun.snapshots = [5]", &["keeps no turns"]),
        ("run.snapshots = [500]", &["`run.turns` is 150"]),
        ("run.trace_kinds = ['battles']", &["battle"]),
    ] {
        sandbox.write("m.toml", metric);
        assert_mentions(&sandbox.refused(&words("run m.toml --out o")), parts);
    }
}
