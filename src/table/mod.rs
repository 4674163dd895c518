//! Results as plain data, which describe themselves and are read back into the types that wrote them.

mod memory;
mod plot;
mod query;
mod read;
mod row;
mod section;
#[cfg(test)]
mod tests;
mod unit;

use std::fmt;

pub use memory::HeldTables;
pub use plot::{Curve, MOST_CURVES, plot};
pub use query::{groups, ranked, total};
pub use read::{RawTable, TableSource};
pub(crate) use row::rows;
pub use row::{Added, Cells, Field, KeyValues, Misfit, Row, Schema};
pub use section::{Section, bar, sparkline};
pub use unit::Unit;

use crate::wording::number_text;

/// One value in a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// No data.
    Empty,
    Text(String),
    Integer(i64),
    Number(f64),
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl From<i64> for Cell {
    fn from(integer: i64) -> Self {
        Self::Integer(integer)
    }
}

impl From<u32> for Cell {
    fn from(integer: u32) -> Self {
        Self::Integer(integer.into())
    }
}

impl From<u64> for Cell {
    fn from(integer: u64) -> Self {
        i64::try_from(integer).map_or_else(|_| Self::Text(integer.to_string()), Self::Integer)
    }
}

impl From<usize> for Cell {
    fn from(integer: usize) -> Self {
        Self::from(integer as u64)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// As it would be typed.
impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => formatter.write_str(text),
            Self::Integer(integer) => write!(formatter, "{integer}"),
            Self::Number(number) => formatter.write_str(&number_text(*number)),
        }
    }
}

impl Cell {
    /// The value of a key, as `--set` takes it. A number that a table would round is kept as text.
    pub fn of_key(value: &str) -> Self {
        match (value.parse::<i64>(), value.parse::<f64>()) {
            (Ok(integer), _) => integer.into(),
            (_, Ok(number)) if number.is_finite() && to_six_places(number) == number => number.into(),
            _ => value.into(),
        }
    }

    pub fn of_number_key(value: f64) -> Self {
        Self::of_key(&number_text(value))
    }

    /// NaN for text and for no data.
    pub fn number(&self) -> f64 {
        match *self {
            Self::Integer(integer) => integer as f64,
            Self::Number(number) => number,
            Self::Empty | Self::Text(_) => f64::NAN,
        }
    }
}

/// As saved results hold a number, without a negative zero.
pub fn to_six_places(number: f64) -> f64 {
    // From a billion up, a float has hardly six places to round away, and scaling it could overflow.
    if number.abs() < 1e9 { (number * 1e6).round() / 1e6 + 0.0 } else { number }
}

/// What a column holds, which decides how it is checked and shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ColumnKind {
    Text,
    /// The name of the metric that the row is about.
    Metric,
    Count,
    Number,
    /// A fraction of 1.
    Rate,
    /// A rate or a number, whichever the row's metric is.
    Measure,
    /// The value of a key, which may be of any type.
    Value,
    /// Stands for a column of values for each key that a study varied.
    Keys,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub kind: ColumnKind,
    pub about: String,
    /// Folders that an earlier release saved lack it.
    pub is_added: bool,
    /// Every text that it can hold, where that is a fixed list.
    pub choices: Vec<&'static str>,
}

impl Column {
    pub fn new(name: impl Into<String>, kind: ColumnKind, about: impl Into<String>) -> Self {
        Self { name: name.into(), kind, about: about.into(), is_added: false, choices: Vec::new() }
    }
}

/// A tidy table, written as `NAME.csv`. [`Schema`] makes one from typed rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub name: &'static str,
    /// What a row stands for.
    pub about: &'static str,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn file_name(&self) -> String {
        format!("{}.csv", self.name)
    }

    pub fn column_names(&self) -> Vec<&str> {
        self.columns.iter().map(|column| column.name.as_str()).collect()
    }

    /// One with no rows, whose columns take any cell.
    #[cfg(test)]
    pub fn untyped(name: &'static str, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&name| Column::new(name, ColumnKind::Value, "")).collect();
        Self { name, about: "", columns, rows: Vec::new() }
    }
}
