//! Gives each family of metrics its due: of the chance of a false alarm, and of the room in a list.

use std::collections::BTreeMap;

use crate::stats::family;

/// The families of metrics that say how a game ended.
pub const ENDINGS: [&str; 2] = ["victory_rate", "outcome"];

/// What follows the name of a metric's family.
pub fn member(metric: &str) -> &str {
    metric.split_once('.').map_or(metric, |(_, member)| member)
}

/// A share of 1 for each member, given its family: alike for every family, then alike within one.
///
/// This is Bonferroni's correction, weighted so that a hundred action counts do not blunt five win rates.
pub fn shares<F: Ord>(families: &[F]) -> Vec<f64> {
    let mut sizes = BTreeMap::new();
    families.iter().for_each(|family| *sizes.entry(family).or_insert(0) += 1);
    families.iter().map(|family| 1.0 / (sizes.len() * sizes[family]) as f64).collect()
}

/// The first `most` rows, but no more than `each` of a family of metrics, so that one cannot crowd out the rest.
pub fn varied<'a, R>(
    rows: impl IntoIterator<Item = &'a R>,
    metric: fn(&R) -> &str,
    [each, most]: [usize; 2],
) -> Vec<&'a R> {
    let mut kept: Vec<&R> = Vec::new();
    for row in rows {
        let relatives = kept.iter().filter(|other| family(metric(other)) == family(metric(row)));
        if kept.len() < most && relatives.count() < each {
            kept.push(row);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::family;

    #[test]
    fn a_large_family_gets_no_more_than_a_small_one() {
        let families = ["turns", "uses.a", "uses.b.c", "uses.d", "uses.e"].map(family);
        assert_eq!(shares(&families), [0.5, 0.125, 0.125, 0.125, 0.125]);
    }
}
