//! Records scenarios in a baseline file, and renames and removes them.

use std::path::Path;

use indicatif::HumanCount;

use super::{Context, Notice, Outcome, forecast::rehearse};
use crate::{
    batch::{Batch, Workload, on_pool},
    error::{Error, Result},
    files::{Claims, OutputFile},
    interrupt,
    output::render_markdown,
    scenario::Scenario,
    studies::check::{BASELINE_GAMES, Baseline, BaselineFile, Compiled, Update, compile_all, edit_entries},
    table::Section,
    wording::counted,
};

/// Returns what to say of each scenario, and the failure if an expectation is broken.
pub fn record(
    context: &Context,
    scenarios: Vec<Scenario>,
    path: &Path,
    games: Option<u64>,
    markdown: Option<&Path>,
) -> Result<(Vec<Section>, Option<Error>)> {
    let scenarios = compile_all(&context.compiler, scenarios)?;
    context.compiler.bots.refuse_idle()?;
    let mut claims = Claims::reading(scenarios.iter().flat_map(|compiled| compiled.scenario.files()));
    let file = claims.file("--baseline", path)?;
    let markdown = markdown.map(|path| claims.file("--markdown", path)).transpose()?;
    // A trial, so that a refusal comes before the games.
    let blanks = scenarios
        .iter()
        .map(|Compiled { scenario, model, .. }| (scenario, Baseline::before_play(scenario, model.metrics())));
    BaselineFile::updated(&file, blanks)?;
    let earlier = BaselineFile::read_or_start(&file)?;
    markdown.iter().chain([&file]).try_for_each(OutputFile::prepare)?;

    let (games, mut said, mut recorded) = (games.unwrap_or(BASELINE_GAMES), Vec::new(), Vec::new());
    let (mut updates, workload) = (Vec::new(), workload(&scenarios, games));
    let progress = &context.progress(workload.games);
    let mut forecast = context.forecaster(progress, workload);
    for compiled @ Compiled { scenario, model, .. } in &scenarios {
        let (name, seed) = (scenario.name(), scenario.seed());
        let batch = Batch { seed, games: 0..games, progress };
        let wind_up = |error| {
            batch.progress.clear();
            error
        };
        let play = || Update::new(compiled, &batch.tally(&**model)?, earlier.0.get(name), batch.progress);
        let tick = || {
            forecast();
            Ok(())
        };
        let update = interrupt::watch(|| on_pool(&context.pool, play), tick, wind_up)?;
        let (count, games, path) = (update.baseline.metrics.len(), counted(games, "game"), path.display());
        said.push(Section::new(
            format!("Recorded {name} in {path}: {count} metrics, from {games} of seed {seed}."),
            &[],
        ));
        said.extend(update.sections()?);
        recorded.push((scenario, update.baseline.clone()));
        updates.push(update);
    }
    progress.clear();
    interrupt::check()?;
    file.update(|| BaselineFile::updated(&file, recorded))?;
    if games < BASELINE_GAMES {
        let note = format!(
            "the default tolerances need a baseline of about {} games; with fewer, a small change of rules or seed \
             will often be inconclusive",
            HumanCount(BASELINE_GAMES)
        );
        context.say(Notice::Note, &note);
    }
    markdown.iter().try_for_each(|file| file.replace(render_markdown(&said).as_bytes()))?;
    Ok((said, Update::failure(updates)))
}

/// A dry run of [`record`].
pub fn rehearse_record(context: &Context, scenarios: Vec<Scenario>, games: Option<u64>) -> Result<Outcome> {
    let (scenarios, games) = (compile_all(&context.compiler, scenarios)?, games.unwrap_or(BASELINE_GAMES));
    context.compiler.bots.refuse_idle()?;
    let workload = workload(&scenarios, games);
    let intent =
        format!("{}, to record {}", counted(workload.games, "game"), counted(scenarios.len(), "scenario"));
    rehearse(context, &intent, workload, |progress, journal| {
        let pause = journal.next_pause();
        scenarios.iter().try_for_each(|Compiled { scenario, model, .. }| {
            let batch = Batch { seed: scenario.seed(), games: 0..games, progress };
            batch.fold_until_pause([&**model], [batch.seed], || (), |(), _, _| (), &pause).map(drop)
        })
    })
}

fn workload(scenarios: &[Compiled], games: u64) -> Workload {
    let sides: u64 = scenarios.iter().map(|compiled| 1 + compiled.paired_sides()).sum();
    Workload { games: games * sides, may_stop_early: false }
}

/// Removes entries and then renames others, all or none. Returns what to say of it.
pub fn edit(path: &Path, removed: &[String], renamed: &[[String; 2]]) -> Result<Vec<Section>> {
    let file = Claims::reading([""; 0]).file("--baseline", path)?;
    if file.is_stream() {
        return Err(Error::Input("--rename and --remove need --baseline to name a file".into()));
    }
    // A trial, so that a file that is not there is refused before its folder is locked.
    edit_entries(path, removed, renamed)?;
    file.update(|| edit_entries(path, removed, renamed))?;
    let path = path.display();
    let removals = removed.iter().map(|name| format!("Removed {name} from {path}."));
    let renamings = renamed.iter().map(|[old, new]| format!("Renamed {old} to {new} in {path}."));
    Ok(removals.chain(renamings).map(|line| Section::new(line, &[])).collect())
}
