//! `candlesim check`: did balance regress?

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;

use super::{print, study::StudyFlags, validate::expand_all};
use crate::{
    error::{Error, Result},
    jobs::{self, Output},
    output::render_sections,
    scenario::Scenario,
    studies::check::{Gate, Options, Tolerances},
    wording::counted,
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

    /// Call the scenarios this in verdicts and baselines; repeat for each, in order [default: the file's name]
    #[arg(long = "name", value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    names: Vec<String>,

    /// Also hold every outcome near the figure in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Record the scenarios in the baseline file and say what moved; only a broken expectation fails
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

impl Args {
    fn load(&self) -> Result<Vec<Scenario>> {
        let scenarios = expand_all(&self.scenarios)?;
        let scenarios: Vec<_> = scenarios.iter().map(|name| self.study.load(name)).collect::<Result<_>>()?;
        match self.names.len() {
            0 => Ok(scenarios),
            count if count == scenarios.len() => Ok(scenarios
                .into_iter()
                .zip(&self.names)
                .map(|(scenario, name)| scenario.named(name))
                .collect()),
            count => Err(Error::Input(format!(
                "--name gives {} for {}; give one for each, or none",
                counted(count, "name"),
                counted(scenarios.len(), "scenario")
            ))),
        }
    }
}

pub fn run(args: Args) -> Result<()> {
    let flags = &args.study.simulate;
    let scenarios = args.load()?;
    if let Some(path) = args.baseline.as_deref().filter(|_| args.update) {
        let (said, failure) = jobs::baseline::record(&flags.start()?, scenarios, path, flags.games)?;
        if !flags.quiet {
            print(&render_sections(&said))?;
        }
        return failure.map_or(Ok(()), Err);
    }
    let tolerances = Tolerances { rate: args.rate_tolerance, spread: args.spread_tolerance };
    let options = Options { cap: flags.games, tolerances, metrics: args.metrics, fail_fast: args.fail_fast };
    let output = Output { junit: args.junit, markdown: args.markdown, ..flags.output() };
    args.study.run_into(&output, |compiler| Gate::new(compiler, scenarios, args.baseline.as_deref(), options))
}
