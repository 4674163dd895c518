//! Named numbers that every game reports.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Metric {
    pub name: String,
    pub kind: MetricKind,
    pub role: Role,
}

impl Metric {
    pub fn new(name: impl Into<String>, kind: MetricKind, role: Role) -> Self {
        Self { name: name.into(), kind, role }
    }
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
