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
    let counted = Counted::in_table(&source.rows("honor")?);
    honor::fill(source, summary, counted, page)?;
    relations::fill(source, summary, counted, page)?;
    missions::fill(source, page)?;
    actions::fill(source, page)
}

/// Whom the trajectories of a folder count.
#[derive(Clone, Copy, PartialEq)]
enum Counted {
    Living,
    /// In a folder of release 0.1.0, whose `honor.csv` has no `living` column.
    EliminatedToo,
}

impl Counted {
    fn in_table(honor: &[Row]) -> Self {
        if honor.iter().all(|row| row.number("living").is_finite()) {
            Self::Living
        } else {
            Self::EliminatedToo
        }
    }

    fn caption(self) -> &'static str {
        match self {
            Self::Living => {
                "Each turn counts the games that lasted that long, and the factions still in play."
            }
            Self::EliminatedToo => {
                "This folder counts eliminated factions at their last figures. Run it again to leave them out."
            }
        }
    }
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
