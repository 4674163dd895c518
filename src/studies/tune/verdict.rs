//! What a tuning comes to.

use super::tables::{KeyRow, Status, TargetRow};
use crate::{
    model::{
        MetricIndex,
        page::{Conclusion, Tone},
    },
    stats::{FEWEST_GAMES, Fit},
    studies::doubt,
    wording::{counted, listed},
};

/// `searched` is false if every expectation was met to begin with.
pub fn conclusion(
    targets: &[TargetRow],
    keys: &[KeyRow],
    searched: bool,
    metrics: &MetricIndex,
) -> Conclusion {
    let worst = targets.iter().map(|row| row.verdict).max().unwrap_or(Fit::Met);
    let rows: Vec<&TargetRow> = targets.iter().filter(|row| row.verdict == worst).collect();
    let those = listed(&rows.iter().map(|row| &row.metric).collect::<Vec<_>>(), 3);
    let games = rows.iter().map(|row| row.n).max().unwrap_or(0);
    let idle: Vec<&String> =
        keys.iter().filter(|row| row.status == Status::NoEffectSeen).map(|row| &row.key).collect();
    let could_hide = |row: &&TargetRow| row.could_miss.0.is_some_and(|size| size > row.shortfall());
    let (tone, headline, advice) = match worst {
        Fit::Met => return met(keys, searched),
        Fit::Unsure if games < FEWEST_GAMES => return doubt::too_few(&format!("about {those}"), games),
        Fit::Unsure => (
            Tone::Unsure,
            format!("Too close to call: the best values found leave {those} in doubt."),
            "Raise --games, or widen the expectations.",
        ),
        Fit::Missed if !idle.is_empty() && rows.iter().all(could_hide) => (
            Tone::Unsure,
            format!("The best values found still miss on {those}, but by less than the search could see."),
            "Raise --games.",
        ),
        Fit::Missed => (
            Tone::Problem,
            format!("The target is out of reach: the best values found still miss on {those}."),
            "Try other keys: `candlesim sensitivity --metric METRIC` finds those that matter.",
        ),
    };
    let mut conclusion = Conclusion::new(tone, headline);
    if let Some((row, size)) = rows.iter().find_map(|row| Some((row, row.could_miss.0?)))
        && !idle.is_empty()
    {
        conclusion = conclusion.because(format!(
            "No effect of {} was seen, but the search could have missed one of up to {} in {}.",
            listed(&idle, 3),
            metrics.unit(&row.metric).distance(size),
            row.metric
        ));
    }
    let is_held_back = keys.iter().any(|row| row.status == Status::AtItsLimit);
    conclusion.because(if is_held_back {
        "Widen the ranges that are at their limit, or add keys."
    } else {
        advice
    })
}

fn met(keys: &[KeyRow], searched: bool) -> Conclusion {
    let moved = counted(keys.iter().filter(|row| row.has_moved()).count(), "key");
    let headline = match searched {
        true => format!("Changing {moved} meets every expectation."),
        false => "Every expectation is met already. Nothing needs to change.".into(),
    };
    Conclusion::new(Tone::Good, headline)
}
