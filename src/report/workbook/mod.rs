//! The page and the tables as an Excel workbook.

mod charts;
mod tables;

use std::{
    fs::File,
    io::{self, BufWriter},
    panic::{self, AssertUnwindSafe},
    path::Path,
};

use super::{BRACKETS, Frame, Report};
use crate::{
    error::{Error, Result},
    model::{
        MetricIndex,
        page::{Page, Tone, chart::INK},
    },
    table::TableSource,
};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};

/// Excel's limit, less the header.
pub const MOST_SHEET_ROWS: u32 = 1_048_575;
const MOST_CHARACTERS: usize = 32_767;

/// Writing a table can fail on either side.
enum Failure {
    Reading(Error),
    Writing(XlsxError),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Reading(error)
    }
}

impl From<XlsxError> for Failure {
    fn from(error: XlsxError) -> Self {
        Self::Writing(error)
    }
}

pub struct Options<'a> {
    /// The most rows of a table on one sheet, below its header.
    pub sheet_rows: u32,
    /// Rows wait in files here, so memory does not grow with them.
    pub scratch: &'a Path,
    /// Where the workbook is going, for messages.
    pub path: &'a Path,
}

/// `source` has the rows of the frame's tables.
pub fn write(
    out: &mut BufWriter<File>,
    Report { frame, page }: &Report,
    source: &dyn TableSource,
    Options { sheet_rows, scratch, path }: Options,
) -> Result<()> {
    let build = || -> std::result::Result<(), Failure> {
        let mut workbook = Workbook::new();
        workbook.set_tempdir(scratch)?;
        // A fixed date, so that the same results give the same bytes.
        let made = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_title(&frame.title).set_creation_datetime(&made));
        workbook.push_worksheet(findings(frame, page, sheet_rows)?);
        charts::sheets(page)?.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
        workbook.push_worksheet(tables::glossary(frame)?);
        let metrics = MetricIndex::new(&frame.metrics);
        for table in &frame.tables {
            tables::copy(&mut workbook, source, table, &metrics, sheet_rows)?;
        }
        Ok(workbook.save_to_writer(&mut *out)?)
    };
    unless_it_panics(build).map_err(|failure| match failure {
        Failure::Reading(error) => error,
        Failure::Writing(error) => Error::io("write", path)(io::Error::other(error)),
    })
}

/// rust_xlsxwriter panics where it cannot write a temporary file, as on a full disk.
fn unless_it_panics(
    build: impl FnOnce() -> std::result::Result<(), Failure>,
) -> std::result::Result<(), Failure> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(hook);
    outcome.unwrap_or_else(|payload| {
        let cause = payload.downcast_ref::<String>().map_or("the workbook's writer failed", String::as_str);
        Err(XlsxError::IoError(io::Error::other(cause)).into())
    })
}

fn findings(frame: &Frame, page: &Page, sheet_rows: u32) -> std::result::Result<Worksheet, XlsxError> {
    const WIDTHS: [usize; 3] = [13, 52, 90];
    let mut sheet = named("Findings")?;
    sheet.set_screen_gridlines(false);
    for (column, width) in (0..).zip(WIDTHS) {
        sheet.set_column_width(column, width as f64)?;
    }
    sheet.write_string_with_format(0, 0, &frame.title, &Format::new().set_bold().set_font_size(16))?;
    sheet.write_string(1, 0, fitted(&frame.description))?.write_string(
        2,
        0,
        format!("{}. {BRACKETS}", frame.facts.join(" · ")),
    )?;

    let line =
        |label, tone, headline: &str, evidence: &str| (label, tone, [headline, evidence].map(String::from));
    let cautions =
        frame.cautions.iter().map(|caution| line("Caution", Tone::Problem, "Read this first.", caution));
    let notes =
        frame.notes.iter().map(|note| line("Note", Tone::Fact, "A rule may not do what was meant.", note));
    let findings = page.findings.iter().map(|it| line(it.tone.label(), it.tone, &it.headline, &it.evidence));
    let splits = frame.tables.iter().filter(|table| table.rows > sheet_rows as usize).map(|table| {
        let sheets = table.rows.div_ceil(sheet_rows as usize);
        let headline = format!("{}.csv is split across {sheets} sheets.", table.name);
        line(
            "Note",
            Tone::Fact,
            &headline,
            &format!("It has {} rows, and all are here, in order.", table.rows),
        )
    });
    let again = line("Reproduce", Tone::Fact, &frame.reproduction.note, &frame.reproduction.command);
    for (row, (label, tone, [headline, evidence])) in
        (4..).zip(cautions.chain(notes).chain(findings).chain(splits).chain([again]))
    {
        let colour = match tone {
            Tone::Problem => "#b34700",
            Tone::Good => "#00704f",
            Tone::Unsure | Tone::Fact => "#5b6577",
        };
        let lines = (headline.len() / (WIDTHS[1] - 6)).max(evidence.len() / (WIDTHS[2] - 4)) + 1;
        sheet.set_row_height(row, (lines * 15 + 8).min(400) as f64)?;
        sheet.write_string_with_format(row, 0, label, &wrapped().set_font_color(colour))?;
        sheet.write_string_with_format(row, 1, fitted(&headline), &wrapped().set_bold())?;
        sheet.write_string_with_format(row, 2, fitted(&evidence), &wrapped())?;
    }
    Ok(sheet)
}

/// A sheet that prints one page wide.
fn named(name: &str) -> std::result::Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name(name)?.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(sheet)
}

fn wrapped() -> Format {
    Format::new().set_text_wrap().set_align(FormatAlign::Top)
}

fn header() -> Format {
    Format::new().set_bold().set_font_color("#ffffff").set_background_color(INK)
}

/// Text that is too long for a cell says where it was cut.
fn fitted(text: &str) -> String {
    const MARK: &str = "… (cut at Excel's limit)";
    if text.len() <= MOST_CHARACTERS {
        return text.into();
    }
    format!("{}{MARK}", &text[..text.floor_char_boundary(MOST_CHARACTERS - MARK.len())])
}
