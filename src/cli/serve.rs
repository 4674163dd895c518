//! `candlesim serve`: let me turn the knobs and watch.

use super::{
    keys::KeyFlags,
    print,
    simulate::{MOST_THREADS, whole},
};
use crate::{
    error::Result,
    interrupt,
    model::Compiler,
    models::KINDS,
    serve::{Server, Source},
    studies::study::MOST_GAMES,
};

/// Turn the knobs in a browser, watch the balance move, and watch any game on the map
#[derive(clap::Args)]
#[command(after_help = examples!("serve"))]
pub struct Args {
    /// A scenario file, or the name of a built-in one
    #[arg(default_value = KINDS[0].default_scenario)]
    scenario: String,

    /// The port to listen on, at 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N", value_parser = whole(0..=u16::MAX.into()), allow_negative_numbers = true)]
    port: Option<u64>,

    /// How many games to play after each change, up to 20,000 [default: the scenario's run.games]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_GAMES), allow_negative_numbers = true)]
    games: Option<u64>,

    /// The seed of all chance [default: the scenario's run.seed]
    #[arg(long, value_name = "S", value_parser = whole(0..=i64::MAX as u64), allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    keys: KeyFlags,

    /// How many threads to play on; results never depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole(1..=MOST_THREADS), allow_negative_numbers = true)]
    threads: Option<u64>,
}

pub fn run(Args { scenario, port, games, seed, keys, threads }: Args) -> Result<()> {
    let sets: Vec<String> =
        keys.sets.into_iter().chain(seed.map(|seed| format!("run.seed={seed}"))).collect();
    let source = Source { name: scenario, sheet: keys.sheet_path, games };
    let (port, threads) = (port.unwrap_or(0) as u16, threads.map(|threads| threads as usize));
    let server = Server::start(Compiler::new(KINDS), source, &sets, port, threads)?;
    interrupt::defer()?;
    print(&format!("The workbench is at {}\nOpen that in a browser. Ctrl-C ends it.\n", server.address()))?;
    match server.run_until_interrupted() {
        Some(command) => print(&format!("Some changes were not saved. This plays them:\n{command}\n")),
        None => Ok(()),
    }
}
