//! A screening: a rough look at every key, then a test of the most promising on fresh games.

use super::{
    Method, Sensitivity,
    morris::walks,
    regression,
    tables::{EFFECTS, Effect, EffectRow},
    verdict,
};
use crate::{
    error::Result,
    model::page::Conclusion,
    sort::Sort,
    stats::Metric,
    studies::{
        lab::{Lab, search_seed},
        study::Findings,
        vary::Knob,
    },
    table::{Added, Cell, Section, Unit, bar},
};

const SHOWN: usize = 12;

struct Ranked<'a> {
    knob: &'a Knob,
    effect: Effect,
    /// `None` for a key that did not make the shortlist, and so was not tested.
    is_real: Option<bool>,
}

impl Ranked<'_> {
    fn row(&self, study: &Sensitivity, metric: &Metric) -> EffectRow {
        let Self { knob, effect: Effect { mu, mu_star, size, sigma, noise, n, .. }, is_real } = *self;
        EffectRow {
            method: study.method,
            metric: metric.name.clone(),
            key: knob.key.clone(),
            low: Cell::of_number_key(knob.span.low),
            high: Cell::of_number_key(knob.span.high),
            mu,
            mu_star,
            size,
            sigma,
            noise,
            n,
            significant: is_real,
            games: Added(Some(study.games)),
        }
    }
}

/// How many keys are tested. A walk pays for each, and a regression hardly does.
fn most_tested(method: Method) -> usize {
    if method == Method::Morris { 24 } else { 40 }
}

pub fn points(method: Method, keys: usize, samples: usize) -> usize {
    let tested = keys.min(most_tested(method));
    let (first, second) = match method {
        Method::Morris => (first_walks(samples) * (keys + 1), samples * (tested + 1)),
        _ => (regression::points(0, samples), regression::points(tested, samples)),
    };
    if tested < keys { first + second } else { second }
}

fn first_walks(samples: usize) -> usize {
    (samples / 8).max(2)
}

/// The keys with the ranges that were played, and their rough effects by metric. Few keys need no first look.
fn first_look(study: &Sensitivity, lab: &Lab) -> Result<(Vec<Knob>, Vec<Vec<Effect>>)> {
    let (knobs, seed) = (study.knobs.clone(), search_seed(study.scenario.seed()));
    if knobs.len() <= most_tested(study.method) {
        Ok((knobs, vec![vec![Effect::unknown(0); study.knobs.len()]; study.metrics.len()]))
    } else if study.method == Method::Morris {
        Ok((knobs, walks(study, &study.knobs, first_walks(study.samples), seed, lab)?))
    } else {
        let knobs = regression::compatible(study, seed)?;
        regression::survey(study, &knobs, seed, lab).map(|effects| (knobs, effects))
    }
}

pub fn conduct(study: &Sensitivity, lab: &Lab) -> Result<Findings> {
    let ((knobs, first), seed) = (first_look(study, lab)?, study.scenario.seed());
    let chosen = shortlist(&first, most_tested(study.method));
    let tested: Vec<Knob> = chosen.iter().map(|&key| knobs[key].clone()).collect();
    let second = match study.method {
        Method::Morris => walks(study, &tested, study.samples, seed, lab)?,
        _ => regression::test(study, &tested, seed, lab)?,
    };

    let (mut table, mut sections) = (EFFECTS.blank(), Vec::new());
    for ((metric, first), second) in study.metrics.iter().zip(first).zip(second) {
        let mut keys: Vec<Ranked> =
            knobs.iter().zip(first).map(|(knob, effect)| Ranked { knob, effect, is_real: None }).collect();
        for (&key, effect) in chosen.iter().zip(second) {
            (keys[key].effect, keys[key].is_real) = (effect, Some(effect.is_real));
        }
        keys.order_by(|a, b| b.is_real.cmp(&a.is_real).then(b.effect.promise.total_cmp(&a.effect.promise)));
        let rows: Vec<EffectRow> = keys.iter().map(|key| key.row(study, metric)).collect();
        table.extend(&rows);
        sections.push(section(&rows.iter().collect::<Vec<_>>(), metric.kind.into()));
    }
    Ok(Findings { sections, tables: vec![table], ..Findings::default() })
}

/// The metrics take turns to name their most promising key.
fn shortlist(effects: &[Vec<Effect>], most: usize) -> Vec<usize> {
    let mut nominations = Vec::new();
    for keys in effects {
        let mut order: Vec<usize> = (0..keys.len()).collect();
        order.order_by(|&a, &b| keys[b].promise.total_cmp(&keys[a].promise));
        nominations.extend(order.into_iter().enumerate());
    }
    nominations.order_by_key(|&(rank, _)| rank);
    let mut seen = std::collections::HashSet::new();
    nominations.into_iter().map(|(_, key)| key).filter(|&key| seen.insert(key)).take(most).collect()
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
    let tested = most_tested(keys[0].method);
    if keys.len() > tested && real.len() > tested / 2 {
        verdict
            .notes
            .push(format!("Only the {tested} most promising were tested, so others may matter too."));
    }
    verdict
}
