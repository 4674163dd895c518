//! The verdict on one metric, and the figures behind it.

use super::baseline::PRECISION;
use crate::{
    named::named,
    scenario::Expectation,
    stats::FEWEST_GAMES,
    table::{Unit, to_six_places},
    wording::counted,
};

named! {
    /// From best to worst.
    pub enum Verdict { Pass, Inconclusive, Fail }
}

named! {
    pub enum Test {
        /// It lies in an `[[expect]]` range.
        Expect,
        /// The difference that a change makes to it lies in an `[[expect]]` range.
        Difference,
        /// It lies near the baseline's figure.
        Drift,
        /// It is too rare to estimate, but has data in about as many games as it had.
        Frequency,
        /// It is in the baseline, but is no longer reported.
        Missing,
    }
}

impl Test {
    /// Whether an `[[expect]]` asked for it, and not a baseline.
    pub fn is_expected(self) -> bool {
        matches!(self, Self::Expect | Self::Difference)
    }
}

/// The chances of error, on each side, that one look allows one metric.
#[derive(Clone, Copy)]
pub struct Strictness {
    /// Not divided among the metrics: a check passes only if all do, so their errors do not add up.
    pub pass: f64,
    /// Divided among them, since any one can fail a check.
    pub fail: f64,
    pub last_look: bool,
}

pub type Bounds = (f64, f64);

pub const UNBOUNDED: Bounds = (f64::NEG_INFINITY, f64::INFINITY);

#[derive(Clone, Debug)]
pub struct Finding {
    pub metric: String,
    pub test: Test,
    /// What asked for it; the last, if several without names are judged together.
    pub expectation: Option<Expectation>,
    pub unit: Unit,
    pub verdict: Verdict,
    pub value: Option<f64>,
    /// The games that gave data.
    pub n: u64,
    pub baseline: Option<f64>,
    pub allowed: Bounds,
    /// It passes when this lies within what is allowed.
    pub interval: Bounds,
    /// It fails when this lies wholly outside.
    pub strict_interval: Bounds,
    /// How many times the usual tolerance it was given, for having data in few games.
    pub widening: f64,
}

impl Finding {
    /// One that knows nothing yet.
    pub fn open(metric: &str, test: Test, unit: Unit) -> Self {
        Self {
            metric: metric.to_owned(),
            test,
            expectation: None,
            unit,
            verdict: Verdict::Inconclusive,
            value: None,
            n: 0,
            baseline: None,
            allowed: UNBOUNDED,
            interval: UNBOUNDED,
            strict_interval: UNBOUNDED,
            widening: 1.0,
        }
    }

    pub fn missing(metric: &str) -> Self {
        Self { verdict: Verdict::Fail, ..Self::open(metric, Test::Missing, Unit::Plain) }
    }

    /// With the verdict that its intervals give.
    pub fn decided(self) -> Self {
        let (min, max) = self.allowed;
        let verdict = if self.strict_interval.1 < min || self.strict_interval.0 > max {
            Verdict::Fail
        } else if min <= self.interval.0 && self.interval.1 <= max {
            Verdict::Pass
        } else {
            Verdict::Inconclusive
        };
        Self { verdict, ..self }
    }

    /// For a metric that gave the baseline's figure on the baseline's own games, where luck plays no part.
    pub fn unmoved(self) -> Self {
        let exact = self.baseline.map_or(UNBOUNDED, |figure| (figure, figure));
        Self { verdict: Verdict::Pass, interval: exact, strict_interval: exact, ..self }
    }

    pub fn change(&self) -> Option<f64> {
        Some(self.value? - self.baseline?)
    }

    pub fn tolerance(&self) -> f64 {
        (self.allowed.1 - self.allowed.0) / 2.0
    }

    /// What is allowed, in words.
    pub fn limits(&self) -> String {
        let (min, max) = self.allowed;
        match self.unit {
            Unit::Points => {
                Unit::Plain.range(to_six_places(100.0 * min), to_six_places(100.0 * max)) + " points"
            }
            unit => unit.range(min, max),
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.expectation.as_ref()?.name.as_deref()
    }

    /// What was measured.
    fn subject(&self) -> String {
        match self.expectation.as_ref().filter(|_| self.test == Test::Difference) {
            Some(expectation) => format!("the change in {} with {}", self.metric, expectation.change()),
            None => self.metric.clone(),
        }
    }

    /// What an expectation asks of it, which is the same in every check.
    pub fn claim(&self) -> String {
        match self.name() {
            Some(name) => format!("{name}: {}", self.metric),
            None => format!("{} is {}", self.subject(), self.limits()),
        }
    }

    /// What was found, as a sentence.
    pub fn sentence(&self) -> String {
        match &self.expectation {
            Some(expectation) => expectation.introduce(self.bare_sentence()),
            None => self.bare_sentence(),
        }
    }

    fn bare_sentence(&self) -> String {
        let (metric, Self { unit, interval: (low, high), .. }) = (&self.subject(), self);
        // The baseline's own luck can carry the interval of a drift past what a rate can be.
        let level =
            |level: f64| unit.show(if *unit == Unit::Percent { level.clamp(0.0, 1.0) } else { level });
        let interval = match low.is_finite() && high.is_finite() && low < high {
            true if *unit == Unit::Points => format!(" ({} to {})", unit.bare(*low), unit.bare(*high)),
            true => format!(" ({} to {})", level(*low), level(*high)),
            false => String::new(),
        };
        match (self.test, self.value, self.baseline) {
            (Test::Missing, ..) => format!("{metric} is in the baseline, but these rules do not report it."),
            (_, None, _) => format!("{metric} had no data in any game."),
            (Test::Expect | Test::Difference, Some(_), _)
                if self.n < FEWEST_GAMES && self.verdict == Verdict::Inconclusive =>
            {
                format!("{metric} had data in {}, too few to judge.", counted(self.n, "game"))
            }
            (Test::Drift, Some(value), None) => {
                format!("{metric} is {}, and had no data in the baseline.", level(value))
            }
            (_, Some(value), None) => {
                format!("{metric} is {}{interval}, and should be {}.", level(value), self.limits())
            }
            (test, Some(value), Some(old)) => {
                let subject = match test {
                    Test::Frequency => format!("The share of games with data for {metric}"),
                    _ => metric.clone(),
                };
                let (way, by) = (if value < old { "fell" } else { "rose" }, unit.distance(value - old));
                let moved = match (value - old).abs() < PRECISION {
                    true => "stayed at".into(),
                    false => format!("{way} by {by}, from {} to", level(old)),
                };
                if self.interval == UNBOUNDED {
                    return format!(
                        "{subject} {moved} {}, in too few games to rule out a rare change.",
                        level(value)
                    );
                }
                let tolerance = unit.distance(self.tolerance());
                format!("{subject} {moved} {}{interval}; the tolerance is {tolerance}.", level(value))
            }
        }
    }
}
