//! The ignored tests are the full-size ones behind the figures in docs/methods.md.

use super::{pairs::compare, *};
use crate::{
    batch::{Batch, Journal, Progress},
    model::testing::{resampled::Resampled, synthetic::Synthetic},
    stats::{Metric, MetricKind, Role},
    studies::{difference::Difference, study::trial},
};

fn play(a: &Synthetic, b: &Synthetic, games: u64, seeds: [u64; 2]) -> Comparison {
    play_until(&[], [a, b], games, seeds)
}

fn play_until(until: &[&str], [a, b]: [&dyn Model; 2], games: u64, seeds: [u64; 2]) -> Comparison {
    let goals = &Goals::new(&trial::texts(until), [a.metrics(), b.metrics()]).unwrap();
    compare(
        &Journal::default(),
        &Batch { seed: seeds[0], games: 0..games, progress: &Progress::hidden() },
        Sides {
            models: [a, b],
            seed_b: seeds[1],
            same_games: std::ptr::addr_eq(a, b) && seeds[0] == seeds[1],
            goals,
        },
    )
    .unwrap()
}

fn outcome<'a>(comparison: &'a Comparison, metric: &str) -> &'a Difference {
    comparison.outcomes.iter().find(|outcome| outcome.metric == metric).unwrap()
}

fn flagged(differences: &[Difference]) -> Vec<&str> {
    differences.iter().filter(|one| one.significant).map(|one| one.metric.as_str()).collect()
}

/// How many comparisons of equal rules, on two seeds, flag anything at all.
fn false_alarms(trials: u64, games: u64) -> usize {
    let model = Synthetic::new(0.2);
    let is_alarmed = |&trial: &u64| {
        let comparison = play(&model, &model, games, [2 * trial, 2 * trial + 1]);
        comparison.outcomes.iter().chain(&comparison.causes).any(|one| one.significant)
    };
    let alarms = (0..trials).filter(is_alarmed).count();
    println!("{games} games: {alarms} false alarms in {trials}");
    alarms
}

/// With a win rate and the missions' chances 3 points up: how often the first is flagged, and how often the
/// intervals of the win rate and of a share hold the truth.
fn three_points(trials: u64, games: u64) -> [usize; 3] {
    let (a, mut b) = (Synthetic::new(0.2), Synthetic::new(0.23));
    b.skill = 0.03;
    let mut counts = [0; 3];
    for seed in 0..trials {
        let comparison = play(&a, &b, games, [seed; 2]);
        let covers = |metric| {
            outcome(&comparison, metric).interval.is_some_and(|(low, high)| low <= 0.03 && 0.03 <= high)
        };
        let hits = [
            outcome(&comparison, "win_rate.0").significant,
            covers("win_rate.0"),
            covers("mission_success.1"),
        ];
        counts.iter_mut().zip(hits).for_each(|(count, hit)| *count += usize::from(hit));
    }
    println!("{games} games, {trials} trials: flagged, rate covered, share covered: {counts:?}");
    counts
}

#[test]
fn equal_rules_on_equal_luck_differ_by_exactly_nothing() {
    let model = Synthetic::new(0.2);
    let comparison = play(&model, &model, 500, [1, 1]);
    assert!(flagged(&comparison.outcomes).is_empty());
    assert_eq!(outcome(&comparison, "mission_success.0").interval, Some((0.0, 0.0)));
    assert_eq!(comparison.saving(), None);
}

#[test]
fn other_rules_under_which_no_game_differed_may_still_differ_in_a_rare_one() {
    let comparison = play(&Synthetic::new(0.2), &Synthetic::new(0.2001), 100, [1, 1]);
    let wins = outcome(&comparison, "win_rate.0");
    // As in Wilson's interval for none of 100: t² / (100 + t²).
    let (low, high) = wins.interval.unwrap();
    assert!(wins.change() == Some(0.0) && low == -high && (high - 3.9371 / 103.9371).abs() < 1e-4);
}

#[test]
fn a_planted_change_is_ranked_first_with_its_cause_and_nothing_else() {
    let (a, mut b) = (Synthetic::new(0.2), Synthetic::new(0.2));
    b.bounty = -2.0;
    let comparison = play(&a, &b, 200, [1, 1]);
    assert_eq!(flagged(&comparison.outcomes), ["honor_final.0", "honor_final.5"]);
    assert_eq!(flagged(&comparison.causes), ["honor_cause.0"]);
    assert!((comparison.causes[0].change().unwrap() + 2.0).abs() < 1e-6);
}

#[test]
fn the_saving_is_what_theory_gives() {
    // Apart, the variances add: 0.2 * 0.8 + 0.23 * 0.77. Paired, 3% of games differ: 0.03 * 0.97.
    let (a, b) = (Synthetic::new(0.2), Synthetic::new(0.23));
    let saving = |seeds| outcome(&play(&a, &b, 20_000, seeds), "win_rate.0").saving.unwrap();
    assert!((saving([1, 1]) - 0.3371 / 0.0291).abs() < 1.2);
    assert!((saving([1, 2]) - 1.0).abs() < 0.03);
}

#[test]
fn a_metric_of_one_side_alone_is_listed_but_not_judged() {
    let (a, mut b) = (Synthetic::new(0.2), Synthetic::new(0.2));
    b.metrics[0] = Metric::new("win_rate.new", MetricKind::Rate, Role::Outcome);
    let comparison = play(&a, &b, 100, [1, 1]);
    let sides = |metric| outcome(&comparison, metric).means.map(|mean| mean.is_some());
    assert_eq!([sides("win_rate.0"), sides("win_rate.new")], [[true, false], [false, true]]);
    assert!(flagged(&comparison.outcomes).is_empty());
}

#[test]
fn in_small_luck_alone_is_rarely_flagged_and_three_points_are() {
    assert!(false_alarms(100, 300) + false_alarms(500, 50) <= 30);
    assert!(three_points(10, 2000)[0] == 10);
}

#[test]
#[ignore = "plays 9 million games"]
fn luck_alone_is_flagged_at_most_5_times_in_100() {
    assert!(false_alarms(1000, 50) <= 50);
    assert!(false_alarms(1000, 500) <= 50);
    assert!(false_alarms(400, 10_000) <= 20);
}

#[test]
#[ignore = "plays 4 million games"]
fn three_points_are_flagged_and_their_intervals_cover() {
    let [flagged, rate, share] = three_points(1000, 2000);
    assert!(flagged >= 950 && (930..=970).contains(&rate) && (930..=990).contains(&share));
}

/// Of `trials` comparisons, how many flagged `metric`, flagged any outcome, and held its `truth`; and their mean games.
fn stopped(
    until: &[&str],
    models: [&dyn Model; 2],
    (metric, truth): (&str, f64),
    [trials, cap]: [u64; 2],
) -> [u64; 4] {
    let mut counts = [0; 4];
    for seed in 0..trials {
        let comparison = play_until(until, models, cap, [seed; 2]);
        let named = outcome(&comparison, metric);
        let covers = named.interval.is_some_and(|(low, high)| low <= truth && truth <= high);
        let hits = [named.significant, !flagged(&comparison.outcomes).is_empty(), covers].map(u64::from);
        counts
            .iter_mut()
            .zip(hits.into_iter().chain([comparison.games]))
            .for_each(|(count, more)| *count += more);
    }
    counts[3] /= trials;
    println!(
        "until {until:?}, {truth:.4} in {metric}, {trials} trials: flagged, any, covered, games: {counts:?}"
    );
    counts
}

#[test]
fn a_clear_change_is_decided_early_by_an_interval_that_holds_it() {
    let models: [&dyn Model; 2] = [&Synthetic::new(0.2), &Synthetic::new(0.3)];
    let [flagged, _, covered, games] = stopped(&["win_rate.0"], models, ("win_rate.0", 0.1), [40, 10_000]);
    assert!(flagged == 40 && covered >= 38 && games < 500);
}

#[test]
fn no_change_is_decided_only_within_a_tolerance() {
    let model = Synthetic::new(0.2);
    let games = |until| play_until(&[until], [&model, &model], 3000, [1, 2]).games;
    // Unpaired, the error is 0.566 over the root of the games, and the sequence reaches 3.04 errors: 0.08 at 460
    // games, or a few fewer by the luck of the spread. A gap that luck opens takes more.
    assert!((400..3000).contains(&games("win_rate.0=0.08")));
    assert_eq!(games("win_rate.0"), 3000);
}

#[test]
#[ignore = "resamples Candle'Bre, for 10 million games"]
fn stopping_early_is_as_honest_as_playing_on_in_a_real_game() {
    let pool = |sets: &[&str]| {
        Resampled::of(&*Scenario::load("baseline", &trial::texts(sets)).unwrap().compile().unwrap(), 2000)
    };
    let (metric, a) = ("win_rate.council", pool(&[]));
    let mut idle = a.clone();
    idle.butterfly = 1;
    let weaker =
        ["1.4", "1.3"].map(|factor| pool(&[&format!("factions.council.honor.gain_factor={factor}")]));
    for (b, trials) in [(&idle, 200), (&weaker[0], 100), (&weaker[1], 100)] {
        let truth = (metric, b.truth(metric) - a.truth(metric));
        let [whole, early] = [&[][..], &[metric]].map(|until| stopped(until, [&a, b], truth, [trials, 2500]));
        assert!(early[2] * 100 >= 95 * trials && early[0] + trials / 10 >= whole[0]);
        assert!(truth.1 != 0.0 || early[1] * 20 <= trials);
    }
}
