//! How a figure is worded, in a finding and on an axis.

use indicatif::HumanCount;
use serde::Serialize;

use crate::{stats::Estimate, studies::wording::digits};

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

impl Unit {
    pub fn rate_if(is_rate: bool) -> Self {
        if is_rate { Self::Percent } else { Self::Plain }
    }

    /// The unit of a difference between two figures in this one.
    pub fn of_change(self) -> Self {
        if self == Self::Plain { Self::Plain } else { Self::Points }
    }

    pub fn show(self, value: f64) -> String {
        self.bare(value) + if self == Self::Points && value.is_finite() { " points" } else { "" }
    }

    pub fn signed(self, value: f64) -> String {
        format!("{}{}", if value > 0.0 { "+" } else { "" }, self.show(value))
    }

    /// As in "20.5% (18.1% to 23.1%)".
    pub fn with_interval(self, Estimate { mean, low, high, .. }: Estimate) -> String {
        if low.is_finite() && high.is_finite() {
            format!("{} ({} to {})", self.show(mean), self.bare(low), self.bare(high))
        } else {
            format!("{} (too few games for an interval)", self.show(mean))
        }
    }

    fn bare(self, value: f64) -> String {
        let hundredths = (value * 1000.0).round() / 10.0 + 0.0;
        let text = match self {
            _ if !value.is_finite() => "no data".into(),
            Self::Percent => format!("{hundredths:.1}%"),
            Self::Points => format!("{hundredths:.1}"),
            Self::Plain if value.abs() < 1000.0 => digits(value, 3),
            Self::Plain => {
                format!("{}{}", if value < 0.0 { "-" } else { "" }, HumanCount(value.abs().round() as u64))
            }
        };
        text.replace('-', "−")
    }
}
