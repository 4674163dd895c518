//! A game, a turn and a formula. Each formula is timed beside the same arithmetic written in Rust.

use std::hint::black_box;

use candlesim::bench::Baseline;
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};

/// Games differ in length, so every sample plays the same ones.
const GAMES: u64 = 32;
const MIDGAME: u32 = 60;

fn baseline() -> Baseline {
    Baseline::load().expect("the built-in baseline compiles")
}

fn game(criterion: &mut Criterion) {
    let mut baseline = baseline();
    let mut group = criterion.benchmark_group("game");
    group.throughput(Throughput::Elements(GAMES)).sample_size(30);
    group.bench_function("baseline", |bencher| {
        bencher.iter(|| (0..GAMES).for_each(|game| baseline.play(game)))
    });
}

fn turn(criterion: &mut Criterion) {
    let baseline = baseline();
    let positions: Vec<_> = (0..GAMES).filter_map(|game| baseline.position(game, MIDGAME)).collect();
    let mut group = criterion.benchmark_group("turn");
    group.throughput(Throughput::Elements(positions.len() as u64));
    group.bench_function("midgame", |bencher| {
        let play = |positions: &mut Vec<candlesim::bench::Position>| {
            positions.iter_mut().for_each(|position| position.play_turn())
        };
        bencher.iter_batched_ref(|| positions.clone(), play, BatchSize::LargeInput);
    });
}

fn compare(
    criterion: &mut Criterion,
    name: &str,
    data: impl Fn([f64; 4]) -> f64,
    rust: impl Fn([f64; 4]) -> f64,
) {
    let inputs: Vec<[f64; 4]> =
        (1..=256).map(|n| [7, 11, 13, 17].map(|step| f64::from(1 + n * step % 97))).collect();
    assert!(
        inputs.iter().all(|&input| (data(input) - rust(input)).abs() < 1e-9),
        "{name}: the two must agree"
    );
    let mut group = criterion.benchmark_group(format!("formula/{name}"));
    group.throughput(Throughput::Elements(inputs.len() as u64));
    group.bench_function("data", |bencher| {
        bencher.iter(|| inputs.iter().for_each(|x| _ = black_box(data(*black_box(x)))))
    });
    group.bench_function("rust", |bencher| {
        bencher.iter(|| inputs.iter().for_each(|x| _ = black_box(rust(*black_box(x)))))
    });
}

fn formula(criterion: &mut Criterion) {
    let baseline = baseline();
    let letter = |[standing, honor, offer, regard]: [f64; 4]| {
        0.3 * standing + 0.15 * honor + 0.3 * offer + 0.25 * regard
    };
    compare(criterion, "letter", |input| baseline.letter_chance(input), letter);
    let combat = |[attacker, defender, ..]: [f64; 4]| (attacker / defender + 1.0).min(10.0);
    compare(criterion, "combat", |input| baseline.combat_honor(input), combat);
}

criterion_group!(benches, game, turn, formula);
criterion_main!(benches);
