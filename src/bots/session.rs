//! The conversation with one process of a bot.

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::RecvTimeoutError,
    },
    time::{Duration, Instant},
};

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::process::Process;
use crate::{error::Error, interrupt, scenario::one_of, wording::clipped};

const PROTOCOL: u32 = 1;
/// How often a wait looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);
/// The most characters of a bot's words that a message quotes.
const LONGEST_QUOTE: usize = 300;

/// Why a bot cannot go on.
pub enum Fault {
    /// What it did, to follow "the bot".
    Broken(String),
    Interrupted,
}

impl Fault {
    pub fn said(line: &str, problem: impl std::fmt::Display) -> Self {
        Self::Broken(format!("said `{}`, but {problem}", clipped(line, LONGEST_QUOTE)))
    }

    /// `moment` says where in which game it happened.
    pub fn into_error(self, bot: &str, moment: &str) -> Error {
        match self {
            Self::Broken(deed) => Error::Player(format!("{moment}, the bot `{bot}` {deed}")),
            Self::Interrupted => Error::Interrupted,
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Greeting {
    questions: Vec<String>,
    otherwise: Option<String>,
}

pub struct Session {
    process: Mutex<Process>,
    timeout: Duration,
    greeting: Greeting,
    /// As it was written.
    greeting_line: String,
    /// Whether it has yet to hear how a game ended. It may hold several seats of one game.
    is_in_game: AtomicBool,
}

impl Session {
    pub(super) fn start(command: &str, timeout: Duration, questions: &[&str]) -> Result<Self, Fault> {
        let cannot_start = |cause: String| Fault::Broken(format!("could not be started: {cause}"));
        // A bot is in a process group of its own, which Ctrl-C does not reach, so it must be ended by unwinding.
        interrupt::defer().map_err(|error| cannot_start(error.to_string()))?;
        let process = Process::start(command).map_err(|error| cannot_start(error.to_string()))?.into();
        let (greeting, greeting_line, is_in_game) = Default::default();
        let mut session = Self { process, timeout, greeting, greeting_line, is_in_game };
        session
            .process()
            .write_line(json!({"type": "hello", "protocol": PROTOCOL, "questions": questions}).to_string());
        let shape = r#"{"questions": [...], "otherwise": "NAME"}"#;
        (session.greeting, session.greeting_line) = session.read(shape)?;
        match session.greeting.questions.iter().find(|wanted| !questions.contains(&wanted.as_str())) {
            Some(stray) => {
                Err(session
                    .bad_greeting(format!("there is no question {stray:?}{}", one_of(stray, questions))))
            }
            None => Ok(session),
        }
    }

    pub fn wants(&self, question: &str) -> bool {
        self.greeting.questions.iter().any(|wanted| wanted == question)
    }

    /// The built-in player that it leaves the other questions to, if it named one.
    pub fn otherwise(&self) -> Option<&str> {
        self.greeting.otherwise.as_deref()
    }

    pub fn bad_greeting(&self, problem: String) -> Fault {
        Fault::said(&self.greeting_line, problem)
    }

    pub fn begin_game(&self) {
        self.is_in_game.store(true, Relaxed);
    }

    /// Returns the answer, and the line that held it. `shape` shows what an answer looks like.
    pub fn ask<T: DeserializeOwned>(&self, question: &Value, shape: &str) -> Result<(T, String), Fault> {
        self.tell(question)?;
        self.read(shape)
    }

    pub fn end_game(&self, game: u64, winner: &str) -> Result<(), Fault> {
        match self.is_in_game.swap(false, Relaxed) {
            true => self.tell(&json!({"type": "end", "game": game, "winner": winner})),
            false => Ok(()),
        }
    }

    /// A line that nobody asked for would otherwise be taken for the answer to the next question.
    fn tell(&self, message: &Value) -> Result<(), Fault> {
        let (line, mut process) = (message.to_string(), self.process());
        match process.read_line(Duration::ZERO) {
            Ok(line) => Err(Fault::said(
                &line,
                "nothing was asked. `end` takes no answer, and notes go to standard error",
            )),
            Err(RecvTimeoutError::Disconnected) => Err(gone(&mut process)),
            Err(RecvTimeoutError::Timeout) => {
                process.write_line(line);
                Ok(())
            }
        }
    }

    fn read<T: DeserializeOwned>(&self, shape: &str) -> Result<(T, String), Fault> {
        let (began, mut process) = (Instant::now(), self.process());
        let line = loop {
            interrupt::check().map_err(|_| Fault::Interrupted)?;
            match process.read_line(TICK) {
                Ok(line) => break line,
                Err(RecvTimeoutError::Disconnected) => return Err(gone(&mut process)),
                Err(RecvTimeoutError::Timeout) if began.elapsed() < self.timeout => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err(Fault::Broken(format!(
                        "said nothing for {} s. An answer must end with a newline and be flushed; --bot-timeout gives \
                         a slow bot longer",
                        self.timeout.as_secs_f64()
                    )));
                }
            }
        };
        match serde_json::from_str(&line) {
            Ok(answer) => Ok((answer, line)),
            Err(cause) => Err(Fault::said(&line, format!("an answer looks like {shape} ({cause})"))),
        }
    }

    fn process(&self) -> MutexGuard<'_, Process> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn gone(process: &mut Process) -> Fault {
    Fault::Broken(match process.stop() {
        Some(status) => format!("said nothing, and ended ({status})"),
        None => "said nothing, and closed its output".into(),
    })
}
