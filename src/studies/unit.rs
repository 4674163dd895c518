//! Figures with enough digits to show a small difference, even in a rare metric.

use crate::stats::MetricKind;

/// How a metric's figures are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// As percentages, which move by points.
    Fraction,
    Plain,
}

impl From<MetricKind> for Unit {
    fn from(kind: MetricKind) -> Self {
        if kind == MetricKind::Mean { Self::Plain } else { Self::Fraction }
    }
}

impl Unit {
    /// `20.4%`
    pub fn level(self, level: f64) -> String {
        self.digits(level) + if self == Self::Fraction { "%" } else { "" }
    }

    /// `1.5 points`
    pub fn distance(self, distance: f64) -> String {
        self.digits(distance.abs()) + if self == Self::Fraction { " points" } else { "" }
    }

    /// `+1.5`, for a column whose heading gives the unit.
    pub fn signed(self, change: f64) -> String {
        format!("{}{}", if change > 0.0 { "+" } else { "" }, self.digits(change))
    }

    /// Three significant digits or so, without trailing zeros.
    fn digits(self, number: f64) -> String {
        let (number, most_places) =
            if self == Self::Fraction { (number * 100.0, 3.0) } else { (number, 6.0) };
        let places = (2.0 - libm::log10(number.abs()).floor()).clamp(1.0, most_places) as usize;
        let text = format!("{number:.places$}");
        match text.trim_end_matches('0').trim_end_matches('.') {
            "-0" => "0".into(),
            text => text.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_about_three_digits() {
        let levels = [1234.56, 150.0, 0.012_345, 0.0, -1e-9].map(|level| Unit::Plain.level(level));
        assert_eq!(levels, ["1234.6", "150", "0.0123", "0", "0"]);
        assert_eq!(Unit::Fraction.level(0.20449), "20.4%");
        assert_eq!(Unit::Fraction.distance(-0.015), "1.5 points");
        assert_eq!([0.03, -0.03].map(|change| Unit::Fraction.signed(change)), ["+3", "-3"]);
    }
}
