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
            case("uniform", 0.0, 10, HONEST, |dice| Observation::of(dice.random_range(-50.0..50.0))),
            case("exponential", 1.0, 200, HONEST, |dice| Observation::of(-(1.0 - dice.random::<f64>()).ln())),
            case("150, but 50 in a tenth of games", 140.0, 1000, HONEST, |dice| {
                Observation::of(if dice.random_bool(0.1) { 50.0 } else { 150.0 })
            }),
        ],
    );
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
