//! The balance that a scenario had when it was last accepted.

use std::collections::BTreeMap;

use super::drift::Side;
use crate::{
    scenario::Scenario,
    stats::{Figure, Layout, Metric, Noise, Tally},
    studies::{
        changes::{RuleKeys, rule_keys},
        metrics::outcomes,
        recorded::Recorded,
    },
    table::to_six_places,
};

pub const BASELINE_GAMES: u64 = 50_000;

/// Figures are kept to six places, as in the tables.
pub const PRECISION: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct Baseline {
    /// The scenario's file, from the baseline file's folder, or the name of a built-in one. Scenarios go by their
    /// names, and this tells two of one name apart.
    pub source: Option<String>,
    pub model: String,
    pub seed: u64,
    pub games: u64,
    /// Every outcome; `None` if no game had data for it.
    pub metrics: BTreeMap<String, Option<Figure>>,
    pub keys: RuleKeys,
}

impl Baseline {
    pub fn record(scenario: &Scenario, metrics: &[Metric], tally: &Tally) -> Self {
        Self {
            source: None,
            model: scenario.model().into(),
            seed: scenario.seed(),
            games: tally.games(),
            metrics: figures(metrics, tally),
            keys: rule_keys(scenario),
        }
    }

    /// With every line that [`Baseline::record`] will write, but no figures.
    pub fn before_play(scenario: &Scenario, metrics: &[Metric]) -> Self {
        Self::record(scenario, metrics, &Tally::new(metrics, &Layout::default()))
    }

    /// To compare it with other saved results. `known` describe its metrics.
    pub fn recorded(&self, known: &[Metric]) -> Recorded {
        Recorded::of_figures(&self.metrics, known, self.seed, self.games, self.keys.clone())
    }

    pub(super) fn side(&self, metric: &str) -> Side {
        Side { figure: self.metrics.get(metric).copied().flatten(), games: self.games }
    }

    /// Whether `tally` has as many games, and every recorded figure to the last digit. One that `metrics` lack
    /// counts against it only if they are `complete`.
    pub(super) fn is_reproduced_by(&self, metrics: &[Metric], tally: &Tally, complete: bool) -> bool {
        tally.games() == self.games && {
            let now = figures(metrics, tally);
            self.metrics.iter().all(|(name, figure)| now.get(name).map_or(!complete, |now| now == figure))
        }
    }
}

fn figures(metrics: &[Metric], tally: &Tally) -> BTreeMap<String, Option<Figure>> {
    outcomes(metrics)
        .into_iter()
        .map(|index| (metrics[index].name.clone(), tally.figure(index).map(rounded)))
        .collect()
}

fn rounded(figure: Figure) -> Figure {
    let noise = match figure.noise {
        Noise::Spread(spread) => Noise::Spread(to_six_places(spread)),
        Noise::Trials(trials) => Noise::Trials(trials.round().max(1.0)),
    };
    Figure { mean: to_six_places(figure.mean), noise, ..figure }
}
