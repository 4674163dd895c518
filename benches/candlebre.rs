//! A game, and a turn.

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
    let positions = || (0..GAMES).filter_map(|game| baseline.position(game, MIDGAME)).collect::<Vec<_>>();
    let mut group = criterion.benchmark_group("turn");
    group.throughput(Throughput::Elements(positions().len() as u64));
    group.bench_function("midgame", |bencher| {
        let play = |positions: &mut Vec<candlesim::bench::Position>| {
            positions.iter_mut().for_each(|position| position.play_turn())
        };
        bencher.iter_batched_ref(positions, play, BatchSize::LargeInput);
    });
}

criterion_group!(benches, game, turn);
criterion_main!(benches);
