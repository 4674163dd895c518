//! Plays one game again, and tells it.

use std::path::Path;

use super::Notice;
use crate::{
    batch,
    error::{Error, Result},
    model::{Chronicle, Compiler, GameKey, Model, games_table, page::chart::colour},
    models::LIBRARY,
    output::{BUILD, MANIFEST_FILE, SCENARIO_FILE, SavedFolder},
    report::viewer::Showing,
    scenario::Scenario,
    table::{Cell, TableSource, to_six_places},
    wording::{listed, shell_path},
};

/// What the user named: a scenario, or a folder of results that stands for its own.
pub struct Source {
    /// The name or path to load.
    pub scenario: String,
    folder: Option<SavedFolder>,
}

impl Source {
    /// One that is taken for no folder.
    pub fn scenario(name_or_path: &str) -> Self {
        Self { scenario: name_or_path.into(), folder: None }
    }

    pub fn open(name_or_path: &str) -> Result<Self> {
        let (path, saved) = (Path::new(name_or_path), Path::new(name_or_path).join(SCENARIO_FILE));
        if !saved.is_file() {
            return Ok(Self::scenario(name_or_path));
        }
        let folder = path.join(MANIFEST_FILE).exists().then(|| SavedFolder::open(path)).transpose()?;
        folder.iter().try_for_each(require_same_rules)?;
        Ok(Self { scenario: saved.to_string_lossy().into_owned(), folder })
    }
}

/// A game that is ready to be played again.
pub struct Replay<'a> {
    compiler: &'a Compiler,
    scenario: &'a Scenario,
    model: Box<dyn Model>,
    key: GameKey,
}

impl Replay<'_> {
    /// With `why`, it also tells what the players weighed.
    pub fn tell(&self, why: bool) -> Result<Chronicle> {
        batch::chronicle(&*self.model, self.key, why)
    }

    /// The game on its map, with all that its players weighed.
    pub fn show(&self, title: String) -> Result<Showing> {
        let playback = batch::playback(&*self.model, self.key)?;
        let colours = (0..playback.factions.len()).map(colour).collect();
        Ok(Showing { title, colours, playback, chronicle: self.tell(true)? })
    }

    /// The text of a scenario that starts where this game stood after `turn`.
    pub fn position(&self, turn: u32) -> Result<String> {
        let position = batch::position(&*self.model, self.scenario, self.key, turn)?;
        self.compiler.compile(&position)?;
        let GameKey { seed, game } = self.key;
        Ok(format!(
            "# The position is under [start]. Games from it differ only in their luck.\n\
             # Game {game} of seed {seed} has the luck of the game that it was saved from: candlesim replay FILE --game {game}\n{}",
            position.to_toml()
        ))
    }
}

/// `scenario` is that of `source`, with any flags applied.
pub fn prepare<'a>(
    compiler: &'a Compiler,
    source: &Source,
    scenario: &'a Scenario,
    game: u64,
    notify: impl Fn(Notice, &str),
) -> Result<Replay<'a>> {
    let mut folder = source.folder.as_ref();
    if let Some(saved) = folder
        && LIBRARY.parse(&source.scenario, &saved.text(SCENARIO_FILE)?)?.to_toml() != scenario.to_toml()
    {
        let path = saved.path.display();
        notify(Notice::Note, &format!("the flags change the scenario, so this is not a game of {path}"));
        folder = None;
    }
    folder.into_iter().try_for_each(|folder| require_bots(folder, compiler))?;
    let (model, key) = (compiler.measuring(&[]).compile(scenario)?, GameKey { seed: scenario.seed(), game });
    compiler.bots.refuse_idle()?;
    if let Some(folder) = folder.filter(|folder| !folder.manifest.bots.is_empty()) {
        require_same_row(folder, &*model, key)?;
    }
    Ok(Replay { compiler, scenario, model, key })
}

fn require_bots(folder: &SavedFolder, compiler: &Compiler) -> Result<()> {
    let is_absent = |bot: &&String| compiler.bots.names().all(|name| name != *bot);
    let flags = folder.manifest.bots.keys().filter(is_absent).map(|bot| format!("--bot {bot}=COMMAND"));
    match &flags.collect::<Vec<_>>()[..] {
        [] => Ok(()),
        flags => Err(Error::Input(format!(
            "a bot played in {}, and no folder saves a bot's command; add {}",
            folder.path.display(),
            listed(flags, 8)
        ))),
    }
}

/// Another build may come to the same row of `games.csv` by other moves, so no row vouches for it.
fn require_same_rules(folder: &SavedFolder) -> Result<()> {
    let build = folder.manifest.build();
    if build != BUILD {
        let cause =
            format!("it was played by candlesim {build}, and this is {BUILD}, which may play otherwise");
        return Err(refusal(folder, &cause, "Replay it with that candlesim"));
    }
    if folder.is_edited(SCENARIO_FILE)? {
        let cause = format!("its {SCENARIO_FILE} has changed since the games were played");
        return Err(refusal(folder, &cause, "Undo the edit"));
    }
    Ok(())
}

/// Nothing shows that a bot is as it was, except that its game comes out as `games.csv` says.
fn require_same_row(folder: &SavedFolder, model: &dyn Model, key: GameKey) -> Result<()> {
    let (cause, advice) =
        ("a bot played in it", "Give the bot as it was, taking its luck only from what it is sent");
    let games = games_table(model);
    let Some(saved) = saved_row(folder, games.name, key.game)? else {
        let cause =
            format!("{cause}, and there is no row in games.csv to show that game {} is the same", key.game);
        return Err(refusal(folder, &cause, advice));
    };
    for (column, cell) in games.columns[1..].iter().zip(batch::row(model, key)?) {
        let now = as_saved(&cell);
        if let Some((name, then)) = saved.iter().find(|(name, then)| *name == column.name && *then != now) {
            let game = key.game;
            let cause = format!("{cause}; in game {game}, {name} is now `{now}`, and games.csv has `{then}`");
            return Err(refusal(folder, &cause, advice));
        }
    }
    Ok(())
}

/// Each cell with the name of its column.
fn saved_row(folder: &SavedFolder, table: &str, game: u64) -> Result<Option<Vec<(String, String)>>> {
    if !folder.has(table) {
        return Ok(None);
    }
    let (raw, game) = (folder.open_table(table)?, Cell::from(game));
    for cells in raw.records {
        let cells = cells?;
        if cells.first() == Some(&game) {
            return Ok(Some(raw.header.into_iter().zip(cells.iter().map(as_saved)).collect()));
        }
    }
    Ok(None)
}

fn as_saved(cell: &Cell) -> String {
    match *cell {
        Cell::Number(number) => to_six_places(number).to_string(),
        _ => cell.to_string(),
    }
}

fn refusal(folder: &SavedFolder, cause: &str, advice: &str) -> Error {
    Error::Input(format!(
        "cannot replay a game of {}: {cause}.\n{advice}. To see a new game under these rules, name {} in place of the \
         folder",
        folder.path.display(),
        shell_path(&folder.path.join(SCENARIO_FILE))
    ))
}
