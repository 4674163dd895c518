//! The ignored test is the full-size one behind the figures in docs/history.md.

use super::*;
use crate::{
    batch::{Batch, Progress},
    model::testing::synthetic::Synthetic,
    stats::Role,
};

/// Some games, as a baseline keeps them or as a summary does.
fn recorded(model: &Synthetic, seed: u64, games: u64, as_summary: bool) -> Recorded {
    let tally = Batch { seed, games: 0..games, progress: &Progress::hidden() }.tally(model).unwrap();
    let outcomes = model.metrics().iter().enumerate().filter(|(_, metric)| metric.role == Role::Outcome);
    let outcomes = outcomes.map(|(place, metric)| {
        let saved = match as_summary {
            true => tally.estimate(place).map(|seen| SavedFigure::of_interval(metric, seen.into(), seen.n)),
            false => tally.figure(place).map(|figure| SavedFigure::of_figure(metric, figure)),
        };
        Outcome { metric: metric.clone(), saved }
    });
    Recorded { seed, games, keys: RuleKeys::new(), outcomes: outcomes.collect(), saved_games: None }
}

/// How many comparisons of equal rules, on two seeds, flag anything at all.
fn false_alarms(trials: u64, [few, many]: [u64; 2], as_summary: bool) -> usize {
    let model = Synthetic::new(0.2);
    let is_alarmed = |&trial: &u64| {
        let [a, b] =
            [(0, few), (1, many)].map(|(side, games)| recorded(&model, 2 * trial + side, games, as_summary));
        Step::between([&a, &b], 1).unwrap().outcomes[0].significant
    };
    let alarms = (0..trials).filter(is_alarmed).count();
    println!("{few} against {many} games, as summaries {as_summary}: {alarms} false alarms in {trials}");
    alarms
}

#[test]
fn luck_alone_is_rarely_flagged_though_one_side_has_far_fewer_games() {
    assert!(false_alarms(10, [40, 400], true) + false_alarms(10, [40, 400], false) <= 2);
}

#[test]
#[ignore = "plays a million games"]
fn luck_alone_is_flagged_at_most_5_times_in_100() {
    for games in [[300, 300], [50, 1000]] {
        assert!([true, false].into_iter().all(|as_summary| false_alarms(300, games, as_summary) <= 15));
    }
}

fn of_figures(figures: &[(&str, Figure)], known: &[Metric]) -> Recorded {
    let figures = figures.iter().map(|&(name, figure)| (name.to_owned(), Some(figure))).collect();
    Recorded::of_figures(&figures, known, 1, 1_000_000, RuleKeys::new())
}

#[test]
fn the_errors_of_two_baselines_add_up_and_more_comparisons_raise_the_bar() {
    let side = |mean, spread| {
        of_figures(&[("gold", Figure { mean, n: 1_000_000, noise: Noise::Spread(spread) })], &[])
    };
    // The errors are 3 and 4, so a change of 13 is 2.6 errors: beyond 2.17 for 3%, and short of 2.97 for 0.3%.
    let (a, b) = (side(30.0, 3000.0), side(43.0, 4000.0));
    let [alone, among_ten] = [1, 10].map(|count| Step::between([&a, &b], count).unwrap().outcomes.remove(0));
    let (low, high) = alone.interval.unwrap();
    assert!((low - 3.2).abs() < 0.001 && (high - 22.8).abs() < 0.001);
    assert!(alone.significant && !among_ten.significant);
}

#[test]
fn a_metric_that_the_model_lacks_takes_after_its_family_or_its_figures() {
    let known = [
        MetricSpec::rate("win", "the wins of {}").member("old"),
        MetricSpec::mean("duel", "", "").exact().member("a"),
    ];
    let (rate, constant) = (Figure::rate(1, 4), Figure { mean: 2.0, n: 4, noise: Noise::Spread(0.0) });
    let recorded =
        of_figures(&[("a_rate", rate), ("duel.b", constant), ("mean", constant), ("win.new", rate)], &known);
    let metrics: Vec<_> =
        recorded.metrics().map(|metric| (&*metric.name, metric.kind, metric.is_exact())).collect();
    let (rate, share, mean) = (MetricKind::Rate, MetricKind::Share, MetricKind::Mean);
    assert_eq!(
        metrics,
        [("win.new", rate, false), ("duel.b", mean, true), ("a_rate", share, false), ("mean", mean, false)]
    );
    assert_eq!(recorded.outcomes[0].metric.about(), "the wins of new");
}
