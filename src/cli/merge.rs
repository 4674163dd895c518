//! `candlesim merge`: join shards into the folder that one machine would have written.

use std::path::PathBuf;

use super::{print, run::whereabouts};
use crate::{
    bots::Bots,
    error::{Error, Result},
    interrupt,
    model::Compiler,
    models::{KINDS, LIBRARY},
    output::{Destination, ResultFolder, RunFiles, SCENARIO_FILE, Shards, csv::Dialect, render_sections},
    scenario::Scenario,
    stats::Merge,
    studies::{
        study::Study,
        sweep::{MOST_POINTS, Sweep},
    },
    table::Section,
};

const EXAMPLES: &str = "\
Examples:
  candlesim run baseline --games 1000000 --shard 1/2 --out parts/1     On one machine
  candlesim run baseline --games 1000000 --shard 2/2 --out parts/2     On another
  candlesim merge parts/* --out results";

/// Join the shards of a run or a sweep into the files that one machine would have written
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder of every shard, in any order
    #[arg(required = true, value_name = "FOLDER")]
    shards: Vec<PathBuf>,

    /// Where to write the results
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,

    /// Replace earlier results in that folder; files that candlesim did not write stay
    #[arg(long)]
    force: bool,

    /// How CSV is written [default: as the shards are]
    #[arg(long, value_enum, value_name = "DIALECT")]
    csv_dialect: Option<Dialect>,

    /// Also write report.html and report.xlsx there, as `candlesim report` does
    #[arg(long)]
    report: bool,

    /// Show no closing screen
    #[arg(long, short)]
    quiet: bool,
}

/// A folder that lacks only its scenario and its manifest.
struct Merged {
    folder: ResultFolder,
    games: u64,
    screen: Vec<Section>,
}

pub fn run(args: Args) -> Result<()> {
    interrupt::defer()?;
    if let Ok(out) = args.out.canonicalize()
        && args.shards.iter().any(|shard| shard.canonicalize().is_ok_and(|shard| shard == out))
    {
        return Err(Error::Input(format!("--out {} is one of the folders to merge", args.out.display())));
    }
    let mut shards = Shards::open(&args.shards)?;
    let job = shards.job.clone();
    let text = job.scenarios.get(SCENARIO_FILE).ok_or_else(|| shards.damaged("it has no scenario"))?;
    let scenario = LIBRARY.parse(SCENARIO_FILE, text).map_err(|error| shards.damaged(error))?;
    let dialect = args.csv_dialect.unwrap_or(job.csv_dialect);
    let destination = Destination {
        path: Some(&args.out),
        force: args.force,
        dialect,
        additions: super::report::additions(args.report),
        ..Destination::default()
    };
    let open =
        |files: Vec<String>| ResultFolder::open(&destination, &[files, vec![SCENARIO_FILE.into()]].concat());

    let Merged { mut folder, games, mut screen } = match job.command.as_str() {
        "run" => merge_run(&mut shards, &scenario, open)?,
        "sweep" => merge_sweep(&mut shards, scenario, open)?,
        _ => return Err(shards.damaged("only `run` and `sweep` have shards")),
    };
    folder.write(SCENARIO_FILE, text)?;
    folder.stamp(&job);
    let (path, files) = super::report::commit(folder, &job.provenance(games), args.report)?;
    screen.push(whereabouts(&path, &files));
    if args.quiet { Ok(()) } else { print(&render_sections(&screen)) }
}

fn merge_run(
    shards: &mut Shards,
    scenario: &Scenario,
    open: impl FnOnce(Vec<String>) -> Result<ResultFolder>,
) -> Result<Merged> {
    let (model, games) = (
        Compiler::new(KINDS)
            .with_bots(Bots::absent())
            .compile(scenario)
            .map_err(|error| shards.damaged(error))?,
        scenario.games(),
    );
    shards.check_games(games)?;
    let run = RunFiles { model: &*model, traced: scenario.root().read("run.trace")? };
    let streams = run.streams();
    let mut folder = open(streams.iter().map(|&(name, _)| name.into()).chain(run.table_names()).collect())?;

    let (empty, mut tally) = (run.no_games(), run.no_games());
    for shard in shards.all() {
        let share = shard.share(games);
        tally.merge(shards.next_tally(shard, &empty, share.end - share.start)?);
    }
    streams.iter().try_for_each(|(name, columns)| shards.join(name, columns, games, &mut folder))?;
    run.tables(&tally).iter().try_for_each(|table| folder.write_table(table))?;
    Ok(Merged { folder, games, screen: model.screen(&tally) })
}

fn merge_sweep(
    shards: &mut Shards,
    scenario: Scenario,
    open: impl FnOnce(Vec<String>) -> Result<ResultFolder>,
) -> Result<Merged> {
    let [vary, samples, metrics] = ["--vary", "--samples", "--metric"].map(|flag| shards.job.values_of(flag));
    let samples = samples.first().map(|count| {
        let count = count.parse().ok().filter(|count| (1..=MOST_POINTS).contains(count));
        count.ok_or_else(|| shards.damaged("--samples is out of range"))
    });
    let sweep = Sweep::new(
        &Compiler::new(KINDS).with_bots(Bots::absent()),
        scenario,
        &vary,
        samples.transpose()?,
        &metrics,
    )
    .map_err(|error| match error {
        Error::Input(cause) => shards.damaged(cause),
        other => other,
    })?;
    let plan = sweep.plan();
    shards.check_games(plan.games)?;
    let mut folder = open(plan.files)?;
    let findings = sweep.join(&shards.all(), |shard, empty, games| shards.next_tally(shard, empty, games))?;
    findings.tables.iter().try_for_each(|table| folder.write_table(table))?;
    Ok(Merged { folder, games: plan.games, screen: findings.sections })
}
