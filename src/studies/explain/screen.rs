//! The closing screen of an explanation.

use super::{
    Explain,
    tables::{CauseRow, KEYS, Part, Rows},
    verdict,
};
use crate::{
    model::page::Conclusion,
    table::{Section, Unit},
};

pub fn sections(study: &Explain, rows: &Rows) -> Vec<Section> {
    let (metric, seed) = (&study.gap.metric, study.first().seed());
    let title = match &study.gap.faction {
        Some(faction) => {
            format!("Why {faction} differs from the others in {}, seed {seed}", study.first().name())
        }
        None => format!(
            "Why {} (B) differs from {} (A), seed {seed}",
            study.scenarios[1].1.name(),
            study.first().name()
        ),
    };
    let notes = verdict::conclusion(rows, metric.kind.into(), metric.is_exact()).map(Conclusion::lines);
    let heading = Section { title, notes: notes.unwrap_or_default(), ..Section::default() };

    let unit = Unit::from(metric.kind).of_change();
    let row = |CauseRow { cause, effect }: &CauseRow| {
        let [alone, last] = [Part::Alone, Part::Last].map(|part| unit.signed(rows.value(part, cause).mean));
        let swapped = verdict::swapped(rows, cause);
        vec![cause.clone(), swapped, unit.signed(effect.mean), unit.signed_bounds(*effect), alone, last]
    };
    let mut notes =
        vec!["`alone` is what a cause adds to none of the others, and `last` what it adds to all.".into()];
    if rows.causes.len() < rows.keys.len() {
        notes.push(format!(
            "A pattern leaves out the keys of narrower rows; {} lists them all.",
            KEYS.file_name()
        ));
    }
    let title = format!(
        "What each cause adds to {}{}",
        metric.name,
        if unit == Unit::Points { ", in points" } else { "" }
    );
    let table = Section::new(title, &["cause", "swaps", "effect", "95% interval", "alone", "last"]);
    vec![heading, table.with(rows.causes.iter().map(row).collect(), notes)]
}
