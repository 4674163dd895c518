//! Ranges as nobody would type them. For a longer search, set `PROPTEST_CASES` and `PROPTEST_RNG_SEED`.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::*;
use crate::{model::testing::testbed::scenario, models::testing::compiler, scenario::steps};

const MOST: usize = 200;

#[rustfmt::skip]
const NUMBERS: [&str; 22] = [
    "0", "-0", "1", "-1", "2", "0.1", "0.3", "1.", ".5", "150", "1e15", "1e17", "100000000000000016", "1e308",
    "-1e308", "1e-300", "5e-324", "1.0000000000000002", "inf", "nan", "", "é",
];

fn range() -> impl Strategy<Value = String> {
    let number = || select(&NUMBERS[..]);
    prop_oneof![
        4 => (number(), number()).prop_map(|(low, high)| format!("{low}..{high}")),
        4 => (number(), number(), number()).prop_map(|(low, high, step)| format!("{low}..{high}:{step}")),
        1 => "[-0-9.:e,()\\[\\]\" é]{0,9}",
    ]
}

fn flag(ranges: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    let key = select(&["knob.a", "truth.level", "run.seed", "params.k", "knob.*", "knob"][..]);
    (key, prop::collection::vec(range(), ranges))
        .prop_map(|(key, ranges)| format!("{key}={}", ranges.join(",")))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn steps_are_few_finite_and_rising_from_the_low_end(text in range()) {
        if let Ok(values) = steps(&text, MOST) {
            let low: f64 = text.split("..").next().unwrap().trim().parse().unwrap();
            prop_assert!(values.len() <= MOST && values.iter().all(|value| value.is_finite()), "{values:?}");
            prop_assert!(values[0] == low && values.is_sorted_by(|a, b| a < b), "{values:?}");
        }
    }

    #[test]
    fn an_axis_has_a_value_everywhere(flag in flag(1..3), sampling: bool, place in 0.0..=1.0) {
        for axis in Axis::read_all(&scenario(""), &[flag], sampling, MOST).unwrap_or_default() {
            let value = axis.at(place);
            prop_assert!(axis.list().len() <= MOST && !value.is_empty());
            prop_assert!(!["inf", "NaN"].iter().any(|word| value.contains(word)), "{value}");
        }
    }

    #[test]
    fn a_knob_stays_within_its_range(flag in flag(1..2), place in 0.0..=1.0) {
        for Knob { span, .. } in Knob::read_all(&compiler(), &scenario(""), &[flag]).unwrap_or_default() {
            let (value, near) = (span.at(place), span.near(span.at(place), 0.1));
            prop_assert!([value, near.low, near.high].iter().all(|&x| span.contains(x)), "{value} {near:?}");
            prop_assert!((0.0..=1.0).contains(&span.place(value)));
        }
    }
}
