//! How a figure is written for a reader: on the screen, in a verdict and on a page.
//!
//! The page's scripts round nothing: they are handed these texts.

use indicatif::HumanCount;
use serde::Serialize;

use super::to_six_places;
use crate::{
    stats::{Interval, MetricKind},
    wording::number_text,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    #[default]
    Plain,
    /// A fraction of 1, shown as a percentage.
    Percent,
    /// A difference of two such fractions, shown in percentage points.
    Points,
}

impl From<MetricKind> for Unit {
    fn from(kind: MetricKind) -> Self {
        Self::rate_if(kind != MetricKind::Mean)
    }
}

impl Unit {
    pub const NO_DATA: &str = "no data";

    pub fn rate_if(is_rate: bool) -> Self {
        if is_rate { Self::Percent } else { Self::Plain }
    }

    /// The unit of a difference between two figures in this one.
    pub fn of_change(self) -> Self {
        if self == Self::Plain { Self::Plain } else { Self::Points }
    }

    /// `20.4%`, `1.5 points` or `131.3`.
    pub fn show(self, value: f64) -> String {
        self.bare(value) + if self == Self::Points && value.is_finite() { " points" } else { "" }
    }

    /// The size of a change in a figure of this unit, to stand in a sentence.
    pub fn distance(self, change: f64) -> String {
        self.of_change().show(change.abs())
    }

    /// `+1.5`, for a column whose heading gives the unit.
    pub fn signed(self, value: f64) -> String {
        format!(
            "{}{}",
            if value.is_finite() && to_six_places(value) > 0.0 { "+" } else { "" },
            self.bare(value)
        )
    }

    /// `18.1% to 23.1%`
    pub fn bounds(self, interval: Interval) -> String {
        ends(interval, |end| self.bare(end))
    }

    /// `-0.5 to +1.5`
    pub fn signed_bounds(self, interval: Interval) -> String {
        ends(interval, |end| self.signed(end))
    }

    /// `20.5% (18.1% to 23.1%)`
    pub fn with_interval(self, interval: Interval) -> String {
        let has_ends = interval.low.is_finite() && interval.high.is_finite();
        let bounds = if has_ends { self.bounds(interval) } else { "too few games for an interval".into() };
        format!("{} ({bounds})", self.show(interval.mean))
    }

    /// A range that a designer asked for, with every digit. An end that is not finite is open.
    pub fn range(self, min: f64, max: f64) -> String {
        let end = |end: f64| match self {
            Self::Percent => format!("{}%", number_text(to_six_places(end * 100.0))),
            _ => number_text(end),
        };
        match (min.is_finite(), max.is_finite()) {
            (true, true) => format!("{} to {}", end(min), end(max)),
            (true, false) => format!("at least {}", end(min)),
            (false, _) => format!("at most {}", end(max)),
        }
    }

    /// Without the word `points`. A percentage has one decimal, or two significant digits if it is under 1. A plain
    /// number has three significant digits, and keeps a decimal up to 1,000.
    ///
    /// It starts from the six places that a table holds and rounds halves up, as a spreadsheet does, so a figure
    /// reads the same whether or not it has been saved.
    pub fn bare(self, value: f64) -> String {
        if !value.is_finite() {
            return Self::NO_DATA.into();
        }
        if value.abs() >= 1e12 {
            return format!("{value:.2e}");
        }
        let millionths = (value.abs() * 1e6).round() as u64;
        let digits = millionths.checked_ilog10().map_or(0, |power| power + 1);
        // Of the millionths' digits, `all` lie after the point, and `places` of those are shown.
        let (all, places, least) = match self {
            Self::Plain if digits > 9 => (6, 0, 0),
            Self::Plain => (6, (9 - digits).clamp(1, 6), 0),
            Self::Percent | Self::Points => (4, 6u32.saturating_sub(digits).clamp(1, 4), 1),
        };
        let (step, one) = (10u64.pow(all - places), 10u64.pow(places));
        let rounded = (millionths + step / 2) / step;
        let fraction = format!("{:01$}", rounded % one, places as usize);
        let fraction = &fraction[..fraction.trim_end_matches('0').len().max(least)];
        format!(
            "{}{}{}{fraction}{}",
            if value < 0.0 && rounded > 0 { "-" } else { "" },
            HumanCount(rounded / one),
            if fraction.is_empty() { "" } else { "." },
            if self == Self::Percent { "%" } else { "" }
        )
    }
}

fn ends(Interval { low, high, .. }: Interval, show: impl Fn(f64) -> String) -> String {
    if low.is_finite() && high.is_finite() {
        format!("{} to {}", show(low), show(high))
    } else {
        Unit::NO_DATA.into()
    }
}
