//! Programs that play in a seat, and speak JSON a line at a time. Only the command line can name one.

mod process;
mod session;

use std::{
    collections::{HashMap, hash_map::Entry},
    str::FromStr,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::Duration,
};

pub use session::{Fault, Session};

use crate::{
    error::{Error, Result},
    wording::quoted,
};

/// The value of one `--bot`.
#[derive(Clone)]
pub struct BotCommand {
    pub name: String,
    pub command: String,
}

impl FromStr for BotCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match text.split_once('=').map(|(name, command)| (name.trim(), command.trim())) {
            Some((name, command))
                if !name.is_empty() && !command.is_empty() && !name.contains([',', ' ']) =>
            {
                Ok(Self { name: name.into(), command: command.into() })
            }
            _ => Err("expected a name and a command, such as \"mine=python3 bot.py\""),
        }
    }
}

/// The bots of one command. Their processes start when first needed, and end when the last clone is dropped.
#[derive(Clone, Default)]
pub struct Bots {
    all: Vec<Bot>,
    /// Whether any other name is taken for that of a bot that will not be started.
    knows_any_name: bool,
}

impl Bots {
    pub fn new(commands: &[BotCommand], timeout: Duration) -> Result<Self> {
        let mut bots = Self::default();
        for BotCommand { name, command } in commands {
            if bots.names().any(|known| known == name) {
                return Err(Error::Input(format!("--bot names {} twice", quoted(name))));
            }
            bots.all.push(Bot::new(name, Some(command.clone()), timeout));
        }
        Ok(bots)
    }

    /// For reading the results of games that have been played, by whomever.
    pub fn absent() -> Self {
        Self { all: Vec::new(), knows_any_name: true }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(Bot::name)
    }

    /// Each bot's name and command.
    pub fn commands(&self) -> impl Iterator<Item = (&str, &str)> {
        self.all.iter().filter_map(|bot| Some((bot.name(), bot.0.command.as_deref()?)))
    }

    /// The bot of a name that is not a built-in player's.
    pub fn engage(&self, name: &str) -> Option<Bot> {
        let given = self
            .all
            .iter()
            .find(|bot| bot.name() == name)
            .inspect(|bot| bot.0.is_engaged.store(true, Relaxed));
        given.cloned().or_else(|| self.knows_any_name.then(|| Bot::new(name, None, Duration::ZERO)))
    }

    /// Call it once every scenario of a job has been compiled.
    pub fn refuse_idle(&self) -> Result<()> {
        self.all.iter().find(|bot| !bot.0.is_engaged.load(Relaxed)).map_or(Ok(()), |bot| {
            let name = bot.name();
            Err(Error::Input(format!(
                "--bot gives {}, but no `player` key names it, so it would not play. Seat it as in --set \
                 factions.NAME.player={name}",
                quoted(name)
            )))
        })
    }
}

#[derive(Clone)]
pub struct Bot(Arc<Program>);

struct Program {
    name: String,
    command: Option<String>,
    timeout: Duration,
    is_engaged: AtomicBool,
    sessions: Mutex<HashMap<ThreadId, Arc<Session>>>,
}

impl Bot {
    fn new(name: &str, command: Option<String>, timeout: Duration) -> Self {
        let (is_engaged, sessions) = Default::default();
        Self(Arc::new(Program { name: name.into(), command, timeout, is_engaged, sessions }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// This worker's process, started and greeted if it is the first call. `questions` are those that it may ask for.
    pub fn session(&self, questions: &[&str]) -> std::result::Result<Arc<Session>, Fault> {
        let sessions = || self.0.sessions.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Occupied(running) = sessions().entry(thread::current().id()) {
            return Ok(running.get().clone());
        }
        let command = self.0.command.as_ref().ok_or_else(|| Fault::Broken("was given no command".into()))?;
        let session = Arc::new(Session::start(command, self.0.timeout, questions)?);
        sessions().insert(thread::current().id(), session.clone());
        Ok(session)
    }
}
