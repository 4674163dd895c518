//! Shares the chance of a false alarm among many metrics.

use std::collections::BTreeMap;

/// `win_rate` of `win_rate.fury`.
pub fn family(metric: &str) -> &str {
    metric.split_once('.').map_or(metric, |(family, _)| family)
}

/// A share of 1 for each member, given its family: alike for every family, then alike within one.
///
/// This is Bonferroni's correction, weighted so that a hundred action counts do not blunt five win rates.
pub fn shares<F: Ord>(families: &[F]) -> Vec<f64> {
    let mut sizes = BTreeMap::new();
    families.iter().for_each(|family| *sizes.entry(family).or_insert(0) += 1);
    families.iter().map(|family| 1.0 / (sizes.len() * sizes[family]) as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_family_gets_no_more_than_a_small_one() {
        let families = ["turns", "uses.a", "uses.b.c", "uses.d", "uses.e"].map(family);
        assert_eq!(shares(&families), [0.5, 0.125, 0.125, 0.125, 0.125]);
    }
}
