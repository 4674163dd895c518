//! `candlesim check`: did balance regress?

use std::path::PathBuf;

use super::{print, study::StudyFlags};
use crate::{
    error::Result,
    jobs::{self, Output},
    studies::check::{Gate, Options, Tolerances},
    wording::printable,
};

const GAMES_HELP: &str = "The most games to play [default: twice the baseline's, or 100,000]; \
with --update, how many to record [default: 50,000]";

/// Judge expected ranges and drift from a baseline: a balance gate for CI
#[derive(clap::Args)]
#[command(after_help = examples!("check"), mut_arg("games", |games| games.help(GAMES_HELP)))]
pub struct Args {
    /// Scenario files, or names of built-in ones
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<String>,

    /// Also hold every outcome near the figure in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Record the scenarios in the baseline file, and judge nothing
    #[arg(long, requires = "baseline", conflicts_with_all = [
        "junit", "markdown", "out", "resume", "report", "metrics", "rate_tolerance", "spread_tolerance",
        "fail_fast", "dry_run",
    ])]
    update: bool,

    /// Hold only these metrics to the baseline; `*` matches any text; repeat for more
    #[arg(long = "metric", value_name = "PATTERN", requires = "baseline")]
    metrics: Vec<String>,

    /// How far a rate may drift, as a fraction of 1
    #[arg(long, value_name = "X", requires = "baseline", value_parser = fraction, allow_negative_numbers = true,
        default_value_t = Tolerances::default().rate)]
    rate_tolerance: f64,

    /// How far any other metric may drift, as a fraction of its spread between games
    #[arg(long, value_name = "X", requires = "baseline", value_parser = fraction, allow_negative_numbers = true,
        default_value_t = Tolerances::default().spread)]
    spread_tolerance: f64,

    /// Stop playing a scenario at its first failure, leaving other metrics undecided
    #[arg(long)]
    fail_fast: bool,

    /// Write the verdicts to this file as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Write the summary to this file as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,

    #[command(flatten)]
    study: StudyFlags,
}

fn fraction(text: &str) -> std::result::Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|&fraction| fraction > 0.0 && fraction < 1.0);
    fraction.ok_or("expected a fraction above 0 and below 1, such as 0.015 for 1.5%")
}

pub fn run(args: Args) -> Result<()> {
    let flags = &args.study.simulate;
    let scenarios = args.scenarios.iter().map(|name| args.study.load(name)).collect::<Result<_>>()?;
    if let Some(path) = args.baseline.as_deref().filter(|_| args.update) {
        let said = jobs::baseline::record(&flags.start()?, scenarios, path, flags.games)?;
        return said.iter().filter(|_| !flags.quiet).try_for_each(|line| print(&(printable(line) + "\n")));
    }
    let tolerances = Tolerances { rate: args.rate_tolerance, spread: args.spread_tolerance };
    let options = Options { cap: flags.games, tolerances, metrics: args.metrics, fail_fast: args.fail_fast };
    let output = Output { junit: args.junit, markdown: args.markdown, ..flags.output() };
    args.study.run_into(&output, |compiler| Gate::new(compiler, scenarios, args.baseline.as_deref(), options))
}
