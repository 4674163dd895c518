//! The flags that every simulating command shares.

use std::{ops::RangeInclusive, path::PathBuf};

use clap::Args;
use indicatif::HumanCount;
use rayon::ThreadPool;

use super::keys::KeyFlags;
use crate::{
    batch::{self, Progress},
    error::Result,
    interrupt,
    output::{Destination, csv::Dialect},
    scenario::Scenario,
};

pub const MOST_GAMES: u64 = 1_000_000_000;
const MOST_THREADS: u64 = 1024;

/// The flags that decide what happens in a given game.
#[derive(Args)]
pub struct RuleFlags {
    /// The seed of all chance [default: the scenario's run.seed]
    #[arg(long, value_name = "S", value_parser = whole(0..=i64::MAX as u64), allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    pub keys: KeyFlags,
}

impl RuleFlags {
    /// Loads a scenario with these flags, and a command's `own` flags for keys, folded in. Flags outrank `--set`.
    pub fn load(&self, name_or_path: &str, own: &[(&str, Option<u64>)]) -> Result<Scenario> {
        let flags = [("run.seed", self.seed)].into_iter().chain(own.iter().copied());
        let sets: Vec<_> = flags.filter_map(|(key, value)| Some(format!("{key}={}", value?))).collect();
        self.keys.load(name_or_path, &sets)
    }
}

#[derive(Args)]
pub struct CsvFlags {
    /// How CSV is written: `semicolon` has `;` between fields and a decimal comma
    #[arg(long = "csv-dialect", value_enum, value_name = "DIALECT", default_value = "comma")]
    pub dialect: Dialect,
}

#[derive(Args)]
pub struct SimulateFlags {
    /// How many games to play [default: the scenario's run.games]
    #[arg(long, value_name = "N", value_parser = whole(1..=MOST_GAMES), allow_negative_numbers = true)]
    pub games: Option<u64>,

    #[command(flatten)]
    pub rules: RuleFlags,

    /// How many threads to play on; results never depend on it [default: all cores]
    #[arg(long, value_name = "T", value_parser = whole(1..=MOST_THREADS), allow_negative_numbers = true)]
    threads: Option<u64>,

    /// Where to write the results [default: a fresh folder under reports/runs/]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// Replace earlier results in that folder; files that candlesim did not write stay
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    pub csv: CsvFlags,

    /// Show no progress and no closing screen
    #[arg(long, short)]
    pub quiet: bool,
}

impl SimulateFlags {
    /// As [`RuleFlags::load`], with `--games` too.
    pub fn load(&self, name_or_path: &str, own: &[(&str, Option<u64>)]) -> Result<Scenario> {
        self.rules.load(name_or_path, &[&[("run.games", self.games)], own].concat())
    }

    /// Starts the threads. Call it before opening a folder: from here on, Ctrl-C unwinds and cleans up.
    pub fn start(&self) -> Result<ThreadPool> {
        interrupt::defer()?;
        batch::pool(self.threads.map(|threads| threads as usize))
    }

    pub fn destination<'a>(&'a self, label: &'a str) -> Destination<'a> {
        Destination { path: self.out.as_deref(), label, force: self.force, dialect: self.csv.dialect }
    }

    pub fn progress(&self, games: u64) -> Progress {
        if self.quiet { Progress::hidden() } else { Progress::shown(games) }
    }
}

/// A parser of whole numbers within `range`.
pub fn whole(range: RangeInclusive<u64>) -> impl Fn(&str) -> std::result::Result<u64, String> + Clone {
    move |text| {
        text.replace('_', "").parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            format!(
                "expected a whole number in plain digits, from {} to {}",
                range.start(),
                HumanCount(*range.end())
            )
        })
    }
}
