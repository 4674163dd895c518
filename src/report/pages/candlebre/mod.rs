//! A run of Candle'Bre.

mod actions;
mod endings;
mod honor;
mod missions;
mod relations;
mod wins;

use super::outcomes::Summary;
use crate::{
    error::Result,
    report::{chart::Point, page::Page, row::Row, source::Source},
};

pub fn fill(source: &Source, summary: &Summary, page: &mut Page) -> Result<()> {
    wins::fill(source, summary, page);
    endings::fill(source, summary, page)?;
    honor::fill(source, summary, page)?;
    relations::fill(source, summary, page)?;
    missions::fill(source, page)?;
    actions::fill(source, page)
}

const PERCENTILES: Option<&str> = Some("middle 90% of games");

/// A turn's figure in `column`, in the band from its 5th to its 95th percentile.
fn percentiles(row: &Row, column: &str) -> Point {
    Point(
        row.number("turn"),
        row.number(column),
        row.number("p05"),
        row.number("p95"),
        row.number("games") as u64,
    )
}
