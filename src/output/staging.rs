//! A hidden, locked place inside a folder, where files wait until all of them can appear at once.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

const NAME: &str = ".candlesim-partial";

/// Dropping it removes whatever has not been published.
pub struct Staging {
    folder: PathBuf,
    root: PathBuf,
    /// The system releases it however the process ends, which tells a live run from a killed one's remains.
    _lock: File,
}

impl Staging {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let root = folder.join(NAME);
        fs::create_dir_all(&root)?;
        let lock = File::create(root.join("lock"))?;
        // Some cluster file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another candlesim is writing there"));
        }
        let staging = Self { folder: folder.to_owned(), root, _lock: lock };
        for side in [staging.incoming(), staging.outgoing()] {
            fs::create_dir_all(side)?;
        }
        Ok(staging)
    }

    pub fn create(&self, name: &str) -> io::Result<File> {
        File::create(self.incoming().join(name))
    }

    /// Takes `old` out of the folder, then puts `new` in, each in order. On failure, puts everything back.
    pub fn publish(&self, old: &[String], new: &[String]) -> io::Result<()> {
        let out = old.iter().map(|name| (self.folder.join(name), self.outgoing().join(name)));
        let into = new.iter().map(|name| (self.incoming().join(name), self.folder.join(name)));
        let moves: Vec<_> = out.chain(into).collect();
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                for (from, to) in moves[..done].iter().rev() {
                    let _ = fs::rename(to, from);
                }
                return Err(error);
            }
        }
        Ok(())
    }

    fn incoming(&self) -> PathBuf {
        self.root.join("new")
    }

    fn outgoing(&self) -> PathBuf {
        self.root.join("old")
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.root);
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failure_halfway_through_publishing_puts_the_old_files_back() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.csv"), "old").unwrap();
        let staging = Staging::open(folder.path()).unwrap();
        staging.create("a.csv").unwrap().write_all(b"new").unwrap();
        staging.create("b.csv").unwrap();

        let new = ["a.csv", "b.csv", "never-staged.csv"].map(String::from);
        assert!(staging.publish(&new[..1], &new).is_err());
        drop(staging);

        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
