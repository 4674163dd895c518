use super::*;
use crate::{
    model::testing::{resampled::Resampled, testbed::scenario},
    models::{KINDS, testing::compiler},
    studies::study::trial::*,
};

fn sweep(rules: &str, flags: &[&str], samples: Option<usize>, patterns: &[&str]) -> Result<Sweep> {
    Sweep::new(
        &compiler(),
        scenario(rules),
        &Request { vary: texts(flags), samples, metrics: texts(patterns) },
    )
}

#[test]
fn a_grid_plays_every_combination_of_numbers_and_formulas() {
    let flags = ["knob.a=-1..0:0.5", "truth.level=knob.a + 1,max(knob.a, -0.5)"];
    let sweep = sweep("run.games = 3", &flags, None, &["level"]).unwrap();
    assert_eq!(sweep.plan().games, 18);
    let rows = findings(&sweep).rows("sweep");
    let seen: Vec<_> = rows.iter().map(|row| (number(row, "knob.a"), number(row, "mean"))).collect();
    assert_eq!(seen, [(-1.0, 0.0), (-1.0, -0.5), (-0.5, 0.5), (-0.5, -0.5), (0.0, 1.0), (0.0, 0.0)]);
    assert_eq!(rows[1]["truth.level"], "max(knob.a, -0.5)");
}

#[test]
fn a_point_has_the_results_of_a_run_with_its_values() {
    let rules = "run.games = 500\ntruth.chance = \"knob.a\"";
    let rows = findings(&sweep(rules, &["knob.a=0.2,0.7"], None, &["wins"]).unwrap()).rows("sweep");
    let model = scenario(rules).with(&texts(&["knob.a=0.7"])).unwrap().compile().unwrap();
    let run = batch::Batch { seed: 1, games: 0..500, progress: &batch::Progress::hidden() }.tally(&*model);
    assert_eq!(number(&rows[1], "mean"), run.unwrap().estimate(0).unwrap().mean);
}

#[test]
fn samples_fill_every_cell_of_the_space() {
    let sweep = sweep("run.games = 1", &["knob.a=0..4", "knob.b=0..4"], Some(16), &["level"]).unwrap();
    let cell = |row: &Row| (number(row, "knob.a") as u8, number(row, "knob.b") as u8);
    let cells: std::collections::HashSet<_> = findings(&sweep).rows("sweep").iter().map(cell).collect();
    assert_eq!(cells.len(), 16);
}

#[test]
fn whole_numbers_step_by_one_and_the_run_keys_can_vary() {
    let sweep = sweep("", &["knob.whole=1..3", "run.games=10,30"], None, &["wins"]).unwrap();
    assert_eq!(sweep.plan().games, 120);
    let games: Vec<_> = findings(&sweep).rows("sweep").iter().map(|row| number(row, "n")).collect();
    assert_eq!(games, [10.0, 30.0, 10.0, 30.0, 10.0, 30.0]);
}

#[test]
fn the_verdict_names_what_moved_and_where_the_expectations_hold() {
    let rules = "truth.chance = \"knob.a\"\nexpect = [{ metric = \"wins\", min = 0.45, max = 0.55 }]";
    let found = findings(&sweep(rules, &["knob.a=0.1..0.9:0.4"], None, &["wins", "level"]).unwrap());
    assert_eq!(found.verdict(), "wins moves with knob.a.");
    assert_eq!(found.sections[0].notes, ["The means meet what is expected of them at 1 point: (0.5)."]);
    assert_eq!(found.rows("sweep_moves")[0]["highest_at"], "knob.a=0.9");
}

#[test]
fn luck_alone_is_seldom_called_a_move() {
    let is_flagged = |seed: &u64| {
        let rules = format!("run.seed = {seed}\nrun.games = 200\ntruth.noise = 1");
        !findings(&sweep(&rules, &["knob.whole=0..10"], None, &[]).unwrap())
            .verdict()
            .starts_with("No metric")
    };
    let flagged = (0..200).filter(is_flagged).count();
    println!("{flagged} of 200 sweeps of an idle key flagged a metric");
    assert!(flagged <= 10);
}

/// Whether the metric's highest point is above its lowest, taken as unpaired, among all pairs of points and metrics.
fn has_a_gap(sweep: &Sweep, found: &Findings, metric: &str) -> bool {
    let rows = found.rows("sweep_moves");
    let row = rows.iter().find(|row| row["metric"] == metric).unwrap();
    let (games, points) = (number(row, "n"), sweep.points.len());
    let rate = |end| crate::stats::Figure::rate((number(row, end) * games).round() as u64, games as u64);
    let tests = points * (points - 1) / 2 * rows.len();
    rate("highest").bounds_less(&rate("lowest"), 0.025 / tests as f64).0 > 0.0
}

/// Of `trials` sweeps, how many flagged the rate `metric`, would have by its gap alone, held its trend, and flagged any.
fn tried(trials: u64, (metric, trend): (&str, f64), sweep: impl Fn(u64) -> Sweep) -> [u64; 4] {
    let mut counts = [0; 4];
    for sweep in (0..trials).map(sweep) {
        let found = findings(&sweep);
        let rows = found.rows("sweep_moves");
        let row = rows.iter().find(|row| row["metric"] == metric).unwrap();
        let covers = (number(row, "ci_low")..=number(row, "ci_high")).contains(&trend);
        let hits = [
            row["significant"] == "1",
            has_a_gap(&sweep, &found, metric),
            covers,
            rows[0]["significant"] == "1",
        ];
        counts.iter_mut().zip(hits).for_each(|(count, hit)| *count += u64::from(hit));
    }
    println!(
        "{trials} sweeps of a trend of {trend:.3}: flagged, by the gap alone, covered, any flagged: {counts:?}"
    );
    counts
}

#[test]
fn a_trend_shows_in_a_third_of_the_games_that_the_gap_takes() {
    let with = |games: u64| {
        tried(40, ("wins", 0.1), |seed| {
            let rules =
                format!("run = {{ seed = {seed}, games = {games} }}\ntruth.chance = \"0.2 + 0.1 * knob.a\"");
            sweep(&rules, &["knob.a=0..1"], None, &["wins", "level"]).unwrap()
        })
    };
    let ([by_trend, _, covered, _], [_, by_gap, ..]) = (with(200), with(600));
    assert!(by_trend >= by_gap && by_trend >= 28 && covered >= 35);
}

#[test]
fn each_shape_is_named_and_a_trend_is_laid_at_its_own_key() {
    for (level, shape) in [
        ("3 * knob.a", "rises"),
        ("-knob.a", "falls"),
        ("1 - (2 * knob.a - 1)^2", "peaks"),
        ("(2 * knob.a - 1)^2", "dips"),
        ("(2 * knob.a - 1) * (2 * knob.b - 1)", "differs"),
    ] {
        let rules = format!("run.games = 400\ntruth = {{ noise = 1, level = \"{level}\" }}");
        let found = findings(&sweep(&rules, &["knob.b=0,1", "knob.a=1,0,0.5"], None, &["level"]).unwrap());
        let row = &found.rows("sweep_moves")[0];
        assert_eq!(row["shape"], shape);
        assert!(
            shape != "rises" || row["trend_key"] == "knob.a" && (number(row, "trend") - 3.0).abs() < 0.15
        );
    }
}

#[test]
#[ignore = "resamples Candle'Bre, for 5 million games"]
fn trends_are_honest_and_quicker_in_a_real_game() {
    let (metric, compiler) = ("win_rate.council", Compiler::new(KINDS));
    let request = Request {
        vary: texts(&["factions.council.honor.gain_factor=1.3..1.5"]),
        samples: None,
        metrics: Vec::new(),
    };
    let mut sweep = Sweep::new(&compiler, Scenario::load("baseline", &[]).unwrap(), &request).unwrap();
    let points = 0..sweep.points.len();
    let real: Vec<Resampled> =
        points.clone().map(|point| Resampled::of(&*sweep.compiled(point).unwrap().0, 800)).collect();
    let mut idle = vec![real[0].clone(); real.len()];
    (1..).zip(&mut idle).for_each(|(point, model)| model.butterfly = point);
    // The places are tenths, whose squares about their middle add up to 1.1.
    let trend = points.map(|point| (point as f64 / 10.0 - 0.5) * real[point].truth(metric) / 1.1).sum();

    sweep.kept.clear();
    let mut of = |models: &[Resampled], trend, trials, games: u64| {
        sweep.stretches = (0..11).map(|point| point * games..(point + 1) * games).collect();
        (sweep.games, sweep.groups) = (11 * games, games.min(GROUPS.1 as u64));
        print!("{games} games a point, ");
        tried(trials, (metric, trend), |seed| Sweep {
            kept: models.iter().map(|model| Mutex::new(Some((Box::new(model.clone()) as _, seed)))).collect(),
            request: request.clone(),
            compiler: compiler.clone(),
            scenario: sweep.scenario.clone(),
            keys: sweep.keys.clone(),
            points: sweep.points.clone(),
            stretches: sweep.stretches.clone(),
            done: Mutex::default(),
            ..sweep
        })
    };
    for games in [40, 250] {
        assert!(of(&idle, 0.0, 150, games)[3] <= 12);
    }
    let [few, _, many] = [250, 750, 1500].map(|games| of(&real, trend, 50, games));
    assert!(few[0] + 5 >= many[1] && few[2] >= 44);
}

#[test]
fn too_few_games_give_no_verdict_and_the_smallest_certain_change_shows_in_enough() {
    let found = |games| {
        let rules = format!(
            "run.games = {games}\ntruth.level = \"100 + knob.a\"\nexpect = [{{ metric = \"level\", min = 1 }}]"
        );
        findings(&sweep(&rules, &["knob.a=0,0.001"], None, &[]).unwrap())
    };
    for found in [1, 2, 29].map(found) {
        assert!(found.verdict().starts_with("Too few games") && found.sections[0].notes.is_empty());
        assert!(found.rows("sweep_moves").iter().all(|row| row["significant"] == "0"));
    }
    let rows = found(30).rows("sweep_moves");
    assert!(rows.iter().any(|row| row["metric"] == "level" && row["significant"] == "1"));
}

#[test]
fn a_sweep_that_finds_nothing_leaves_room_for_the_effect_that_it_missed() {
    let (mut missed, mut owned) = (0, 0);
    for seed in 0..100 {
        let rules = format!("run = {{ seed = {seed}, games = 100 }}\ntruth.chance = \"knob.a\"");
        let found = findings(&sweep(&rules, &["knob.a=0.2,0.28"], None, &["wins"]).unwrap());
        if found.verdict().starts_with("No metric") {
            assert!(found.sections[0].notes[0].contains("could have missed a change of up to"));
            missed += 1;
            owned += usize::from(number(&found.rows("sweep_moves")[0], "gap_high") >= 0.08);
        }
    }
    assert!(missed > 50 && owned * 100 >= missed * 95, "{owned} of {missed}");
}

#[test]
fn threads_do_not_change_a_sweep() {
    let rules = "run.games = 50\ntruth.noise = 1";
    assert_threads_do_not_matter(&sweep(rules, &["knob.a=0..1", "knob.whole=0..9"], Some(99), &[]).unwrap());
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let refused = |flags: &[&str], part| assert_refused(sweep("", flags, None, &[]), part);
    refused(&["knob.aa=1,2"], "did you mean `knob.a`");
    refused(&["knob.a"], "give the values");
    refused(&["knob.a=2..1"], "low to high");
    refused(&["knob.a=0..1:0"], "above 0");
    refused(&["knob.a=1,1"], "twice");
    refused(&["knob.a=1", "knob.a=2"], "twice");
    refused(&["knob.whole=0..2:0.5"], "whole number");
    refused(&["truth.chance=0..2:0.5"], "--vary truth.chance=2");
    refused(&["knob.a=0..1:1e-9"], "limit");
    refused(&["knob.a=0..1:0.01", "knob.b=0..1:0.01"], "101 x 101");
    refused(&["knob.floor=0,20,1"], "above the ceiling");
    refused(&["run.games=1e9,9e8"], "the limit is 1,000,000,000 games");
    assert_refused(sweep("", &["knob.a=1,2"], None, &["wins", "levle"]), "did you mean `level`");
}
