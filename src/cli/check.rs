//! `candlesim check`: did balance regress?

use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use sha2::{Digest, Sha256};

use super::{
    print,
    run::whereabouts,
    simulate::SimulateFlags,
    sitting::{Sitting, flag},
    warn,
};
use crate::{
    batch::{Batch, JOURNAL_FILE, Journal},
    error::{Error, Result},
    files::Claims,
    interrupt,
    model::Model,
    output::{Destination, Job, Provenance, SoFar, csv, junit, render_markdown, render_sections},
    scenario::{Scenario, quoted},
    studies::check::{
        BASELINE_GAMES, Baseline, BaselineFile, Check, Options, Tolerances, Verdict,
        report::{self, Report},
    },
    wording::printable,
};

const EXAMPLES: &str = "\
Examples:
  candlesim check mine.toml                                      Judge its [[expect]] ranges
  candlesim check mine.toml --baseline balance.toml --update     Record the balance as it is
  candlesim check mine.toml --baseline balance.toml              Has anything drifted since?
  candlesim check mine.toml --baseline balance.toml --metric 'win_rate.*' --junit balance.xml

Exit status: 0 passed, 1 failed, 2 bad usage or input, 3 inconclusive.";

const GAMES_HELP: &str = "The most games to play [default: twice the baseline's, or 100,000]; \
with --update, how many to record [default: 50,000]";

const MARKDOWN_FILE: &str = "check.md";

/// Judge expected ranges and drift from a baseline: a balance gate for CI
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("games", |games| games.help(GAMES_HELP)))]
pub struct Args {
    /// Scenario files, or names of built-in ones such as `baseline`
    #[arg(required = true, value_name = "SCENARIO")]
    scenarios: Vec<String>,

    /// Also hold every outcome near the figure in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// Record the scenarios in the baseline file, and judge nothing
    #[arg(long, requires = "baseline", conflicts_with_all = [
        "junit", "markdown", "out", "resume", "report", "metrics", "rate_tolerance", "spread_tolerance",
        "fail_fast",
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
    simulate: SimulateFlags,
}

impl Args {
    /// Those that shape the verdicts. The baseline goes by its file's name, since no result holds a path.
    fn own_flags(&self) -> Vec<String> {
        let usual = Tolerances::default();
        let baseline = self.baseline.as_deref().and_then(Path::file_name);
        let flags = [
            flag("--baseline", baseline.map(|name| name.display())),
            flag("--metric", &self.metrics),
            flag("--rate-tolerance", Some(self.rate_tolerance).filter(|&own| own != usual.rate)),
            flag("--spread-tolerance", Some(self.spread_tolerance).filter(|&own| own != usual.spread)),
            flag("--games", self.simulate.games),
            self.fail_fast.then(|| "--fail-fast".into()).into_iter().collect(),
        ];
        flags.concat()
    }
}

fn fraction(text: &str) -> std::result::Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|&fraction| fraction > 0.0 && fraction < 1.0);
    fraction.ok_or("expected a fraction above 0 and below 1, such as 0.015 for 1.5%")
}

type Compiled = (Scenario, Box<dyn Model>);

pub fn run(args: Args) -> Result<()> {
    let mut scenarios: Vec<Compiled> = Vec::new();
    let compiler = args.simulate.rules.compiler()?;
    for name in &args.scenarios {
        let scenario = args.simulate.load(name, &[])?;
        if scenarios.iter().any(|(other, _)| other.name() == scenario.name()) {
            return Err(Error::Input(format!(
                "two scenarios are called {}, and verdicts and baselines go by name; rename one, or check them apart",
                quoted(scenario.name())
            )));
        }
        let model = compiler.compile(&scenario)?;
        scenarios.push((scenario, model));
    }
    match &args.baseline {
        Some(path) if args.update => update(&args.simulate, &scenarios, path),
        _ => judge(&args, &scenarios),
    }
}

fn inputs(scenarios: &[Compiled]) -> impl Iterator<Item = &PathBuf> {
    scenarios.iter().flat_map(|(scenario, _)| scenario.files())
}

fn update(flags: &SimulateFlags, scenarios: &[Compiled], path: &Path) -> Result<()> {
    let file = Claims::reading(inputs(scenarios)).file("--baseline", path)?;
    let blank = |(scenario, model): &Compiled| Baseline::before_play(scenario, model.metrics());
    // A trial, so that a refusal comes before the games.
    BaselineFile::updated(
        &file,
        scenarios.iter().map(|(scenario, _)| scenario).zip(scenarios.iter().map(blank)),
    )?;
    file.prepare()?;
    let games = flags.games.unwrap_or(BASELINE_GAMES);
    let pool = flags.start()?;
    let (mut said, mut recorded) = (String::new(), Vec::new());
    for (scenario, model) in scenarios {
        let (name, seed) = (scenario.name(), scenario.seed());
        let batch = Batch { seed, games: 0..games, progress: &flags.progress(games) };
        let wind_up = |error| {
            batch.progress.clear();
            error
        };
        let tally = interrupt::watch(|| pool.install(|| batch.tally(&**model)), || Ok(()), wind_up)?;
        let baseline = Baseline::record(scenario, model.metrics(), &tally);
        let (count, games, path) =
            (baseline.metrics.len(), HumanCount(games), printable(&path.to_string_lossy()));
        said += &format!("Recorded {name} in {path}: {count} metrics, from {games} games of seed {seed}.\n");
        recorded.push((scenario, baseline));
    }
    interrupt::check()?;
    file.update(|| BaselineFile::updated(&file, recorded))?;
    if games < BASELINE_GAMES {
        warn(&format!(
            "note: the default tolerances need a baseline of about {} games; with fewer, a small change of rules \
             or seed will often be inconclusive",
            HumanCount(BASELINE_GAMES)
        ));
    }
    if flags.quiet { Ok(()) } else { print(&said) }
}

fn judge(args: &Args, scenarios: &[Compiled]) -> Result<()> {
    let flags = &args.simulate;
    let options = Options {
        cap: flags.games,
        tolerances: Tolerances { rate: args.rate_tolerance, spread: args.spread_tolerance },
        metrics: args.metrics.clone(),
        fail_fast: args.fail_fast,
    };
    let file =
        args.baseline.as_deref().map(|path| BaselineFile::read(path).map(|file| (file, path))).transpose()?;
    let mut checks = Vec::new();
    for (scenario, model) in scenarios {
        let baseline = file
            .as_ref()
            .map(|(file, path)| file.find(scenario.name(), scenarios.len() == 1, path))
            .transpose()?;
        checks.push((scenario, baseline, Check::new(scenario, &**model, baseline, &options)?));
    }

    let mut claims = Claims::reading(inputs(scenarios).chain(&args.baseline));
    let mut claim =
        |flag, path: &Option<PathBuf>| path.as_ref().map(|path| claims.file(flag, path)).transpose();
    let (junit_file, markdown_file) = (claim("--junit", &args.junit)?, claim("--markdown", &args.markdown)?);
    let destination = flags.destination("check", claims);
    let pool = flags.start()?;
    let saved: Vec<String> =
        (0..scenarios.len()).map(|index| report::scenario_file(index, scenarios.len())).collect();
    let tables = report::tables(&[]).map(|table| csv::file_name(&table));
    let names = [&tables[..], &[MARKDOWN_FILE.into()]].concat();
    let named: Vec<_> =
        saved.iter().zip(scenarios).map(|(name, (scenario, _))| (name.as_str(), scenario)).collect();
    let job = Job {
        flags: args.own_flags(),
        baseline: file.as_ref().map(|(file, _)| hex::encode(Sha256::digest(file.to_toml()))),
        ..Job::new("check", &named, flags.csv.dialect)
    };
    let open =
        |destination| Sitting::open(flags, &destination, job.clone(), &names, &[(JOURNAL_FILE, Vec::new())]);
    let sitting = match open(destination.clone())? {
        Some(sitting) => sitting,
        // The status and the reports are what a check is for, so a finished one is judged again.
        None => open(Destination { force: true, resume: false, ..destination })?
            .expect("only a job that is resumed can be found finished"),
    };
    junit_file.iter().chain(&markdown_file).try_for_each(|file| file.prepare())?;

    let progress = &flags.progress(checks.iter().map(|(_, _, check)| check.cap()).sum());
    let play = |journal: &Journal| -> Result<Vec<_>> {
        checks.iter().enumerate().map(|(place, (_, _, check))| check.play(progress, journal, place)).collect()
    };
    let so_far = |journal: &Journal| Ok(SoFar { tables: Vec::new(), games: journal.games() });
    let (outcomes, mut folder) = sitting.play(&pool, progress, play, so_far)?;
    let reports: Vec<_> = checks
        .iter()
        .zip(outcomes)
        .map(|(&(scenario, baseline, _), outcome)| Report::new(scenario, baseline, outcome))
        .collect();

    let mut sections: Vec<_> = reports.iter().flat_map(Report::sections).collect();
    let markdown = render_markdown(&sections);
    report::tables(&reports).iter().try_for_each(|table| folder.write_table(table))?;
    saved
        .iter()
        .zip(scenarios)
        .try_for_each(|(name, (scenario, _))| folder.write(name, scenario.to_toml()))?;
    folder.write(MARKDOWN_FILE, &markdown)?;
    let (first, games) = (&scenarios[0].0, reports.iter().map(|report| report.outcome.games).sum());
    let (path, files) = super::report::commit(
        folder,
        &Provenance { command: "check", model: first.model(), seed: first.seed(), games },
        flags.report,
    )?;
    if let Some(file) = junit_file {
        file.replace(&junit::encode(&reports.iter().map(Report::suite).collect::<Vec<_>>()))?;
    }
    markdown_file.map_or(Ok(()), |file| file.replace(markdown.as_bytes()))?;
    if !flags.quiet {
        sections.push(whereabouts(&path, &files));
        print(&render_sections(&sections))?;
    }
    match reports.iter().map(|report| report.outcome.verdict()).max() {
        Some(verdict @ Verdict::Fail) => Err(Error::CheckFailed(report::metrics_with(&reports, verdict))),
        Some(verdict @ Verdict::Inconclusive) => {
            Err(Error::CheckInconclusive(report::metrics_with(&reports, verdict)))
        }
        _ => Ok(()),
    }
}
