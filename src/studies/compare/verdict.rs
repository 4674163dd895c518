//! What a comparison comes to.

use super::tables::{DifferenceRow, Rows, significant};
use crate::{
    model::{
        MetricIndex,
        page::{Conclusion, Tone},
    },
    stats::FEWEST_GAMES,
    wording::{counted, listed},
};

pub fn conclusion(Rows { outcomes, keys, .. }: &Rows, games: u64, metrics: &MetricIndex) -> Conclusion {
    let (moved, all) = (significant(outcomes).count(), counted(outcomes.len(), "outcome"));
    let is_alike = |row: &DifferenceRow| row.a == row.b || row.a.is_nan() && row.b.is_nan();
    let mut conclusion = match outcomes.first() {
        Some(first) if first.significant => {
            let (metric, by) = (&first.metric, metrics.unit(&first.metric).distance(first.diff.mean));
            let headline =
                format!("{moved} of {all} moved beyond luck. Most of all, {metric} {} by {by}.", first.way());
            Conclusion::new(Tone::Fact, headline)
                .because("The test allows for how many outcomes were looked at.")
        }
        _ if games < FEWEST_GAMES => Conclusion::new(
            Tone::Unsure,
            format!("Under {FEWEST_GAMES} games are too few to tell a difference from luck."),
        ),
        _ if outcomes.iter().all(is_alike) => {
            Conclusion::new(Tone::Fact, format!("No difference: each of the {all} came out exactly alike."))
        }
        _ => Conclusion::new(Tone::Unsure, format!("No difference beyond luck in any of the {all}."))
            .because("More --games may show a small one."),
    };
    if keys.is_empty() {
        conclusion = conclusion.because("A and B have the same rules.");
    }
    let lone: Vec<&str> =
        outcomes.iter().filter(|row| row.a.is_nan() != row.b.is_nan()).map(DifferenceRow::metric).collect();
    if lone.is_empty() {
        conclusion
    } else {
        conclusion.because(format!("Only one side has data for {}.", listed(&lone, 3)))
    }
}

/// What a family of causes explains: `X` of `X_cause`.
pub fn caused(family: &str) -> &str {
    family.trim_end_matches("_cause")
}
