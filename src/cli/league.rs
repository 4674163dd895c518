//! `candlesim league`: who beats whom?

use super::study::StudyFlags;
use crate::{error::Result, studies::league::League};

const GAMES: &str = "How many games each player plays against each field [default: the scenario's run.games]";

/// Rate players against each other, and see whether the balance changes with them
#[derive(clap::Args)]
#[command(after_help = examples!("league"), mut_arg("games", |games| games.help(GAMES)))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    scenario: String,

    /// A built-in player, one of the scenario's, or the name of a --bot; give two or more
    #[arg(long = "player", value_name = "NAME", required = true)]
    players: Vec<String>,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { scenario, players, study }: Args) -> Result<()> {
    let scenario = study.load(&scenario)?;
    study.run(|compiler| League::new(compiler, scenario, players))
}
