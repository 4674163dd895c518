//! What moved from one set of saved results to another.

use super::{
    Recorded, all_metrics,
    games::{Pairs, pair},
};
use crate::{
    error::Result,
    stats::Metric,
    studies::{
        changes::{Change, changes},
        difference::{Difference, FALSE_OUTCOMES, Method, Tails, judged},
    },
};

pub struct Step {
    /// The significant ones first, and the larger effects first.
    pub outcomes: Vec<Difference>,
    pub changes: Vec<Change>,
    /// The games that both sides hold, one by one, if an outcome was paired over them.
    pub paired_games: u64,
}

impl Step {
    /// It is one of `comparisons` that share the usual chance of a false alarm.
    pub fn between(sides: [&Recorded; 2], comparisons: usize) -> Result<Self> {
        Ok(Self::of(sides, &pair(sides)?, comparisons, &|_, tail| tail.into()))
    }

    /// `tails` are how strictly to judge a metric, given its share of that chance.
    pub fn of(
        sides @ [a, b]: [&Recorded; 2],
        pairs: &Pairs,
        comparisons: usize,
        tails: &dyn Fn(&Metric, f64) -> Tails,
    ) -> Self {
        let changes = changes(&a.keys, &b.keys);
        let (metrics, by_name) = (all_metrics(sides.into_iter()), sides.map(Recorded::by_name));
        let saved = |name: &str| by_name.each_ref().map(|side| side.get(name)?.saved.as_ref());
        let is_alike = |name: &str| match saved(name) {
            [Some(a), Some(b)] => a.is(&b.figure),
            _ => true,
        };
        let same_games = changes.is_empty()
            && (a.seed, a.games) == (b.seed, b.games)
            && metrics.iter().all(|metric| is_alike(&metric.name));

        let outcomes = judged(&metrics, FALSE_OUTCOMES / comparisons as f64, &|place, tail| {
            let (metric, tails) = (metrics[place], tails(metrics[place], tail));
            let paired = pairs.metrics.get(&metric.name);
            paired
                .map(|(samples, sum)| {
                    Difference::measure(metric, *samples, sum, pairs.games, same_games, tails)
                })
                .filter(|difference| difference.method == Some(Method::Paired))
                .unwrap_or_else(|| {
                    Difference::of_saved(metric, saved(&metric.name), [a.games, b.games], same_games, tails)
                })
        });
        let is_paired = outcomes.iter().any(|outcome| outcome.method == Some(Method::Paired));
        Self { outcomes, changes, paired_games: if is_paired { pairs.games } else { 0 } }
    }
}
