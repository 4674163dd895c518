//! `candlesim compare`: what did my change do?

use std::path::{Path, PathBuf};

use clap::{ArgGroup, ArgMatches, Command, parser::ValueSource};

use super::{
    adapt::AdaptFlags, close, compiler_for_results, print, sides::SideFlags, start, study::StudyFlags,
};
use crate::{
    error::{Error, Result},
    jobs::{
        recorded::{self, is_record},
        unplayed,
    },
    models::LIBRARY,
    studies::{
        adapt::{Adapting, Subject},
        compare::{AgainstRun, Compare},
    },
    wording::shell_path,
};

/// The flags that saved results can take. Any other would change or play games.
const FLAGS_WITHOUT_PLAY: [&str; 8] =
    ["name", "out", "force", "csv-dialect", "report", "quiet", "threads", "dry-run"];

/// Play two scenarios on the same luck, or take either or both from saved results, and rank what differs
#[derive(clap::Args)]
#[command(after_help = examples!("compare"))]
#[command(group(ArgGroup::new("difference").args(["b", "sets_a", "sets_b", "sheet_a", "sheet_b"]).required(true).multiple(true)))]
pub struct Args {
    // First, since clap takes each value away as it fills a field.
    #[command(flatten)]
    given: GivenFlags,

    /// The rules before: a scenario file, or the name of a built-in one. Its games and seed serve both. Or the results before: a run's folder, or a baseline
    a: String,

    /// The rules or results after [default: the same scenario as A]
    b: Option<String>,

    #[command(flatten)]
    sides: SideFlags,

    /// Stop once this metric has clearly moved, or has surely moved by no more than the tolerance; `*` matches
    /// anything. Repeat for more. --games is then the most to play
    #[arg(long, value_name = "METRIC[=TOLERANCE]")]
    until: Vec<String>,

    /// The scenario to take from baselines that hold several
    #[arg(long, value_name = "NAME")]
    name: Option<String>,

    #[command(flatten)]
    adapt: AdaptFlags,

    #[command(flatten)]
    study: StudyFlags,
}

/// The long names of the flags that were typed.
struct GivenFlags(Vec<String>);

impl clap::Args for GivenFlags {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl clap::FromArgMatches for GivenFlags {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let command = <Args as clap::Args>::augment_args(Command::new("compare"));
        let typed = command
            .get_arguments()
            .filter(|flag| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine));
        Ok(Self(typed.filter_map(|flag| flag.get_long()).map(String::from).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

pub fn run(args: Args) -> Result<()> {
    let is_saved = |name: &String| LIBRARY.built_in(name).is_none() && is_record(name.as_ref());
    let is_run = |name: &String| is_saved(name) && Path::new(name).is_dir();
    if is_run(&args.a) && args.b.as_ref().is_none_or(|b| is_scenario(b.as_ref())) {
        return compare_with_run(&args, true);
    } else if args.b.as_ref().is_some_and(is_run) && is_scenario(args.a.as_ref()) {
        return compare_with_run(&args, false);
    } else if is_saved(&args.a) || args.b.as_ref().is_some_and(is_saved) {
        return compare_saved(args);
    } else if args.name.is_some() {
        return Err(Error::Input(
            "--name chooses a baseline's scenario, and neither side is a baseline".into(),
        ));
    }
    let sides = args.sides.load(&args.study, args.study.load(&args.a)?, args.b.as_deref())?;
    args.study.run(|compiler| {
        let compare = Compare::new(compiler, sides)?.until(&args.until)?;
        Adapting::new(compiler, compare, Subject::Change, args.adapt.request())
    })
}

fn is_scenario(path: &Path) -> bool {
    !is_record(path) && (path.is_file() || LIBRARY.built_in(&path.to_string_lossy()).is_some())
}

/// One side is a run's folder, and the other a scenario: by default, the run's own.
fn compare_with_run(
    Args { given: GivenFlags(given), a, b, sides, until, adapt, study, .. }: &Args,
    is_a: bool,
) -> Result<()> {
    let (folder, other, own, played) = match b {
        Some(b) if !is_a => (b, Some(a), 'b', 'a'),
        _ => (a, b.as_ref(), 'a', 'b'),
    };
    let barred =
        ["seed", "set", "rules", "name", &format!("set-{own}"), &format!("rules-{own}")].map(String::from);
    if let Some(flag) = given.iter().find(|flag| barred.contains(flag)) {
        return Err(Error::Input(format!(
            "--{flag} cannot apply to {}, whose games are saved; change the other side with --set-{played} or \
             --rules-{played}",
            shell_path(folder.as_ref())
        )));
    }
    let out = study.simulate.output().folder;
    let run = recorded::read_run(&compiler_for_results(), folder.as_ref(), is_a, out.as_deref())?;
    let scenario = other.map_or_else(|| Ok(run.scenario.clone()), |other| study.load(other))?;
    let [as_a, as_b] = sides.load(study, scenario, None)?;
    let other = if is_a { as_b } else { as_a };
    study.run(|compiler| {
        let compare = AgainstRun::new(compiler, run, other, study.simulate.games, until)?;
        Adapting::new(compiler, compare, Subject::Change, adapt.request())
    })
}

fn compare_saved(Args { given: GivenFlags(given), a, b, name, study, .. }: Args) -> Result<()> {
    let to_play = "To play games, name scenarios, such as the scenario.toml of a run";
    if let Some(flag) = given.iter().find(|flag| !FLAGS_WITHOUT_PLAY.contains(&flag.as_str())) {
        return Err(Error::Input(format!(
            "--{flag} is for games, and saved results are compared without playing. {to_play}"
        )));
    }
    let paths = [a, b.unwrap_or_default()].map(PathBuf::from);
    if let Some(place) = paths.iter().position(|path| is_scenario(path)) {
        let [scenario, saved] = [place, 1 - place].map(|place| shell_path(&paths[place]));
        return Err(Error::Input(format!(
            "{saved} holds saved results, but {scenario} is neither a run's folder nor a baseline. {to_play}"
        )));
    }
    let quiet = study.simulate.quiet;
    let context = start(compiler_for_results(), Some(1), quiet)?;
    if given.iter().any(|flag| flag == "dry-run") {
        recorded::read(&context.compiler, &paths, name.as_deref())?;
        return print("This would play no games.\n");
    }
    close(Some(unplayed::compare(&context, &paths, name.as_deref(), &study.simulate.output())?), quiet)
}
