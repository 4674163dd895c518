//! Remembers what every batch of a job has gathered, so that a later invocation need not play it again.
//!
//! A resumed job starts from the top and asks for the same batches by name. Finished ones come from a file
//! that only grows. A long one pauses whenever a checkpoint is due, and records its state for it.

use std::{
    any::Any,
    collections::{BTreeMap, HashMap},
    fs::File,
    io::{self, BufRead, BufReader, Seek, SeekFrom, Write},
    ops::Range,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{
    Batch, Pause,
    checkpoint::{CHECKPOINT_FILE, Checkpoint, Header, Sink, damaged},
    spool::Spool,
};
use crate::{
    error::{Error, Result},
    interrupt,
    model::Model,
    stats::{MOST_COUNTED, Observation, Restorable},
};

/// The finished batches, a line each.
pub const JOURNAL_FILE: &str = "journal.jsonl";

/// The default one has no files, and so remembers nothing for long.
#[derive(Default)]
pub struct Journal {
    folder: PathBuf,
    job: serde_json::Value,
    games_before: u64,
    /// Where the line of each batch that an earlier invocation finished begins.
    finished: HashMap<String, u64>,
    /// How many have been asked for.
    checkpoints: AtomicU64,
    has_news: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    games: u64,
    under_way: BTreeMap<String, Arc<dyn Saved>>,
    spools: BTreeMap<String, Spool>,
    is_closed: bool,
}

/// What a batch has gathered, and the games that it has yet to play.
#[derive(Clone, Serialize, Deserialize)]
pub struct Entry<T> {
    batch: String,
    pub rest: Range<u64>,
    pub gathered: T,
}

/// An entry, or its line. Encoding waits for the checkpoint, where it holds up no game.
trait Saved: Any + Send + Sync {
    fn line(&self) -> String;

    fn write(&self, sink: &mut Sink) -> io::Result<()>;
}

impl<T: Restorable> Saved for Entry<T> {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("accumulators have only text keys")
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        Ok(serde_json::to_writer(sink, self)?)
    }
}

impl Saved for String {
    fn line(&self) -> String {
        self.clone()
    }

    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        sink.write_all(self.as_bytes())
    }
}

impl Journal {
    /// `spools` are the files that grow as games are played, each with its first bytes.
    pub fn begin(folder: &Path, job: serde_json::Value, spools: &[(String, Vec<u8>)]) -> Result<Self> {
        let mut state = State::default();
        for (name, header) in spools {
            state.spools.insert(name.clone(), Spool::create(&folder.join(name), header)?);
        }
        Ok(Self {
            folder: folder.to_owned(),
            job,
            has_news: true.into(),
            state: state.into(),
            ..Self::default()
        })
    }

    /// Goes on in `folder`. If the checkpoint lies elsewhere, its files stay as they are.
    pub fn resume(folder: &Path, checkpoint: Checkpoint, spools: &[(String, Vec<u8>)]) -> Result<Self> {
        let Checkpoint { folder: source, header, batches } = checkpoint;
        let path = source.join(CHECKPOINT_FILE);
        let name_in = |line: &[u8], path: &Path| {
            let entry = serde_json::from_slice::<Entry<serde::de::IgnoredAny>>(line);
            entry.map(|entry| entry.batch).map_err(|error| damaged(path, error))
        };
        if header.games > MOST_COUNTED {
            return Err(damaged(&path, "it counts too many games"));
        }
        let mut state = State { games: header.games, ..State::default() };
        for line in batches {
            state.under_way.insert(name_in(line.as_bytes(), &path)?, Arc::new(line));
        }
        for (name, _) in spools {
            let mark =
                header.spools.get(name).ok_or_else(|| damaged(&path, format!("it does not list {name}")))?;
            state.spools.insert(name.into(), Spool::restore(&source.join(name), &folder.join(name), mark)?);
        }
        let mut finished = HashMap::new();
        if state.spools.contains_key(JOURNAL_FILE) {
            let (path, mut offset) = (folder.join(JOURNAL_FILE), 0);
            for line in BufReader::new(File::open(&path).map_err(Error::io("read", &path))?).split(b'\n') {
                interrupt::check()?;
                let line = line.map_err(Error::io("read", &path))?;
                finished.insert(name_in(&line, &path)?, offset);
                offset += line.len() as u64 + 1;
            }
        }
        let (folder, job, games_before) = (folder.to_owned(), header.job, header.games);
        Ok(Self { folder, job, games_before, finished, state: state.into(), ..Self::default() })
    }

    /// The games that earlier invocations saved.
    pub fn games_before(&self) -> u64 {
        self.games_before
    }

    pub fn games(&self) -> u64 {
        self.lock().games
    }

    /// As [`Batch::fold_until_pause`], to the end. Within a job, batches of one name must give one result.
    pub fn fold<T: Restorable, const N: usize>(
        &self,
        name: &str,
        batch: &Batch,
        models: [&dyn Model; N],
        seeds: [u64; N],
        empty: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, u64, [&[Observation]; N]) + Sync,
    ) -> Result<T> {
        self.play(name, batch, N as u64, &empty, |rest, pause| {
            rest.fold_until_pause(models, seeds, &empty, &add, pause)
        })
    }

    /// `play_part` plays the first games of a batch under `sides` models each, and says at which game it paused.
    pub fn play<T: Restorable>(
        &self,
        name: &str,
        batch: &Batch,
        sides: u64,
        empty: impl Fn() -> T,
        play_part: impl Fn(&Batch, Pause) -> Result<(T, u64)>,
    ) -> Result<T> {
        let (mut rest, mut gathered) = (batch.games.clone(), None);
        if let Some(entry) = self.recall(name, &batch.games, &empty)? {
            batch.progress.skip((entry.rest.start - rest.start) * sides);
            (rest.start, gathered) = (entry.rest.start, Some(entry.gathered));
        }
        while !rest.is_empty() {
            interrupt::check()?;
            let (mut part, reached) =
                play_part(&Batch { games: rest.clone(), ..*batch }, &self.next_pause())?;
            gathered.take().into_iter().for_each(|earlier| part.merge(earlier));
            let played = (reached - rest.start) * sides;
            rest.start = reached;
            if rest.is_empty() {
                let entry = Entry { batch: key(name), rest, gathered: part };
                return self.finish(&entry, played).map(|()| entry.gathered);
            }
            self.record_progress(name, rest.clone(), &part, played)?;
            gathered = Some(part);
        }
        Ok(gathered.unwrap_or_else(empty))
    }

    /// What is known of a batch that may play at most `games`.
    pub fn recall<T: Restorable>(
        &self,
        name: &str,
        games: &Range<u64>,
        empty: impl FnOnce() -> T,
    ) -> Result<Option<Entry<T>>> {
        let key = key(name);
        let (file, line) = if let Some(&offset) = self.finished.get(&key) {
            (JOURNAL_FILE, self.finished_line(offset)?)
        } else {
            let Some(saved) = self.lock().under_way.get(&key).cloned() else { return Ok(None) };
            if let Some(entry) = (&*saved as &dyn Any).downcast_ref::<Entry<T>>() {
                return Ok(Some(entry.clone()));
            }
            (CHECKPOINT_FILE, saved.line())
        };
        let fits = |Entry { rest, gathered, .. }: &Entry<T>| {
            [games.start, rest.start, rest.end, games.end].is_sorted()
                && gathered.could_come_from(&empty(), rest.start - games.start)
        };
        // Not an input error, which a search would take for rules that the model refuses, and pass over.
        let cause =
            "it is damaged: a batch does not fit this job. To start again, use --force in place of --resume";
        let misfit = || Error::io("resume from", file)(io::Error::new(io::ErrorKind::InvalidData, cause));
        serde_json::from_slice(line.as_bytes()).ok().filter(fits).map(Some).ok_or_else(misfit)
    }

    fn finished_line(&self, offset: u64) -> Result<String> {
        let (path, mut line) = (self.folder.join(JOURNAL_FILE), String::new());
        let mut read = || {
            let mut file = File::open(&path)?;
            file.seek(SeekFrom::Start(offset))?;
            BufReader::new(file).read_line(&mut line)
        };
        read().map_err(Error::io("read", &path))?;
        Ok(line)
    }

    pub fn is_under_way(&self, name: &str) -> bool {
        self.lock().under_way.contains_key(&key(name))
    }

    /// Turns true when the next checkpoint is asked for.
    pub fn next_pause(&self) -> impl Fn() -> bool + Sync {
        let before = self.checkpoints.load(Relaxed);
        move || self.checkpoints.load(Relaxed) != before
    }

    /// Records the state of a batch after `played` more games. The spools must hold all of them, and no more.
    pub fn record_progress<T: Restorable>(
        &self,
        name: &str,
        rest: Range<u64>,
        gathered: &T,
        played: u64,
    ) -> Result<()> {
        let entry = Entry { batch: key(name), rest, gathered: gathered.clone() };
        let mut state = self.lock_open()?;
        state.under_way.insert(entry.batch.clone(), Arc::new(entry));
        state.games += played;
        state.spools.values_mut().for_each(Spool::set_mark);
        self.has_news.store(true, Relaxed);
        Ok(())
    }

    fn finish<T: Restorable>(&self, entry: &Entry<T>, played: u64) -> Result<()> {
        let is_kept = self.lock().spools.contains_key(JOURNAL_FILE);
        let line = if is_kept { entry.line() + "\n" } else { String::new() };
        let mut state = self.lock_open()?;
        if let Some(spool) = state.spools.get_mut(JOURNAL_FILE) {
            spool.append(line.as_bytes())?;
            spool.set_mark();
        }
        state.under_way.remove(&entry.batch);
        state.games += played;
        Ok(())
    }

    /// Nothing happens if there is no such spool.
    pub fn append(&self, spool: &str, bytes: &[u8]) -> Result<()> {
        self.lock_open()?.spools.get_mut(spool).map_or(Ok(()), |spool| spool.append(bytes))
    }

    /// Asks every batch to pause and record its progress.
    pub fn request_checkpoint(&self) {
        self.checkpoints.fetch_add(1, Relaxed);
        self.has_news.store(true, Relaxed);
    }

    /// Whether there has been cause for a checkpoint since the last call.
    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Relaxed)
    }

    /// Writes a checkpoint while the games go on, and returns the digest of it and of each spool up to its mark.
    pub fn save(&self) -> Result<BTreeMap<String, String>> {
        let mut state = self.lock();
        let syncs: Vec<_> = state.spools.values_mut().map(Spool::flush).collect::<Result<_>>()?;
        let marks: BTreeMap<_, _> =
            state.spools.iter().map(|(name, spool)| (name.clone(), spool.mark().clone())).collect();
        let (games, under_way) = (state.games, state.under_way.clone());
        drop(state);

        syncs.into_iter().try_for_each(|sync| sync())?;
        let digests: Vec<_> = marks.iter().map(|(name, mark)| (name.clone(), mark.sha256.clone())).collect();
        let digest = Header::new(games, self.job.clone(), marks).write(&self.folder, |sink| {
            under_way.values().try_for_each(|saved| saved.write(sink).and_then(|()| writeln!(sink)))
        })?;
        Ok(digests.into_iter().chain([(CHECKPOINT_FILE.into(), digest)]).collect())
    }

    /// Takes nothing more, and drops what the spools hold of games that were not recorded.
    pub fn close(&self) -> Result<()> {
        let mut state = self.lock();
        state.is_closed = true;
        state.spools.values_mut().try_for_each(Spool::cut_to_mark)
    }

    /// For a job that is done: puts on disk the spools that are results, and returns their digests.
    pub fn into_results(self) -> Result<BTreeMap<String, String>> {
        let spools = self.state.into_inner().unwrap_or_else(PoisonError::into_inner).spools;
        let keep = |(name, mut spool): (String, Spool)| {
            spool.set_mark();
            spool.flush()?()?;
            Ok((name, spool.mark().sha256.clone()))
        };
        spools.into_iter().filter(|(name, _)| name != JOURNAL_FILE).map(keep).collect()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_open(&self) -> Result<MutexGuard<'_, State>> {
        Some(self.lock()).filter(|state| !state.is_closed).ok_or(Error::Interrupted)
    }
}

/// A name may list hundreds of keys.
fn key(name: &str) -> String {
    hex::encode(&Sha256::digest(name)[..16])
}
