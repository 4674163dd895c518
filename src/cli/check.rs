//! `candlesim check`: did balance regress?

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;

use super::{adapt::AdaptFlags, close, print, study::StudyFlags, validate::expand_all};
use crate::{
    error::{Error, Result},
    jobs::{self, Output},
    output::render_sections,
    scenario::Scenario,
    studies::adapt::{Adapting, Subject},
    studies::check::{Gate, Options, Others, Tolerances},
    table::Section,
    wording::{counted, printable},
};

const GAMES_HELP: &str = "The most games to play [default: twice the baseline's, or 100,000]; \
with --update, how many to record [default: 50,000]";

/// Judge expected ranges and drift from a baseline: a balance gate for CI
#[derive(clap::Args)]
#[command(after_help = examples!("check"), mut_arg("games", |games| games.help(GAMES_HELP)))]
#[command(group = clap::ArgGroup::new("entries").multiple(true).requires("baseline").conflicts_with_all([
    "scenarios", "across", "names", "update", "metrics", "rate_tolerance", "spread_tolerance", "fail_fast", "junit",
    "markdown", "games", "seed", "sets", "sheet_path", "out", "resume", "report", "dry_run", "adapt",
]))]
pub struct Args {
    /// Scenario files, or names of built-in ones
    #[arg(required_unless_present = "entries", value_name = "SCENARIO")]
    scenarios: Vec<String>,

    /// Also judge the expectations with each of these scenarios' changes laid over it; `*` matches any text
    #[arg(long, value_name = "PATTERN", num_args = 1.., conflicts_with = "update")]
    across: Vec<String>,

    /// Call the scenarios this in verdicts and baselines; repeat for each, in order [default: the file's name]
    #[arg(long = "name", value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    names: Vec<String>,

    /// Also hold every outcome near the figure in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Record the scenarios in the baseline file and say what moved; only a broken expectation fails
    #[arg(long, requires = "baseline", conflicts_with_all = [
        "junit", "out", "resume", "report", "metrics", "rate_tolerance", "spread_tolerance",
        "fail_fast", "adapt",
    ])]
    update: bool,

    /// Give an entry of the baseline file another name, and play nothing; repeat for more
    #[arg(long, value_names = ["OLD", "NEW"], num_args = 2, group = "entries", value_parser = NonEmptyStringValueParser::new())]
    rename: Vec<String>,

    /// Take an entry out of the baseline file, before any --rename, and play nothing; repeat for more
    #[arg(long, value_name = "NAME", group = "entries")]
    remove: Vec<String>,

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
    adapt: AdaptFlags,

    #[command(flatten)]
    study: StudyFlags,
}

fn fraction(text: &str) -> std::result::Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|&fraction| fraction > 0.0 && fraction < 1.0);
    fraction.ok_or("expected a fraction above 0 and below 1, such as 0.015 for 1.5%")
}

impl Args {
    fn load(&self) -> Result<(Vec<Scenario>, Option<Others>)> {
        let scenarios = expand_all(&self.scenarios)?;
        let mut scenarios: Vec<_> =
            scenarios.iter().map(|name| self.study.load(name)).collect::<Result<_>>()?;
        let mut others = match &scenarios[..] {
            _ if self.across.is_empty() => None,
            [own] => Some(Others::find(own, &self.across)?),
            _ => return Err(Error::Input("--across takes one SCENARIO to lay the others over".into())),
        };
        let layers = others.as_mut().map(|others| &mut others.layers[..]).unwrap_or_default();
        let (given, count) = (self.names.len(), scenarios.len() + layers.len());
        if ![0, scenarios.len(), count].contains(&given) {
            return Err(Error::Input(format!(
                "--name gives {} for {}; give one for each, or none",
                counted(given, "name"),
                counted(count, "scenario")
            )));
        }
        let mut names = self.names.iter();
        scenarios.iter_mut().zip(&mut names).for_each(|(own, name)| *own = own.clone().named(name));
        layers.iter_mut().zip(names).for_each(|(other, name)| other.name = printable(name));
        Ok((scenarios, others))
    }
}

pub fn run(args: Args) -> Result<()> {
    let flags = &args.study.simulate;
    let show = |sections: &[Section]| if flags.quiet { Ok(()) } else { print(&render_sections(sections)) };
    if let Some(path) = args.baseline.as_deref().filter(|_| args.scenarios.is_empty()) {
        return show(&jobs::baseline::edit(path, &args.remove, args.rename.as_chunks().0)?);
    }
    let (scenarios, others) = args.load()?;
    if let Some(path) = args.baseline.as_deref().filter(|_| args.update) {
        if flags.output().dry_run {
            return close(
                Some(jobs::baseline::rehearse_record(&flags.start()?, scenarios, flags.games)?),
                flags.quiet,
            );
        }
        let markdown = args.markdown.as_deref();
        let (said, failure) =
            jobs::baseline::record(&flags.start()?, scenarios, path, flags.games, markdown)?;
        show(&said)?;
        return failure.map_or(Ok(()), Err);
    }
    let tolerances = Tolerances { rate: args.rate_tolerance, spread: args.spread_tolerance };
    let (metrics, fail_fast) = (args.metrics, args.fail_fast);
    let options = Options { cap: flags.games, tolerances, metrics, fail_fast, across: None };
    let output = Output { junit: args.junit, markdown: args.markdown, ..flags.output() };
    args.study.run_into(&output, |compiler| {
        let subject = Subject::Gate(scenarios.len());
        let gate = Gate::new(compiler, scenarios, others, args.baseline.as_deref(), options)?;
        Adapting::new(compiler, gate, subject, args.adapt.request())
    })
}
