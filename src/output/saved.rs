//! Reads a folder of results back, a row at a time, in whichever dialect it was written.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use super::{
    csv::{Dialect, SIXTEEN_DIGITS},
    guard::unguarded,
    manifest::Manifest,
};
use crate::{
    error::{Error, Result},
    files::TextFile,
    table::{Cell, RawTable, TableSource},
    wording::counted,
};

/// Well above that of any scenario.
const MOST_TEXT_MIB: u64 = 16;

pub struct SavedFolder {
    pub path: PathBuf,
    pub manifest: Manifest,
}

impl SavedFolder {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), manifest: Manifest::read(path)? })
    }

    /// The tables that the manifest lists, without `.csv`, in byte order of their files.
    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        self.manifest.files.keys().filter_map(|name| name.strip_suffix(".csv"))
    }

    /// Whether a file differs from what the manifest says was written.
    pub fn is_edited(&self, file: &str) -> Result<bool> {
        Ok(self.manifest.files.get(file) != Some(&digest(&self.path.join(file))?))
    }

    /// A whole file, such as `scenario.toml`.
    pub fn text(&self, file: &str) -> Result<String> {
        let path = self.path.join(file);
        TextFile::read(&path, MOST_TEXT_MIB).and_then(TextFile::whole).map_err(Error::io("read", path))
    }
}

impl TableSource for SavedFolder {
    fn has(&self, table: &str) -> bool {
        self.table_names().any(|name| name == table)
    }

    fn open_table(&self, table: &str) -> Result<RawTable> {
        let (path, dialect) = (self.path.join(format!("{table}.csv")), self.manifest.csv_dialect);
        if !self.has(table) {
            return Err(Error::Input(format!(
                "{} is needed, but manifest.json does not list it",
                path.display()
            )));
        }
        let file = File::open(&path).map_err(Error::io("read", &path))?;
        let mut reader = csv::ReaderBuilder::new().delimiter(dialect.separator()).from_reader(file);
        let header = reader.headers().map_err(|error| unreadable(&path, error))?;
        let (header, source) =
            (header.iter().map(|column| unguarded(column).to_owned()).collect(), path.clone());
        let records = reader.into_records().map(move |record| {
            let record = record.map_err(|error| unreadable(&source, error))?;
            Ok(record.iter().map(|field| cell(field, dialect)).collect())
        });
        Ok(RawTable { path, separator: dialect.separator().into(), header, records: Box::new(records) })
    }
}

pub(super) fn digest(path: &Path) -> Result<String> {
    let read = || -> io::Result<String> {
        let (mut file, mut digest, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
        while let count @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..count]);
        }
        Ok(hex::encode(digest.finalize()))
    };
    read().map_err(Error::io("read", path))
}

fn unreadable(path: &Path, error: csv::Error) -> Error {
    // As a spreadsheet counts them.
    let row = error.position().map_or(0, csv::Position::record) + 1;
    let cause = match error.kind() {
        csv::ErrorKind::Utf8 { .. } => format!("row {row} is not UTF-8 text; save it again as CSV UTF-8"),
        csv::ErrorKind::UnequalLengths { expected_len, len, .. } => {
            format!("row {row} has {}, and the header has {expected_len}", counted(*len, "cell"))
        }
        _ => return Error::io("read", path)(error.into()),
    };
    Error::Input(format!("{} is damaged: {cause}", path.display()))
}

/// Only what is spelt as candlesim spells numbers is one, so names such as `007`, `1e5` and `inf` stay text.
/// A whole number is an integer, whatever its column.
fn cell(field: &str, dialect: Dialect) -> Cell {
    let mark = if dialect == Dialect::Semicolon { ',' } else { '.' };
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = field.strip_prefix('-').unwrap_or(field);
    let (whole, places) = unsigned.split_once(mark).unwrap_or((unsigned, "0"));
    if field.is_empty() {
        Cell::Empty
    } else if let Some(integer) = guarded_integer(field) {
        Cell::Integer(integer)
    } else if !is_digits(whole) || !is_digits(places) || (whole.len() > 1 && whole.starts_with('0')) {
        unguarded(field).into()
    } else {
        field.parse().map_or_else(|_| field.replace(',', ".").parse::<f64>().ok().into(), Cell::Integer)
    }
}

fn guarded_integer(field: &str) -> Option<i64> {
    field.strip_prefix('\'')?.parse().ok().filter(|integer: &i64| integer.unsigned_abs() >= SIXTEEN_DIGITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        output::{Destination, Provenance, ResultFolder},
        table::Table,
    };

    #[test]
    fn a_table_reads_back_as_it_was_written_in_either_dialect() {
        let mut table = Table::untyped("t", &["=a", "b;c", "d"]);
        table.rows.push(vec![(-1.25).into(), Cell::Integer(-7), Cell::Empty]);
        table.rows.push(["=1+1", "a,b;\"c\"\n", "'quoted"].map(Cell::from).into());
        table.rows.push(["007", "1e5", "inf"].map(Cell::from).into());
        table.rows.push(["3/4", "'3/4", "Rêve"].map(Cell::from).into());
        table.rows.push(vec!["1.5".into(), "true".into(), i64::MAX.into()]);
        for dialect in [Dialect::Comma, Dialect::Semicolon] {
            let place = tempfile::tempdir().unwrap();
            let destination = Destination { path: Some(place.path()), dialect, ..Destination::default() };
            let mut folder = ResultFolder::open(&destination, &[]).unwrap();
            folder.write_table(&table).unwrap();
            folder.commit(&Provenance { command: "test", model: "toy", seed: 1, games: 2 }).unwrap();

            let saved = SavedFolder::open(place.path()).unwrap();
            assert!(saved.table_names().eq(["t"]));
            let read = saved.open_table("t").unwrap();
            assert_eq!(read.header, table.column_names());
            assert_eq!(read.records.collect::<Result<Vec<_>>>().unwrap(), table.rows);
        }
    }
}
