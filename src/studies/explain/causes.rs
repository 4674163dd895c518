//! Keys that are swapped together, and the patterns that name them.

use std::{cmp::Reverse, collections::BTreeMap};

use super::gap::Gap;
use crate::{batch, error::Result, scenario::Swap, sort::Sort};

/// Beyond this, keys are screened a table at a time.
const MOST_SUSPECTS: usize = 256;

#[derive(Clone)]
pub struct Cause {
    /// A key, or a pattern that covers its keys.
    pub name: String,
    /// Places among the gap's swaps.
    pub swaps: Vec<usize>,
}

impl Cause {
    pub fn of_all(parts: &[&Self]) -> Self {
        let names: Vec<&str> = parts.iter().map(|part| part.name.as_str()).collect();
        Self {
            name: covering(&names),
            swaps: parts.iter().flat_map(|part| part.swaps.iter().copied()).collect(),
        }
    }
}

/// A narrow pattern that matches all of `names`.
pub fn covering(names: &[&str]) -> String {
    let split: Vec<Vec<&str>> = names.iter().map(|name| name.split('.').collect()).collect();
    let shortest = split.iter().map(Vec::len).min().unwrap_or(0);
    let is_shared = |place: usize| split.iter().all(|parts| parts[place] == split[0][place]);
    let mut parts: Vec<&str> =
        (0..shortest).map(|place| if is_shared(place) { split[0][place] } else { "*" }).collect();
    if split.iter().any(|own| own.len() > shortest) {
        parts[shortest - 1] = "*";
    }
    parts.dedup_by(|a, b| *a == "*" && *b == "*");
    parts.join(".")
}

/// A cause for each bundle of swaps. If those are too many, the fullest of the deepest tables become one each.
pub fn suspects(swaps: &[Swap]) -> Vec<Cause> {
    let mut bundles = BTreeMap::<&str, Vec<usize>>::new();
    for (place, swap) in swaps.iter().enumerate() {
        bundles.entry(&swap.bundle).or_default().push(place);
    }
    let mut causes: Vec<Cause> =
        bundles.into_iter().map(|(name, swaps)| Cause { name: name.into(), swaps }).collect();
    let deepest = causes.iter().map(|cause| cause.name.matches('.').count()).max().unwrap_or(0);
    for depth in (0..=deepest).rev() {
        let mut excess = causes.len().saturating_sub(MOST_SUSPECTS);
        let mut tables = BTreeMap::<Vec<&str>, Vec<&Cause>>::new();
        for cause in &causes {
            tables.entry(cause.name.split('.').take(depth).collect()).or_default().push(cause);
        }
        let mut tables: Vec<Vec<&Cause>> = tables.into_values().collect();
        tables.order_by_key(|table| Reverse(table.len()));
        let mut fewer = Vec::new();
        for table in tables {
            if excess == 0 {
                fewer.extend(table.into_iter().cloned());
            } else {
                excess = excess.saturating_sub(table.len() - 1);
                fewer.push(Cause::of_all(&table));
            }
        }
        causes = fewer;
    }
    causes.order_by(|a, b| a.name.cmp(&b.name));
    causes
}

/// Joins the causes that need each other. Also returns, for each, a small mix that has it and that the rules accept.
pub fn tied(gap: &Gap, mut causes: Vec<Cause>) -> Result<(Vec<Cause>, Vec<Vec<bool>>)> {
    loop {
        let count = causes.len();
        let needs = batch::each(count, |cause| smallest_mix(gap, &causes, cause))?;
        let mut knots = BTreeMap::<usize, Vec<&Cause>>::new();
        for (own, cause) in causes.iter().enumerate() {
            let first = (0..own).find(|&other| needs[own][other] && needs[other][own]).unwrap_or(own);
            knots.entry(first).or_default().push(cause);
        }
        if knots.len() == count {
            return Ok((causes, needs));
        }
        causes = knots.values().map(|knot| Cause::of_all(knot)).collect();
    }
}

fn smallest_mix(gap: &Gap, causes: &[Cause], own: usize) -> Result<Vec<bool>> {
    let all = 0..causes.len();
    for partner in [own].into_iter().chain(all.clone().filter(|&other| other != own)) {
        let mix: Vec<bool> = all.clone().map(|cause| cause == own || cause == partner).collect();
        crate::interrupt::check()?;
        if gap.accepts(causes, &mix)? {
            return Ok(mix);
        }
    }
    let (mut mix, mut has_shrunk) = (vec![true; causes.len()], true);
    while std::mem::take(&mut has_shrunk) {
        for other in all.clone().filter(|&other| other != own) {
            crate::interrupt::check()?;
            if std::mem::take(&mut mix[other]) {
                mix[other] = !gap.accepts(causes, &mix)?;
                has_shrunk |= !mix[other];
            }
        }
    }
    Ok(mix)
}
