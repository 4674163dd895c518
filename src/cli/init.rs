//! `candlesim init`: a scenario file to start from.

use std::{
    fs::OpenOptions,
    io::{ErrorKind, Write},
    path::PathBuf,
};

use super::print;
use crate::{
    error::{Error, Result},
    scenario::Scenario,
    table::printable,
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
    let starter = Scenario::defaults(args.model.as_deref())?.starter()?;
    let name = printable(&args.file.display().to_string());
    if args.file.is_dir() {
        return Err(Error::Input(format!("{name} is a folder: name the file to write")));
    }
    let file =
        OpenOptions::new().write(true).create(true).truncate(true).create_new(!args.force).open(&args.file);
    match file.and_then(|mut file| file.write_all(starter.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Error::Input(format!(
            "{name} already exists: name another file, or add --force to replace it"
        ))),
        Err(error) => Err(Error::io("write", args.file)(error)),
        Ok(()) => print(&format!("Wrote {name}. Edit it, then play it with `candlesim run {name}`.\n")),
    }
}
