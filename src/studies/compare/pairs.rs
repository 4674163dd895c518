//! Plays two models on the same luck, and ranks the differences.

use std::collections::HashMap;

use super::difference::Difference;
use crate::{
    batch::{Batch, Journal},
    error::Result,
    model::Model,
    sort::Sort,
    stats::{Metric, PairSum, Role, Tally, family},
    studies::{families::shares, lab::no_games},
};

/// The chance that luck alone flags any outcome, and any cause. Together they leave a margin under 5%.
const FALSE_ALARMS: [(Role, f64); 2] = [(Role::Outcome, 0.03), (Role::Cause, 0.01)];

/// The name of a comparison's only batch.
const BATCH: &str = "compare";

/// A tally for each side, and what ties each metric's sides together.
type Sums = (Vec<Tally>, Vec<PairSum>);

pub struct Comparison {
    pub games: u64,
    /// Each ranked: the significant ones first, and the larger effects first.
    pub outcomes: Vec<Difference>,
    pub causes: Vec<Difference>,
}

impl Comparison {
    /// The median, over outcomes that differed in some game, of the games that pairing saves.
    pub fn saving(&self) -> Option<f64> {
        let mut savings: Vec<f64> = self.outcomes.iter().filter_map(|outcome| outcome.saving).collect();
        savings.order_by(f64::total_cmp);
        savings.get(savings.len() / 2).copied()
    }
}

/// Plays the batch under A, and under B with `seed_b`, which is as a rule the batch's own.
pub fn compare(journal: &Journal, batch: &Batch, models: [&dyn Model; 2], seed_b: u64) -> Result<Comparison> {
    let places = places(models[0].metrics(), models[1].metrics());
    let empty = || no_sums(models, &places);
    let sums =
        journal.fold(BATCH, batch, models, [batch.seed, seed_b], empty, |(tallies, pairs), _, [a, b]| {
            tallies[0].add_game(a);
            tallies[1].add_game(b);
            for (pair, place) in pairs.iter_mut().zip(&places) {
                if let [Some(in_a), Some(in_b)] = place.indices {
                    pair.add(a[in_a], b[in_b]);
                }
            }
        })?;
    Ok(judge(sums, &places))
}

/// What an interrupted [`compare`] had found, if it had played any games.
pub fn so_far(journal: &Journal, batch: &Batch, models: [&dyn Model; 2]) -> Result<Option<Comparison>> {
    let places = places(models[0].metrics(), models[1].metrics());
    let entry = journal.recall(BATCH, &batch.games, || no_sums(models, &places))?;
    let sums = entry.map(|entry| entry.gathered).filter(|(tallies, _)| tallies[0].games() > 0);
    Ok(sums.map(|sums| judge(sums, &places)))
}

fn no_sums(models: [&dyn Model; 2], places: &[Place]) -> Sums {
    (models.map(no_games).into(), vec![PairSum::default(); places.len()])
}

fn judge((tallies, pairs): Sums, places: &[Place]) -> Comparison {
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
        differences.order_by(|x, y| y.significant.cmp(&x.significant).then(y.size().total_cmp(&x.size())));
        differences
    });
    Comparison { games, outcomes, causes }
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
