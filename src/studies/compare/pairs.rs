//! Plays two models on the same luck, and ranks the differences.

use std::{collections::HashMap, ops::Range};

use super::goals::Goals;
use crate::{
    batch::{Batch, Journal},
    error::Result,
    model::Model,
    sort::Sort,
    stats::{Merge, Metric, Observation, PairSum, Role, Tally},
    studies::{
        difference::{Difference, FALSE_CAUSES, FALSE_OUTCOMES, judged},
        lab::no_games,
    },
};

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
    pub goals: &'a Goals,
}

/// Plays the batch, or as much of it as decides the goals.
pub fn compare(journal: &Journal, batch: &Batch, sides: Sides) -> Result<Comparison> {
    let Sides { models, seed_b, goals, .. } = sides;
    let places = places(models[0].metrics(), models[1].metrics());
    let empty = || no_sums(models, &places);
    let add = |(tallies, pairs): &mut Sums, _, [a, b]: [&[Observation]; 2]| {
        tallies[0].add_game(a);
        tallies[1].add_game(b);
        for (pair, place) in pairs.iter_mut().zip(&places) {
            if let [Some(in_a), Some(in_b)] = place.indices {
                pair.add(a[in_a], b[in_b]);
            }
        }
    };
    let play = |games: Range<u64>| {
        journal.fold(
            &batch_name(&games),
            &Batch { games, ..*batch },
            models,
            [batch.seed, seed_b],
            empty,
            add,
        )
    };
    let of_goals = |sums: &Sums| {
        let named = (0..places.len()).filter(|&index| goals.names(&places[index].metric.name));
        named.map(|index| measure(sums, &places, index, sides, 0.0)).collect()
    };
    let sums = goals.play(goals.stages(batch.games.end, u64::MAX), empty(), play, of_goals)?;
    Ok(judge(&sums, &places, sides))
}

/// What an interrupted [`compare`] had found, if it had played any games.
pub fn so_far(journal: &Journal, batch: &Batch, sides: Sides) -> Result<Option<Comparison>> {
    let places = places(sides.models[0].metrics(), sides.models[1].metrics());
    let empty = || no_sums(sides.models, &places);
    let mut sums = empty();
    for stage in sides.goals.stages(batch.games.end, u64::MAX) {
        let Some(entry) = journal.recall(&batch_name(&stage), &stage, empty)? else { break };
        sums.merge(entry.gathered);
    }
    Ok((sums.0[0].games() > 0).then(|| judge(&sums, &places, sides)))
}

fn batch_name(games: &Range<u64>) -> String {
    format!("pairs {games:?}")
}

fn no_sums(models: [&dyn Model; 2], places: &[Place]) -> Sums {
    let rolled = places.iter().filter(|place| !place.metric.is_exact());
    (models.map(no_games).into(), vec![PairSum::default(); rolled.count()])
}

fn judge(sums: &Sums, places: &[Place], sides: Sides) -> Comparison {
    let [outcomes, causes] =
        [(Role::Outcome, FALSE_OUTCOMES), (Role::Cause, FALSE_CAUSES)].map(|(role, false_alarms)| {
            let members: Vec<usize> =
                (0..places.len()).filter(|&index| places[index].metric.role == role).collect();
            let metrics: Vec<&Metric> = members.iter().map(|&index| places[index].metric).collect();
            judged(&metrics, false_alarms, &|member, tail| {
                measure(sums, places, members[member], sides, tail)
            })
        });
    Comparison { games: sums.0[0].games(), outcomes, causes }
}

/// `tail` is the metric's among all of its role. One that is a goal has its own.
fn measure((tallies, pairs): &Sums, places: &[Place], index: usize, sides: Sides, tail: f64) -> Difference {
    let (Place { metric, indices }, games, unpaired) =
        (&places[index], tallies[0].games(), PairSum::default());
    let samples = [0, 1].map(|side| tallies[side].sample(indices[side]?));
    let (pair, tails) = (pairs.get(index).unwrap_or(&unpaired), sides.goals.tails(metric, tail, games));
    Difference::measure(metric, samples, pair, games, sides.same_games, tails)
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
