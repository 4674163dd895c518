//! What a tuning comes to.

use super::tables::{KeyRow, Status, TargetRow};
use crate::{
    model::page::{Conclusion, Tone},
    stats::Fit,
    wording::{counted, listed},
};

/// `searched` is false if every expectation was met to begin with.
pub fn conclusion(targets: &[TargetRow], keys: &[KeyRow], searched: bool) -> Conclusion {
    let worst = targets.iter().map(|row| row.verdict).max().unwrap_or(Fit::Met);
    let those: Vec<&String> =
        targets.iter().filter(|row| row.verdict == worst).map(|row| &row.metric).collect();
    let (those, moved) = (listed(&those, 3), keys.iter().filter(|row| row.has_moved()).count());
    let (tone, headline) = match worst {
        Fit::Met if !searched => {
            (Tone::Good, "Every expectation is met already. Nothing needs to change.".into())
        }
        Fit::Met => (Tone::Good, format!("Changing {} meets every expectation.", counted(moved, "key"))),
        Fit::Unsure => {
            (Tone::Unsure, format!("Too close to call: the best values found leave {those} in doubt."))
        }
        Fit::Missed => (
            Tone::Problem,
            format!("The target is out of reach: the best values found still miss on {those}."),
        ),
    };
    let conclusion = Conclusion::new(tone, headline);
    match worst {
        Fit::Met => conclusion,
        _ if keys.iter().any(|row| row.status == Status::AtItsLimit) => {
            conclusion.because("Widen the ranges that are at their limit, or add keys.")
        }
        Fit::Unsure => conclusion.because("Raise --games, or widen the expectations."),
        Fit::Missed => conclusion
            .because("Try other keys: `candlesim sensitivity --metric METRIC` finds those that matter."),
    }
}
