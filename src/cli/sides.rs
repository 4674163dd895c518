//! The flags that change one of two scenarios, for `compare` and `explain`.

use std::path::PathBuf;

use super::study::StudyFlags;
use crate::{
    error::Result,
    scenario::{Scenario, Sheet},
    studies::compare::Side,
};

#[derive(clap::Args)]
pub struct SideFlags {
    /// Change a key for A alone; repeat for more. --set changes both
    #[arg(long = "set-a", value_name = "KEY=VALUE")]
    sets_a: Vec<String>,

    /// Change a key for B alone; repeat for more
    #[arg(long = "set-b", value_name = "KEY=VALUE")]
    sets_b: Vec<String>,

    /// A sheet of values for A alone. --rules serves both
    #[arg(long = "rules-a", value_name = "FILE")]
    sheet_a: Option<PathBuf>,

    /// A sheet of values for B alone
    #[arg(long = "rules-b", value_name = "FILE")]
    sheet_b: Option<PathBuf>,
}

impl SideFlags {
    pub fn are_absent(&self) -> bool {
        self.sets_a.is_empty() && self.sets_b.is_empty() && self.sheet_a.is_none() && self.sheet_b.is_none()
    }

    /// Without `b`, both sides start from `first`.
    pub fn load(&self, study: &StudyFlags, first: Scenario, b: Option<&str>) -> Result<[Side<'_>; 2]> {
        let second = b.map_or(Ok(first.clone()), |b| study.load(b))?;
        let open = |sheet: &Option<PathBuf>| sheet.as_deref().map(Sheet::open).transpose();
        Ok([
            Side { scenario: first, sheet: open(&self.sheet_a)?, sets: &self.sets_a },
            Side { scenario: second, sheet: open(&self.sheet_b)?, sets: &self.sets_b },
        ])
    }
}
