//! Finds the keys and values in a sheet, however it is laid out.

use std::{ops::Range, sync::Arc};

use csv::StringRecord;

use super::record;
use crate::{
    error::{Error, Result},
    scenario::place::{Medium, Place, Source},
    wording::quoted,
};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const ORIGINS: [&str; 4] = ["stated", "ruled", "assumed", "scenario"];
const MAX_ROWS: usize = 20_000;

pub struct Grid {
    pub separator: char,
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub key: String,
    pub value: String,
    /// Empty if nothing says what the row held when it was written.
    pub record: String,
    /// The other cells that are not empty, by column. Only a row with a record has them.
    pub others: Vec<(usize, String)>,
    pub key_place: Place,
    pub place: Place,
}

struct Columns {
    key: usize,
    value: usize,
    record: Option<usize>,
    count: usize,
    /// The column after the value is `origin`, whose few words show whether a value has spilt over.
    has_witness: bool,
}

impl Grid {
    /// `is_key` tells a key from a heading or a remark.
    pub fn read(label: &str, text: &str, is_key: impl Fn(&str) -> bool) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let source = Arc::new(Source { medium: Medium::Sheet, path: Some(label.to_owned()), text });
        let (start, separator) = find_header(&source.text).ok_or_else(|| no_header(label, &source.text))?;
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator as u8)
            .has_headers(false)
            .flexible(true)
            .from_reader(&source.text.as_bytes()[start..]);
        let (mut record, mut header, mut rows, mut end) = (StringRecord::new(), None, Vec::new(), start);
        let mut headings = Vec::new();
        while reader.read_record(&mut record).map_err(|error| Error::Input(format!("{label}: {error}")))? {
            let span = end..start + reader.position().byte() as usize;
            end = span.end;
            let place = |column| Place::new(&source, Some(cell_span(&source.text, &span, &record, column)));
            let Some(columns) = &header else {
                headings = (0..record.len()).map(|column| cell(&record, column).to_owned()).collect();
                header = Some(Columns::of(&record).map_err(|cause| place(0).error(cause))?);
                continue;
            };
            if let Some((column, cause)) = columns.swallowed_row(&record, separator, &is_key) {
                return Err(place(column).error(cause));
            }
            let [key, value] = [columns.key, columns.value].map(|column| cell(&record, column));
            let is_header = key.eq_ignore_ascii_case("key") && value.eq_ignore_ascii_case("value");
            // A heading has no value. Nor has a row with the wrong separator, which must not pass for one.
            let is_heading = value.is_empty() && !is_key(key) && !is_key(cell(&record, 0));
            if is_header || is_heading || key.starts_with('#') {
                continue;
            }
            if let Some(cause) = columns.misfit(&record, separator) {
                return Err(place(columns.value.min(record.len() - 1)).error(cause));
            }
            if rows.len() == MAX_ROWS {
                return Err(place(columns.key).error(format!("a sheet may have at most {MAX_ROWS} keys")));
            }
            let (key_place, place) = (place(columns.key), place(columns.value));
            let written = columns.record.map_or("", |column| cell(&record, column)).to_owned();
            let others = if written.is_empty() { Vec::new() } else { columns.others(&record) };
            let (key, value) = (key.replace('"', ""), value.to_owned());
            rows.push(Row { key, value, record: written, others, key_place, place });
        }
        Ok(Self { separator, headings, rows })
    }
}

impl Columns {
    fn of(header: &StringRecord) -> std::result::Result<Self, String> {
        let only = |name: &str| {
            let columns: Vec<_> = (0..header.len()).filter(|&n| is_named(&header[n], name)).collect();
            match columns[..] {
                [column] => Ok(column),
                _ => Err(format!("{} columns are headed `{name}`, and a sheet needs one", columns.len())),
            }
        };
        let (key, value) = (only("key")?, only("value")?);
        let record = header.iter().position(|heading| is_named(&heading.replace(' ', "_"), record::HEADING));
        Ok(Self {
            key,
            value,
            record,
            count: header.len(),
            has_witness: is_named(cell(header, value + 1), "origin"),
        })
    }

    fn others(&self, row: &StringRecord) -> Vec<(usize, String)> {
        let is_read = |column: usize| [Some(self.key), Some(self.value), self.record].contains(&Some(column));
        let filled = (0..row.len()).filter(|&column| !is_read(column) && !cell(row, column).is_empty());
        filled.map(|column| (column, cell(row, column).to_owned())).collect()
    }

    /// The cause, if the cells do not stand under their headings.
    fn misfit(&self, record: &StringRecord, separator: char) -> Option<String> {
        let (key, next) = (cell(record, self.key), cell(record, self.value + 1));
        let is_confirmed = self.has_witness && ORIGINS.iter().any(|origin| is_named(next, origin));
        let is_displaced = self.has_witness && !next.is_empty() && record.len() != self.count;
        let is_too_long = record.iter().skip(self.count).any(|cell| !cell.trim().is_empty());
        if record.len() <= self.key.max(self.value) {
            Some(format!(
                "{} has no value; this sheet divides its cells with {separator:?}",
                quoted(cell(record, 0))
            ))
        } else if key.is_empty() {
            Some("this row has a value, but no key".into())
        } else if (is_displaced || is_too_long) && !is_confirmed {
            Some(format!(
                "the row of {} has {} cells under {} headings; put quotes round a cell that holds {separator:?}",
                quoted(key),
                record.len(),
                self.count
            ))
        } else {
            None
        }
    }

    /// A quote that is left open takes the rows below it into its cell, where their edits would be lost.
    fn swallowed_row(
        &self,
        record: &StringRecord,
        separator: char,
        is_key: impl Fn(&str) -> bool,
    ) -> Option<(usize, String)> {
        record.iter().enumerate().find_map(|(column, text)| {
            let rows = text.lines().skip(1).filter(|line| line.contains(separator));
            let mut keys = rows.filter_map(|line| line.split(separator).nth(self.key));
            let key = keys.find(|key| is_key(key) && !key.trim().contains(' '))?;
            Some((column, format!("a quote is left open here, and takes in the row of {}", quoted(key))))
        })
    }
}

/// Without the spaces, visible or not, that come along when text is pasted.
fn cell(record: &StringRecord, column: usize) -> &str {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}');
    record.get(column).unwrap_or_default().trim_matches(is_blank)
}

fn is_named(cell: &str, name: &str) -> bool {
    cell.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case(name)
}

/// Where the first line with the cells `key` and `value` starts, and what divides them.
fn find_header(text: &str) -> Option<(usize, char)> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        start += line.len();
        let divides = |separator: &char| {
            ["key", "value"].iter().all(|name| line.split(*separator).any(|cell| is_named(cell, name)))
        };
        Some((start - line.len(), SEPARATORS.into_iter().find(divides)?))
    })
}

fn no_header(label: &str, text: &str) -> Error {
    let cause = if text.trim().is_empty() {
        "is empty"
    } else if text.contains('\0') {
        "is not CSV text: save it from the spreadsheet as CSV, in UTF-8"
    } else {
        "has no row with the headings `key` and `value`, divided by a comma, a semicolon, a tab or `|`; \
         `candlesim rules --format csv` writes one to start from"
    };
    Error::Input(format!("the sheet {} {cause}", quoted(label)))
}

/// Where a cell stands within `row`, the span of its record.
fn cell_span(text: &str, row: &Range<usize>, record: &StringRecord, column: usize) -> Range<usize> {
    let line = text.get(row.clone()).unwrap_or_default();
    let start = row.end - line.trim_start_matches('\n').len();
    record.iter().take(column + 1).fold(start..start, |last, cell| {
        let written = cell.replace('"', "\"\"");
        let found = text.get(last.end..row.end).and_then(|rest| rest.find(&written));
        found.map_or(last.end..last.end, |offset| last.end + offset..last.end + offset + written.len())
    })
}
