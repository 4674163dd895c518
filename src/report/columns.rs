//! What each column of each table holds, as `columns.csv` lists it.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::scenario::matches_pattern;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Text,
    Count,
    Number,
    /// A fraction of 1.
    Rate,
    /// A rate or a number, whichever the row's metric is.
    Measure,
    /// The value of a key, which may be of any type.
    Value,
}

#[derive(Deserialize)]
struct Entry {
    table: String,
    /// The model or command whose table has this column. Empty for all, and `some` if it may be absent.
    only: String,
    /// `*` stands for any text. Empty for the line that describes the table.
    column: String,
    kind: Kind,
    about: String,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entries = csv::Reader::from_reader(&include_bytes!("columns.csv")[..]).into_deserialize();
    entries.collect::<Result<_, _>>().expect("columns.csv is read by every test of a report")
});

/// The entries for one table, as one command and model write it.
pub struct Glossary(Vec<&'static Entry>);

impl Glossary {
    pub fn of(table: &str, command: &str, model: &str) -> Self {
        let applies =
            |entry: &&Entry| entry.table == table && ["", "some", command, model].contains(&&*entry.only);
        Self(ENTRIES.iter().filter(applies).collect())
    }

    /// What a row of the table stands for.
    pub fn about(&self) -> &'static str {
        self.column("").map_or("", |(_, about)| about)
    }

    pub fn column(&self, name: &str) -> Option<(Kind, &'static str)> {
        let entry = self.0.iter().find(|entry| matches_pattern(&entry.column, name))?;
        Some((entry.kind, &entry.about))
    }

    pub fn required(&self) -> impl Iterator<Item = &'static str> {
        let is_required = |entry: &&&Entry| entry.only != "some" && !entry.column.contains('*');
        self.0.iter().filter(is_required).map(|entry| &*entry.column).filter(|name| !name.is_empty())
    }
}
