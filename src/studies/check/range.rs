//! Judges a metric against the range that `[[expect]]` allows it.

use super::finding::{Bounds, Finding, Strictness, Test};
use crate::stats::{FEWEST_GAMES, Metric, Sample};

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
