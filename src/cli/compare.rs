//! `candlesim compare`: what did my change do?

use std::path::PathBuf;

use clap::ArgGroup;

use super::study::StudyFlags;
use crate::{
    error::Result,
    scenario::Sheet,
    studies::compare::{Compare, Side},
};

/// Play two scenarios on the same luck, and rank what differs
#[derive(clap::Args)]
#[command(after_help = examples!("compare"))]
#[command(group(ArgGroup::new("difference").args(["b", "sets_a", "sets_b", "sheet_a", "sheet_b"]).required(true).multiple(true)))]
pub struct Args {
    /// The rules before: a scenario file, or the name of a built-in one. Its games and seed serve both
    a: String,

    /// The rules after [default: the same scenario as A]
    b: Option<String>,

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

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(args: Args) -> Result<()> {
    let first = args.study.load(&args.a)?;
    let second = args.b.as_ref().map_or(Ok(first.clone()), |b| args.study.load(b))?;
    let open = |sheet: &Option<PathBuf>| sheet.as_deref().map(Sheet::open).transpose();
    let sides = [
        Side { scenario: first, sheet: open(&args.sheet_a)?, sets: &args.sets_a },
        Side { scenario: second, sheet: open(&args.sheet_b)?, sets: &args.sets_b },
    ];
    args.study.run(|compiler| Compare::new(compiler, sides))
}
