//! One row of a saved table, read by column name.

use std::{collections::HashMap, hash::Hash, rc::Rc};

use crate::{stats::Estimate, table::Cell, wording::number_text};

pub struct Row {
    pub columns: Rc<[String]>,
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn cell(&self, column: &str) -> &Cell {
        self.columns.iter().position(|name| name == column).map_or(&Cell::Empty, |place| &self.cells[place])
    }

    pub fn text(&self, column: &str) -> &str {
        if let Cell::Text(text) = self.cell(column) { text } else { "" }
    }

    /// NaN for no data.
    pub fn number(&self, column: &str) -> f64 {
        match *self.cell(column) {
            Cell::Integer(integer) => integer as f64,
            Cell::Number(number) => number,
            Cell::Empty | Cell::Text(_) => f64::NAN,
        }
    }

    pub fn flag(&self, column: &str) -> bool {
        self.number(column) == 1.0
    }

    /// A cell of any type, as it would be typed.
    pub fn shown(&self, column: &str) -> String {
        shown(self.cell(column))
    }

    /// The figure in `column`, with the row's interval and its count of games.
    pub fn estimate(&self, column: &str) -> Estimate {
        let n = self.number("n").max(self.number("games")) as u64;
        Estimate { mean: self.number(column), low: self.number("ci_low"), high: self.number("ci_high"), n }
    }

    /// Whether each column holds the text that is given for it.
    pub fn has(&self, wanted: &[(&str, &str)]) -> bool {
        wanted.iter().all(|&(column, text)| self.text(column) == text)
    }
}

pub fn shown(cell: &Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => text.clone(),
        Cell::Integer(integer) => integer.to_string(),
        Cell::Number(number) => number_text(*number),
    }
}

/// The rows that share each key, in the order that the keys first appear.
pub fn groups<'a, K: Clone + Eq + Hash>(
    rows: impl IntoIterator<Item = &'a Row>,
    key: impl Fn(&'a Row) -> K,
) -> Vec<(K, Vec<&'a Row>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for row in rows {
        let place = *places.entry(key(row)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(row);
    }
    groups
}

/// As [`groups`], by a column of text.
pub fn by<'a>(rows: impl IntoIterator<Item = &'a Row>, column: &str) -> Vec<(&'a str, Vec<&'a Row>)> {
    groups(rows, |row| row.text(column))
}

/// The rows for which [`Row::has`] holds.
pub fn having<'a>(rows: impl IntoIterator<Item = &'a Row>, wanted: &[(&str, &str)]) -> Vec<&'a Row> {
    rows.into_iter().filter(|row| row.has(wanted)).collect()
}

/// The rows that have a score, greatest first.
pub fn ranked<'a>(rows: impl IntoIterator<Item = &'a Row>, score: impl Fn(&Row) -> f64) -> Vec<&'a Row> {
    let mut rows: Vec<&Row> = rows.into_iter().filter(|row| !score(row).is_nan()).collect();
    rows.sort_by(|a, b| score(b).total_cmp(&score(a)));
    rows
}

pub fn total(rows: &[&Row], column: &str) -> f64 {
    rows.iter().map(|row| row.number(column)).filter(|number| number.is_finite()).sum()
}
