use super::*;
use crate::{
    model::testing::testbed::scenario, models::testing::compiler, output::csv, studies::study::trial::*,
    table::Table,
};

const CIRCLE: [&str; 3] =
    ["knob.a=-3.141593..3.141593", "knob.b=-3.141593..3.141593", "knob.c=-3.141593..3.141593"];

/// First-order and total indices of the Ishigami function, from its variances 4.346, 6.125 and 3.374.
const ANALYTIC: [[f64; 2]; 3] = [[0.3139, 0.5576], [0.4424, 0.4424], [0.0, 0.2437]];

fn study(rules: &str, metric: &str, vary: &[&str], request: Request) -> Result<Sensitivity> {
    Sensitivity::new(
        &compiler(),
        scenario(rules),
        &Request { metrics: texts(&[metric]), vary: texts(vary), ..request },
    )
}

fn sized(samples: usize, games: u64) -> Request {
    Request { samples: Some(samples), games: Some(games), ..Request::default() }
}

fn row_of(found: &Findings, key: &str) -> Row {
    found.rows("sensitivity").into_iter().find(|row| row["key"] == key).unwrap()
}

/// Each index of the Ishigami function as a row and a column, with its expected value.
fn against(found: &Findings, expected: [[f64; 2]; 3]) -> Vec<(Row, &'static str, f64)> {
    let keys = ["knob.a", "knob.b", "knob.c"].into_iter().zip(expected);
    keys.flat_map(|(key, [first, total])| {
        [(row_of(found, key), "first_order", first), (row_of(found, key), "total", total)]
    })
    .collect()
}

fn worst_error(found: &Findings, expected: [[f64; 2]; 3]) -> f64 {
    against(found, expected)
        .iter()
        .map(|(row, column, truth)| (number(row, column) - truth).abs())
        .fold(0.0, f64::max)
}

#[test]
fn ishigami_indices_match_the_analytic_ones_and_those_of_salib() {
    /// As `benches/salib_check.py` prints them for the samples of this test.
    const SALIB: [[f64; 2]; 3] = [[0.311675, 0.551119], [0.441561, 0.441747], [0.0, 0.242993]];
    let found = findings(&study("", "ishigami", &CIRCLE, sized(4096, 2)).unwrap());
    if let Some(folder) = std::env::var_os("ISHIGAMI_OUT").map(std::path::PathBuf::from) {
        found.tables.iter().for_each(|table| {
            std::fs::write(folder.join(Table::file_name(table)), csv::encode(table, csv::Dialect::Comma))
                .unwrap()
        });
    }
    let errors = [ANALYTIC, SALIB].map(|expected| worst_error(&found, expected));
    println!("Ishigami: worst error {:.4}, worst difference from SALib {:.6}", errors[0], errors[1]);
    assert!(errors[0] < 0.01 && errors[1] < 2e-6);
}

/// The luck at a point has a third of the variance that the keys cause.
#[test]
#[ignore = "plays half a million games: see docs/methods.md"]
fn luck_is_taken_out_of_the_indices_and_their_intervals_hold_the_truth() {
    const SEEDS: usize = 40;
    let (mut covered, mut bias) = (0, [0.0; 6]);
    for seed in 0..SEEDS {
        let found = findings(
            &study(&format!("run.seed = {seed}\ntruth.noise = 7"), "ishigami", &CIRCLE, sized(256, 10))
                .unwrap(),
        );
        for ((row, column, truth), bias) in against(&found, ANALYTIC).iter().zip(&mut bias) {
            covered += usize::from(
                number(row, &format!("{column}_low")) <= *truth
                    && *truth <= number(row, &format!("{column}_high")),
            );
            *bias += (number(row, column) - truth) / SEEDS as f64;
        }
    }
    let bias = bias.map(f64::abs).into_iter().fold(0.0, f64::max);
    println!("noisy Ishigami: {covered} of {} intervals held the truth; worst bias {bias:.3}", 6 * SEEDS);
    // Left in, luck would add a tenth or more to every total. The worst of six means of 40 wanders by a few hundredths.
    assert!(covered * 100 >= 93 * 6 * SEEDS && bias < 0.05);
}

#[test]
fn a_constant_gives_zeros_and_a_metric_without_data_gives_empty_cells() {
    for (method, column) in
        [(Method::Sobol, "total_high"), (Method::Morris, "size"), (Method::Regression, "size")]
    {
        let request = || Request { method: Some(method), ..sized(8, 3) };
        let constant = findings(&study("truth.level = 0.1", "level", &CIRCLE, request()).unwrap());
        let rows = constant.rows("sensitivity");
        assert!(
            rows.iter().all(|row| row[column] == "0" && row.values().all(|cell| !cell.is_empty())),
            "{rows:?}"
        );
        let unseen = findings(&study("", "never_seen", &CIRCLE, request()).unwrap());
        assert!(unseen.rows("sensitivity").iter().all(|row| row[column].is_empty() && row["n"] == "0"));
    }
}

#[test]
fn luck_alone_is_seldom_laid_at_a_key() {
    const SEEDS: usize = 100;
    for (method, games) in
        [(Method::Morris, 50), (Method::Sobol, 50), (Method::Morris, 2), (Method::Sobol, 2)]
    {
        let blames = |seed: &usize| {
            let request = Request { method: Some(method), ..sized(32, games) };
            findings(&study(&format!("run.seed = {seed}"), "wins", &CIRCLE, request).unwrap())
                .verdict()
                .contains("depends")
        };
        let blamed = (0..SEEDS).filter(blames).count();
        println!("{method:?}, {games} games: {blamed} of {SEEDS} studies of idle keys named one");
        // At a true rate of 5%, more than 10 of 100 has a chance of 1%.
        assert!(blamed <= 10);
    }
}

/// A scenario with so many idle keys more.
fn with_params(count: usize, rules: &str) -> String {
    (0..count).map(|param| format!("params.p{param} = 1\n")).chain([rules.into()]).collect()
}

/// Over `seeds` screenings: how many found each of the `planted` keys, held their effects, and named another key.
fn screened(seeds: usize, planted: &[(&str, f64)], study: impl Fn(usize) -> Sensitivity) -> [usize; 3] {
    let mut counts = [0; 3];
    for found in (0..seeds).map(|seed| findings(&study(seed))) {
        for (row, truth) in planted.iter().map(|&(key, truth)| (row_of(&found, key), truth)) {
            counts[0] += usize::from(row["significant"] == "1");
            counts[1] += usize::from((number(&row, "ci_low")..=number(&row, "ci_high")).contains(&truth));
        }
        let is_blamed =
            |row: &Row| row["significant"] == "1" && planted.iter().all(|&(key, _)| key != row["key"]);
        counts[2] += usize::from(found.rows("sensitivity").iter().any(is_blamed));
    }
    let (first, effects) = (study(0), seeds * planted.len());
    println!(
        "{}, {} games: of {effects} effects in {seeds} studies, found, held, false alarms: {counts:?}",
        first.method,
        first.plan().games
    );
    counts
}

#[test]
fn a_regression_seldom_blames_a_key_for_luck_even_in_a_rare_event() {
    for chance in [0.2, 0.004] {
        let study = |seed| {
            study(
                &format!("run.seed = {seed}\ntruth.chance = {chance}"),
                "wins",
                &CIRCLE,
                Request { method: Some(Method::Regression), ..sized(2, 30) },
            )
        };
        assert!(screened(60, &[], |seed| study(seed).unwrap())[2] <= 7);
    }
}

#[test]
#[ignore = "screens 200 keys 80 times: see docs/methods.md"]
fn a_regression_finds_more_than_morris_in_a_tenth_of_the_games() {
    // Each key moves by a half, so these are effects of 3, 6 and 12 points.
    let truth = "truth.chance = \"0.06 * params.p1 + 0.12 * params.p2 + 0.24 * params.p3\"";
    let planted = [("params.p1", 0.03), ("params.p2", 0.06), ("params.p3", 0.12)];
    let [morris, regression] =
        [(Method::Morris, sized(16, 300)), (Method::Regression, sized(16, 24))].map(|(method, size)| {
            screened(40, &planted, |seed| {
                let request = Request {
                    method: Some(method),
                    samples: size.samples,
                    games: size.games,
                    ..Request::default()
                };
                study(
                    &with_params(200, &format!("run.seed = {seed}\n{truth}")),
                    "wins",
                    &["params.*"],
                    request,
                )
                .unwrap()
            })
        });
    assert!(regression[0] + 6 >= morris[0] && regression[1] >= 108 && regression[2] <= 5);
}

#[test]
#[ignore = "plays 100,000 short games of Candle'Bre: see docs/methods.md"]
fn a_planted_key_is_found_among_idle_ones_in_a_real_game() {
    let (metric, compiler) = ("honor_final.fury", Compiler::new(crate::models::KINDS));
    let rules = |seed: usize| {
        let rules =
            format!("run = {{ turns = 12, seed = {seed} }}\nfactions.fury.setup.honor = \"8 * params.p1\"");
        Scenario::from_text("test", &with_params(60, &rules)).unwrap()
    };
    let [low, high] = [0.75, 1.25].map(|value| {
        let model = rules(99).with(&[format!("params.p1={value}")]).unwrap().compile().unwrap();
        crate::model::testing::resampled::Resampled::of(&*model, 3000).truth(metric)
    });
    println!("the planted effect is {:.2}", high - low);
    let [_, regression] = [Method::Morris, Method::Regression].map(|method| {
        screened(12, &[("params.p1", high - low)], |seed| {
            let size = if method == Method::Morris { sized(8, 20) } else { sized(8, 4) };
            let request = Request {
                metrics: texts(&[metric]),
                vary: texts(&["params.*"]),
                method: Some(method),
                ..size
            };
            Sensitivity::new(&compiler, rules(seed), &request).unwrap()
        })
    });
    assert!(regression[0] >= 10 && regression[1] >= 10 && regression[2] <= 2);
}

#[test]
fn a_study_that_finds_nothing_says_that_its_games_were_too_few_or_what_it_could_have_missed() {
    for method in [Method::Morris, Method::Sobol] {
        let found = |metric, samples, games| {
            let request = Request { method: Some(method), ..sized(samples, games) };
            findings(&study("", metric, &CIRCLE, request).unwrap())
        };
        for metric in ["wins", "level"] {
            assert!(found(metric, 32, 5).verdict().starts_with("Too few games"));
            assert!(found(metric, 32, 50).sections[0].notes[0].contains("could have missed"));
        }
        // The effect is real, but so few games cannot show it.
        assert!(found("ishigami", 4, 2).verdict().starts_with("Too few games"));
    }
}

#[test]
fn a_screening_of_every_key_finds_the_planted_ones_and_their_sizes() {
    let rules =
        with_params(20, "truth = { noise = 1, level = \"4 * knob.a - taste.k + 20 * (taste.s - 1)^2\" }");
    for (method, size) in [(Some(Method::Morris), Request::default()), (None, sized(12, 100))] {
        let found = findings(&study(&rules, "level", &[], Request { method, ..size }).unwrap());
        let rows = found.rows("sensitivity");
        let real: Vec<&str> =
            rows.iter().filter(|row| row["significant"] == "1").map(|row| &row["key"][..]).collect();
        assert_eq!(real, ["taste.s", "knob.a", "taste.k"]);
        assert!(
            rows.last().unwrap()["significant"].is_empty()
                && rows.iter().all(|row| !row["key"].starts_with("run.") && row["key"] != "truth.level")
        );

        // Over 0.375..0.625 the first adds 1, and over 0.75..1.25 the second takes 0.5. Each step of the third
        // changes 20 x^2 by 20 (1/16 - 1/144), either way, over two thirds of the range.
        for (key, column, truth) in
            [("knob.a", "mu", 1.0), ("taste.k", "mu", -0.5), ("taste.s", "size", 5.0 / 3.0)]
        {
            assert!((number(&row_of(&found, key), column) - truth).abs() < 0.08, "{:?}", row_of(&found, key));
        }
    }
}

#[test]
fn among_many_keys_a_range_that_clashes_with_another_is_cut_back() {
    // Alone, the floor may rise to 8.75 and the ceiling fall to 7.5.
    let rules = with_params(20, "knob.floor = 7\ntruth.level = \"knob.floor\"");
    let found = findings(&study(&rules, "level", &["knob.*", "taste.*", "params.*"], sized(2, 2)).unwrap());
    let [floor, ceiling] = ["knob.floor", "knob.ceiling"].map(|key| row_of(&found, key));
    assert!(number(&floor, "high") <= number(&ceiling, "low") && floor["n"] == "350", "{floor:?}");
    assert!((number(&floor, "mu") - (number(&floor, "high") - 5.25)).abs() < 1e-6);
}

#[test]
fn keys_that_constrain_each_other_are_still_screened() {
    let vary = ["knob.floor=0..10", "knob.ceiling=9..20"];
    let rules = "knob.ceiling = 10\ntruth.level = \"knob.floor\"";
    let found = findings(
        &study(rules, "level", &vary, Request { method: Some(Method::Morris), ..sized(40, 4) }).unwrap(),
    );
    let floor = row_of(&found, "knob.floor");
    assert!(
        (number(&floor, "mu") - 10.0).abs() < 1e-3 && (20.0..40.0).contains(&number(&floor, "n")),
        "{floor:?}"
    );
}

#[test]
fn threads_do_not_change_any_method() {
    for (method, vary) in [(Method::Sobol, &CIRCLE[..]), (Method::Morris, &[]), (Method::Regression, &[])] {
        let request = Request { method: Some(method), ..sized(4, 20) };
        assert_threads_do_not_matter(
            &study(&with_params(20, "truth.noise = 1"), "*", vary, request).unwrap(),
        );
    }
}

#[test]
fn mistakes_are_refused_before_any_game() {
    assert_refused(study("", "wnis", &[], Request::default()), "did you mean `wins`");
    assert_refused(study("", "wins", &["knb.*"], Request::default()), "no key matches");
    assert_refused(study("", "wins", &CIRCLE, sized(60_000, 1_000_000)), "the limit is");
    assert_refused(study("", "*", &["taste.*"], sized(60_000, 2)), "too many to hold");
}
