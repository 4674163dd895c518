//! Reads a saved table back, checking it against what its columns should hold.

use std::path::PathBuf;

use super::{Cell, Cells, Column, ColumnKind, Misfit, Row, row::spread};
use crate::{
    error::{Error, Result},
    interrupt,
    wording::quoted,
};

/// Where tables are kept, such as a folder of results.
pub trait TableSource {
    fn has(&self, table: &str) -> bool;
    fn open_table(&self, table: &str) -> Result<RawTable>;
}

/// A table as it was saved, and perhaps edited since.
pub struct RawTable {
    pub path: PathBuf,
    pub separator: char,
    pub header: Vec<String>,
    /// Each is as long as the header.
    pub records: Box<dyn Iterator<Item = Result<Vec<Cell>>>>,
}

/// The rows of a table, one at a time, with a number in every column that should have one.
pub struct CheckedRows {
    /// In the file's order. One that was not declared is taken for a key's.
    pub columns: Vec<Column>,
    raw: RawTable,
    /// As a spreadsheet counts them, with the header as 1.
    row_number: u64,
}

impl RawTable {
    /// The names of the `declared` columns that it should have, and lacks.
    pub fn missing<'a>(&self, declared: &'a [Column]) -> Vec<&'a str> {
        let required = declared.iter().filter(|column| !column.is_added && column.kind != ColumnKind::Keys);
        required.filter(|column| !self.header.contains(&column.name)).map(|column| &*column.name).collect()
    }

    /// The columns that are not among `declared`.
    pub fn undeclared(&self, declared: &[Column]) -> Vec<String> {
        self.header
            .iter()
            .filter(|&name| declared.iter().all(|column| column.name != *name))
            .cloned()
            .collect()
    }

    pub fn checked(self, declared: &[Column]) -> Result<CheckedRows> {
        if let Some(missing) = self.missing(declared).first() {
            let hint = match &self.header[..] {
                [] => "; the file is empty".into(),
                [only] if only.contains([',', ';', '\t']) => {
                    format!("; save it with `{}` between the fields, as candlesim wrote it", self.separator)
                }
                _ => String::new(),
            };
            return Err(Error::Input(format!("{} has no column `{missing}`{hint}", self.path.display())));
        }
        let describe = |name: &String| match declared.iter().find(|column| column.name == *name) {
            Some(column) => column.clone(),
            None => Column::new(name, ColumnKind::Value, ""),
        };
        Ok(CheckedRows { columns: self.header.iter().map(describe).collect(), raw: self, row_number: 1 })
    }

    pub fn typed<R: Row>(self) -> Result<impl Iterator<Item = Result<R>> + use<R>> {
        let mut rows = TypedRows::new(self, R::columns())?;
        Ok(std::iter::from_fn(move || {
            let mut row = None;
            let outcome = rows.read_next(&mut |cells| R::read(cells).map(|read| row = Some(read)));
            outcome.map(|()| row).transpose()
        }))
    }
}

/// Hands each row's cells to a row type in its own order. It is not generic, so that it is compiled once.
struct TypedRows {
    rows: CheckedRows,
    /// For each of the type's columns, its place in the file.
    places: Vec<Option<usize>>,
    key_count: usize,
}

impl TypedRows {
    fn new(raw: RawTable, declared: Vec<Column>) -> Result<Self> {
        let keys = raw.undeclared(&declared);
        let columns = spread(declared, &keys.iter().map(String::as_str).collect::<Vec<_>>());
        let places =
            columns.iter().map(|column| raw.header.iter().position(|name| *name == column.name)).collect();
        Ok(Self { rows: raw.checked(&columns)?, places, key_count: keys.len() })
    }

    /// Does not call `read` after the last row.
    fn read_next(
        &mut self,
        read: &mut dyn FnMut(&mut Cells) -> std::result::Result<(), Misfit>,
    ) -> Result<()> {
        let Some(row) = self.rows.next().transpose()? else { return Ok(()) };
        let in_order: Vec<Option<&Cell>> = self.places.iter().map(|place| Some(&row[(*place)?])).collect();
        let mut cells = Cells { rest: in_order.iter(), key_count: self.key_count };
        read(&mut cells).map_err(|misfit| {
            let place = self.places[in_order.len() - cells.rest.len() - 1].unwrap_or_default();
            self.rows.refuse(place, &row[place], misfit)
        })
    }
}

impl CheckedRows {
    fn check(&self, mut cells: Vec<Cell>) -> Result<Vec<Cell>> {
        interrupt::check()?;
        for (place, (cell, column)) in cells.iter_mut().zip(&self.columns).enumerate() {
            match (&*cell, column.kind) {
                (Cell::Integer(_) | Cell::Number(_), ColumnKind::Text | ColumnKind::Metric) => {
                    *cell = cell.to_string().into();
                }
                (_, ColumnKind::Text | ColumnKind::Metric | ColumnKind::Value) => {}
                (Cell::Text(text), _) => {
                    let number = respelt_number(text)
                        .ok_or_else(|| self.refuse(place, cell, Misfit("a plain number")));
                    *cell = Cell::Number(number?);
                }
                _ => {}
            }
        }
        Ok(cells)
    }

    fn refuse(&self, place: usize, cell: &Cell, Misfit(expected): Misfit) -> Error {
        let found = if *cell == Cell::Empty { "empty".into() } else { quoted(&cell.to_string()) };
        let (path, column) = (self.raw.path.display(), &self.columns[place].name);
        Error::Input(format!("{path}, row {}: `{column}` should be {expected}, not {found}", self.row_number))
    }
}

/// Spreadsheets save small numbers with an exponent, as `1.2E-05` or `1,2E-05`.
fn respelt_number(text: &str) -> Option<f64> {
    let pointed = if text.contains(['e', 'E']) { text.replace(',', ".") } else { return None };
    pointed.parse().ok().filter(|number: &f64| number.is_finite())
}

impl Iterator for CheckedRows {
    type Item = Result<Vec<Cell>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.row_number += 1;
            match self.raw.records.next()? {
                Ok(cells) if cells.iter().all(|cell| *cell == Cell::Empty) => {}
                cells => return Some(cells.and_then(|cells| self.check(cells))),
            }
        }
    }
}
