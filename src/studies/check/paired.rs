//! Judges the expectations that bound the difference that a change makes, on games that both sides play.

use super::finding::{Finding, Strictness, Test};
use crate::{
    batch::{Batch, Journal},
    error::Result,
    model::{Compiler, Model},
    scenario::{Expectation, Scenario},
    stats::{FEWEST_GAMES, Metric, MetricKind, PairSum, Tally},
    studies::{
        changes::{changes, rule_keys},
        lab::no_games,
    },
    table::{Unit, groups},
    wording::quoted,
};

/// A tally without the change and one with it, and what ties them together for each [`Bound`].
pub type Sums = (Vec<Tally>, Vec<PairSum>);

/// A scenario's rules with one change, and all that is expected of it.
pub struct Changed {
    model: Box<dyn Model>,
    pub bounds: Vec<Bound>,
    /// Why the change can alter no game, if it cannot.
    pub why_idle: Option<String>,
}

/// One metric of one expectation.
pub struct Bound {
    pub expectation: Expectation,
    /// The metric's place without the change, and with it.
    places: [usize; 2],
}

impl Changed {
    /// One for each distinct `with` among the expectations of `scenario`, which `model` plays.
    pub fn compile_all(compiler: &Compiler, scenario: &Scenario, model: &dyn Model) -> Result<Vec<Self>> {
        let compile = |(_, expectations): (_, Vec<&Expectation>)| {
            let changed = scenario.changed_by(expectations[0])?;
            let compiled = compiler.compile(&changed).map_err(|error| expectations[0].blame_change(error))?;
            let why_idle = why_idle([scenario, &changed], expectations[0]);
            Ok(Self { why_idle, ..Self::new(model, compiled, &expectations)? })
        };
        groups(scenario.expected_differences(), |each| each.with.clone()).into_iter().map(compile).collect()
    }

    pub fn new(usual: &dyn Model, model: Box<dyn Model>, expectations: &[&Expectation]) -> Result<Self> {
        let mut bounds = Vec::new();
        for &expectation in expectations {
            let earlier = bounds.len();
            let matched =
                usual.metrics().iter().enumerate().filter(|(_, own)| expectation.matches(&own.name));
            for (place, metric) in matched {
                let is_alike =
                    |other: &Metric| other.name == metric.name && other.is_exact() == metric.is_exact();
                let other = model.metrics().iter().position(is_alike);
                bounds.extend(
                    other.map(|other| Bound { expectation: expectation.clone(), places: [place, other] }),
                );
            }
            if bounds.len() == earlier {
                let pattern = quoted(&expectation.metric);
                return Err(expectation.refusal(format!(
                    "no metric that {pattern} matches exists both with the change and without it"
                )));
            }
        }
        Ok(Self { model, bounds, why_idle: None })
    }

    pub fn no_sums(&self, usual: &dyn Model) -> Sums {
        (vec![no_games(usual), no_games(&*self.model)], vec![PairSum::default(); self.bounds.len()])
    }

    /// Plays the batch under the `usual` rules and under these.
    pub fn play(&self, usual: &dyn Model, journal: &Journal, name: &str, batch: &Batch) -> Result<Sums> {
        let (models, empty) = ([usual, &*self.model], || self.no_sums(usual));
        journal.fold(name, batch, models, [batch.seed; 2], empty, |(tallies, pairs), _, [a, b]| {
            tallies[0].add_game(a);
            tallies[1].add_game(b);
            for (pair, &Bound { places: [in_a, in_b], .. }) in pairs.iter_mut().zip(&self.bounds) {
                if !usual.metrics()[in_a].is_exact() {
                    pair.add(a[in_a], b[in_b]);
                }
            }
        })
    }

    /// The verdict on the bound at `index`.
    pub fn judge(
        &self,
        usual: &dyn Model,
        (tallies, pairs): &Sums,
        index: usize,
        strictness: Strictness,
    ) -> Finding {
        let Bound { expectation, places } = &self.bounds[index];
        let metric = &usual.metrics()[places[0]];
        let kind =
            if metric.kind == self.model.metrics()[places[1]].kind { metric.kind } else { MetricKind::Mean };
        let open = Finding::open(&metric.name, Test::Difference, Unit::from(kind).of_change());
        let open = Finding { allowed: expectation.range(), expectation: Some(expectation.clone()), ..open };
        let [Some(a), Some(b)] = [0, 1].map(|side| tallies[side].sample(places[side])) else { return open };
        // Means are kept to a billionth, so this loses only the error of the subtraction.
        let change = ((b.figure.mean - a.figure.mean) * 1e9).round() / 1e9;
        let seen = Finding { value: Some(change), n: a.figure.n.min(b.figure.n), ..open };
        if seen.n < FEWEST_GAMES && !metric.is_exact() {
            return seen;
        }
        let bounds = |tail| match metric.is_exact() || (self.why_idle.is_some() && change == 0.0) {
            true => (change, change),
            false => pairs[index].bounds(kind, [&a, &b], tallies[0].games(), tail),
        };
        Finding { interval: bounds(strictness.pass), strict_interval: bounds(strictness.fail), ..seen }
            .decided()
    }
}

fn why_idle([usual, changed]: [&Scenario; 2], expectation: &Expectation) -> Option<String> {
    let differing = changes(&rule_keys(usual), &rule_keys(changed));
    if differing.is_empty() {
        return Some(format!("the rules already have {}", quoted(&expectation.change())));
    }
    let reasons = differing.iter().map(|change| {
        let was_idle = change.before.is_none() || usual.why_idle(&change.key).is_some();
        changed.why_idle(&change.key).filter(|_| was_idle)
    });
    reasons.collect::<Option<Vec<_>>>()?.into_iter().next()
}
