//! Groups, ranks and adds up rows.

use std::{collections::HashMap, hash::Hash};

use crate::sort::Sort;

/// The rows that share each key, in the order that the keys first appear.
pub fn groups<'a, R, K: Clone + Eq + Hash>(
    rows: impl IntoIterator<Item = &'a R>,
    key: impl Fn(&'a R) -> K,
) -> Vec<(K, Vec<&'a R>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for row in rows {
        let key = key(row);
        let place = *places.entry(key.clone()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((key, Vec::new()));
        }
        groups[place].1.push(row);
    }
    groups
}

/// The rows that have a score, greatest first.
pub fn ranked<'a, R>(rows: impl IntoIterator<Item = &'a R>, score: impl Fn(&R) -> f64) -> Vec<&'a R> {
    let mut rows: Vec<&R> = rows.into_iter().filter(|row| !score(row).is_nan()).collect();
    rows.order_by(|a, b| score(b).total_cmp(&score(a)));
    rows
}

/// Rows with no data add nothing.
pub fn total<R>(rows: &[&R], value: impl Fn(&R) -> f64) -> f64 {
    rows.iter().map(|row| value(row)).filter(|value| value.is_finite()).sum()
}
