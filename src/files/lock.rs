//! A lock between processes, held on a file that exists only for that.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// The system releases it however the process ends.
pub struct Lock {
    path: PathBuf,
    _file: Handle,
}

impl Lock {
    /// `None` if another process holds it.
    pub fn try_acquire(path: &Path) -> io::Result<Option<Self>> {
        // A killed process of another user may have left the file, and reading is enough to lock it.
        let file = File::options().append(true).create(true).read(true).open(path);
        let file = file.or_else(|error| File::open(path).map_err(|_| error))?;
        // Some cluster file systems have no locks, which is no reason to refuse them.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        // A lock on a file that its last holder has just removed would keep nobody out.
        let file = Handle::from_file(file)?;
        let is_current = Handle::from_path(path).is_ok_and(|current| current == file);
        Ok(is_current.then(|| Self { path: path.to_owned(), _file: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
