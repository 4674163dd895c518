//! Judges a metric against the range that `[[expect]]` allows it.

use super::finding::{Bounds, Finding, Strictness, Test};
use crate::{
    error::Result,
    model::{Allowed, Model, expected_ranges},
    scenario::{Expectation, Scenario},
    sort::Sort,
    stats::{FEWEST_GAMES, Metric, Sample},
};

/// What each metric is held to. Expectations without names are judged together, unless all are to be `apart`.
pub fn gather(scenario: &Scenario, model: &dyn Model, apart: bool) -> Result<Vec<Allowed>> {
    expected_ranges(scenario, model)?;
    let (expectations, mut all) = (scenario.expectations(), Vec::<Allowed>::new());
    let is_alone = |expectation: &Expectation| apart || expectation.name.is_some();
    for (metric, own) in model.metrics().iter().enumerate() {
        let mut together: Option<Allowed> = None;
        for (wish, expectation) in expectations.iter().enumerate().filter(|(_, each)| each.matches(&own.name))
        {
            let range = expectation.range();
            if is_alone(expectation) {
                all.push(Allowed { metric, range, wish });
            } else {
                let (min, max) = together.map_or(range, |earlier| earlier.range);
                together = Some(Allowed { metric, range: (min.max(range.0), max.min(range.1)), wish });
            }
        }
        all.extend(together);
    }
    all.order_by_key(|allowed| is_alone(&expectations[allowed.wish]).then_some(allowed.wish));
    Ok(all)
}

pub fn judge(metric: &Metric, allowed: Bounds, sample: Option<Sample>, strictness: Strictness) -> Finding {
    let open = Finding { allowed, ..Finding::open(&metric.name, Test::Expect, metric.kind.into()) };
    let Some(sample) = sample else { return open };
    let seen = Finding { value: Some(sample.figure.mean), n: sample.figure.n, ..open };
    if seen.n < FEWEST_GAMES && !metric.is_exact() {
        return seen;
    }
    // A constant is trusted only once no more games can come to move it.
    let interval = match strictness.last_look {
        true => sample.bounds_against(allowed, strictness.pass),
        false => sample.bounds(strictness.pass),
    };
    Finding { interval, strict_interval: sample.bounds(strictness.fail), ..seen }.decided()
}
