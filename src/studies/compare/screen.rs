//! The closing screen of a comparison.

use super::{
    Compare,
    pairs::Comparison,
    tables::{CAUSES, DifferenceRow, OUTCOMES, Rows, significant},
    verdict,
};
use crate::{
    model::MetricIndex,
    sort::Sort,
    stats::{Metric, family},
    studies::{
        changes::{self, Change},
        families::varied,
    },
    table::{
        Schema, Section,
        Unit::{Plain, Points},
        groups, ranked,
    },
    wording::{clipped, counted},
};
use std::collections::BTreeMap;

/// Of one family of outcomes, so that a hundred action counts do not crowd out the win rates.
const MOST_OF_A_FAMILY: usize = 3;
/// Of a family that has no luck in it, where each change is certain.
const MOST_OF_AN_EXACT_FAMILY: usize = 10;
const MOST_CAUSES: usize = 6;

pub fn sections(study: &Compare, comparison: &Comparison, rows: &Rows) -> Vec<Section> {
    let metrics = MetricIndex::new(study.models.iter().flat_map(|model| model.metrics()));
    let (heading, of_a) = (heading(study, comparison), study.models[0].metrics());
    let mut sections = under(heading, rows, &study.changes, comparison.games, &metrics, of_a);
    sections[0].notes.extend(saving(study, comparison));
    sections
}

/// The verdict after the notes of `heading`, then what differs and what moved. `of_a` are in the model's order.
pub fn under(
    mut heading: Section,
    rows: &Rows,
    changes: &[Change],
    games: u64,
    metrics: &MetricIndex,
    of_a: &[Metric],
) -> Vec<Section> {
    heading.notes.extend(verdict::conclusion(rows, games, metrics, of_a).lines());
    let mut sections = vec![heading];
    if !changes.is_empty() {
        sections.push(changes::section("Keys that differ", ["A", "B"], changes));
    }

    let moved = significant(&rows.outcomes);
    let (mut exact, rolled): (Vec<_>, Vec<_>) =
        moved.clone().partition(|row| metrics.get(&row.metric).is_some_and(Metric::is_exact));
    // Their units differ, so each family stays together.
    exact.order_by_key(|row| of_a.iter().position(|metric| family(&metric.name) == family(&row.metric)));
    let shown = [(exact, MOST_OF_AN_EXACT_FAMILY), (rolled, MOST_OF_A_FAMILY)]
        .map(|(rows, each)| varied(rows, DifferenceRow::metric, [each, usize::MAX]))
        .concat();
    let title = "What moved, largest first for its spread between games";
    sections.push(listing(title, &shown, moved.count(), &OUTCOMES, metrics));

    // The causes of one family share a unit, so they are ranked by the size of the change itself.
    let families = BTreeMap::from_iter(groups(significant(&rows.causes), |row| family(&row.metric)));
    for (family, causes) in families {
        let causes = ranked(causes, |row| row.diff.mean.abs());
        let title = format!("Causes of {} that moved", verdict::caused(family));
        sections.push(listing(
            &title,
            &causes[..causes.len().min(MOST_CAUSES)],
            causes.len(),
            &CAUSES,
            metrics,
        ));
    }
    sections
}

fn heading(study: &Compare, comparison: &Comparison) -> Section {
    let luck = match study.scenarios.each_ref().map(|side| side.seed()) {
        [a, b] if a == b => format!("on the same luck, seed {a}"),
        [a, b] => format!("on seeds {a} and {b}"),
    };
    let ([name_a, name_b], games) = (names(study), counted(comparison.games, "game"));
    Section::new(format!("{name_a} (A) against {name_b} (B): {games} each, {luck}"), &[])
}

fn saving(Compare { scenarios: [a, b], .. }: &Compare, comparison: &Comparison) -> Option<String> {
    let saving = comparison.saving().filter(|_| a.seed() == b.seed())?;
    Some(format!(
        "Without shared luck, the median outcome would need {} times the games ({} each).",
        Plain.show(saving),
        counted((saving * comparison.games as f64) as u64, "game")
    ))
}

/// Two sides of one name go by their files, or else by the first key in which they differ.
fn names(Compare { scenarios, changes, .. }: &Compare) -> [String; 2] {
    let names = scenarios.each_ref().map(|side| side.name().to_owned());
    let files = scenarios
        .each_ref()
        .map(|side| side.file().map_or(side.name().into(), |file| file.display().to_string()));
    let with = |key: &str, value: &Option<String>| match value {
        Some(value) => format!("{} with {key} = {}", names[0], clipped(value, 24)),
        None => format!("{} without {key}", names[0]),
    };
    match changes.first() {
        _ if names[0] != names[1] => names,
        _ if files[0] != files[1] => files,
        Some(change) => [&change.before, &change.after].map(|value| with(&change.key, value)),
        None => names,
    }
}

/// `shown` are some of the `moved` rows of `table`.
fn listing(
    title: &str,
    shown: &[&DifferenceRow],
    moved: usize,
    table: &Schema<DifferenceRow>,
    metrics: &MetricIndex,
) -> Section {
    if shown.is_empty() {
        return Section::default();
    }
    let row = |DifferenceRow { metric, a, b, diff, .. }: &&DifferenceRow| {
        let (unit, change) = (metrics.unit(metric), metrics.unit(metric).of_change());
        let points = if change == Points { "points" } else { "" };
        vec![
            metric.clone(),
            unit.show(*a),
            unit.show(*b),
            change.signed(diff.mean),
            if metrics.get(metric).is_some_and(Metric::is_exact) {
                "exact".into()
            } else {
                change.signed_bounds(*diff)
            },
            points.into(),
        ]
    };
    let more =
        (moved > shown.len()).then(|| format!("{} has {} more.", table.file_name(), moved - shown.len()));
    Section::new(title, &["metric", "A", "B", "change", "95% interval", ""])
        .with(shown.iter().map(row).collect(), more.into_iter().collect())
}
