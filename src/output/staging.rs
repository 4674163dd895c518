//! A hidden, locked place inside a folder, where files wait until all of them can appear at once.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::manifest::is_plain_name;
use crate::{
    batch::Checkpoint,
    error::{Error, Result},
    files::{Lock, copy_permissions},
};

pub(super) const NAME: &str = ".candlesim-partial";

/// Dropping it removes whatever has not been published, except a checkpoint with games in it.
pub struct Staging {
    folder: PathBuf,
    root: PathBuf,
    /// It tells a live run from a killed one's remains. Held until the drop.
    lock: Option<Lock>,
}

/// Written down before the first file moves, so that the next run can finish for one that was killed halfway.
#[derive(Serialize, Deserialize)]
struct Swap {
    old: Vec<String>,
    new: Vec<String>,
    /// The new files may come from the work, of which nothing is to remain.
    ends_work: bool,
}

impl Staging {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let root = folder.join(NAME);
        fs::create_dir_all(&root)?;
        let Some(lock) = Lock::try_acquire(&root.join("lock"))? else {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another candlesim is writing there"));
        };
        let staging = Self { folder: folder.to_owned(), root, lock: Some(lock) };
        let swap =
            fs::read(staging.swap_file()).ok().and_then(|bytes| serde_json::from_slice::<Swap>(&bytes).ok());
        if let Some(swap) =
            swap.filter(|swap| swap.old.iter().chain(&swap.new).all(|name| is_plain_name(name)))
        {
            staging.finish_for_a_killed_run(&swap)?;
        }
        staging.clear()?;
        for side in [staging.incoming(), staging.outgoing()] {
            fs::create_dir_all(side)?;
        }
        Ok(staging)
    }

    pub fn create(&self, name: &str) -> io::Result<File> {
        File::create(self.incoming().join(name))
    }

    /// Takes `old` out of the folder, then puts `new` in, each in order. On failure, puts everything back.
    pub fn publish(&self, old: &[String], new: &[String]) -> Result<()> {
        self.swap(&Swap { old: old.into(), new: new.into(), ends_work: false })
    }

    /// As `publish`, for the results of the work.
    pub fn publish_work(&self, old: &[String], new: &[String]) -> Result<()> {
        self.swap(&Swap { old: old.into(), new: new.into(), ends_work: true })
    }

    fn swap(&self, swap: &Swap) -> Result<()> {
        // A file that was never staged fails below, where the moves are undone.
        for (from, to) in self.moves_in(swap).filter(|(from, _)| from.exists()) {
            copy_permissions(&to, &from).map_err(Error::io("replace", &to))?;
        }
        let failed = || Error::io("write in", &self.folder);
        if let Err(error) = fs::write(self.swap_file(), serde_json::json!(swap).to_string()) {
            let _ = fs::remove_file(self.swap_file());
            return Err(failed()(error));
        }
        let moves: Vec<_> = self.moves_out(swap).chain(self.moves_in(swap)).collect();
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                for (from, to) in moves[..done].iter().rev() {
                    let _ = fs::rename(to, from);
                }
                let _ = fs::remove_file(self.swap_file());
                let name = to.file_name().unwrap_or_default();
                return Err(Error::io("replace", self.folder.join(name))(error));
            }
        }
        self.close(swap).map_err(failed())
    }

    fn finish_for_a_killed_run(&self, swap: &Swap) -> io::Result<()> {
        let out = self.moves_out(swap).filter(|(_, to)| !to.exists());
        for (from, to) in out.chain(self.moves_in(swap)).filter(|(from, _)| from.is_file()) {
            fs::rename(from, to)?;
        }
        self.close(swap)
    }

    fn close(&self, swap: &Swap) -> io::Result<()> {
        if swap.ends_work {
            self.clear_work()?;
        }
        fs::remove_file(self.swap_file())
    }

    fn moves_out(&self, swap: &Swap) -> impl Iterator<Item = (PathBuf, PathBuf)> {
        swap.old.iter().map(|name| (self.folder.join(name), self.outgoing().join(name)))
    }

    fn moves_in(&self, swap: &Swap) -> impl Iterator<Item = (PathBuf, PathBuf)> {
        swap.new.iter().map(|name| {
            let worked = Some(self.work().join(name)).filter(|path| swap.ends_work && path.exists());
            (worked.unwrap_or_else(|| self.incoming().join(name)), self.folder.join(name))
        })
    }

    /// Where a job keeps its checkpoint, and the files that grow as it goes.
    pub fn work(&self) -> PathBuf {
        self.root.join("work")
    }

    pub fn clear_work(&self) -> io::Result<()> {
        unless_missing(fs::remove_dir_all(self.work()))
    }

    fn clear(&self) -> io::Result<()> {
        unless_missing(fs::remove_file(self.swap_file()))?;
        [self.incoming(), self.outgoing()]
            .iter()
            .try_for_each(|side| unless_missing(fs::remove_dir_all(side)))
    }

    pub(super) fn incoming(&self) -> PathBuf {
        self.root.join("new")
    }

    fn outgoing(&self) -> PathBuf {
        self.root.join("old")
    }

    fn swap_file(&self) -> PathBuf {
        self.root.join("swap.json")
    }
}

fn unless_missing(removal: io::Result<()>) -> io::Result<()> {
    removal.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl Drop for Staging {
    fn drop(&mut self) {
        // A swap that is only half done holds the only copy of some files.
        if self.swap_file().metadata().is_ok_and(|file| file.len() > 0) {
            return;
        }
        let _ = self.clear();
        if !Checkpoint::has_games(&self.work()) {
            let _ = self.clear_work();
        }
        // The lock goes last, and the root only if it is empty, since another run may be moving in.
        self.lock = None;
        let _ = fs::remove_dir(&self.root);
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
        assert!(staging.publish(&new[..1], &new).unwrap_err().to_string().contains("never-staged.csv"));
        drop(staging);

        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_swap_that_is_killed_after_any_move_is_finished_by_the_next_run() {
        for done in 0..=4 {
            let folder = tempfile::tempdir().unwrap();
            let names = |names: [&str; 2]| names.map(String::from).into();
            let swap = Swap { old: names(["a", "gone"]), new: names(["a", "b"]), ends_work: true };
            swap.old.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());
            let staging = Staging::open(folder.path()).unwrap();
            staging.create("a").unwrap().write_all(b"new").unwrap();
            fs::create_dir(staging.work()).unwrap();
            fs::write(staging.work().join("b"), "new").unwrap();
            fs::write(staging.swap_file(), serde_json::to_vec(&swap).unwrap()).unwrap();
            for (from, to) in staging.moves_out(&swap).chain(staging.moves_in(&swap)).take(done) {
                fs::rename(from, to).unwrap();
            }
            drop(staging);

            drop(Staging::open(folder.path()).unwrap());
            let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
            assert_eq!([read("a"), read("b")], ["new", "new"]);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }
}
