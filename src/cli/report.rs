//! `candlesim report`: show me.

use std::path::PathBuf;

use super::{compiler_for_results, print, simulate::whole};
use crate::{
    error::Result,
    interrupt,
    jobs::report::{self, Options},
    output::{REPORT_FILES, render_sections},
    report::workbook::MOST_SHEET_ROWS,
    table::Section,
};

/// Turn a folder of results into a web page and a workbook, with findings and charts
#[derive(clap::Args)]
#[command(after_help = examples!("report"))]
pub struct Args {
    /// The results of any command
    folder: PathBuf,

    /// Replace report.html and report.xlsx even if they were edited, or are not candlesim's
    #[arg(long)]
    force: bool,

    /// Carry a table on to another sheet after this many rows [default: all that Excel allows]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_SHEET_ROWS.into()), allow_negative_numbers = true)]
    sheet_rows: Option<u64>,

    /// Do not print the findings
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(Args { folder, force, sheet_rows, quiet }: Args) -> Result<()> {
    interrupt::defer()?;
    let sheet_rows = sheet_rows.map_or(MOST_SHEET_ROWS, |rows| rows as u32);
    let findings = report::write(&compiler_for_results(), &folder, &Options { force, sheet_rows })?;
    let [page, workbook] = REPORT_FILES.map(|file| folder.join(file));
    let whereabouts = Section::new(format!("Open {} or {}", page.display(), workbook.display()), &[]);
    if quiet { Ok(()) } else { print(&render_sections(&[findings, whereabouts])) }
}
