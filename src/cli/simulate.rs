//! The flags that every simulating command shares.

use std::{ops::RangeInclusive, path::PathBuf, time::Duration};

use clap::Args;
use indicatif::HumanCount;

use super::keys::KeyFlags;
use crate::{
    batch::Shard,
    bots::{BotCommand, Bots},
    error::Result,
    jobs::{Context, Output},
    model::Compiler,
    models::KINDS,
    output::csv::Dialect,
    scenario::Scenario,
    studies::study::MOST_GAMES,
};

pub const MOST_THREADS: u64 = 1024;

#[derive(Args)]
pub struct BotFlags {
    /// Start COMMAND in the shell to play wherever a `player` key says NAME; repeat for more
    #[arg(long = "bot", value_name = "NAME=COMMAND")]
    commands: Vec<BotCommand>,

    /// How long a bot may take over one answer
    #[arg(long = "bot-timeout", value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    timeout: Duration,
}

impl BotFlags {
    pub fn compiler(&self) -> Result<Compiler> {
        Ok(Compiler::new(KINDS).with_bots(Bots::new(&self.commands, self.timeout)?))
    }
}

/// The flags that decide what happens in a given game.
#[derive(Args)]
pub struct RuleFlags {
    /// The seed of all chance [default: the scenario's run.seed]
    #[arg(long, value_name = "S", value_parser = whole(0..=i64::MAX as u64), allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    pub keys: KeyFlags,

    #[command(flatten)]
    bots: BotFlags,
}

impl RuleFlags {
    /// The compiler of a command that plays games. Call it once.
    pub fn compiler(&self) -> Result<Compiler> {
        self.bots.compiler()
    }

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

    /// Go on with the job in --out that was interrupted or killed; begin it if there is none
    #[arg(long, requires = "out")]
    resume: bool,

    /// Save the games played this often [default: a tenth of the time so far, from 2 to 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    checkpoint: Option<Duration>,

    #[command(flatten)]
    csv: CsvFlags,

    /// Also write report.html and report.xlsx there, as `candlesim report` does
    #[arg(long)]
    report: bool,

    /// Check everything, and say how many games and minutes it would take. It plays for a second, and writes nothing
    #[arg(long)]
    dry_run: bool,

    /// Show no progress and no closing screen
    #[arg(long, short)]
    pub quiet: bool,
}

impl SimulateFlags {
    /// As [`RuleFlags::load`], with `--games` too.
    pub fn load(&self, name_or_path: &str, own: &[(&str, Option<u64>)]) -> Result<Scenario> {
        self.rules.load(name_or_path, &[&[("run.games", self.games)], own].concat())
    }

    pub fn start(&self) -> Result<Context<'static>> {
        super::start(self.rules.compiler()?, self.threads.map(|threads| threads as usize), self.quiet)
    }

    pub fn output(&self) -> Output {
        let Self { force, resume, report, checkpoint, dry_run, .. } = *self;
        Output {
            folder: self.out.clone(),
            force,
            resume,
            report,
            dialect: self.csv.dialect,
            checkpoint,
            dry_run,
            ..Output::default()
        }
    }
}

#[derive(Args)]
pub struct ShardFlag {
    /// Play only part I of N, from 1/N to N/N; `candlesim merge` joins the parts
    #[arg(long, value_name = "I/N", allow_hyphen_values = true)]
    pub shard: Option<Shard>,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.05..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, from 0.05 to 1000000")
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
