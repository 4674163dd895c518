//! `candlesim compare`: what did my change do?

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::{
    print,
    run::whereabouts,
    simulate::SimulateFlags,
    sitting::{Sitting, already_finished},
    warn,
};
use crate::{
    batch::{Batch, Journal},
    error::{Error, Result},
    files::Claims,
    output::{Job, Provenance, SoFar, render_sections},
    scenario::{Scenario, Sheet, quoted},
    studies::compare::{
        compare,
        report::{Report, SCENARIO_FILES, TABLE_FILES},
        so_far,
    },
    wording::printable,
};

const EXAMPLES: &str = "\
Examples:
  candlesim compare baseline mine.toml
  candlesim compare baseline --set-b honor.drift=0.05        Try a change without writing a file
  candlesim compare baseline --rules-b rules.csv             Try the edits in a sheet
  candlesim compare baseline --set-a honor.drift=0 --set-b honor.drift=0.05 --games 40000
  candlesim compare baseline --set-b run.seed=2              See what luck alone does";

/// Play two scenarios on the same luck, and rank what differs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("difference").args(["b", "sets_a", "sets_b", "sheet_a", "sheet_b"]).required(true).multiple(true)))]
pub struct Args {
    /// The rules before: a scenario file, or the name of a built-in one. Its games and seed serve both
    a: String,

    /// The rules after [default: the same scenario as A]
    b: Option<String>,

    /// Change a key for A alone; repeat for more. --set changes both
    #[arg(long = "set-a", value_name = "KEY=VALUE")]
    sets_a: Vec<String>,

    /// Change a key for B alone; repeat for more
    #[arg(long = "set-b", value_name = "KEY=VALUE")]
    sets_b: Vec<String>,

    /// A sheet of values for A alone. --rules serves both
    #[arg(long = "rules-a", value_name = "FILE")]
    sheet_a: Option<PathBuf>,

    /// A sheet of values for B alone
    #[arg(long = "rules-b", value_name = "FILE")]
    sheet_b: Option<PathBuf>,

    #[command(flatten)]
    simulate: SimulateFlags,
}

pub fn run(args: Args) -> Result<()> {
    let flags = &args.simulate;
    let [a, b] = load_sides(&args)?;
    let compiler = flags.rules.compiler()?;
    let (model_a, model_b) = (compiler.compile(&a)?, compiler.compile(&b)?);
    let (seed, games) = (a.seed(), a.games());
    let pool = flags.start()?;
    let job = Job::new("compare", &[(SCENARIO_FILES[0], &a), (SCENARIO_FILES[1], &b)], flags.csv.dialect);
    let names = TABLE_FILES.map(String::from);
    let Some(sitting) = Sitting::open(
        flags,
        &flags.destination("compare", Claims::reading([a.files(), b.files()].concat())),
        job,
        &names,
        &[],
    )?
    else {
        return already_finished(flags);
    };

    let batch = Batch { seed, games: 0..games, progress: &flags.progress(2 * games) };
    let models = [&*model_a, &*model_b];
    let partial = |journal: &Journal| {
        let found = so_far(journal, &batch, models, b.seed())?;
        let games = found.as_ref().map_or(0, |found| found.games);
        Ok(SoFar {
            tables: found.into_iter().flat_map(|found| Report::new([&a, &b], found).tables()).collect(),
            games,
        })
    };
    let (comparison, mut folder) =
        sitting.play(&pool, batch.progress, |journal| compare(journal, &batch, models, b.seed()), partial)?;

    let report = Report::new([&a, &b], comparison);
    report.tables().iter().try_for_each(|table| folder.write_table(table))?;
    SCENARIO_FILES.iter().zip([&a, &b]).try_for_each(|(name, side)| folder.write(name, side.to_toml()))?;
    let (path, files) = super::report::commit(
        folder,
        &Provenance { command: "compare", model: a.model(), seed, games },
        flags.report,
    )?;
    if flags.quiet {
        return Ok(());
    }
    print(&render_sections(&[report.sections(), vec![whereabouts(&path, &files)]].concat()))
}

/// B plays A's games on A's seed, whatever its file says. Only `--set-b` can give it a seed of its own.
fn load_sides(args: &Args) -> Result<[Scenario; 2]> {
    let first = args.simulate.load(&args.a, &[])?;
    let second = args.b.as_ref().map_or(Ok(first.clone()), |b| args.simulate.load(b, &[]))?;
    if first.model() != second.model() {
        let [a, b] =
            [&first, &second].map(|side| format!("{} plays `{}`", quoted(side.name()), side.model()));
        return Err(Error::Input(format!("{a} and {b}; only scenarios of one model can be compared")));
    }
    if let Some(key) = first.edited_unlike(&second) {
        return Err(Error::Input(format!(
            "A and B differ in {}, and --rules would give both the sheet's value; use --rules-a or --rules-b, \
             or keep only the rows that both are to share",
            quoted(key)
        )));
    }
    let a = changed(&first, args.sheet_a.as_deref(), &args.sets_a)?;
    let luck = [format!("run.games={}", a.games()), format!("run.seed={}", a.seed())];
    let b = changed(&second.with(&luck)?, args.sheet_b.as_deref(), &args.sets_b)?;
    if b.games() != a.games() {
        return Err(Error::Input(
            "--set-b cannot change `run.games`, since games are played in pairs; use --games".into(),
        ));
    }
    Ok([a, b])
}

/// Applies one side's flags, and passes on the remarks that they give rise to.
fn changed(scenario: &Scenario, sheet: Option<&Path>, sets: &[String]) -> Result<Scenario> {
    let sheet = sheet.map(Sheet::open).transpose()?;
    let (changed, said) = (scenario.with_sheet(sheet.as_ref(), sets)?, scenario.notes());
    for note in changed.notes().iter().filter(|note| !said.contains(note)) {
        warn(&format!("note: {}", printable(note)));
    }
    Ok(changed)
}
