//! The flags that change a scenario's keys.

use std::{path::PathBuf, sync::OnceLock};

use super::remark;
use crate::{
    error::Result,
    jobs::Notice,
    models::LIBRARY,
    scenario::{Scenario, Sheet, refuse_undone},
};

#[derive(clap::Args)]
pub struct KeyFlags {
    /// Take values from a sheet: the CSV of `candlesim rules --format csv`, edited in a spreadsheet
    #[arg(long = "rules", value_name = "FILE")]
    pub sheet_path: Option<PathBuf>,

    /// Change a key, whatever the sheet says; repeat for more. `candlesim rules` lists the keys
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub sets: Vec<String>,

    /// Kept for the next scenario, since a pipe can be read only once.
    #[arg(skip)]
    sheet: OnceLock<Sheet>,
}

impl KeyFlags {
    /// Loads a scenario, then the sheet, `--set` and `more`, and passes on remarks about likely mistakes.
    pub fn load(&self, name_or_path: &str, more: &[String]) -> Result<Scenario> {
        if let (Some(path), None) = (&self.sheet_path, self.sheet.get()) {
            let sheet = Sheet::open(path)?;
            self.sheet.get_or_init(|| sheet);
        }
        refuse_undone(&self.sets)?;
        let scenario = LIBRARY.load(name_or_path, self.sheet.get(), &[&self.sets, more].concat())?;
        for note in scenario.notes() {
            remark(Notice::Note, &note);
        }
        Ok(scenario)
    }
}
