//! `candlesim train`: players who have learnt these rules.

use super::study::StudyFlags;
use crate::{
    error::Result,
    studies::train::{Request, Start, Train, USUAL_GAMES, odds},
};

/// Train a player on a scenario's rules, by playing it against itself
#[derive(clap::Args)]
#[command(after_help = examples!("train"), mut_arg("games", |games| games.help("How many games to learn from [default: 30000]")))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    scenario: String,

    /// Start from this trained player, and not from nothing
    #[arg(long, value_name = "PLAYER")]
    from: Option<String>,

    /// Learn alone against the scenario's players, to see how far they can be beaten
    #[arg(long)]
    challenger: bool,

    /// Train no player: fit the chances of winning that `replay` shows, and test them [default games: 20000]
    #[arg(long, conflicts_with_all = ["from", "challenger"])]
    odds: bool,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { scenario, from, challenger, odds, study }: Args) -> Result<()> {
    let scenario = study.simulate.rules.load(&scenario, &[])?;
    if odds {
        let games = study.simulate.games.unwrap_or(odds::USUAL_GAMES);
        return study.run(|compiler| odds::FitOdds::new(compiler, scenario, games));
    }
    let games = study.simulate.games.unwrap_or(USUAL_GAMES);
    let request = Request {
        games,
        start: from.map_or(Start::Blank, Start::Player),
        challenger: challenger.then(Vec::new),
    };
    study.run(|compiler| Train::new(compiler, scenario, request))
}
