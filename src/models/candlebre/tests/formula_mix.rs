//! Keeps the weights of the formula benchmark true to what games evaluate.

use super::fixture::*;
use crate::formula::census;

const RECORDED: &str = include_str!("../../../../benches/formula-mix.csv");
const GAMES: u64 = 40;

#[test]
fn the_benchmark_weighs_formulas_as_a_baseline_game_does() {
    let book = compile(&BASELINE, &[""; 0]);
    let counts = census::take(|| (0..GAMES).for_each(|game| _ = finish(start(&book, game))));
    let total: u64 = counts.values().sum();
    let share = |count: u64| count as f64 / total as f64;
    let mut rows: Vec<_> =
        counts.iter().map(|(text, &count)| format!("{:.4},\"{text}\"", share(count))).collect();
    rows.sort_by(|a, b| b.cmp(a));
    let recorded: Vec<(f64, String)> =
        csv::Reader::from_reader(RECORDED.as_bytes()).deserialize().map(Result::unwrap).collect();
    let agreed: f64 = recorded
        .iter()
        .map(|(weight, text)| weight.min(counts.get(text).map_or(0.0, |&count| share(count))))
        .sum();
    assert!(
        agreed > 0.9,
        "benches/formula-mix.csv has {agreed:.2} of the mix, which is now:\nshare,formula\n{}",
        rows.join("\n")
    );
}
