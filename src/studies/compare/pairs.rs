//! Plays two models on the same luck, and ranks the differences.

use std::collections::HashMap;

use crate::{
    batch::{Batch, Journal},
    error::Result,
    model::Model,
    sort::Sort,
    stats::{Metric, PairSum, Role, Tally},
    studies::{
        difference::{Difference, FALSE_CAUSES, FALSE_OUTCOMES, judged},
        lab::no_games,
    },
};

/// The name of a comparison's only batch.
const BATCH: &str = "compare";

/// A tally for each side, and what ties the sides together for each metric that has luck in it.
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

/// What is compared. A plays on the batch's seed.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub models: [&'a dyn Model; 2],
    /// As a rule, the batch's own.
    pub seed_b: u64,
    /// Whether they have the same rules and seed, and so cannot differ.
    pub same_games: bool,
}

pub fn compare(
    journal: &Journal,
    batch: &Batch,
    Sides { models, seed_b, same_games }: Sides,
) -> Result<Comparison> {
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
    Ok(judge(sums, &places, same_games))
}

/// What an interrupted [`compare`] had found, if it had played any games.
pub fn so_far(
    journal: &Journal,
    batch: &Batch,
    Sides { models, same_games, .. }: Sides,
) -> Result<Option<Comparison>> {
    let places = places(models[0].metrics(), models[1].metrics());
    let entry = journal.recall(BATCH, &batch.games, || no_sums(models, &places))?;
    let sums = entry.map(|entry| entry.gathered).filter(|(tallies, _)| tallies[0].games() > 0);
    Ok(sums.map(|sums| judge(sums, &places, same_games)))
}

fn no_sums(models: [&dyn Model; 2], places: &[Place]) -> Sums {
    let rolled = places.iter().filter(|place| !place.metric.is_exact());
    (models.map(no_games).into(), vec![PairSum::default(); rolled.count()])
}

fn judge((tallies, pairs): Sums, places: &[Place], same_games: bool) -> Comparison {
    let (games, unpaired) = (tallies[0].games(), PairSum::default());
    let [outcomes, causes] =
        [(Role::Outcome, FALSE_OUTCOMES), (Role::Cause, FALSE_CAUSES)].map(|(role, false_alarms)| {
            let members: Vec<_> =
                places.iter().enumerate().filter(|(_, place)| place.metric.role == role).collect();
            let metrics: Vec<&Metric> = members.iter().map(|(_, place)| place.metric).collect();
            judged(&metrics, false_alarms, &|member, tail| {
                let (index, place) = members[member];
                let pair = pairs.get(index).unwrap_or(&unpaired);
                let samples = [0, 1].map(|side| tallies[side].sample(place.indices[side]?));
                Difference::measure(place.metric, samples, pair, games, same_games, tail)
            })
        });
    Comparison { games, outcomes, causes }
}

/// Where a metric stands in each model. Rules can add or remove one, as with a faction.
struct Place<'a> {
    metric: &'a Metric,
    indices: [Option<usize>; 2],
}

/// Those of exact metrics come last.
fn places<'a>(a: &'a [Metric], b: &'a [Metric]) -> Vec<Place<'a>> {
    let [in_a, in_b] = [a, b].map(|metrics| -> HashMap<&str, usize> {
        metrics.iter().enumerate().map(|(index, metric)| (metric.name.as_str(), index)).collect()
    });
    let mut all: Vec<&Metric> =
        a.iter().chain(b.iter().filter(|metric| !in_a.contains_key(metric.name.as_str()))).collect();
    all.order_by_key(|metric| metric.is_exact());
    all.into_iter()
        .map(|metric| Place {
            metric,
            indices: [&in_a, &in_b].map(|side| side.get(metric.name.as_str()).copied()),
        })
        .collect()
}
