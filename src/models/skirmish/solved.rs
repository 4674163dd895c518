//! The review's claims and the matrix's duels, as metrics with no luck in them.

use super::{
    figures::Figure,
    matrix::{Matrix, Pairing},
    review::{Finding, Verdict},
};
use crate::stats::{Metric, MetricSpec, Observation};

const CLAIMS_HELD: MetricSpec =
    MetricSpec::mean("claims_held", "claims", "the number of the review's claims that hold").exact();
const CLAIM: MetricSpec =
    MetricSpec::share("claim", "the share of its tests that the claim “{}” passes").exact();
const DUEL_WIN: MetricSpec =
    MetricSpec::share("duel_win", "the chance that {} beats {} on the terrain “{}”").exact();
const DUEL_VALUE: MetricSpec =
    MetricSpec::mean("duel_value", "value for cost", "the net value of {} against {} on the terrain “{}”")
        .signed()
        .exact();

pub fn metrics(review: &[Finding], matrix: &Matrix) -> Vec<(Metric, Observation)> {
    let held = review.iter().filter(|claim| claim.verdict == Verdict::Holds).count();
    let mut metrics = vec![(CLAIMS_HELD.metric(), Observation::of(held as f64))];
    metrics.extend(review.iter().map(|claim| (CLAIM.member(claim.name), tests_passed(claim))));
    for (spec, figure) in [(DUEL_WIN, Figure::Win), (DUEL_VALUE, Figure::ValuePerCost)] {
        metrics.extend(matrix.0.iter().map(|Pairing { attacker, defender, terrain, exact, .. }| {
            // A sum of chances can pass 1 by its rounding.
            let value = if figure == Figure::Win { exact[figure].min(1.0) } else { exact[figure] };
            (spec.member(format_args!("{attacker}.{defender}.{terrain}")), Observation::of(value))
        }));
    }
    metrics
}

fn tests_passed(claim: &Finding) -> Observation {
    let passed = claim.tests.iter().filter(|test| test.passed == Some(true)).count();
    Observation::of_if(claim.verdict != Verdict::Untestable, passed as f64 / claim.tests.len() as f64)
}
