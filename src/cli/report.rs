//! `candlesim report`: show me.

use std::path::{Path, PathBuf};

use super::{print, simulate::whole, warn};
use crate::{
    error::Result,
    interrupt,
    output::render_sections,
    report::{self, FILES, MOST_SHEET_ROWS, Options},
    table::{Section, printable},
};

const EXAMPLES: &str = "\
Examples:
  candlesim report results                           Write results/report.html and results/report.xlsx
  candlesim run baseline --out results --report      Play and report in one step";

/// Turn a folder of results into a web page and a workbook, with findings and charts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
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
    let findings = report::write(&folder, &Options { force, sheet_rows })?;
    if quiet { Ok(()) } else { print(&render_sections(&[findings, whereabouts(&folder)])) }
}

/// What `--report` does once a command's results are safe in `folder`. Adds to the list of its `files`.
pub fn if_asked(asked: bool, force: bool, folder: &Path, files: &mut Vec<String>) -> Result<()> {
    if asked {
        report::write(folder, &Options { force, sheet_rows: MOST_SHEET_ROWS }).inspect_err(|_| {
            warn(&format!(
                "note: the results are in {}, but their report is not",
                printable(&folder.to_string_lossy())
            ))
        })?;
        files.extend(FILES.map(String::from));
    }
    Ok(())
}

fn whereabouts(folder: &Path) -> Section {
    let [page, workbook] = FILES.map(|file| folder.join(file));
    Section { title: format!("Open {} or {}", page.display(), workbook.display()), ..Section::default() }
}
