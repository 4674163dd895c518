//! Games that the page asks for on the side: a sweep of one knob, and the odds of a position.

use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    Workbench, api,
    desk::{Edit, adding, edited},
    locked, source,
};
use crate::{
    batch::{Progress, on_pool},
    error::{Error, Result},
    jobs::live::{Version, Watch, study_page},
    models::LIBRARY,
    output::flag,
    report::html::figures_to_json,
    scenario::{Kind, fits},
    studies::sweep::{Request, Sweep},
    wording::shell_word,
};

/// What a formula is multiplied by, to sweep it.
const FACTOR: &str = "swept_factor";
/// They give a chance to within three points.
const GAMES_FOR_ODDS: u64 = 1000;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Errand {
    Sweep,
    Odds,
}

/// The latest of each kind. A new one cancels it.
#[derive(Default)]
pub struct Errands(Mutex<[Option<Arc<Progress>>; 2]>);

impl Errands {
    fn begin(&self, errand: Errand) -> Arc<Progress> {
        let progress = Arc::new(Progress::hidden());
        locked(&self.0)[errand as usize].replace(Arc::clone(&progress)).inspect(|old| old.cancel());
        progress
    }

    pub fn stop(&self, errand: Errand) {
        locked(&self.0)[errand as usize].take().inspect(|progress| progress.cancel());
    }

    /// The games played, and the games to play.
    pub fn position(&self, errand: Errand) -> (u64, u64) {
        locked(&self.0)[errand as usize].as_ref().map_or((0, 0), |progress| progress.position())
    }
}

/// `values` are as `--vary` takes them. A formula is multiplied by each.
pub fn sweep(bench: &Workbench, key: &str, values: &str, games: u64) -> Result<Value> {
    let (progress, desk) = (bench.errands.begin(Errand::Sweep), locked(&bench.desk));
    // A faction's key need not exist before it is set.
    let general = key.splitn(3, '.').nth(2).filter(|_| key.starts_with("factions."));
    let known = |name: &str| desk.scenario.keys().find(|each| each.name == name);
    let formula = known(key).or_else(|| known(general?)).filter(|known| known.kind == Kind::Formula);
    let (edits, varied) = match formula {
        Some(formula) => {
            let factor = format!("params.{FACTOR}");
            let scaled = Edit::new(key, &format!("{FACTOR} * ({})", formula.value));
            (adding(&adding(&desk.edits, Edit::new(&factor, "1")), scaled), factor)
        }
        None => (desk.edits.iter().filter(|edit| !fits(key, &edit.key)).cloned().collect(), key.into()),
    };
    let request = Request { vary: vec![format!("{varied}={values}")], samples: None, metrics: Vec::new() };
    let flags = [flag("--vary", &request.vary), flag("--games", [games]), vec!["--report".into()]];
    let command = desk.command_with("sweep", &edits, &flags.concat());
    let scenario = edited(&desk.files.scenario, &edits)?.with(&[format!("run.games={games}")])?;
    drop(desk);

    let compiler = &bench.context.compiler;
    let page = on_pool(&bench.context.pool, || {
        study_page(compiler, &Sweep::new(compiler, scenario, &request)?, &progress)
    })?;
    Ok(
        json!({ "command": command, "findings": api::findings(&page), "page": figures_to_json(&page.figures, &|_, _| true) }),
    )
}

/// Saves the position after `turn` in a new file, and plays games from it.
pub fn play_on(bench: &Workbench, game: u64, turn: u32) -> Result<Value> {
    let progress = bench.errands.begin(Errand::Odds);
    let (text, name) = api::with_replay(bench, game, |replay, scenario| {
        Ok((replay.position(turn)?, scenario.short_name().to_owned()))
    })?;
    let stem = source::file_name(&name).map_or("position".into(), |file| file.replace(".toml", ""));
    let file = save_new(bench, &format!("{stem}-game-{game}-turn-{turn}"), &text)?;

    let position = LIBRARY.load_as(file.as_ref(), &text, None)?;
    let games = locked(&bench.desk).current.goal().min(GAMES_FOR_ODDS);
    let version = Arc::new(Version::new(&bench.context.compiler, position, Some(games))?);
    let mut watch = Watch::new(Arc::clone(&version), version);
    progress.expect(games);
    on_pool(&bench.context.pool, || watch.play(&|| false, &progress))?;
    let page = watch.look()?.page;
    Ok(json!({
        "file": file,
        "games": games,
        "command": format!("candlesim run {} --games {games}", shell_word(&file)),
        "page": figures_to_json(&page.figures[..page.figures.len().min(2)], &|_, view| view == 0),
    }))
}

/// Returns the file's name. One that holds this very text is used again, and any other is passed over.
fn save_new(bench: &Workbench, stem: &str, text: &str) -> Result<String> {
    let _writing = bench.writing.read();
    for number in 1..1000 {
        let name = if number == 1 { format!("{stem}.toml") } else { format!("{stem}-{number}.toml") };
        let path = std::path::Path::new(&name);
        if source::create(&name, text)? || path.is_file() && source::read(path).is_ok_and(|old| old == text) {
            return Ok(name);
        }
    }
    Err(Error::Input(format!("there are too many files called {stem}; remove some")))
}
