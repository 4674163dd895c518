//! Edits in columns that are not read, which would otherwise be lost without a word.

use std::collections::{BTreeMap, BTreeSet};

use super::{Line, grid::Row, numeral::Numeral, record::Record};
use crate::{error::Result, formula::Parsed, scenario::declaration::Kind, wording::quoted};

pub struct Unread<'a> {
    headings: &'a [String],
    /// Columns that number the rows, as pandas adds one.
    counters: BTreeSet<usize>,
}

impl<'a> Unread<'a> {
    pub fn new(headings: &'a [String], rows: &[Row]) -> Self {
        let mut numbers: BTreeMap<usize, BTreeSet<u32>> = BTreeMap::new();
        for (column, text) in rows.iter().flat_map(|row| &row.others) {
            numbers.entry(*column).or_default().extend(text.parse::<u32>());
        }
        let counts = |numbers: &BTreeSet<u32>| {
            let span = numbers.first().zip(numbers.last()).map_or(0, |(first, last)| last - first);
            numbers.len() == rows.len() && (rows.len() >= 20 || span > 0 && span as usize == rows.len() - 1)
        };
        let counters = numbers.iter().filter(|(_, numbers)| counts(numbers)).map(|(column, _)| *column);
        Self { headings, counters: counters.collect() }
    }

    /// A value beside one that `is_edited` is a remark, such as the old one.
    pub fn check(&self, line: &Line, record: &Record, is_edited: bool) -> Result<()> {
        for (column, text) in &line.row.others {
            let heading = self.headings.get(*column).map_or("", String::as_str);
            let is_spared = is_edited || heading.starts_with('#') || self.counters.contains(column);
            let advice = match record.is_edited(heading, text) {
                Some(true) => "put it back or empty it, and keep remarks in a column of your own",
                None if !is_spared && is_another_value(line, text) => {
                    "move it there or, if it is a remark, start its column's heading with `#`"
                }
                _ => continue,
            };
            let under = if heading.is_empty() {
                format!("in column {}", column + 1)
            } else {
                format!("under {}", quoted(heading))
            };
            return Err(line.row.key_place.error(format!(
                "{} has {} {under}, but only `value` is read; {advice}",
                quoted(&line.row.key),
                quoted(text)
            )));
        }
        Ok(())
    }
}

/// Whether `text` looks like a value for this key, and not like words about it.
fn is_another_value(line: &Line, text: &str) -> bool {
    let Some(declaration) = line.declaration else { return false };
    let bare = |text: &str| text.trim_start_matches(['\'', '=']).to_lowercase();
    let (text, own) = (bare(text), bare(&line.row.value));
    let is_arithmetic = || {
        text.contains(['*', '/', '+', '('])
            && text.contains(|c: char| c.is_ascii_digit())
            && Parsed::new(&text).is_ok()
    };
    text != own
        && match declaration.kind {
            Kind::Number | Kind::Integer | Kind::Formula => Numeral::read(&text).is_some() || is_arithmetic(),
            Kind::Flag => text == "true" || text == "false",
            Kind::Text | Kind::Texts => declaration.choices.contains(&text),
            Kind::Numbers | Kind::NumberLists => text.starts_with('['),
        }
}
