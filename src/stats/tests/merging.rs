//! However games are split, ordered or saved, the tally is the same.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn tally_of(games: &[(u64, f64)]) -> Tally {
    let metrics = [MetricKind::Rate, MetricKind::Mean, MetricKind::Share]
        .map(|kind| Metric::new("x", kind, Role::Outcome));
    let distributions = vec![Bins::Wide, Bins::Points { low: -100, high: 100 }];
    let mut tally =
        Tally::new(&metrics, &Layout { sums: 1, shares: 1, extremes: 1, distributions, ..Layout::default() });
    for &(game, x) in games {
        tally.add_game(&[
            Observation::flag(x > 0.0),
            Observation::of(x),
            Observation::share(x.max(0.0), x.abs()),
        ]);
        let detail = tally.detail_mut();
        detail.sums[0].add(x);
        detail.shares[0].add(1.0, 3.0);
        detail.extremes[0].offer(x.round(), game);
        detail.distributions.iter_mut().for_each(|distribution| distribution.add(x));
    }
    tally
}

fn games() -> impl Strategy<Value = Vec<(u64, f64)>> {
    let value = prop_oneof![4 => -300.0..300.0, 2 => -1e10..1e10, 1 => Just(-0.0), 1 => any::<f64>()];
    prop::collection::vec(value, 0..60)
        .prop_map(|values| (0..).zip(values).collect::<Vec<_>>())
        .prop_shuffle()
}

fn series_game() -> impl Strategy<Value = Vec<f64>> {
    let value = prop_oneof![200 => -300.0..300.0, 20 => -1e8..1e8, 5 => Just(-0.0), 1 => any::<f64>(), 1 => Just(f64::NAN)];
    prop::collection::vec(value, 0..=3)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_split_in_any_order_merges_to_the_same_bytes(mut games in games(), part_size in 1..20usize) {
        let mut merged = tally_of(&[]);
        games.chunks(part_size).for_each(|part| merged.merge(tally_of(part)));
        games.sort_by_key(|&(game, _)| game);
        prop_assert_eq!(serde_json::to_string(&merged)?, serde_json::to_string(&tally_of(&games))?);
    }

    #[test]
    fn a_series_counts_as_plain_distributions_do(games in prop::collection::vec(series_game(), 0..150), cut in 0..150usize) {
        let bins = [Bins::Wide, Bins::Points { low: -100, high: 100 }, Bins::Wide];
        let mut plain = bins.map(Distribution::new);
        let mut parts = [Series::new(&bins), Series::new(&bins)];
        for (number, values) in games.iter().enumerate() {
            let part = &mut parts[usize::from(number >= cut)];
            part.begin_game();
            values.iter().for_each(|&x| part.push(x));
            plain.iter_mut().zip(values).for_each(|(distribution, &x)| distribution.add(x));
        }
        let [mut series, rest] = parts;
        series.merge(rest);
        prop_assert_eq!(&[0, 1, 2].map(|place| series.get(place)), &plain);
        prop_assert_eq!(serde_json::to_string(&series)?, serde_json::to_string(&plain)?);
    }

    #[test]
    fn a_saved_tally_reads_back_unchanged(games in games()) {
        let tally = tally_of(&games);
        prop_assert_eq!(serde_json::from_str::<Tally>(&serde_json::to_string(&tally)?)?, tally);
    }

    #[test]
    fn an_interval_holds_its_own_estimate(games in games()) {
        let tally = tally_of(&games);
        for estimate in (0..3).filter_map(|metric| tally.estimate(metric)).filter(|estimate| estimate.n > 1) {
            prop_assert!(estimate.low <= estimate.mean && estimate.mean <= estimate.high, "{estimate:?}");
        }
    }
}
