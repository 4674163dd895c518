//! Plays one game again, and tells it.

use std::path::Path;

use crate::{
    batch,
    error::Result,
    model::{Chronicle, Compiler, GameKey},
    output::SCENARIO_FILE,
    scenario::Scenario,
};

/// The scenario to load for what the user named, which may be the folder of a run.
pub fn source(name_or_path: &str) -> String {
    let saved = Path::new(name_or_path).join(SCENARIO_FILE);
    if saved.is_file() { saved.to_string_lossy().into_owned() } else { name_or_path.into() }
}

/// With `why`, it also tells what the players weighed.
pub fn replay(compiler: &Compiler, scenario: &Scenario, game: u64, why: bool) -> Result<Chronicle> {
    let model = compiler.compile(scenario)?;
    compiler.bots.refuse_idle()?;
    batch::chronicle(&*model, GameKey { seed: scenario.seed(), game }, why)
}
