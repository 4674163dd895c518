//! `candlesim run`: what happens under these rules?

use super::{
    close,
    simulate::{ShardFlag, SimulateFlags, whole},
};
use crate::{
    error::Result,
    jobs::run::{self, Request},
    studies::study::MOST_GAMES,
};

/// Play many games and write the balance numbers as CSV
#[derive(clap::Args)]
#[command(after_help = examples!("run"))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    scenario: String,

    #[command(flatten)]
    simulate: SimulateFlags,

    /// Write every event of the first K games to events.csv [default: the scenario's run.trace]
    #[arg(long, value_name = "K", value_parser = whole(1..=MOST_GAMES), allow_negative_numbers = true)]
    trace: Option<u64>,

    /// Trace only these events, each as KIND or KIND.NAME
    #[arg(long, value_name = "KINDS", requires = "trace")]
    trace_kinds: Option<String>,

    /// Write each faction at the end of these turns to snapshots.csv, as in 25,50,75
    #[arg(long, value_name = "TURNS", allow_hyphen_values = true)]
    snapshots: Option<String>,

    /// List in found.csv the games for which a formula holds. It is written as a metric's `where` is
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    find: Option<String>,

    /// Play until the metric's 95% interval reaches at most this far each way; repeat for more.
    /// `*` matches any text. --games is then the most to play [default: 1,000,000], and the status is 3 if
    /// that is too few
    #[arg(long, value_name = "METRIC=HALF_WIDTH", conflicts_with = "shard")]
    until: Vec<String>,

    #[command(flatten)]
    part: ShardFlag,
}

pub fn run(
    Args { scenario, simulate, trace, trace_kinds, snapshots, find, until, part }: Args,
) -> Result<()> {
    let mut scenario = simulate.load(&scenario, &[("run.trace", trace)])?;
    for (flag, key, value) in [
        ("--trace-kinds", "trace_kinds", trace_kinds),
        ("--snapshots", "snapshots", snapshots),
        ("--find", "find", find),
    ] {
        if let Some(value) = value {
            scenario = scenario.with_flag(flag, &[format!("run.{key}={value}")])?;
        }
    }
    let request = Request { until, cap: simulate.games, shard: part.shard };
    close(run::run(&simulate.start()?, &scenario, &request, &simulate.output())?, simulate.quiet)
}
