//! What did my change do? Plays two sets of rules on the same luck, and ranks the differences.

mod difference;
pub mod report;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use difference::Difference;

use super::families::{family, shares};
use crate::{
    batch::Batch,
    error::Result,
    models::Model,
    stats::{Layout, Metric, PairSum, Role, Tally},
};

/// The chance that luck alone flags any outcome, and any cause. Together they leave a margin under 5%.
const FALSE_ALARMS: [(Role, f64); 2] = [(Role::Outcome, 0.03), (Role::Cause, 0.01)];

pub struct Comparison {
    games: u64,
    same_luck: bool,
    /// Each ranked: the significant ones first, and the larger effects first.
    outcomes: Vec<Difference>,
    causes: Vec<Difference>,
}

/// Plays the batch under A, and under B with `seed_b`, which is as a rule the batch's own.
pub fn compare(batch: &Batch, models: [&dyn Model; 2], seed_b: u64) -> Result<Comparison> {
    let [metrics_a, metrics_b] = models.map(Model::metrics);
    let places = places(metrics_a, metrics_b);
    let empty = || {
        let tallies = [metrics_a, metrics_b].map(|metrics| Tally::new(metrics, &Layout::default()));
        (Vec::from(tallies), vec![PairSum::default(); places.len()])
    };
    let (tallies, pairs) =
        batch.fold_seeded(models, [batch.seed, seed_b], empty, |(tallies, pairs), _, [a, b]| {
            tallies[0].add_game(a);
            tallies[1].add_game(b);
            for (pair, place) in pairs.iter_mut().zip(&places) {
                if let [Some(in_a), Some(in_b)] = place.indices {
                    pair.add(a[in_a], b[in_b]);
                }
            }
        })?;

    let games = tallies[0].games();
    let [outcomes, causes] = FALSE_ALARMS.map(|(role, false_alarms)| {
        let members: Vec<_> =
            places.iter().zip(&pairs).filter(|(place, _)| place.metric.role == role).collect();
        let shares = shares(&members.iter().map(|(place, _)| family(&place.metric.name)).collect::<Vec<_>>());
        let measure = |((place, pair), share): ((&Place, &PairSum), f64)| {
            let figures = [0, 1].map(|side| tallies[side].figure(place.indices[side]?));
            Difference::measure(place.metric, figures, pair, games, false_alarms * share / 2.0)
        };
        let mut differences: Vec<Difference> = members.into_iter().zip(shares).map(measure).collect();
        differences.sort_by(|x, y| y.significant.cmp(&x.significant).then(y.size().total_cmp(&x.size())));
        differences
    });
    Ok(Comparison { games, same_luck: batch.seed == seed_b, outcomes, causes })
}

/// Where a metric stands in each model. Rules can add or remove one, as with a faction.
struct Place<'a> {
    metric: &'a Metric,
    indices: [Option<usize>; 2],
}

fn places<'a>(a: &'a [Metric], b: &'a [Metric]) -> Vec<Place<'a>> {
    let [in_a, in_b] = [a, b].map(|metrics| -> HashMap<&str, usize> {
        metrics.iter().enumerate().map(|(index, metric)| (metric.name.as_str(), index)).collect()
    });
    let all = a.iter().chain(b.iter().filter(|metric| !in_a.contains_key(metric.name.as_str())));
    all.map(|metric| Place {
        metric,
        indices: [&in_a, &in_b].map(|side| side.get(metric.name.as_str()).copied()),
    })
    .collect()
}
