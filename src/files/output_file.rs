//! A single file that the user named, outside any folder of results.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::{
    Lock,
    paths::{link_chain, resolve},
};
use crate::{
    error::{Error, Result, is_open_elsewhere},
    interrupt,
};

const LOCK_RETRY: Duration = Duration::from_millis(20);

pub struct OutputFile {
    /// As the user spelt it.
    name: PathBuf,
    target: Target,
}

enum Target {
    /// A regular file, with links followed. It is swapped whole.
    File(PathBuf),
    /// A device, a pipe or an inherited descriptor. It is appended to.
    Stream,
    /// These are written through the process's own descriptor, so that what it prints later comes after.
    Stdout,
    Stderr,
}

impl OutputFile {
    pub(super) fn new(name: &Path) -> Result<Self> {
        let target = Target::of(name).map_err(Error::io("write", name))?;
        Ok(Self { name: name.to_owned(), target })
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn is_stream(&self) -> bool {
        !matches!(self.target, Target::File(_))
    }

    /// Makes the file's folder and proves that it can be written, before any work is spent on it.
    pub fn prepare(&self) -> Result<()> {
        let Target::File(path) = &self.target else { return Ok(()) };
        let prove = || fs::create_dir_all(folder_of(path)).and_then(|()| stage(path, b""));
        prove().map(drop).map_err(Error::io("write", &self.name))
    }

    /// A failure leaves an existing file as it was.
    pub fn replace(&self, contents: &[u8]) -> Result<()> {
        let written = match &self.target {
            Target::File(path) => stage(path, contents).and_then(|new| Ok(new.persist(path).map(drop)?)),
            Target::Stream => {
                File::options().append(true).open(&self.name).and_then(|file| send(file, contents))
            }
            Target::Stdout => send(io::stdout(), contents),
            Target::Stderr => send(io::stderr(), contents),
        };
        written.map_err(Error::io("write", &self.name))
    }

    /// Writes nothing, and returns false, if the file exists.
    pub fn create(&self, contents: &[u8]) -> Result<bool> {
        let Target::File(path) = &self.target else { return self.replace(contents).map(|()| true) };
        if path.exists() {
            return Ok(false);
        }
        match stage(path, contents).and_then(|new| Ok(new.persist_noclobber(path)?)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            written => written.map(|_| true).map_err(Error::io("write", &self.name)),
        }
    }

    /// Replaces the file with what `revise` makes of it. No other candlesim updates it in between.
    pub fn update(&self, revise: impl FnOnce() -> Result<String>) -> Result<()> {
        let _lock =
            if let Target::File(path) = &self.target { Some(self.wait_for_lock(path)?) } else { None };
        self.replace(revise()?.as_bytes())
    }

    fn wait_for_lock(&self, path: &Path) -> Result<Lock> {
        let mut name = OsString::from(".");
        name.extend([path.file_name().unwrap_or_default(), ".lock".as_ref()]);
        loop {
            let attempt = Lock::try_acquire(&path.with_file_name(&name));
            if let Some(lock) = attempt.map_err(Error::io("lock", &self.name))? {
                return Ok(lock);
            }
            interrupt::check()?;
            thread::sleep(LOCK_RETRY);
        }
    }
}

impl Target {
    fn of(name: &Path) -> io::Result<Self> {
        if name.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder; name a file"));
        }
        if name.exists() && !name.is_file() {
            return Ok(Self::Stream);
        }
        let handle = Handle::from_path(name).ok();
        let is = |own: io::Result<Handle>| handle.is_some() && own.ok() == handle;
        Ok(if is(Handle::stdout()) {
            Self::Stdout
        } else if is(Handle::stderr()) {
            Self::Stderr
        } else if names_a_descriptor(name) {
            Self::Stream
        } else {
            Self::File(resolve(name)?)
        })
    }
}

/// As `/dev/fd/3` does, though a shell may have opened a regular file on it.
fn names_a_descriptor(name: &Path) -> bool {
    let Ok(descriptors) = Path::new("/dev/fd").canonicalize() else { return false };
    link_chain(name).any(|link| folder_of(&link).canonicalize().is_ok_and(|folder| folder == descriptors))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn send(mut stream: impl Write, contents: &[u8]) -> io::Result<()> {
    stream.write_all(contents).and_then(|()| stream.flush())
}

/// The new contents, on disk beside `path`.
fn stage(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    if path.exists() {
        // A rename would replace even a file that is protected from writing.
        File::options().append(true).open(path)?;
    }
    // Made as any file is, so that it gets the usual permissions and not a temporary file's.
    let mut new = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    copy_permissions(path, new.path())?;
    new.as_file_mut().write_all(contents)?;
    new.as_file().sync_all()?;
    Ok(new)
}

/// Windows cannot replace a file while a program such as Excel has it open.
pub fn refuse_if_open(path: &Path) -> Result<()> {
    match File::options().append(true).open(path) {
        Err(error) if is_open_elsewhere(&error) => Err(Error::io("replace", path)(error)),
        _ => Ok(()),
    }
}

/// Gives `new` the mode of the file that it is to replace, if any, and its owners where the system allows.
pub fn copy_permissions(old: &Path, new: &Path) -> io::Result<()> {
    let Ok(old) = old.metadata() else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = chown(new, Some(old.uid()), Some(old.gid())).or_else(|_| chown(new, None, Some(old.gid())));
    }
    // Some file systems refuse every change of mode, and give all files the same one.
    if new.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    fs::set_permissions(new, old.permissions())
}
