//! What every study says when its games cannot settle a question.

use crate::{
    model::page::{Conclusion, Tone},
    stats::{FEWEST_GAMES, Metric, MetricKind, family},
    table::Unit,
};

/// An effect this many standard errors beyond a test's bar clears it four times in five.
pub const FOUR_IN_FIVE: f64 = 0.84;

/// In place of a verdict. `question` follows "to tell".
pub fn too_few(question: &str, games: u64) -> Conclusion {
    let headline = format!(
        "Too few games to tell {question}: a verdict takes {FEWEST_GAMES} with data, and this had {games}."
    );
    Conclusion::new(Tone::Unsure, headline).because("Raise --games.")
}

/// As [`too_few`], for results that were read and not played.
pub fn too_few_saved(question: &str, games: u64) -> Conclusion {
    Conclusion { evidence: vec!["Play and save more games.".into()], ..too_few(question, games) }
}

/// For a verdict that exact metrics gave, when the games were too few for the others.
pub fn too_few_for_the_rest() -> String {
    format!("Under {FEWEST_GAMES} games are too few to tell for the metrics that have luck in them.")
}

/// How large a change could have gone unseen, in the model's first family of rates and its first of means.
/// `unseen` gives that for one metric, if it is known.
pub fn could_miss(metrics: &[Metric], unseen: impl Fn(&str) -> Option<f64>) -> Option<String> {
    let sizes = metrics.iter().filter_map(|metric| Some((metric, unseen(&metric.name)?)));
    let sizes: Vec<(&Metric, f64)> = sizes.filter(|(_, size)| size.is_finite() && *size > 0.0).collect();
    let largest = |of_means: bool| {
        let mut alike =
            sizes.iter().filter(|(metric, _)| (metric.kind == MetricKind::Mean) == of_means).peekable();
        let first = family(&alike.peek()?.0.name);
        let (metric, size) =
            alike.filter(|(metric, _)| family(&metric.name) == first).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(format!("{} in {}", Unit::from(metric.kind).distance(*size), metric.name))
    };
    let parts: Vec<String> = [false, true].into_iter().filter_map(largest).collect();
    (!parts.is_empty())
        .then(|| format!("These games could have missed a change of up to {}.", parts.join(", or ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::Role;

    #[test]
    fn the_widest_of_each_leading_family_is_named() {
        let sizes = [
            ("win.a", MetricKind::Rate, 0.02),
            ("win.b", MetricKind::Rate, 0.03),
            ("thin", MetricKind::Share, 0.9),
            ("solved", MetricKind::Mean, 0.0),
            ("turns", MetricKind::Mean, 2.5),
            ("gold", MetricKind::Mean, 400.0),
        ];
        let metrics = sizes.map(|(name, kind, _)| Metric::new(name, kind, Role::Outcome));
        let said = could_miss(&metrics, |name| sizes.iter().find(|size| size.0 == name).map(|size| size.2));
        assert!(said.unwrap().ends_with("up to 3.0 points in win.b, or 2.5 in turns."));
        assert_eq!(could_miss(&metrics, |_| Some(0.0)), None);
    }
}
