//! `candlesim sweep`: how does the outcome move with these knobs?

use super::{
    simulate::{ShardFlag, whole},
    sitting::flag,
    study::StudyFlags,
};
use crate::{
    error::Result,
    studies::sweep::{MOST_POINTS, Sweep},
};

const EXAMPLES: &str = "\
Examples:
  candlesim sweep baseline --vary honor.drift=0..0.05:0.01
  candlesim sweep baseline --vary victory.honor=150,200,250 --vary factions.council.player=saint,villain
  candlesim sweep baseline --vary 'honor.gift=value / 100,min(3, value / 50)' --metric 'win_rate.*'
  candlesim sweep baseline --vary honor.drift=0..0.05 --vary victory.honor=100..300 --samples 64 --games 2000

Every point plays the same games, so the differences between points hold less luck.";

/// Play the game at many values of some keys, and see how the outcome moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("games", |games| games.help("How many games to play at each point [default: the scenario's run.games]")))]
pub struct Args {
    /// A key and its values: a,b,c or LOW..HIGH:STEP, or LOW..HIGH for 11 values or for every whole
    /// number. Repeat for a grid
    #[arg(long, value_name = "KEY=VALUES", required = true)]
    vary: Vec<String>,

    /// In place of the grid, play N points spread evenly through the ranges and lists
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_POINTS as u64), allow_negative_numbers = true)]
    samples: Option<u64>,

    /// Write only this metric; `*` matches anything. Repeat for more [default: all in a run's summary]
    #[arg(long = "metric", value_name = "METRIC")]
    metrics: Vec<String>,

    #[command(flatten)]
    study: StudyFlags,

    #[command(flatten)]
    part: ShardFlag,
}

pub fn run(args: Args) -> Result<()> {
    let samples = args.samples.map(|samples| samples as usize);
    let flags = [flag("--vary", &args.vary), flag("--samples", samples), flag("--metric", &args.metrics)];
    args.study.run("sweep", &flags, args.part.shard, |compiler, scenario| {
        Ok(Sweep::new(compiler, scenario, &args.vary, samples, &args.metrics)?.sharded(args.part.shard))
    })
}
