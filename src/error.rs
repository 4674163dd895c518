//! Why a command failed, and the exit status that says so.

use std::{io, path::PathBuf};

use crate::wording::printable;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad usage or input. The message is complete: it names the place, the key and the cause.
    #[error("{0}")]
    Input(String),
    /// A bot failed, or a player answered illegally. Unlike bad rules, a search never passes over this.
    #[error("{0}")]
    Player(String),
    #[error("cannot {action} {}: {source}", printable(&path.to_string_lossy()))]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("interrupted; nothing was written")]
    Interrupted,
    /// Interrupted, with the work saved. The message says where, and how to go on.
    #[error("interrupted; {0}")]
    Unfinished(String),
    #[error("the check failed: {0}")]
    CheckFailed(String),
    #[error("the check was inconclusive: {0}")]
    CheckInconclusive(String),
}

impl Error {
    /// For `map_err`: the failure to do `action` to `path`.
    pub fn io(action: &'static str, path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.into(), source }
    }

    /// The message as stderr shows it: under one `error:` heading, with no control characters.
    pub fn report(&self) -> String {
        let message = self.to_string();
        let message = message.strip_prefix("error: ").unwrap_or(&message);
        let lines: Vec<String> = message.lines().map(printable).collect();
        format!("error: {}", lines.join("\n"))
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::CheckFailed(_) => 1,
            Self::Input(_) | Self::Player(_) => 2,
            Self::CheckInconclusive(_) => 3,
            Self::Io { .. } => 4,
            Self::Interrupted | Self::Unfinished(_) => 130,
        }
    }
}
