//! `candlesim schema`: a JSON Schema of scenario files.

use super::out::OutFlags;
use crate::{error::Result, models::LIBRARY, scenario::schema};

/// Print a JSON Schema of scenario files, so that an editor can complete and check their keys
#[derive(clap::Args)]
#[command(after_help = examples!("schema"))]
pub struct Args {
    /// Only this model's keys, which makes an editor's messages more exact [default: every model]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    #[command(flatten)]
    out: OutFlags,
}

pub fn run(args: Args) -> Result<()> {
    args.out.deliver(&format!("{:#}\n", schema(&LIBRARY, args.model.as_deref())?), &[])
}
