//! A screening: a few walks over every key, then many on fresh games over the most promising.

use super::{
    LEADING_COLUMNS, Sensitivity,
    morris::{Effects, walks},
};
use crate::{
    error::Result,
    stats::Metric,
    studies::{
        lab::{Lab, search_seed},
        study::Findings,
        vary::Knob,
        wording::{amount, change},
    },
    table::{Cell, Section, Table, bar},
    wording::counted,
};

const SHORTLIST: usize = 24;
const SHOWN: usize = 12;

struct Ranked<'a> {
    knob: &'a Knob,
    effects: Effects,
    /// `None` for a key that did not make the shortlist, and so was not tested.
    is_real: Option<bool>,
}

pub fn points(study: &Sensitivity) -> usize {
    first_walks(study) * (study.knobs.len() + 1) + study.samples * (study.knobs.len().min(SHORTLIST) + 1)
}

fn first_walks(study: &Sensitivity) -> usize {
    if study.knobs.len() > SHORTLIST { (study.samples / 8).max(2) } else { 0 }
}

pub fn conduct(study: &Sensitivity, lab: &Lab) -> Result<Findings> {
    let seed = study.scenario.seed();
    let first = walks(study, &study.knobs, first_walks(study), search_seed(seed), lab)?;
    let chosen = shortlist(&first);
    let knobs: Vec<Knob> = chosen.iter().map(|&key| study.knobs[key].clone()).collect();
    let second = walks(study, &knobs, study.samples, seed, lab)?;

    let figures = ["mu", "ci_low", "ci_high", "mu_star", "size", "sigma", "noise", "n", "significant"];
    let mut table = Table::new("sensitivity", &[&LEADING_COLUMNS[..], &figures].concat());
    let mut sections = Vec::new();
    for ((metric, first), second) in study.metrics.iter().zip(first).zip(second) {
        let mut keys: Vec<Ranked> = study
            .knobs
            .iter()
            .zip(first)
            .map(|(knob, effects)| Ranked { knob, effects, is_real: None })
            .collect();
        for (&key, effects) in chosen.iter().zip(second) {
            keys[key].is_real = Some(effects.is_real(chosen.len() * study.metrics.len()));
            keys[key].effects = effects;
        }
        keys.sort_by(|a, b| {
            b.is_real.cmp(&a.is_real).then(b.effects.promise().total_cmp(&a.effects.promise()))
        });
        for Ranked { knob, effects, is_real } in &keys {
            let (low, high) = effects.interval();
            let figures = [
                effects.mean(),
                low,
                high,
                effects.mean_absolute(),
                effects.size(),
                effects.spread(),
                effects.noise(),
            ];
            let counts = [effects.count().into(), is_real.map(u32::from).into()];
            table.push(
                study.row(metric, knob).into_iter().chain(figures.map(Cell::from)).chain(counts).collect(),
            );
        }
        sections.push(verdict(metric, &keys));
    }
    Ok(Findings { sections, tables: vec![table], ..Findings::default() })
}

/// The metrics take turns to name their most promising key.
fn shortlist(effects: &[Vec<Effects>]) -> Vec<usize> {
    let mut nominations = Vec::new();
    for keys in effects {
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.sort_by(|&a, &b| keys[b].promise().total_cmp(&keys[a].promise()));
        nominations.extend(order.into_iter().enumerate());
    }
    nominations.sort_by_key(|&(rank, _)| rank);
    let mut seen = std::collections::HashSet::new();
    nominations.into_iter().map(|(_, key)| key).filter(|&key| seen.insert(key)).take(SHORTLIST).collect()
}

fn verdict(metric: &Metric, keys: &[Ranked]) -> Section {
    let (name, kind) = (&metric.name, metric.kind);
    let real = &keys[..keys.partition_point(|key| key.is_real == Some(true))];
    let title = match real.first() {
        Some(Ranked { knob, effects, .. }) => {
            let (low, high) = effects.interval();
            let does = match effects.mean() {
                _ if low <= 0.0 && high >= 0.0 => {
                    format!("moves it either way by about {}", amount(kind, effects.size()))
                }
                mean => {
                    format!("{} it by {}", if mean > 0.0 { "raises" } else { "lowers" }, amount(kind, mean))
                }
            };
            format!("{name} depends most on {}: going across {} {does}.", knob.key, knob.range_text())
        }
        None if keys.iter().all(|key| key.effects.count() == 0) => format!("No step had data for {name}."),
        None if keys.iter().all(|key| key.effects.promise() == 0.0) => format!("No key moves {name} at all."),
        None => format!(
            "No key moves {name} by more than luck could explain; more --games would show smaller effects."
        ),
    };
    let mut verdict = Section::new(title, &["key", "range", "low to high", "95% interval", "size", ""]);
    let largest = real.iter().map(|key| key.effects.size()).fold(0.0, f64::max);
    for Ranked { knob, effects, .. } in real.iter().take(SHOWN) {
        let (low, high) = effects.interval();
        verdict.rows.push(vec![
            knob.key.clone(),
            knob.range_text(),
            change(kind, effects.mean()),
            format!("{} to {}", change(kind, low), change(kind, high)),
            change(kind, effects.size()).replace('+', ""),
            bar(effects.size() / largest, 12),
        ]);
    }
    if !real.is_empty() {
        verdict.notes.push(format!(
            "A clear effect was found for {} of {}.",
            real.len(),
            counted(keys.len(), "key")
        ));
    }
    if keys.len() > SHORTLIST && real.len() > SHORTLIST / 2 {
        verdict
            .notes
            .push(format!("Only the {SHORTLIST} most promising were tested, so others may matter too."));
    }
    verdict
}
