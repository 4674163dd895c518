//! Judges a metric against an `[[expect]]` range.

use serde::{Deserialize, Serialize};

use super::{
    drift::FEWEST_GAMES,
    finding::{Bounds, Finding, Strictness, Test},
};
use crate::{
    scenario::Expectation,
    stats::{Figure, Merge, Metric, Noise, Observation, Restorable, critical},
};

/// A mean that has not varied in this many games is, at the last look, taken to be a constant.
const GAMES_TO_TRUST_A_CONSTANT: u64 = 1000;

/// While a handful of games make a mean's whole spread, one yet to come may lie this many times further out.
const UNSEEN_BURST: f64 = 10.0;

pub struct Range {
    /// Which expectation it comes from.
    pub expectation: usize,
    pub metric: usize,
    pub allowed: Bounds,
}

impl Range {
    /// One for each metric that each expectation matches.
    pub fn of_all(expectations: &[Expectation], metrics: &[Metric]) -> Vec<Self> {
        let mut ranges = Vec::new();
        for (expectation, wanted) in expectations.iter().enumerate() {
            let allowed = wanted.range();
            let matched = (0..metrics.len()).filter(|&metric| wanted.matches(&metrics[metric].name));
            ranges.extend(matched.map(|metric| Self { expectation, metric, allowed }));
        }
        ranges
    }

    pub fn judge(
        &self,
        metric: &Metric,
        figure: Option<Figure>,
        span: &Span,
        strictness: Strictness,
    ) -> Finding {
        let open = Finding {
            allowed: self.allowed,
            ..Finding::open(&metric.name, Test::Expect, metric.kind.into())
        };
        let Some(figure) = figure else { return open };
        let constant =
            span.least == span.most && strictness.last_look && figure.n >= GAMES_TO_TRUST_A_CONSTANT;
        let interval = match figure.noise {
            Noise::Spread(_) if constant => (figure.mean, figure.mean),
            _ => span.bounds(&figure, strictness.pass),
        };
        let strict_interval = span.bounds(&figure, strictness.fail);
        Finding { value: Some(figure.mean), n: figure.n, interval, strict_interval, ..open }.decided()
    }
}

/// The least and the most that a metric was in any game.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "Option<(f64, f64)>", from = "Option<(f64, f64)>")]
pub struct Span {
    least: f64,
    most: f64,
}

impl Default for Span {
    fn default() -> Self {
        Self { least: f64::INFINITY, most: f64::NEG_INFINITY }
    }
}

/// JSON has no infinities.
impl From<Span> for Option<(f64, f64)> {
    fn from(Span { least, most }: Span) -> Self {
        (least <= most).then_some((least, most))
    }
}

impl From<Option<(f64, f64)>> for Span {
    fn from(ends: Option<(f64, f64)>) -> Self {
        ends.map_or_else(Self::default, |(least, most)| Self { least, most })
    }
}

impl Restorable for Span {
    fn could_come_from(&self, _: &Self, _: u64) -> bool {
        self.least <= self.most || self.least == f64::INFINITY
    }
}

impl Span {
    pub fn add(&mut self, seen: Observation) {
        if seen.has_data() {
            self.merge(Self { least: seen.value, most: seen.value });
        }
    }

    /// Student's interval is too short on the side where a mean's rare, large values lie. As in Bernstein's
    /// inequality, each side gets room for a few more games like the furthest seen, or 1 away if none varied.
    fn bounds(&self, figure: &Figure, tail: f64) -> Bounds {
        let (low, high) = figure.bounds(tail);
        if matches!(figure.noise, Noise::Trials(_)) || figure.n < 2 {
            return (low, high);
        }
        let (below, above) = if self.least == self.most {
            (1.0, 1.0)
        } else {
            (figure.mean - self.least, self.most - figure.mean)
        };
        let telling_games = figure.n as f64 * (figure.spread() / below.max(above)).powi(2);
        let burst = if telling_games < FEWEST_GAMES as f64 { UNSEEN_BURST } else { 1.0 };
        let unseen = burst * critical(tail, figure.n - 1).powi(2) / 2.0 / figure.n as f64;
        // What was never negative, such as a count, is taken to stay so.
        let floor = if self.least >= 0.0 { 0.0 } else { f64::NEG_INFINITY };
        ((low - unseen * below).max(floor), high + unseen * above)
    }
}

impl Merge for Span {
    fn merge(&mut self, other: Self) {
        *self = Self { least: self.least.min(other.least), most: self.most.max(other.most) };
    }
}
