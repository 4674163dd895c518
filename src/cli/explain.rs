//! `candlesim explain`: which rules cause this gap?

use super::{sides::SideFlags, simulate::whole, study::StudyFlags};
use crate::{
    error::Result,
    studies::explain::{Explain, MOST_CAUSES, Request, USUAL_CAUSES},
};

const GAMES: &str = "Know each effect about as closely as a comparison of this many games would; that takes up to \
six times as many [default: the scenario's run.games]";

/// Find the rules that set a faction apart, or that make two scenarios differ
#[derive(clap::Args)]
#[command(after_help = examples!("explain"), mut_arg("games", |games| games.help(GAMES)))]
pub struct Args {
    /// A scenario file, or the name of a built-in one. Its games and seed serve both sides
    a: String,

    /// The rules after a change. Without B or a flag for one side, the gap is that of the metric's faction
    b: Option<String>,

    /// The metric whose gap to explain
    #[arg(long, value_name = "METRIC")]
    metric: String,

    /// The most causes to tell apart. Each one more doubles the mixes of rules to play
    #[arg(long, value_name = "N", default_value_t = USUAL_CAUSES, value_parser = whole(2..=MOST_CAUSES), allow_negative_numbers = true)]
    causes: u64,

    #[command(flatten)]
    sides: SideFlags,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { a, b, metric, causes, sides, study }: Args) -> Result<()> {
    let (first, request) = (study.load(&a)?, Request { metric, causes });
    if b.is_none() && sides.are_absent() {
        return study.run(|compiler| Explain::of_faction(compiler, first, &request));
    }
    let sides = sides.load(&study, first, b.as_deref())?;
    study.run(|compiler| Explain::between(compiler, sides, &request))
}
