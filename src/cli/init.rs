//! `candlesim init`: a scenario file to start from.

use std::path::PathBuf;

use super::print;
use crate::{
    error::{Error, Result},
    files::Claims,
    interrupt,
    model::Compiler,
    models::{KINDS, LIBRARY},
    stats::MetricKind,
    wording::printable,
};

/// Write a scenario file to start from, with every key explained and commented out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The file to write
    #[arg(default_value = "scenario.toml")]
    file: PathBuf,
    /// The model whose keys it lists [default: candlebre]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

const EXAMPLES: &str = "\
Examples:
  candlesim init                    Write scenario.toml
  candlesim init mine.toml          Write mine.toml
  candlesim init mine.toml --force  Start mine.toml afresh";

pub fn run(args: Args) -> Result<()> {
    let defaults = LIBRARY.defaults(args.model.as_deref())?;
    let model = Compiler::new(KINDS).compile(&defaults)?;
    let rate = model.metrics().iter().find(|metric| metric.kind == MetricKind::Rate);
    let starter = defaults.starter(rate.map(|rate| rate.name.as_str()));
    let name = printable(&args.file.display().to_string());
    if args.file.is_dir() {
        return Err(Error::Input(format!("{name} is a folder: name the file to write")));
    }
    interrupt::defer()?;
    let file = Claims::default().file("init", &args.file)?;
    if args.force {
        file.replace(starter.as_bytes())?;
    } else if !file.create(starter.as_bytes())? {
        return Err(Error::Input(format!(
            "{name} already exists: name another file, or add --force to replace it"
        )));
    }
    if file.is_stream() {
        return Ok(());
    }
    print(&format!("Wrote {name}. Edit it, then play it with `candlesim run {name}`.\n"))
}
