//! Results that were saved earlier, in a run's folder or a baseline, and what moved between two of them.

mod games;
mod sources;
mod step;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};

pub use games::Pairs;
use games::SavedGames;
pub use sources::{SOURCES, Source, SourceKind, SourceRow, cautions, other_builds};
pub use step::Step;

use super::{
    changes::{RuleKeys, rule_keys},
    metrics,
};
use crate::{
    error::Result,
    model::{Model, SUMMARY, SummaryRow},
    output::SavedFolder,
    scenario::Scenario,
    sort::Sort,
    stats::{Estimate, Figure, Interval, Metric, MetricKind, MetricSpec, Noise, SavedFigure, Tally, family},
    table::{TableSource, to_six_places},
};

pub struct Recorded {
    pub seed: u64,
    pub games: u64,
    keys: RuleKeys,
    /// In the model's order.
    pub outcomes: Vec<Outcome>,
    saved_games: Option<SavedGames>,
}

pub struct Outcome {
    pub metric: Metric,
    /// `None` if no game had data.
    pub saved: Option<SavedFigure>,
}

impl Recorded {
    /// Of a baseline. `known` describe its metrics, though they may be those of other rules of the model.
    pub fn of_figures(
        figures: &BTreeMap<String, Option<Figure>>,
        known: &[Metric],
        seed: u64,
        games: u64,
        keys: RuleKeys,
    ) -> Self {
        let known = Known::new(known);
        let outcome = |(name, figure): (&String, &Option<Figure>)| {
            let metric = known.describe(name, figure.map(|figure| figure.noise));
            Outcome { saved: figure.map(|figure| SavedFigure::of_figure(&metric, figure)), metric }
        };
        let mut outcomes: Vec<Outcome> = figures.iter().map(outcome).collect();
        outcomes.order_by_key(|outcome| known.place(&outcome.metric.name).unwrap_or(usize::MAX));
        Self { seed, games, keys, outcomes, saved_games: None }
    }

    /// Of a run's folder. Its games are paired only if `has_games`.
    pub fn of_run(
        folder: SavedFolder,
        scenario: &Scenario,
        model: &dyn Model,
        has_games: bool,
    ) -> Result<Self> {
        let known = Known::new(model.metrics());
        let outcome = |SummaryRow { metric, mean, n }| {
            let metric = known.describe(&metric, None);
            let has_data = n > 0 && mean.mean.is_finite();
            Outcome { saved: has_data.then(|| SavedFigure::of_interval(&metric, mean, n)), metric }
        };
        let rows = folder.open_table(SUMMARY.name)?.typed()?;
        Ok(Self {
            seed: folder.manifest.seed,
            games: folder.manifest.games,
            keys: rule_keys(scenario),
            outcomes: rows.map(|row| row.map(outcome)).collect::<Result<_>>()?,
            saved_games: has_games.then(|| SavedGames { folder, metrics: model.row_metrics() }),
        })
    }

    /// Of games that were just played, rounded as their summary would be, so that equal games come out equal.
    pub fn of_tally(tally: &Tally, scenario: &Scenario, model: &dyn Model) -> Self {
        let outcome = |place: usize| {
            let metric = model.metrics()[place].clone();
            let written = |seen: Estimate| {
                Interval::new(to_six_places(seen.mean), (to_six_places(seen.low), to_six_places(seen.high)))
            };
            let saved =
                tally.estimate(place).map(|seen| SavedFigure::of_interval(&metric, written(seen), seen.n));
            Outcome { metric, saved }
        };
        let outcomes = metrics::outcomes(model.metrics()).into_iter().map(outcome).collect();
        Self {
            seed: scenario.seed(),
            games: tally.games(),
            keys: rule_keys(scenario),
            outcomes,
            saved_games: None,
        }
    }

    pub fn metrics(&self) -> impl Iterator<Item = &Metric> {
        self.outcomes.iter().map(|outcome| &outcome.metric)
    }

    pub fn by_name(&self) -> HashMap<&str, &Outcome> {
        self.outcomes.iter().map(|outcome| (&*outcome.metric.name, outcome)).collect()
    }
}

/// The metrics of any of `all`, in the order of the last that has them.
pub fn all_metrics<'a>(all: impl DoubleEndedIterator<Item = &'a Recorded>) -> Vec<&'a Metric> {
    let mut seen = HashSet::new();
    all.rev().flat_map(Recorded::metrics).filter(|metric| seen.insert(&metric.name)).collect()
}

/// A baseline lacks the keys that were added after it. They get the values that a saved scenario's would, unless its
/// rules can no longer be read.
pub fn fill_in_added_keys(sources: &mut [Source], defaults: &Scenario) {
    let all: HashSet<String> =
        sources.iter().flat_map(|source| source.recorded.keys.keys()).cloned().collect();
    let baselines = sources.iter_mut().filter(|source| source.row.kind == SourceKind::Baseline);
    for keys in baselines.map(|source| &mut source.recorded.keys).filter(|keys| keys.len() < all.len()) {
        let sets: Vec<String> = keys.iter().map(|(key, value)| format!("{key}={value}")).collect();
        for (key, value) in
            defaults.with(&sets).iter().flat_map(rule_keys).filter(|(key, _)| all.contains(key))
        {
            keys.entry(key).or_insert(value);
        }
    }
}

/// A model's metrics, by name and by family.
struct Known<'a> {
    metrics: &'a [Metric],
    places: HashMap<&'a str, usize>,
}

impl<'a> Known<'a> {
    fn new(metrics: &'a [Metric]) -> Self {
        let each = || metrics.iter().enumerate().rev();
        let families = each().map(|(place, metric)| (family(&metric.name), place));
        Self {
            metrics,
            places: families.chain(each().map(|(place, metric)| (&*metric.name, place))).collect(),
        }
    }

    /// Its own, or else that of the first of its family.
    fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).or_else(|| self.places.get(family(name))).copied()
    }

    /// Other rules can have further members of a family, or metrics of their own.
    fn describe(&self, name: &str, noise: Option<Noise>) -> Metric {
        let is_fraction = noise.map(|noise| matches!(noise, Noise::Trials(_)));
        let fits = |metric: &&Metric| {
            metric.is_exact()
                || is_fraction.is_none_or(|fraction| fraction != (metric.kind == MetricKind::Mean))
        };
        let mut metric = match self.place(name).map(|place| &self.metrics[place]).filter(fits) {
            Some(metric) => metric.clone(),
            None if is_fraction == Some(true) => {
                MetricSpec::share("", "a rate of the scenario's own").metric()
            }
            None => MetricSpec::mean("", "", "a mean of the scenario's own").signed().metric(),
        };
        metric.name = name.into();
        metric
    }
}
