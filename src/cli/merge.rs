//! `candlesim merge`: join shards into the folder that one machine would have written.

use std::path::PathBuf;

use super::{close, compiler_for_results, start};
use crate::{
    error::Result,
    jobs::{Output, merge},
    output::csv::Dialect,
};

/// Join the shards of a run or a sweep into the files that one machine would have written
#[derive(clap::Args)]
#[command(after_help = examples!("merge"))]
pub struct Args {
    /// The folder of every shard, in any order; `*` matches any text
    #[arg(required = true, value_name = "FOLDER")]
    shards: Vec<PathBuf>,

    /// Where to write the results
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// Replace earlier results in that folder; files that candlesim did not write stay
    #[arg(long)]
    force: bool,

    /// How CSV is written [default: as the shards are]
    #[arg(long, value_enum, value_name = "DIALECT")]
    csv_dialect: Option<Dialect>,

    /// Also write report.html and report.xlsx there, as `candlesim report` does
    #[arg(long)]
    report: bool,

    /// Show no closing screen
    #[arg(long, short)]
    quiet: bool,
}

pub fn run(Args { shards, out, force, csv_dialect, report, quiet }: Args) -> Result<()> {
    let context = start(compiler_for_results(), None, quiet)?;
    let shards = merge::open(&shards, &out)?;
    let dialect = csv_dialect.unwrap_or(shards.job.csv_dialect);
    let output = Output { folder: Some(out), force, report, dialect, ..Output::default() };
    close(Some(merge::merge(&context, shards, &output)?), quiet)
}
