//! What a comparison comes to.

use super::tables::{DifferenceRow, Rows, significant};
use crate::{
    model::{
        MetricIndex,
        page::{Conclusion, Tone},
    },
    stats::{FEWEST_GAMES, Metric},
    studies::doubt,
    wording::{counted, listed},
};

/// `of_a` are A's metrics, in the model's order.
pub fn conclusion(
    Rows { outcomes, keys, .. }: &Rows,
    games: u64,
    metrics: &MetricIndex,
    of_a: &[Metric],
) -> Conclusion {
    let (moved, all) = (significant(outcomes).count(), counted(outcomes.len(), "outcome"));
    let is_alike = |row: &DifferenceRow| row.a == row.b || row.a.is_nan() && row.b.is_nan();
    let mut conclusion = match outcomes.first() {
        Some(first) if first.significant => {
            let (metric, by) = (&first.metric, metrics.unit(&first.metric).distance(first.diff.mean));
            let headline =
                format!("{moved} of {all} moved beyond luck. Most of all, {metric} {} by {by}.", first.way());
            Conclusion::new(Tone::Fact, headline).because(match games {
                ..FEWEST_GAMES => doubt::too_few_for_the_rest(),
                _ => "The test allows for how many outcomes were looked at.".into(),
            })
        }
        _ if games < FEWEST_GAMES => doubt::too_few("a difference from luck", games),
        _ if outcomes.iter().all(is_alike) => {
            Conclusion::new(Tone::Fact, format!("No difference: each of the {all} came out exactly alike."))
        }
        _ => Conclusion::new(Tone::Unsure, format!("No difference beyond luck in any of the {all}.")),
    };
    if moved == 0 && games >= FEWEST_GAMES {
        let unseen = |metric: &str| Some(outcomes.iter().find(|row| row.metric == metric)?.reach());
        conclusion.evidence.extend(doubt::could_miss(of_a, unseen));
    }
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
