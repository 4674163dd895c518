//! `candlesim report`: show me.

use std::path::{Path, PathBuf};

use super::{print, simulate::whole, warn};
use crate::{
    error::Result,
    interrupt,
    output::{Committed, Provenance, ResultFolder, render_sections},
    report::{self, FILES, MOST_SHEET_ROWS, Options},
    table::Section,
    wording::printable,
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

/// The files that `--report` adds.
pub fn additions(asked: bool) -> &'static [&'static str] {
    if asked { &FILES } else { &[] }
}

/// Commits the results, and then adds their report if it was asked for. Returns the folder and its new files.
pub fn commit(folder: ResultFolder, provenance: &Provenance, report: bool) -> Result<(PathBuf, Vec<String>)> {
    let Committed { path, mut files, kept } = folder.commit(provenance)?;
    for name in kept {
        let file = printable(&path.join(name).to_string_lossy());
        warn(&format!("note: {file} was edited, so it is kept; it belongs to the earlier results"));
    }
    if report {
        add_to(&path)?;
        files.extend(FILES.map(String::from));
    }
    Ok((path, files))
}

pub fn add_to(folder: &Path) -> Result<()> {
    report::write(folder, &Options { force: false, sheet_rows: MOST_SHEET_ROWS }).map(drop).inspect_err(
        |_| {
            let folder = printable(&folder.to_string_lossy());
            warn(&format!("note: the results are in {folder}, but their report is not"))
        },
    )
}

fn whereabouts(folder: &Path) -> Section {
    let [page, workbook] = FILES.map(|file| folder.join(file));
    Section { title: format!("Open {} or {}", page.display(), workbook.display()), ..Section::default() }
}
