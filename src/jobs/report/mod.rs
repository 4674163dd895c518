//! Makes `report.html` and `report.xlsx` from a folder of results and nothing else.

mod frame;
mod notes;
mod reproduce;
mod saved_job;
mod unplayed;

use std::{io::Write, path::Path};

use saved_job::SavedJob;

use crate::{
    error::{Error, Result},
    model::Compiler,
    output::{Addition, REPORT_FILES, SavedFolder},
    report::{
        Report, html,
        workbook::{self, MOST_SHEET_ROWS},
    },
    table::Section,
};

pub struct Options {
    /// Whether to replace a report that someone has edited or put there.
    pub force: bool,
    /// The most rows of a table on one sheet, below its header.
    pub sheet_rows: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self { force: false, sheet_rows: MOST_SHEET_ROWS }
    }
}

/// Writes both files into `folder`, or neither. Returns the findings, for the terminal.
pub fn write(compiler: &Compiler, folder: &Path, options: &Options) -> Result<Section> {
    SavedFolder::open(folder)?;
    let addition = Addition::open(folder, &REPORT_FILES, options.force)?;
    // Read again, now that no other command can change the folder.
    let saved = SavedFolder::open(folder)?;
    let report = if unplayed::is_unplayed(&saved)? {
        unplayed::report(compiler, &saved)?
    } else {
        let job = SavedJob::open(compiler, folder)?;
        let mut page = job.page()?;
        Report { frame: frame::surround(&job, &mut page)?, page }
    };

    let [html_file, workbook_file] = REPORT_FILES;
    addition.write(html_file, |file| {
        file.write_all(html::render(&report).as_bytes()).map_err(Error::io("write", folder.join(html_file)))
    })?;
    addition.write(workbook_file, |file| {
        let (scratch, path) = (&addition.scratch(), &folder.join(workbook_file));
        workbook::write(
            file,
            &report,
            &saved,
            workbook::Options { sheet_rows: options.sheet_rows, scratch, path },
        )
    })?;
    addition.commit(&saved.manifest)?;

    let headlines = report.page.findings.into_iter().map(|finding| finding.headline);
    let notes = report.frame.cautions.into_iter().chain(headlines).collect();
    Ok(Section { title: report.frame.title, notes, ..Section::default() })
}
