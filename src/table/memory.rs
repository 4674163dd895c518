//! Tables that were never saved, read as if they had been.

use std::sync::Arc;

use super::{Cell, RawTable, Table, TableSource, to_six_places};
use crate::error::{Error, Result};

pub struct HeldTables(pub Vec<Arc<Table>>);

impl HeldTables {
    pub fn new(tables: impl IntoIterator<Item = Table>) -> Self {
        Self(tables.into_iter().map(Arc::new).collect())
    }
}

impl TableSource for HeldTables {
    fn has(&self, table: &str) -> bool {
        self.0.iter().any(|held| held.name == table)
    }

    fn open_table(&self, table: &str) -> Result<RawTable> {
        let held = self.0.iter().find(|held| held.name == table).cloned();
        let held = held.ok_or_else(|| Error::Input(format!("these results have no {table}.csv")))?;
        let as_saved = |cell: &Cell| match *cell {
            Cell::Number(number) => Cell::Number(to_six_places(number)),
            _ => cell.clone(),
        };
        Ok(RawTable {
            path: held.file_name().into(),
            separator: ',',
            header: held.columns.iter().map(|column| column.name.clone()).collect(),
            records: Box::new(
                (0..held.rows.len()).map(move |row| Ok(held.rows[row].iter().map(as_saved).collect())),
            ),
        })
    }
}
