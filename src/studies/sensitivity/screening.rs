//! A screening: a few walks over every key, then many on fresh games over the most promising.

use super::{
    Method, Sensitivity,
    morris::{Effects, walks},
    tables::{EFFECTS, EffectRow},
    verdict,
};
use crate::{
    error::Result,
    model::page::Conclusion,
    sort::Sort,
    stats::{FEWEST_GAMES, Interval, Metric},
    studies::{
        lab::{Lab, search_seed},
        study::Findings,
        vary::Knob,
    },
    table::{Added, Cell, Section, Unit, bar},
};

const SHORTLIST: usize = 24;
const SHOWN: usize = 12;

struct Ranked<'a> {
    knob: &'a Knob,
    effects: Effects,
    /// `None` for a key that did not make the shortlist, and so was not tested.
    is_real: Option<bool>,
}

impl Ranked<'_> {
    fn row(&self, metric: &Metric, games: u64) -> EffectRow {
        let Self { knob, effects, is_real } = self;
        EffectRow {
            method: Method::Morris,
            metric: metric.name.clone(),
            key: knob.key.clone(),
            low: Cell::of_number_key(knob.span.low),
            high: Cell::of_number_key(knob.span.high),
            mu: Interval::new(effects.mean(), effects.interval(metric.kind, games)),
            mu_star: effects.mean_absolute(),
            size: effects.size(),
            sigma: effects.spread(),
            noise: effects.noise(),
            n: effects.count() as u64,
            significant: *is_real,
            games: Added(Some(games)),
        }
    }
}

pub fn points(keys: usize, samples: usize) -> usize {
    first_walks(keys, samples) * (keys + 1) + samples * (keys.min(SHORTLIST) + 1)
}

fn first_walks(keys: usize, samples: usize) -> usize {
    if keys > SHORTLIST { (samples / 8).max(2) } else { 0 }
}

pub fn conduct(study: &Sensitivity, lab: &Lab) -> Result<Findings> {
    let seed = study.scenario.seed();
    let first =
        walks(study, &study.knobs, first_walks(study.knobs.len(), study.samples), search_seed(seed), lab)?;
    let chosen = shortlist(&first);
    let knobs: Vec<Knob> = chosen.iter().map(|&key| study.knobs[key].clone()).collect();
    let second = walks(study, &knobs, study.samples, seed, lab)?;

    let (mut table, mut sections) = (EFFECTS.blank(), Vec::new());
    for ((metric, first), second) in study.metrics.iter().zip(first).zip(second) {
        let mut keys: Vec<Ranked> = study
            .knobs
            .iter()
            .zip(first)
            .map(|(knob, effects)| Ranked { knob, effects, is_real: None })
            .collect();
        for (&key, effects) in chosen.iter().zip(second) {
            let is_enough = effects.count() as u64 * study.games >= FEWEST_GAMES;
            keys[key].is_real = Some(is_enough && effects.is_real(chosen.len() * study.metrics.len()));
            keys[key].effects = effects;
        }
        keys.order_by(|a, b| {
            b.is_real.cmp(&a.is_real).then(b.effects.promise().total_cmp(&a.effects.promise()))
        });
        let rows: Vec<EffectRow> = keys.iter().map(|key| key.row(metric, study.games)).collect();
        table.extend(&rows);
        sections.push(section(&rows.iter().collect::<Vec<_>>(), metric.kind.into()));
    }
    Ok(Findings { sections, tables: vec![table], ..Findings::default() })
}

/// The metrics take turns to name their most promising key.
fn shortlist(effects: &[Vec<Effects>]) -> Vec<usize> {
    let mut nominations = Vec::new();
    for keys in effects {
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.order_by(|&a, &b| keys[b].promise().total_cmp(&keys[a].promise()));
        nominations.extend(order.into_iter().enumerate());
    }
    nominations.order_by_key(|&(rank, _)| rank);
    let mut seen = std::collections::HashSet::new();
    nominations.into_iter().map(|(_, key)| key).filter(|&key| seen.insert(key)).take(SHORTLIST).collect()
}

fn section(keys: &[&EffectRow], unit: Unit) -> Section {
    let Conclusion { headline, evidence, .. } = verdict::of_effects(keys, unit);
    let (real, change) = (&keys[..keys.partition_point(|key| key.is_real())], unit.of_change());
    let largest = real.iter().map(|key| key.size).fold(0.0, f64::max);
    let row = |key: &&EffectRow| {
        let figures = [change.signed(key.mu.mean), change.signed_bounds(key.mu), change.bare(key.size)];
        [key.key.clone(), key.range()]
            .into_iter()
            .chain(figures)
            .chain([bar(key.size / largest, 12)])
            .collect()
    };
    let mut verdict = Section::new(headline, &["key", "range", "low to high", "95% interval", "size", ""])
        .with(real.iter().take(SHOWN).map(row).collect(), evidence);
    if keys.len() > SHORTLIST && real.len() > SHORTLIST / 2 {
        verdict
            .notes
            .push(format!("Only the {SHORTLIST} most promising were tested, so others may matter too."));
    }
    verdict
}
