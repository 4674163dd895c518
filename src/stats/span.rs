//! The least and the most of a series.

use serde::{Deserialize, Serialize};

use super::Merge;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Option<(f64, f64)>", from = "Option<(f64, f64)>")]
pub struct Span {
    pub least: f64,
    pub most: f64,
}

impl Span {
    #[inline]
    pub fn add(&mut self, x: f64) {
        // This turns -0 into 0, or the sign of an end would depend on which came first.
        self.merge(Self { least: x + 0.0, most: x + 0.0 });
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }
}

impl Default for Span {
    fn default() -> Self {
        Self { least: f64::INFINITY, most: f64::NEG_INFINITY }
    }
}

impl Merge for Span {
    #[inline]
    fn merge(&mut self, other: Self) {
        self.least = if other.least < self.least { other.least } else { self.least };
        self.most = if other.most > self.most { other.most } else { self.most };
    }
}

/// JSON has no infinities.
impl From<Span> for Option<(f64, f64)> {
    fn from(span: Span) -> Self {
        (!span.is_empty()).then_some((span.least, span.most))
    }
}

impl From<Option<(f64, f64)>> for Span {
    fn from(ends: Option<(f64, f64)>) -> Self {
        ends.map_or_else(Self::default, |(least, most)| Self { least, most })
    }
}
