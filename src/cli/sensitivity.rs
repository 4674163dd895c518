//! `candlesim sensitivity`: which knobs matter?

use super::{simulate::whole, study::StudyFlags};
use crate::{
    error::Result,
    studies::sensitivity::{MOST_SAMPLES, Method, Request, Sensitivity},
};

const GAMES: &str = "How many games to play at each point [default: 10 for regression and 100 otherwise, or the scenario's run.games if fewer]";

/// Find which keys move a metric, and by how much
#[derive(clap::Args)]
#[command(after_help = examples!("sensitivity"), mut_arg("games", |games| games.help(GAMES)))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    scenario: String,
    /// The metric to explain; `*` matches anything. Repeat for more
    #[arg(long = "metric", value_name = "METRIC", required = true)]
    metrics: Vec<String>,

    /// A number key and its range; repeat for more. A key or a pattern with no range moves by a quarter
    /// either way [default: every number in the rules]
    #[arg(long, value_name = "KEY=LOW..HIGH")]
    vary: Vec<String>,

    /// Screen the keys all at once (regression) or one at a time (morris), or share the variance among them (sobol)
    /// [default: sobol for up to 12 named keys, else regression]
    #[arg(long, value_enum)]
    method: Option<Method>,

    /// How many times each key is changed; a regression plays 32 points for each [default: 256 for sobol, else 48]
    #[arg(long, value_name = "N", value_parser = whole(2..=MOST_SAMPLES as u64), allow_negative_numbers = true)]
    samples: Option<u64>,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { scenario, metrics, vary, method, samples, study }: Args) -> Result<()> {
    let (scenario, samples) = (study.load(&scenario)?, samples.map(|samples| samples as usize));
    let request = Request { metrics, vary, method, samples, games: study.simulate.games };
    study.run_sketched(
        |compiler| Sensitivity::sketch(compiler, &scenario, &request),
        |compiler| Sensitivity::new(compiler, scenario.clone(), &request),
    )
}
