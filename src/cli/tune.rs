//! `candlesim tune`: which values meet my expectations?

use super::{adapt::AdaptFlags, simulate::whole, study::StudyFlags};
use crate::{
    error::Result,
    studies::adapt::{Adapting, Subject},
    studies::tune::{Request, Tune},
};

const GAMES: &str = "How many games confirm the result; each round of the search plays up to twice as many \
[default: the scenario's run.games]";

/// Find the smallest change to some keys that meets the expectations
#[derive(clap::Args)]
#[command(after_help = examples!("tune"), mut_arg("games", |games| games.help(GAMES)))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    scenario: String,
    /// A number key that may change, and within what; repeat for more. A key or a pattern with no range
    /// may move by a quarter either way
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<String>,

    /// An expectation besides those of the scenario; either end may be left out. Repeat for more
    #[arg(long, value_name = "METRIC=MIN..MAX")]
    expect: Vec<String>,

    /// The most rounds to search for
    #[arg(long, value_name = "N", default_value = "10", value_parser = whole(1..=100), allow_negative_numbers = true)]
    rounds: u64,

    /// Play every point of every round, even once the search has settled
    #[arg(long)]
    all_rounds: bool,

    #[command(flatten)]
    adapt: AdaptFlags,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { scenario, vary, expect, rounds, all_rounds, adapt, study }: Args) -> Result<()> {
    let scenario = study.load(&scenario)?;
    study.run(|compiler| {
        let tune = Tune::new(compiler, scenario, &Request { vary, expect, rounds, all_rounds })?;
        Adapting::new(compiler, tune, Subject::Advice, adapt.request())
    })
}
