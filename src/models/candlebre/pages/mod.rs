//! The findings and figures of a run.

mod actions;
mod endings;
mod fates;
mod honor;
pub mod inputs;
mod missions;
mod pace;
mod payoffs;
mod relations;
mod wins;

use crate::{
    error::Result,
    model::{Results, Summary, page::Page},
    models::candlebre::measure::rows::{HONOR, HonorRow},
};

pub fn fill(results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
    page.watched =
        vec![("honor", "means").into(), "honor-causes".into(), "relations".into(), "missions".into()];
    wins::fill(results, summary, page)?;
    endings::fill(results, summary, page)?;
    pace::fill(results, summary, page)?;
    let honor = results.rows(&HONOR)?;
    let counted = Counted::in_table(&honor);
    honor::fill(results, summary, &honor, counted, page)?;
    relations::fill(results, summary, counted, page)?;
    missions::fill(results, page)?;
    payoffs::fill(results, page)?;
    actions::fill(results, page)
}

/// Whom the trajectories of a folder count.
#[derive(Clone, Copy, PartialEq)]
enum Counted {
    Living,
    /// In a folder of release 0.1.0, whose `honor.csv` has no `living` column.
    EliminatedToo,
}

impl Counted {
    fn in_table(honor: &[HonorRow]) -> Self {
        if honor.iter().all(|row| row.living.0.is_some()) { Self::Living } else { Self::EliminatedToo }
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
