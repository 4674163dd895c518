//! `candlesim run`: what happens under these rules?

use std::{
    path::Path,
    time::{Duration, Instant},
};

use indicatif::HumanCount;

use super::{
    print,
    simulate::{ShardFlag, SimulateFlags, whole},
    sitting::{Sitting, already_finished, flag},
    warn,
};
use crate::{
    batch::{Batch, Journal, Shard},
    error::{Error, Result},
    files::Claims,
    output::{
        CsvPage, Destination, Job, Provenance, RunFiles, SCENARIO_FILE, SavedFolder, SoFar, TALLIES_FILE,
        render_sections,
    },
    scenario::Scenario,
    studies::{study::MOST_GAMES, until::Until},
    table::Section,
    wording::{counted, printable},
};

const EXAMPLES: &str = "\
Examples:
  candlesim run baseline
  candlesim run baseline --games 2000 --set honor.drift=0.05
  candlesim run mine.toml --out results --force
  candlesim run baseline --trace 10          Also log every event of games 0 to 9
  candlesim run baseline --until 'win_rate.*=0.005'
                                             Play until each is known to half a point
  candlesim run baseline --games 5000000 --out big --resume
                                             Begin, or go on after Ctrl-C or a crash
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
    #[arg(long, value_name = "METRIC=HALF_WIDTH", conflicts_with = "shard")]
    until: Vec<String>,

    #[command(flatten)]
    part: ShardFlag,
}

pub fn run(args: Args) -> Result<()> {
    let flags = &args.simulate;
    let scenario = flags.load(&args.scenario, &[("run.trace", args.trace)])?;
    let compiler = flags.rules.compiler()?;
    let model = compiler.compile(&scenario)?;
    compiler.bots.refuse_idle()?;
    let seed = scenario.seed();
    let until = Until::new(&args.until, model.metrics(), flags.games, scenario.games())?;
    let run = RunFiles { model: &*model, traced: scenario.root().read("run.trace")? };
    let (shard, dialect) = (args.part.shard, flags.csv.dialect);
    let games = shard.unwrap_or(Shard::WHOLE).share(until.cap());
    let cap = flag("--games", flags.games.filter(|_| !args.until.is_empty()));
    let job = Job {
        shard,
        flags: [flag("--until", &args.until), cap].concat(),
        ..Job::new("run", &[(SCENARIO_FILE, &scenario)], dialect)
    };

    let pool = flags.start()?;
    let label = Path::new(&args.scenario).file_stem().unwrap_or_default().to_string_lossy();
    let names = [run.table_names(), shard.map(|_| TALLIES_FILE.into()).into_iter().collect()].concat();
    let destination = flags.destination(&label, Claims::reading(scenario.files()));
    let open = |destination| Sitting::open(flags, &destination, job.clone(), &names, &run.spools(dialect));
    let mut sitting = open(destination.clone())?;
    if sitting.is_none() && must_play_again(&until, &destination)? {
        sitting = open(Destination { resume: false, ..destination })?;
    }
    let Some(sitting) = sitting else { return already_finished(flags) };

    let (began, games_before, progress) = (Instant::now(), sitting.games_before(), &flags.progress(0));
    let play = |journal: &Journal| {
        let leg = |games| {
            let (blank, write) = (|| CsvPage::new(dialect), |page: CsvPage| page.append_to(journal));
            Batch { seed, games, progress }.record(&*model, run.traced, blank, write, &journal.next_pause())
        };
        until.play(journal, progress, games.clone(), || run.no_games(), leg)
    };
    let so_far = |journal: &Journal| {
        let tally = Until::so_far(journal, &games, || run.no_games())?;
        Ok(SoFar { tables: run.tables(&tally), games: tally.games() })
    };
    let (tally, mut folder) = sitting.play(&pool, progress, play, so_far)?;
    let games = tally.games();
    let pace = pace(games.saturating_sub(games_before), began.elapsed(), pool.current_num_threads());

    run.tables(&tally).iter().try_for_each(|table| folder.write_table(table))?;
    let scenario = if shard.is_some() {
        folder.write(TALLIES_FILE, tally.to_line())?;
        scenario
    } else {
        // The saved scenario names the games that were played, so that it gives this folder again.
        scenario.with(&[format!("run.games={games}")])?
    };
    folder.write(SCENARIO_FILE, scenario.to_toml())?;
    let (path, files) = super::report::commit(
        folder,
        &Provenance { command: "run", model: scenario.model(), seed, games },
        flags.report,
    )?;
    if let Some(shortfall) = until.shortfall(&tally) {
        warn(&format!("warning: {}", printable(&shortfall)));
    }
    if flags.quiet {
        return Ok(());
    }
    let mut sections = vec![heading(&scenario, shard, &pace)];
    if shard.is_none() {
        sections.extend(model.screen(&tally));
    }
    sections.push(until.section(&tally));
    sections.push(whereabouts(&path, &files));
    print(&render_sections(&sections))
}

/// A finished folder does not record `--until`, so it is held to the precision that is asked for now.
fn must_play_again(until: &Until, destination: &Destination) -> Result<bool> {
    let Some(path) = destination.path else { return Ok(false) };
    match until.unmet_in(&SavedFolder::open(path)?)? {
        Some(metric) if !destination.force => Err(Error::Input(format!(
            "{} holds a finished run that knows {metric} less closely than --until asks; add --force to replace \
             it, or choose another --out",
            path.display()
        ))),
        unmet => Ok(unmet.is_some()),
    }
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

fn heading(scenario: &Scenario, shard: Option<Shard>, pace: &str) -> Section {
    let shard = shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    Section {
        title: format!("{}, seed {}{shard}: {pace}", scenario.name(), scenario.seed()),
        ..Section::default()
    }
}

pub fn whereabouts(folder: &Path, files: &[String]) -> Section {
    let notes = files.chunks(6).map(|line| line.join("  ")).collect();
    Section { title: format!("Results are in {}", folder.display()), notes, ..Section::default() }
}
