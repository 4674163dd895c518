//! Named numbers that every game reports.

use std::{borrow::Cow, fmt::Display};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metric {
    pub name: String,
    pub kind: MetricKind,
    pub role: Role,
    /// What a mean counts, such as `turns`. Empty for a fraction.
    pub unit: &'static str,
    pub(super) values: Values,
    /// A mean to which a game can give several cases, or none.
    pub is_pooled: bool,
    /// The scenario declares it.
    pub is_own: bool,
    about: Cow<'static, str>,
}

impl Metric {
    /// One with no description.
    #[cfg(test)]
    pub fn new(name: impl Into<String>, kind: MetricKind, role: Role) -> Self {
        Self {
            name: name.into(),
            kind,
            role,
            unit: "",
            values: Values::Unsigned,
            is_pooled: false,
            is_own: false,
            about: "".into(),
        }
    }

    /// Whether it may be negative, if it is a mean.
    pub fn is_signed(&self) -> bool {
        self.values != Values::Unsigned
    }

    /// One that is written as a formula: the mean of some cases, of which a game may have `several`.
    pub fn of_cases(name: String, about: String, is_flag: bool, several: bool, is_own: bool) -> Self {
        let kind = match (is_flag, several) {
            (true, true) => MetricKind::Share,
            (true, false) => MetricKind::Rate,
            (false, _) => MetricKind::Mean,
        };
        // The shipped ones all count something.
        let values = if is_own && !is_flag { Values::Signed } else { Values::Unsigned };
        let (is_pooled, about) = (several && !is_flag, about.replace("{}", "{ }").into());
        Self { name, kind, role: Role::Outcome, unit: "", values, is_pooled, is_own, about }
    }

    pub fn is_exact(&self) -> bool {
        self.values == Values::Exact
    }

    /// What it measures, as the subject of a sentence.
    pub fn about(&self) -> String {
        let (mut members, mut pieces) = (self.name.split('.').skip(1), self.about.split("{}"));
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| text + members.next().unwrap_or_default() + piece)
    }
}

/// Declares a metric, or a family of them with one for each member, as `win_rate.F`.
#[derive(Clone, Copy)]
pub struct MetricSpec {
    pub name: &'static str,
    kind: MetricKind,
    role: Role,
    unit: &'static str,
    values: Values,
    /// A noun phrase. Each `{}` stands for the next dotted part of a member's name.
    about: &'static str,
}

impl MetricSpec {
    pub const fn rate(name: &'static str, about: &'static str) -> Self {
        Self { kind: MetricKind::Rate, ..Self::mean(name, "", about) }
    }

    pub const fn share(name: &'static str, about: &'static str) -> Self {
        Self { kind: MetricKind::Share, ..Self::mean(name, "", about) }
    }

    pub const fn mean(name: &'static str, unit: &'static str, about: &'static str) -> Self {
        Self { name, kind: MetricKind::Mean, role: Role::Outcome, unit, values: Values::Unsigned, about }
    }

    pub const fn cause(name: &'static str, unit: &'static str, about: &'static str) -> Self {
        Self { role: Role::Cause, ..Self::mean(name, unit, about).signed() }
    }

    /// For a mean that can be negative, so that its interval may cross 0 before any game has.
    pub const fn signed(self) -> Self {
        Self { values: Values::Signed, ..self }
    }

    /// For a figure that is worked out and not rolled, so that it is the same in every game. A model lists these last.
    pub const fn exact(self) -> Self {
        Self { values: Values::Exact, ..self }
    }

    pub fn metric(&self) -> Metric {
        self.named(self.name.into())
    }

    pub fn member(&self, member: impl Display) -> Metric {
        self.named(format!("{}.{member}", self.name))
    }

    /// The member that `metric` is of this family, if it is one.
    pub fn member_of<'a>(&self, metric: &'a str) -> Option<&'a str> {
        metric.strip_prefix(self.name)?.strip_prefix('.')
    }

    fn named(&self, name: String) -> Metric {
        let Self { kind, role, unit, values, about, .. } = *self;
        Metric { name, kind, role, unit, values, is_pooled: false, is_own: false, about: about.into() }
    }
}

/// `win_rate` of `win_rate.F`.
pub fn family(metric: &str) -> &str {
    metric.split_once('.').map_or(metric, |(family, _)| family)
}

/// What a game reports, which decides the interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetricKind {
    /// Yes or no: [`Observation::flag`].
    Rate,
    /// Any number: [`Observation::of`].
    Mean,
    /// Successes over attempts: [`Observation::share`].
    Share,
}

/// What a model knows of a metric's values before any game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Values {
    Unsigned,
    Signed,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A balance number, listed in the summary.
    Outcome,
    /// Explains why outcomes differ between two scenarios.
    Cause,
}

/// What one game says of one metric. Every kind of metric is the sum of values over the sum of weights.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Observation {
    pub value: f64,
    /// Zero when the game has no data.
    pub weight: f64,
}

impl Observation {
    pub fn of(value: f64) -> Self {
        Self { value, weight: 1.0 }
    }

    /// No data unless `applies`.
    pub fn of_if(applies: bool, value: f64) -> Self {
        if applies { Self::of(value) } else { Self::default() }
    }

    pub fn flag(hit: bool) -> Self {
        Self::of(hit.into())
    }

    pub fn share(successes: f64, attempts: f64) -> Self {
        Self { value: successes, weight: attempts }
    }

    pub fn has_data(self) -> bool {
        self.weight > 0.0 && self.value.is_finite()
    }
}
