//! Cases worked by hand or read from standard tables.

use super::{interval::t_95, *};

#[track_caller]
fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N], tolerance: f64) {
    assert!(
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < tolerance),
        "{actual:?} is not {expected:?}"
    );
}

fn figures(estimate: Estimate) -> [f64; 3] {
    [estimate.mean, estimate.low, estimate.high]
}

fn mean_of(values: &[f64]) -> Estimate {
    estimate_of(MetricKind::Mean, values.iter().map(|&x| Observation::of(x))).unwrap()
}

fn share_of(games: impl IntoIterator<Item = (f64, f64)>) -> Option<Estimate> {
    estimate_of(MetricKind::Share, games.into_iter().map(|(won, tried)| Observation::share(won, tried)))
}

#[test]
fn a_rate_has_the_wilson_interval() {
    let rate =
        |hits, games| estimate_of(MetricKind::Rate, (0..games).map(|game| Observation::flag(game < hits)));
    assert_near(figures(rate(20, 100).unwrap()), [0.2, 0.1334, 0.2888], 1e-4);
    // With no hits the upper bound is z² / (n + z²).
    assert_near(figures(rate(0, 20).unwrap()), [0.0, 0.0, 3.8415 / 23.8415], 1e-4);
    assert_eq!(rate(0, 0), None);
}

#[test]
fn critical_values_match_the_t_table() {
    let table = [12.7062, 2.7764, 2.0423, 1.9840, 1.9623, 1.9623, 1.9600];
    assert_near([1, 4, 30, 100, 999, 1000, 1 << 40].map(t_95), table, 1e-4);
    assert!((1..1100).all(|freedom| t_95(freedom) > t_95(freedom + 1)));
}

#[test]
fn a_mean_of_many_varied_games_has_the_t_interval() {
    // The variance is 2000 / 999, so the half-width is 1.9623 * sqrt(2.002 / 1000).
    assert_near(figures(mean_of(&[1.0, 2.0, 3.0, 4.0, 5.0].repeat(200))), [3.0, 2.9122, 3.0878], 1e-4);
}

#[test]
fn a_mean_of_few_games_has_room_for_one_further_out() {
    // Student's half-width is 2.7764 * sqrt(2.5 / 5) = 1.9632. The spread is that of 2.5 games 2 away, so the
    // slope is 4 * 2 / 3.5², and the shift half of that times 7.7086 / 12.7086: 0.1981.
    let reach = 0.1981 + 0.1981f64.hypot(1.9632);
    assert_near(figures(mean_of(&[1.0, 2.0, 3.0, 4.0, 5.0])), [3.0, 3.0 - reach, 3.0 + reach], 1e-3);
}

#[test]
fn a_mean_that_never_varied_is_certain_only_if_it_has_no_luck_in_it() {
    let of = |spec: MetricSpec, value| {
        let mut tally = Tally::new(&[spec.metric()], &Layout::default());
        (0..100).for_each(|_| tally.add_game(&[Observation::of(value)]));
        figures(tally.estimate(0).unwrap())
    };
    // Other games may be t² / (100 + t²) of all.
    let (mean, rare) = (MetricSpec::mean("x", "", ""), 3.9371 / 103.9371);
    assert_near(of(mean, 0.0), [0.0, 0.0, 10.0 * rare], 1e-4);
    assert_near(of(mean.signed(), 0.0), [0.0, -10.0 * rare, 10.0 * rare], 1e-4);
    assert_near(of(mean, 8.0), [8.0, 8.0 - 8.0 * rare, 8.0 + 8.0 * rare], 1e-4);
    assert_eq!([of(mean.exact(), 8.0), of(MetricSpec::rate("x", "").exact(), 1.0)], [[8.0; 3], [1.0; 3]]);
}

#[test]
fn a_constant_is_trusted_only_on_a_limit_and_never_at_zero() {
    let is_trusted = |value, games, range| {
        let mut tally = Tally::new(&[Metric::new("x", MetricKind::Mean, Role::Outcome)], &Layout::default());
        (0..games).for_each(|_| tally.add_game(&[Observation::of(value)]));
        tally.sample(0).unwrap().bounds_against(range, 0.025) == (value, value)
    };
    assert!(is_trusted(150.0, 1000, (80.0, 150.0)));
    assert!(!is_trusted(150.0, 999, (80.0, 150.0)) && !is_trusted(150.0, 1000, (80.0, 150.1)));
    assert!(!is_trusted(0.0, 1000, (0.0, 0.0005)));
}

#[test]
fn one_game_gives_a_mean_but_no_interval() {
    let estimate = mean_of(&[7.0]);
    assert!(estimate.mean == 7.0 && estimate.low.is_nan() && estimate.high.is_nan());
}

#[test]
fn games_without_data_do_not_count() {
    let games =
        [Observation::of(4.0), Observation::default(), Observation::of(f64::NAN), Observation::of(6.0)];
    let estimate = estimate_of(MetricKind::Mean, games).unwrap();
    assert_eq!((estimate.mean, estimate.n), (5.0, 2));
    assert_eq!(share_of([(0.0, 0.0)]), None);
}

#[test]
fn a_small_spread_survives_a_large_mean() {
    let estimate = mean_of(&[1.0, 2.0, 3.0, 4.0, 5.0].map(|x| x + 1e12).repeat(200));
    assert_near(figures(estimate).map(|x| x - 1e12), [3.0, 2.9122, 3.0878], 1e-3);
}

#[test]
fn huge_values_neither_overflow_nor_swallow_small_ones() {
    assert_eq!(mean_of(&[f64::MAX; 3]).mean, f64::MAX);
    assert_eq!(mean_of(&[8e9; 50]).mean, 8e9);
    let mut sum = Sum::default();
    [1e300, 0.25, -1e300].into_iter().for_each(|x| sum.add(x));
    assert_eq!(sum.total(), 0.25);
}

#[test]
fn a_trillion_games_lose_nothing() {
    let mut distribution = distribution_of(Bins::Wide, [1e6, 1e6, 1e6, 3e6]);
    for _ in 0..38 {
        distribution.merge(distribution.clone());
    }
    let estimate = distribution.estimate().unwrap();
    assert_eq!((estimate.mean, estimate.n), (1.5e6, 1 << 40));
    assert_near([estimate.high - 1.5e6], [1.96 * 0.75e12_f64.sqrt() / 1_048_576.0], 1e-4);
}

#[test]
fn attempts_that_fall_together_count_as_one() {
    // 100 games of ten attempts, each all won or all lost: 99 trials' worth, with t = 1.9842.
    let estimate = share_of((0..100).map(|game| (if game < 20 { 10.0 } else { 0.0 }, 10.0))).unwrap();
    assert_near(figures(estimate), [0.2, 0.1324, 0.2906], 1e-4);
    assert_eq!(estimate.n, 100);
}

#[test]
fn a_share_is_total_successes_over_total_attempts() {
    assert_eq!(share_of([(1.0, 1.0), (1.0, 9.0)]).unwrap().mean, 0.2);
}

#[test]
fn no_success_in_many_attempts_is_not_certainty() {
    // Nothing shows the attempts to be independent, so the bound is that of 100 trials: t² / (100 + t²).
    assert_near(figures(share_of([(0.0, 50.0); 100]).unwrap()), [0.0, 0.0, 3.9371 / 103.9371], 1e-4);
    assert_near(figures(share_of([(50.0, 50.0); 100]).unwrap()), [1.0, 100.0 / 103.9371, 1.0], 1e-4);
}

#[test]
fn quantiles_are_order_statistics() {
    let distribution = distribution_of(Bins::Points { low: -100, high: 100 }, (-49..=50).map(f64::from));
    let quantiles = [0.0, 0.05, 0.07, 0.5, 0.95, 1.0].map(|q| distribution.quantile(q).unwrap());
    assert_eq!(quantiles, [-49.0, -45.0, -43.0, 0.0, 45.0, 50.0]);
    assert_eq!(Distribution::new(Bins::Wide).quantile(0.5), None);
}

#[test]
fn a_constant_series_gives_its_exact_value() {
    for value in [-7.25, 0.3, 1234.567, 1e200] {
        for bins in [Bins::Wide, Bins::Points { low: -5, high: 5 }] {
            let distribution = distribution_of(bins, [value; 40]);
            assert_eq!([0.05, 0.5, 0.95].map(|q| distribution.quantile(q).unwrap()), [value; 3]);
        }
    }
}

#[test]
fn wide_bins_are_within_half_a_point_or_half_a_percent() {
    for size in (-20..1750).map(|power| 1.5f64.powi(power)).chain([255.7, 256.0, 256.4, 257.0]) {
        for x in [size, -size] {
            let median = distribution_of(Bins::Wide, [f64::MIN, x, f64::MAX]).quantile(0.5).unwrap();
            assert!((median - x).abs() <= (size / 200.0).max(0.5), "{x} came back as {median}");
        }
    }
}

#[test]
fn a_bin_counts_past_its_small_counter() {
    let distribution = distribution_of(Bins::Wide, (0..200_000).map(|index| f64::from(index / 70_000)));
    assert_eq!(
        [0.35, 0.350_01, 0.7, 0.700_01].map(|q| distribution.quantile(q).unwrap()),
        [0.0, 1.0, 1.0, 2.0]
    );
}

#[test]
fn the_extreme_is_the_greatest_score_and_then_the_lowest_game() {
    let mut extreme = Extreme::default();
    [(1.0, 0), (5.0, 9), (f64::NAN, 1), (5.0, 4), (5.0, 6)]
        .into_iter()
        .for_each(|(x, game)| extreme.offer(x, game));
    assert_eq!(extreme.best(), Some((5.0, 4)));
}

#[test]
fn uneven_counts_are_judged_by_chi_square() {
    // The statistic is 10 on 2 degrees of freedom, where the tail is exp(-10 / 2).
    assert_near([chi_square_uniform_p(&[10, 20, 30])], [(-5.0f64).exp()], 1e-9);
    assert_eq!([&[][..], &[4], &[0, 0], &[7, 7]].map(chi_square_uniform_p), [1.0; 4]);
}
