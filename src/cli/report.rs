//! `candlesim report`: show me.

use std::path::{Path, PathBuf};

use super::{
    close, compiler_for_results, print,
    simulate::{CsvFlags, whole},
    start,
};
use crate::{
    error::{Error, Result},
    files::expand,
    interrupt,
    jobs::{
        Output,
        recorded::is_record,
        report::{self, Options},
        unplayed,
    },
    output::{REPORT_FILES, render_sections},
    report::workbook::MOST_SHEET_ROWS,
    table::Section,
};

/// Turn a folder of results into a web page and a workbook, or draw how balance moved over several
#[derive(clap::Args)]
#[command(after_help = examples!("report"))]
pub struct Args {
    /// The results of any command; or several run folders or baselines, oldest first
    #[arg(required = true, value_name = "FOLDER")]
    paths: Vec<PathBuf>,

    /// Where to write the report of several [default: a fresh folder under reports/runs/]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// The scenario to take from baselines that hold several
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    #[command(flatten)]
    csv: CsvFlags,

    /// Replace report.html and report.xlsx even if they were edited, or are not candlesim's; with --out, replace
    /// earlier results there
    #[arg(long)]
    force: bool,

    /// Carry a table on to another sheet after this many rows [default: all that Excel allows]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_SHEET_ROWS.into()), allow_negative_numbers = true)]
    sheet_rows: Option<u64>,

    /// Do not print the findings
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(Args { paths, out, name, csv, force, sheet_rows, quiet }: Args) -> Result<()> {
    let options = Options { force, sheet_rows: sheet_rows.map_or(MOST_SHEET_ROWS, |rows| rows as u32) };
    let paths = paths.iter().map(|path| expand(path)).collect::<Result<Vec<_>>>()?.concat();
    match &paths[..] {
        [file] if file.is_file() && is_record(file) => Err(Error::Input(format!(
            "{} is a baseline, and it takes two or more to show how balance moved",
            file.display()
        ))),
        [_] if out.is_some() || name.is_some() || !csv.dialect.is_default() => Err(Error::Input(
            "--out, --name and --csv-dialect are for several folders or baselines; the report of one goes into it".into(),
        )),
        [folder] => report_on(folder, &options, quiet),
        _ => {
            let context = start(compiler_for_results(), Some(1), quiet)?;
            let output = Output { folder: out, force, report: true, dialect: csv.dialect, ..Output::default() };
            close(Some(unplayed::history(&context, &paths, name.as_deref(), &output, &options)?), quiet)
        }
    }
}

fn report_on(folder: &Path, options: &Options, quiet: bool) -> Result<()> {
    interrupt::defer()?;
    let findings = report::write(&compiler_for_results(), folder, options)?;
    let [page, workbook] = REPORT_FILES.map(|file| folder.join(file));
    let whereabouts = Section::new(format!("Open {} or {}", page.display(), workbook.display()), &[]);
    if quiet { Ok(()) } else { print(&render_sections(&[findings, whereabouts])) }
}
