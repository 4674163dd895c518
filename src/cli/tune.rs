//! `candlesim tune`: which values meet my expectations?

use super::{simulate::whole, sitting::flag, study::StudyFlags};
use crate::{error::Result, studies::tune::Tune};

const EXAMPLES: &str = "\
Examples:
  candlesim tune mine.toml --vary honor.drift=0..0.05 --vary victory.honor=100..400
  candlesim tune baseline --vary victory.honor=100..400 --expect victory_rate.honor=0.2..0.3
  candlesim tune baseline --vary factions.council.honor.gain_factor=0.5..2 --expect 'win_rate.*=0.15..0.25'

It writes tuned.toml, a scenario that holds only the change. The status is 0 even if the target is out of
reach: to make that fail, run `candlesim check` on tuned.toml.";

const GAMES: &str = "How many games confirm the result; each round of the search plays about twice as many \
[default: the scenario's run.games]";

/// Find the smallest change to some keys that meets the expectations
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("games", |games| games.help(GAMES)))]
pub struct Args {
    /// A number key that may change, and within what; repeat for more. A key or a pattern with no range
    /// may move by a quarter either way
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true)]
    vary: Vec<String>,

    /// An expectation besides those of the scenario; either end may be left out. Repeat for more
    #[arg(long, value_name = "METRIC=MIN..MAX")]
    expect: Vec<String>,

    /// How many rounds to search for
    #[arg(long, value_name = "N", default_value = "10", value_parser = whole(1..=100), allow_negative_numbers = true)]
    rounds: u64,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { vary, expect, rounds, study }: Args) -> Result<()> {
    let flags = [flag("--vary", &vary), flag("--expect", &expect), flag("--rounds", [rounds])];
    study
        .run("tune", &flags, None, |compiler, scenario| Tune::new(compiler, scenario, &vary, &expect, rounds))
}
