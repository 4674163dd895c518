//! How often the 95% intervals hold a known truth. `--nocapture` prints the rates behind docs/methods.md.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Dice;

use super::*;

const EXPERIMENTS: u32 = 4000;

const HONEST: RangeInclusive<f64> = 93.0..=97.0;

/// For rare events an interval may be too wide, but not too narrow.
const CAUTIOUS: RangeInclusive<f64> = 93.0..=100.0;

struct Case {
    name: &'static str,
    truth: f64,
    games: u32,
    play: fn(&mut Dice) -> Observation,
    allowed: RangeInclusive<f64>,
}

fn case(
    name: &'static str,
    truth: f64,
    games: u32,
    allowed: RangeInclusive<f64>,
    play: fn(&mut Dice) -> Observation,
) -> Case {
    Case { name, truth, games, play, allowed }
}

fn coverage(kind: MetricKind, case: &Case, observe: impl Fn(Observation) -> Vec<Observation>) -> f64 {
    let mut dice = Dice::seed_from_u64(1);
    let covers = |_: &u32| {
        let estimate =
            estimate_of(kind, (0..case.games).flat_map(|_| observe((case.play)(&mut dice)))).unwrap();
        (estimate.low..=estimate.high).contains(&case.truth)
    };
    100.0 * (0..EXPERIMENTS).filter(covers).count() as f64 / f64::from(EXPERIMENTS)
}

fn assert_coverage(kind: MetricKind, cases: &[Case]) {
    let mut misses = Vec::new();
    for case in cases {
        let percent = coverage(kind, case, |game| vec![game]);
        println!("| {kind:?} | {} | {} | {percent:.1}% |", case.name, case.games);
        misses.extend((!case.allowed.contains(&percent)).then_some((case.name, percent)));
    }
    assert_eq!(misses, []);
}

fn flag(dice: &mut Dice, chance: f64) -> Observation {
    Observation::flag(dice.random_bool(chance))
}

/// Up to `most` attempts, which all have `chance`.
fn attempts(dice: &mut Dice, most: u32, chance: f64) -> Observation {
    let tried = dice.random_range(0..=most);
    Observation::share((0..tried).filter(|_| dice.random_bool(chance)).count() as f64, tried.into())
}

/// Attempts at a chance that is `high` in a `part` of the games, and `low` in the rest.
fn moody(dice: &mut Dice, part: f64, high: f64, low: f64) -> Observation {
    let chance = if dice.random_bool(part) { high } else { low };
    attempts(dice, 20, chance)
}

#[test]
fn rate_intervals_cover_the_truth() {
    assert_coverage(
        MetricKind::Rate,
        &[
            case("20%", 0.2, 40, HONEST, |dice| flag(dice, 0.2)),
            case("20%", 0.2, 1000, HONEST, |dice| flag(dice, 0.2)),
            case("0.5%", 0.005, 1000, CAUTIOUS, |dice| flag(dice, 0.005)),
        ],
    );
}

#[test]
fn mean_intervals_cover_the_truth() {
    assert_coverage(
        MetricKind::Mean,
        &[
            case("uniform", 0.0, 10, CAUTIOUS, |dice| Observation::of(dice.random_range(-50.0..50.0))),
            case("exponential", 1.0, 200, 93.0..=98.0, |dice| {
                Observation::of(-(1.0 - dice.random::<f64>()).ln())
            }),
            case("150, but 50 in a tenth of games", 140.0, 1000, HONEST, |dice| {
                Observation::of(if dice.random_bool(0.1) { 50.0 } else { 150.0 })
            }),
        ],
    );
}

/// Used in a `part` of the games, and then 1, 2, 4, 8 or 16 times alike: 6.2 on average.
fn bursts(dice: &mut Dice, part: f64) -> f64 {
    if dice.random_bool(part) { f64::from(1 << dice.random_range(0..5u32)) } else { 0.0 }
}

#[test]
fn mean_intervals_stay_honest_when_few_games_differ_or_none() {
    assert_coverage(
        MetricKind::Mean,
        &[
            case("once in 1,250 games", 0.0008, 300, CAUTIOUS, |dice| flag(dice, 0.0008)),
            case("once in 30 games", 1.0 / 30.0, 100, CAUTIOUS, |dice| flag(dice, 1.0 / 30.0)),
            case("bursts in 1% of games", 0.062, 100, CAUTIOUS, |dice| Observation::of(bursts(dice, 0.01))),
            case("bursts in 20% of games", 1.24, 100, CAUTIOUS, |dice| Observation::of(bursts(dice, 0.2))),
            case("150, but 80 in 2% of games", 148.6, 100, CAUTIOUS, |dice| {
                Observation::of(if dice.random_bool(0.02) { 80.0 } else { 150.0 })
            }),
        ],
    );
}

#[test]
fn paired_intervals_stay_honest_when_few_games_differ_or_none() {
    type Play = fn(&mut Dice) -> [f64; 2];
    let cases: [(MetricKind, &str, f64, Play); 4] = [
        (MetricKind::Rate, "1% of games won besides", 0.01, |dice| {
            let draw: f64 = dice.random();
            [0.2, 0.21].map(|chance| f64::from(draw < chance))
        }),
        (MetricKind::Rate, "3% against 1%, apart", -0.02, |dice| {
            [0.03, 0.01].map(|chance| dice.random_bool(chance).into())
        }),
        (MetricKind::Mean, "bursts in 1% of games, on one side", 0.062, |dice| [0.0, bursts(dice, 0.01)]),
        (MetricKind::Mean, "70 turns fewer in 2% of games", -1.4, |dice| {
            let turns = dice.random_range(80.0..150.0);
            [turns, turns - 70.0 * f64::from(dice.random_bool(0.02))]
        }),
    ];
    for (kind, name, truth, play) in cases {
        let (mut dice, metric) = (Dice::seed_from_u64(1), Metric::new("x", kind, Role::Outcome));
        let covers = |_: &u32| {
            let mut sides = Tally::new(&[metric.clone(), metric.clone()], &Layout::default());
            let mut pair = PairSum::default();
            for seen in (0..100).map(|_| play(&mut dice).map(Observation::of)) {
                sides.add_game(&seen);
                pair.add(seen[0], seen[1]);
            }
            let [a, b] = [0, 1].map(|side| sides.sample(side).unwrap());
            let (low, high) = pair.sample(kind, [&a, &b]).bounds(0.025);
            (low..=high).contains(&truth)
        };
        let percent = (0..1000).filter(covers).count() as f64 / 10.0;
        println!("| Paired {kind:?} | {name} | 100 | {percent:.1}% |");
        assert!(CAUTIOUS.contains(&percent), "{name}: {percent}");
    }
}

#[test]
fn share_intervals_cover_the_truth() {
    assert_coverage(
        MetricKind::Share,
        &[
            case("independent attempts at 30%", 0.3, 200, HONEST, |dice| attempts(dice, 20, 0.3)),
            case("10% or 70%, by game", 0.4, 40, HONEST, |dice| moody(dice, 0.5, 0.7, 0.1)),
            case("10% or 70%, by game", 0.4, 200, HONEST, |dice| moody(dice, 0.5, 0.7, 0.1)),
            case("all or nothing, 20% of games", 0.2, 200, HONEST, |dice| moody(dice, 0.2, 1.0, 0.0)),
            // A game has 10 attempts at 80% or 1 at 20%, on average: (8 + 0.2) / 11.
            case("more attempts where they succeed", 8.2 / 11.0, 200, HONEST, |dice| {
                if dice.random_bool(0.5) { attempts(dice, 20, 0.8) } else { attempts(dice, 2, 0.2) }
            }),
        ],
    );
}

#[test]
fn share_intervals_stay_honest_for_rare_events() {
    assert_coverage(
        MetricKind::Share,
        &[
            case("independent attempts at 0.1%", 0.001, 200, CAUTIOUS, |dice| attempts(dice, 20, 0.001)),
            case("50% in one game of 100, else 0", 0.005, 200, CAUTIOUS, |dice| moody(dice, 0.01, 0.5, 0.0)),
            case("50% in one game of 20, else 0", 0.025, 200, CAUTIOUS, |dice| moody(dice, 0.05, 0.5, 0.0)),
            case("independent attempts at 99.9%", 0.999, 200, CAUTIOUS, |dice| attempts(dice, 20, 0.999)),
        ],
    );
}

#[test]
fn taking_each_attempt_as_a_trial_would_not_cover_the_truth() {
    let one_by_one = |game: Observation| {
        (0..game.weight as u32).map(|index| Observation::flag(f64::from(index) < game.value)).collect()
    };
    let clustered = case("10% or 70%, by game", 0.4, 200, HONEST, |dice| moody(dice, 0.5, 0.7, 0.1));
    let percent = coverage(MetricKind::Rate, &clustered, one_by_one);
    println!("attempts as trials: {percent:.1}%");
    assert!(percent < 70.0);
}
