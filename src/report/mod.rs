//! Draws a [`Page`] and its [`Frame`] as HTML and as a workbook, and a game on its map. It knows no model and no study.

pub mod document;
pub mod html;
mod readings;
pub mod viewer;
pub mod workbook;

use serde::Serialize;

use crate::{
    model::page::{Page, chart::Listing},
    stats::Metric,
    table::Column,
};

/// What whiskers and bands are, unless their chart says otherwise.
const INTERVAL: &str = "95% interval";
const BRACKETS: &str = "A range in brackets is a 95% interval.";

pub struct Report {
    pub frame: Frame,
    pub page: Page,
}

/// What every report has around its findings.
pub struct Frame {
    pub title: String,
    pub description: String,
    /// Short items for the line under the title.
    pub facts: Vec<String>,
    /// What the reader must know before believing anything else.
    pub cautions: Vec<String>,
    /// Remarks on rules that may not do what was meant.
    pub notes: Vec<String>,
    pub reproduction: Reproduction,
    /// The name and text of each scenario file.
    pub scenarios: Vec<(String, String)>,
    pub tables: Vec<Appendix>,
    pub metrics: Vec<Metric>,
}

pub struct Reproduction {
    pub command: String,
    pub note: String,
}

#[derive(Serialize)]
pub struct Appendix {
    pub name: String,
    pub about: &'static str,
    #[serde(skip)]
    pub columns: Vec<Column>,
    pub rows: usize,
    /// Absent if the table is too long.
    pub listing: Option<Listing>,
}
