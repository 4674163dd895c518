//! Numbers and lists as a verdict says them.

use crate::{stats::MetricKind, wording::number_text};

/// A metric's value: a rate as a percentage, anything else to four digits.
pub fn level(kind: MetricKind, value: f64) -> String {
    match kind {
        _ if !value.is_finite() => "-".into(),
        MetricKind::Mean => digits(value, 4),
        MetricKind::Rate | MetricKind::Share => format!("{:.1}%", value * 100.0),
    }
}

/// A change in a metric, with its sign. That of a rate is in percentage points.
pub fn change(kind: MetricKind, value: f64) -> String {
    match kind {
        _ if !value.is_finite() => "-".into(),
        MetricKind::Mean => format!("{}{}", if value < 0.0 { "" } else { "+" }, digits(value, 3)),
        MetricKind::Rate | MetricKind::Share => format!("{:+.1}", (value * 1000.0).round() / 10.0 + 0.0),
    }
}

/// The size of a change, to stand in a sentence.
pub fn amount(kind: MetricKind, value: f64) -> String {
    format!("{}{}", change(kind, value.abs()).trim_start_matches('+'), unit(kind))
}

/// What follows a [`change`] in a sentence.
pub fn unit(kind: MetricKind) -> &'static str {
    if kind == MetricKind::Mean { "" } else { " points" }
}

pub fn digits(value: f64, count: usize) -> String {
    number_text(rounded(value, count))
}

/// To `count` significant digits.
pub fn rounded(value: f64, count: usize) -> f64 {
    format!("{value:.*e}", count - 1).parse().unwrap_or(value) + 0.0
}
