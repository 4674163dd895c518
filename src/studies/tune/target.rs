//! The ranges that a tuning must bring its metrics into.

use crate::{
    error::{Error, Result},
    model::{Allowed, Model, Slip, allowed_ranges},
    scenario::{Expectation, Scenario, toml_text},
    stats::{FEWEST_GAMES, Fit, Interval, Metric, MetricKind},
    studies::metrics::{self, Measured},
    wording::{number_text, quoted},
};

/// A pattern of metrics and their range. An open end is infinite.
pub struct Wish {
    pattern: String,
    min: f64,
    max: f64,
}

impl Wish {
    /// Reads `METRIC=MIN..MAX`, where either end may be left out.
    pub fn from_flag(flag: &str) -> Result<Self> {
        let refuse = |cause| Error::Input(format!("--expect {}: {cause}", quoted(flag)));
        let misshapen = || {
            refuse(
                "write METRIC=MIN..MAX, as in turns=80..120; one end may be left out, and a rate of 20% is 0.2",
            )
        };
        let (pattern, range) = flag.split_once('=').ok_or_else(misshapen)?;
        let (min, max) =
            range.split_once("..").filter(|(_, max)| !max.starts_with('.')).ok_or_else(misshapen)?;
        let end = |text: &str, open: f64| match text.trim() {
            "" => Ok(open),
            text => text.parse().ok().filter(|end: &f64| end.is_finite()).ok_or_else(misshapen),
        };
        match (end(min, f64::NEG_INFINITY)?, end(max, f64::INFINITY)?) {
            (min, max) if min.is_infinite() && max.is_infinite() => Err(misshapen()),
            (min, max) if min > max => Err(refuse("a range runs from low to high")),
            (min, max) => Ok(Self { pattern: pattern.trim().into(), min, max }),
        }
    }

    pub fn patterns(wishes: &[Self]) -> Vec<String> {
        wishes.iter().map(|wish| wish.pattern.clone()).collect()
    }

    pub fn to_toml(&self) -> String {
        let ends = [("min", self.min), ("max", self.max)].into_iter().filter(|(_, end)| end.is_finite());
        let ends: String = ends.map(|(name, end)| format!("{name} = {}\n", number_text(end))).collect();
        format!("\n[[expect]]\nmetric = {}\n{ends}", toml_text(&self.pattern))
    }
}

pub struct Target {
    pub metric: Metric,
    pub min: f64,
    pub max: f64,
}

impl Target {
    /// One for each metric that is wished for. As in a file that extends the scenario, `wishes` replace its
    /// unnamed expectations of the same pattern and add to the others.
    pub fn gather(scenario: &Scenario, model: &dyn Model, wishes: &[Wish]) -> Result<Vec<Self>> {
        let is_kept =
            |old: &&Expectation| old.name.is_some() || wishes.iter().all(|new| new.pattern != old.metric);
        let kept: Vec<_> = scenario.expectations().iter().filter(is_kept).collect();
        metrics::matching(model.metrics(), &Wish::patterns(wishes))?;
        let all = kept.iter().map(|old| (&*old.metric, old.range()));
        let all: Vec<_> =
            all.chain(wishes.iter().map(|wish| (&*wish.pattern, (wish.min, wish.max)))).collect();
        let allowed = allowed_ranges(&all, model).map_err(|Slip { wish, cause }| match kept.get(wish) {
            Some(expectation) => expectation.refusal(cause),
            None => Error::Input(format!("--expect: {cause}")),
        })?;
        if allowed.is_empty() {
            let unjudged = scenario.unjudged_differences().map(|why| format!("\n{why}")).unwrap_or_default();
            return Err(Error::Input(format!(
                "there is nothing to aim at: give the scenario an [[expect]], or add --expect METRIC=MIN..MAX{unjudged}"
            )));
        }
        let target = |Allowed { metric, range: (min, max), .. }| Self {
            metric: model.metrics()[metric].clone(),
            min,
            max,
        };
        Ok(allowed.into_iter().map(target).collect())
    }

    /// The range less `margin` at each end that the metric could cross. A narrow one closes on its middle.
    pub fn aim(&self, margin: f64) -> (f64, f64) {
        let is_fraction = self.metric.kind != MetricKind::Mean;
        let min = if is_fraction && self.min <= 0.0 { f64::NEG_INFINITY } else { self.min };
        let max = if is_fraction && self.max >= 1.0 { f64::INFINITY } else { self.max };
        let margin = margin.min((max - min) / 2.0);
        (min + margin, max - margin)
    }

    pub fn interval(&self, Measured { estimate, sample }: Measured) -> Interval {
        if sample.is_constant() && estimate.n >= FEWEST_GAMES {
            Interval::new(estimate.mean, sample.bounds_against((self.min, self.max), 0.025))
        } else {
            estimate.into()
        }
    }

    /// A metric with no data in `games` misses its target, if those are enough to say so.
    pub fn judge(&self, measured: Option<Measured>, games: u64) -> Fit {
        match measured {
            None if games >= FEWEST_GAMES => Fit::Missed,
            Some(seen) if seen.estimate.n >= FEWEST_GAMES || self.metric.is_exact() => {
                self.interval(seen).fit(self.min, self.max)
            }
            _ => Fit::Unsure,
        }
    }
}
