//! `candlesim completions`: a script that teaches a shell the commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, print};
use crate::error::Result;

/// Print the script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = examples!("completions"))]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // Written to memory first, since the generator panics if its reader leaves.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "candlesim", &mut script);
    print(&String::from_utf8_lossy(&script))
}
