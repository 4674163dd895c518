//! Records scenarios in a baseline file.

use std::path::Path;

use indicatif::HumanCount;

use super::{Context, Notice};
use crate::{
    batch::{Batch, on_pool},
    error::{Error, Result},
    files::Claims,
    interrupt,
    scenario::Scenario,
    studies::check::{BASELINE_GAMES, Baseline, BaselineFile, Update, compile_all, review},
    table::Section,
    wording::counted,
};

/// Returns what to say of each scenario, and the failure if an expectation is broken.
pub fn record(
    context: &Context,
    scenarios: Vec<Scenario>,
    path: &Path,
    games: Option<u64>,
) -> Result<(Vec<Section>, Option<Error>)> {
    let scenarios = compile_all(&context.compiler, scenarios)?;
    context.compiler.bots.refuse_idle()?;
    let file = Claims::reading(scenarios.iter().flat_map(|(scenario, _)| scenario.files()))
        .file("--baseline", path)?;
    // A trial, so that a refusal comes before the games.
    let blanks = scenarios
        .iter()
        .map(|(scenario, model)| (scenario, Baseline::before_play(scenario, model.metrics())));
    BaselineFile::updated(&file, blanks)?;
    let earlier = BaselineFile::read_or_start(&file)?;
    file.prepare()?;

    let (games, mut said, mut recorded) = (games.unwrap_or(BASELINE_GAMES), Vec::new(), Vec::new());
    let mut updates = Vec::new();
    for (scenario, model) in &scenarios {
        let (name, seed) = (scenario.name(), scenario.seed());
        let batch = Batch { seed, games: 0..games, progress: &context.progress(games) };
        let wind_up = |error| {
            batch.progress.clear();
            error
        };
        let tally =
            interrupt::watch(|| on_pool(&context.pool, || batch.tally(&**model)), || Ok(()), wind_up)?;
        let baseline = Baseline::record(scenario, model.metrics(), &tally);
        let (count, games, path) = (baseline.metrics.len(), counted(games, "game"), path.display());
        said.push(format!("Recorded {name} in {path}: {count} metrics, from {games} of seed {seed}."));
        recorded.push((scenario, baseline));
        updates.push(Update { scenario, model: &**model, tally, earlier: earlier.0.get(name) });
    }
    let (moves, failure) = review(&updates)?;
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
    let told = said
        .into_iter()
        .zip(moves)
        .flat_map(|(line, moves)| [Section::new(line, &[])].into_iter().chain(moves));
    Ok((told.collect(), failure))
}
