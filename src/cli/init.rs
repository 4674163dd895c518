//! `candlesim init`: a scenario file to start from.

use std::path::PathBuf;

use super::print;
use crate::{
    error::Result,
    interrupt,
    jobs::init::write_starter,
    model::Compiler,
    models::{KINDS, LIBRARY},
    wording::{printable, shell_path},
};

/// Write a scenario file to start from, with every key explained and commented out
#[derive(clap::Args)]
#[command(after_help = examples!("init"))]
pub struct Args {
    /// The file to write
    #[arg(default_value = "scenario.toml")]
    file: PathBuf,
    /// The model whose keys it lists
    #[arg(long, value_name = "NAME", default_value = KINDS[0].name)]
    model: String,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(Args { file, model, force }: Args) -> Result<()> {
    interrupt::defer()?;
    if !write_starter(&Compiler::new(KINDS), &LIBRARY.defaults(Some(&model))?, &file, force)? {
        return Ok(());
    }
    let name = printable(&file.to_string_lossy());
    let word = printable(&shell_path(&file));
    print(&format!("Wrote {name}. Edit it, then play it with `candlesim run {word}`.\n"))
}
