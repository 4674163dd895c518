//! Why a command failed, and the exit status that says so.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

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
    #[error("cannot {action} {}: {}", printable(&path.to_string_lossy()), plain_cause(source, path))]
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
    /// A run reached its cap of games before the precision that it was asked for.
    #[error("{0}")]
    Imprecise(String),
    /// Another error, and how to go on from it.
    #[error("{0}\n{1}")]
    Advised(Box<Error>, String),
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
            Self::CheckInconclusive(_) | Self::Imprecise(_) => 3,
            Self::Io { .. } => 4,
            Self::Interrupted | Self::Unfinished(_) => 130,
            Self::Advised(error, _) => error.exit_status(),
        }
    }
}

/// Whether Windows reports a sharing or a lock violation.
pub fn is_open_elsewhere(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33))
}

/// Why `path` could not be used, in a user's words and with no error code.
pub fn plain_cause(error: &io::Error, path: &Path) -> String {
    let text = error.to_string();
    let Some(error) = system_error_in(&text) else { return text };
    let cause = match error.kind() {
        _ if is_open_elsewhere(&error) => "it is open in another program, such as Excel; close it",
        ErrorKind::NotFound => "there is no such file or folder",
        ErrorKind::IsADirectory => "it is a folder, not a file",
        // Windows says this of a folder that is opened as a file.
        ErrorKind::PermissionDenied if cfg!(windows) && path.is_dir() => {
            "it is a folder that may not be used so"
        }
        ErrorKind::PermissionDenied => "you do not have permission",
        ErrorKind::NotADirectory => "part of its path is a file, not a folder",
        ErrorKind::AlreadyExists => "a file of that name is in the way",
        ErrorKind::StorageFull => "the disk is full",
        ErrorKind::QuotaExceeded => "your share of the disk is full",
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
        ErrorKind::FileTooLarge => "it would be larger than the system allows",
        ErrorKind::InvalidFilename => "its name is too long, or has a character that is not allowed",
        _ => {
            let text = error.to_string();
            return text.split(" (os error").next().unwrap_or_default().to_lowercase();
        }
    };
    cause.into()
}

/// Libraries wrap the system's errors, or quote them in a panic, so the code is taken from the text.
fn system_error_in(text: &str) -> Option<io::Error> {
    let (_, rest) = text.split_once("(os error ").or_else(|| text.split_once("Os { code: "))?;
    rest.split([')', ',']).next()?.parse().ok().map(io::Error::from_raw_os_error)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_cause_is_plain_however_a_library_wrapped_it() {
        let cause = |error: io::Error| plain_cause(&error, Path::new("x"));
        let full = io::Error::from_raw_os_error(28);
        assert_eq!(cause(io::Error::other(format!("Couldn't write: {full:?}"))), "the disk is full");
        assert_eq!(cause(io::Error::other(format!("{full} at path x"))), "the disk is full");
        assert_eq!(cause(full), "the disk is full");
        assert_eq!(cause(io::Error::from_raw_os_error(5)), "input/output error");
        assert_eq!(cause(io::Error::other("our own words")), "our own words");
    }
}
