//! `candlesim sweep`: how does the outcome move with these knobs?

use super::{
    simulate::{ShardFlag, whole},
    study::StudyFlags,
};
use crate::{
    error::Result,
    studies::sweep::{MOST_POINTS, Request, Sweep},
};

/// Play the game at many values of some keys, and see how the outcome moves
#[derive(clap::Args)]
#[command(after_help = examples!("sweep"))]
#[command(mut_arg("games", |games| games.help("How many games to play at each point [default: the scenario's run.games]")))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    scenario: String,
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

pub fn run(Args { scenario, vary, samples, metrics, study, part }: Args) -> Result<()> {
    let (scenario, request) =
        (study.load(&scenario)?, Request { vary, samples: samples.map(|count| count as usize), metrics });
    study.run_sketched(
        |_| Sweep::sketch(&scenario, &request, part.shard),
        |compiler| Ok(Sweep::new(compiler, scenario.clone(), &request)?.sharded(part.shard)),
    )
}
