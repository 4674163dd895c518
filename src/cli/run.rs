//! `candlesim run`: what happens under these rules?

use std::{
    path::Path,
    time::{Duration, Instant},
};

use indicatif::HumanCount;

use super::{
    print,
    simulate::{MOST_GAMES, SimulateFlags, whole},
    warn,
};
use crate::{
    batch::Batch,
    error::Result,
    output::{CsvPage, Provenance, RunFolder, render_sections},
    scenario::Scenario,
    studies::until::Until,
    table::{Section, printable},
};

const EXAMPLES: &str = "\
Examples:
  candlesim run baseline
  candlesim run baseline --games 2000 --set honor.drift=0.05
  candlesim run mine.toml --out results --force
  candlesim run baseline --trace 10          Also log every event of games 0 to 9
  candlesim run baseline --until 'win_rate.*=0.005'
                                             Play until each is known to half a point
  candlesim run results/scenario.toml        The same files again, byte for byte";

/// Play many games and write the balance numbers as CSV
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A scenario file, or the name of a built-in one such as `baseline`
    scenario: String,

    #[command(flatten)]
    simulate: SimulateFlags,

    /// Write every event of the first K games to events.csv [default: the scenario's run.trace]
    #[arg(long, value_name = "K", value_parser = whole(1..=MOST_GAMES), allow_negative_numbers = true)]
    trace: Option<u64>,

    /// Play until the metric's 95% interval reaches at most this far each way; repeat for more.
    /// `*` matches any text. --games is then the most to play [default: 1,000,000]
    #[arg(long, value_name = "METRIC=HALF_WIDTH")]
    until: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let flags = &args.simulate;
    let scenario = flags.load(&args.scenario, &[("run.trace", args.trace)])?;
    let model = scenario.compile()?;
    let seed = scenario.seed();
    let until = Until::new(&args.until, model.metrics(), flags.games, scenario.games())?;
    let traced: u64 = scenario.root().read("run.trace")?;
    let pool = flags.start()?;
    let label = Path::new(&args.scenario).file_stem().unwrap_or_default().to_string_lossy();
    let mut folder = RunFolder::open(&flags.destination(&label), &*model, traced > 0)?;

    let began = Instant::now();
    let tally = pool.install(|| {
        let progress = &flags.progress(0);
        until.play(progress, |games| {
            Batch { seed, games, progress }.record(
                &*model,
                traced,
                || CsvPage::new(flags.csv.dialect),
                |page| folder.append(page),
            )
        })
    })?;
    let games = tally.games();
    // The saved scenario names the games that were played, so that it gives this folder again.
    let scenario = scenario.with(&[format!("run.games={games}")])?;
    let pace = pace(games, began.elapsed(), pool.current_num_threads());

    let provenance = Provenance { command: "run", model: scenario.model(), seed, games: tally.games() };
    let (path, files) = folder.finish(&tally, &scenario.to_toml(), &provenance)?;
    if let Some(shortfall) = until.shortfall(&tally) {
        warn(&format!("warning: {}", printable(&shortfall)));
    }
    if flags.quiet {
        return Ok(());
    }
    let mut sections = vec![heading(&scenario, &pace)];
    sections.extend(model.screen(&tally));
    sections.push(until.section(&tally));
    sections.push(whereabouts(&path, &files));
    print(&render_sections(&sections))
}

fn pace(games: u64, elapsed: Duration, threads: usize) -> String {
    let seconds = elapsed.as_secs_f64();
    let rate = HumanCount((games as f64 / seconds).round() as u64);
    format!(
        "{} in {seconds:.1} s on {} ({rate} games/s)",
        counted(games, "game"),
        counted(threads as u64, "thread")
    )
}

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

fn heading(scenario: &Scenario, pace: &str) -> Section {
    Section { title: format!("{}, seed {}: {pace}", scenario.name(), scenario.seed()), ..Section::default() }
}

pub fn whereabouts(folder: &Path, files: &[String]) -> Section {
    let notes = files.chunks(6).map(|line| line.join("  ")).collect();
    Section { title: format!("Results are in {}", folder.display()), notes, ..Section::default() }
}
