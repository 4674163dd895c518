//! `report.html` and `report.xlsx`, made from a folder of results and nothing else.
//!
//! `pages/` reads the tables and says what to show, as a [`Page`] of plain data. The browser and the
//! workbook each draw that same page.

mod chart;
mod columns;
mod frame;
mod html;
mod page;
mod pages;
mod reproduce;
mod row;
mod source;
mod unit;
mod workbook;

use std::path::Path;

use self::{page::Page, source::Source};
use crate::{
    error::{Error, Result},
    output::{Addition, SavedFolder},
    table::Section,
};

pub use workbook::MOST_SHEET_ROWS;

const HTML_FILE: &str = "report.html";
const WORKBOOK_FILE: &str = "report.xlsx";
pub const FILES: [&str; 2] = [HTML_FILE, WORKBOOK_FILE];

pub struct Options {
    /// Whether to replace a report that someone has edited or put there.
    pub force: bool,
    /// The most rows of a table on one sheet, below its header.
    pub sheet_rows: u32,
}

/// Writes both files into `folder`, or neither. Returns the findings, for the terminal.
pub fn write(folder: &Path, options: &Options) -> Result<Section> {
    SavedFolder::open(folder)?;
    let addition = Addition::open(folder, &FILES, options.force)?;
    // Read again, now that no other command can change the folder.
    let source = Source::open(folder)?;
    let mut page = Page::default();
    pages::fill(&source, &mut page)?;
    let frame = frame::surround(&source, &mut page)?;

    addition.write(HTML_FILE, |file| {
        html::write(file, &frame, &page).map_err(Error::io("write", folder.join(HTML_FILE)))
    })?;
    addition.write(WORKBOOK_FILE, |file| {
        workbook::write(file, &source, (&frame, &page), options.sheet_rows, &addition.scratch())
    })?;
    addition.commit(source.manifest())?;

    let headlines = page.findings.iter().map(|finding| finding.headline.clone());
    let notes = frame.cautions.iter().cloned().chain(headlines).collect();
    Ok(Section { title: frame.title, notes, ..Section::default() })
}
