//! Joins shards into the folder that one machine would have written.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Context, Outcome, Output, add_report, commit, run, study::write_findings};
use crate::{
    error::{Error, Result},
    files::{Claims, expand},
    model::Compiler,
    models::LIBRARY,
    output::{Job, ResultFolder, RunFiles, SCENARIO_FILE, Shards},
    scenario::Scenario,
    stats::Merge,
    studies::{
        study::{Findings, Study},
        sweep::{self, Sweep},
    },
    table::Table,
};

/// Proves that the folders are whole and belong together, and that `out` is none of them.
pub fn open(patterns: &[PathBuf], out: &Path) -> Result<Shards> {
    let folders = patterns.iter().map(|pattern| expand(pattern)).collect::<Result<Vec<_>>>()?.concat();
    if let Ok(target) = out.canonicalize()
        && folders.iter().any(|folder| folder.canonicalize().is_ok_and(|folder| folder == target))
    {
        return Err(Error::Input(format!("--out {} is one of the folders to merge", out.display())));
    }
    Shards::open(&folders)
}

pub fn merge(context: &Context, mut shards: Shards, output: &Output) -> Result<Outcome> {
    let job = shards.job.clone();
    let text = job.scenarios.get(SCENARIO_FILE).ok_or_else(|| shards.damaged("it has no scenario"))?;
    let scenario = LIBRARY.parse(SCENARIO_FILE, text).map_err(|error| shards.damaged(error))?;
    let open = |files: Vec<String>| {
        ResultFolder::open(
            &output.destination("", Claims::default()),
            &[files, vec![SCENARIO_FILE.into()]].concat(),
        )
    };
    let (mut folder, findings, games) = match job.command.as_str() {
        run::COMMAND => merge_run(&context.compiler, &mut shards, &scenario, open)?,
        command if command == sweep::KIND.command => {
            merge_sweep(&context.compiler, &mut shards, scenario, open)?
        }
        _ => return Err(shards.damaged("only `run` and `sweep` have shards")),
    };
    let job = Job { scenarios: [(SCENARIO_FILE.into(), text.clone())].into(), ..job.clone() };
    write_findings(&mut folder, &job, &findings)?;
    folder.stamp(&job);
    let outcome = commit(context, folder, &job, games)?;
    add_report(context, output, Outcome { sections: findings.sections, ..outcome })
}

fn merge_run(
    compiler: &Compiler,
    shards: &mut Shards,
    scenario: &Scenario,
    open: impl FnOnce(Vec<String>) -> Result<ResultFolder>,
) -> Result<(ResultFolder, Findings, u64)> {
    let (model, games) =
        (compiler.compile(scenario).map_err(|error| shards.damaged(error))?, scenario.games());
    shards.check_games(games)?;
    let run = RunFiles::of(&*model, scenario)?;
    let streams = run.streams();
    let mut folder = open(streams.iter().map(Table::file_name).chain(run.table_names()).collect())?;

    let (empty, mut tally) = (run.no_games(), run.no_games());
    for shard in shards.all() {
        let share = shard.share(games);
        tally.merge(shards.next_tally(shard, &empty, share.end - share.start)?);
    }
    streams.iter().try_for_each(|table| shards.join(&run, table, games, &mut folder))?;
    Ok((
        folder,
        Findings { sections: model.screen(&tally), tables: run.tables(&tally), ..Findings::default() },
        games,
    ))
}

fn merge_sweep(
    compiler: &Compiler,
    shards: &mut Shards,
    scenario: Scenario,
    open: impl FnOnce(Vec<String>) -> Result<ResultFolder>,
) -> Result<(ResultFolder, Findings, u64)> {
    let request = sweep::Request::deserialize(&shards.job.request).map_err(|error| shards.damaged(error))?;
    let sweep = Sweep::new(compiler, scenario, &request).map_err(|error| match error {
        Error::Input(cause) => shards.damaged(cause),
        other => other,
    })?;
    if sweep.settings().flags != shards.job.flags {
        return Err(shards.damaged("its flags are not those of its request"));
    }
    let plan = sweep.plan();
    shards.check_games(plan.games)?;
    let folder = open(plan.files)?;
    let findings = sweep.join(&shards.all(), |shard, empty, games| shards.next_tally(shard, empty, games))?;
    Ok((folder, findings, plan.games))
}
