//! What a comparison comes to.

use super::tables::{DifferenceRow, Rows, significant};
use crate::{
    model::{
        MetricIndex,
        page::{Conclusion, Tone},
    },
    sort::Sort,
    stats::{FEWEST_GAMES, Metric, family},
    studies::{
        difference::Method,
        doubt,
        recorded::{SourceKind, SourceRow, other_builds},
    },
    table::groups,
    wording::{counted, listed},
};

/// `of_a` are A's metrics, in the model's order.
pub fn conclusion(
    Rows { outcomes, keys, sources, .. }: &Rows,
    games: u64,
    metrics: &MetricIndex,
    of_a: &[Metric],
) -> Conclusion {
    let (moved, all) = (significant(outcomes).count(), counted(outcomes.len(), "outcome"));
    let is_alike = |row: &DifferenceRow| row.a == row.b || row.a.is_nan() && row.b.is_nan();
    // Saved results that are the same need no number of games to show it.
    let is_copy = !sources.is_empty() && keys.is_empty() && outcomes.iter().all(is_alike);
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
        _ if games < FEWEST_GAMES && sources.is_empty() => doubt::too_few("a difference from luck", games),
        _ if games < FEWEST_GAMES && !is_copy => doubt::too_few_saved("a difference from luck", games),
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
    if let [a, b] = &sources[..] {
        conclusion.evidence.extend(other_builds([a, b]).into_iter().chain([pairing(outcomes, [a, b])]));
    }
    let lone: Vec<&str> =
        outcomes.iter().filter(|row| row.a.is_nan() != row.b.is_nan()).map(DifferenceRow::metric).collect();
    if lone.is_empty() {
        conclusion
    } else {
        conclusion.because(format!("Only one side has data for {}.", listed(&lone, 3)))
    }
}

/// Which outcomes of saved results were paired, or why none was.
fn pairing(outcomes: &[DifferenceRow], [a, b]: [&SourceRow; 2]) -> String {
    let paired = outcomes.iter().filter(|row| row.method.0 == Some(Some(Method::Paired)));
    let mut families: Vec<&str> =
        groups(paired, |row| family(&row.metric)).into_iter().map(|(name, _)| name).collect();
    families.order();
    let why = match () {
        _ if !families.is_empty() => {
            return format!(
                "Paired over the {} that both hold: {}. The rest are unpaired, from the summaries of all games.",
                counted(b.paired_games, "game"),
                listed(&families, 12)
            );
        }
        _ if [a.kind, b.kind].contains(&SourceKind::Baseline) => "a baseline holds no games".into(),
        _ if a.seed != b.seed => "the seeds differ".into(),
        _ => format!("that takes {FEWEST_GAMES} games that both hold in games.csv"),
    };
    format!("No outcome is paired, as {why}.")
}

/// What a family of causes explains: `X` of `X_cause`.
pub fn caused(family: &str) -> &str {
    family.trim_end_matches("_cause")
}
