//! The folders of a sharded job, proved to be whole and to belong together before any is used.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufRead, BufReader, Split},
    path::{Path, PathBuf},
};

use super::{
    Job, ResultFolder, RunFiles, SavedFolder,
    csv::{Dialect, Rows},
    job::BUILD,
    manifest::{MANIFEST_FILE, fingerprint},
};
use crate::{
    batch::Shard,
    error::{Error, Result},
    interrupt,
    sort::Sort,
    stats::Restorable,
    table::{Table, TableSource},
};

/// The job, in the folder of a shard.
pub const SHARD_FILE: &str = "shard.json";

/// A shard's exact totals: one line for a run, and for a sweep a line for each point that it played at.
pub const TALLIES_FILE: &str = "tallies.jsonl";

const MOST_NAMED: usize = 20;

pub struct Shards {
    /// As one machine would have been given it.
    pub job: Job,
    /// In order.
    parts: Vec<Part>,
    /// The tallies of the shard that was last asked for one.
    reading: Option<(Shard, Split<BufReader<File>>)>,
}

struct Part {
    shard: Shard,
    job: Job,
    folder: SavedFolder,
}

impl Shards {
    /// Names every folder that is at fault, so that all can be played again at once.
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let (mut parts, mut faults) = (Vec::new(), Vec::new());
        for folder in folders {
            match Part::open(folder) {
                Ok(part) => parts.push(part),
                Err(Error::Input(fault)) => faults.push(fault),
                Err(other) => return Err(other),
            }
        }
        parts.order_by(|a, b| (a.shard, &a.folder.path).cmp(&(b.shard, &b.folder.path)));
        for check in [mismatches, gaps_and_repeats] {
            if faults.is_empty() {
                faults = check(&parts);
            }
        }
        if !faults.is_empty() {
            return Err(Error::Input(format!("cannot merge:\n{}", at_most(faults, "\n"))));
        }
        Ok(Self { job: parts[0].job.clone(), parts, reading: None })
    }

    pub fn all(&self) -> Vec<Shard> {
        self.parts.iter().map(|part| part.shard).collect()
    }

    /// For what is wrong with the job itself, which all shards have alike.
    pub fn damaged(&self, cause: impl Display) -> Error {
        damaged(&self.parts[0].folder.path, SHARD_FILE, cause)
    }

    /// Refuses a shard that does not claim its share of the job's games.
    pub fn check_games(&self, total: u64) -> Result<()> {
        for Part { shard, folder, .. } in &self.parts {
            let share = shard.share(total);
            if folder.manifest.games != share.end - share.start {
                return Err(damaged(&folder.path, MANIFEST_FILE, "its games are not this shard's share"));
            }
        }
        Ok(())
    }

    /// The next tally of a shard, which must be of `games` games. Shards are read in order.
    pub fn next_tally<T: Restorable>(&mut self, shard: Shard, empty: &T, games: u64) -> Result<T> {
        interrupt::check()?;
        let folder = &self.parts[self.parts.partition_point(|part| part.shard < shard)].folder;
        let path = folder.path.join(TALLIES_FILE);
        let mut lines = match self.reading.take() {
            Some((last, lines)) if last == shard => lines,
            _ => BufReader::new(open_listed(folder, TALLIES_FILE)?).split(b'\n'),
        };
        let line = lines.next().transpose().map_err(Error::io("read", path))?.unwrap_or_default();
        self.reading = Some((shard, lines));
        let tally: T =
            serde_json::from_slice(&line).map_err(|error| damaged(&folder.path, TALLIES_FILE, error))?;
        if !tally.could_come_from(empty, games) {
            return Err(damaged(&folder.path, TALLIES_FILE, "its totals do not fit the scenario"));
        }
        Ok(tally)
    }

    /// Joins the shards' rows of a table whose rows each begin with the number of a game, of `total`.
    pub fn join(&self, run: &RunFiles, table: &Table, total: u64, out: &mut ResultFolder) -> Result<()> {
        let name = &table.file_name();
        let mut joined = out.create(name)?;
        joined.append(&run.first_line(table, out.dialect()))?;
        for part in &self.parts {
            part.check_rows(table, total)?;
            part.copy_rows(table, out.dialect(), |bytes| {
                interrupt::check().and_then(|()| joined.append(bytes))
            })?;
        }
        out.keep(joined)
    }
}

impl Part {
    fn open(path: &Path) -> Result<Self> {
        let folder = SavedFolder::open(path)?;
        let (manifest, name) = (&folder.manifest, path.display());
        let Some(shard) = manifest.shard else {
            return Err(Error::Input(format!("{name} is not a shard: it was not made with --shard")));
        };
        if manifest.partial {
            return Err(Error::Input(format!("{name} (shard {shard}) is partial; finish it with --resume")));
        }
        for file in manifest.results() {
            interrupt::check()?;
            if !path.join(file).is_file() {
                return Err(damaged(path, file, "it is missing"));
            }
            if folder.is_edited(file)? {
                return Err(damaged(path, file, "it does not match its digest in manifest.json"));
            }
        }
        let job: Job = serde_json::from_reader(BufReader::new(open_listed(&folder, SHARD_FILE)?))
            .map_err(|error| damaged(path, SHARD_FILE, error))?;
        if job.build != BUILD {
            return Err(Error::Input(format!(
                "{name} (shard {shard}) was played by candlesim {}, and this is {BUILD}, which may play otherwise; \
                 merge with that candlesim, or play the shard again",
                job.build
            )));
        }
        let claimed =
            (&manifest.command, &manifest.model, manifest.seed, manifest.csv_dialect, manifest.shard);
        if claimed != (&job.command, &job.model, job.seed, job.csv_dialect, job.shard)
            || manifest.fingerprint != fingerprint(&manifest.files)
        {
            return Err(damaged(path, MANIFEST_FILE, "it does not describe this shard"));
        }
        Ok(Self { shard, job: Job { shard: None, ..job }, folder })
    }

    /// The columns must be the model's, and the games this shard's, in order. `games.csv` has each once.
    fn check_rows(&self, table: &Table, total: u64) -> Result<()> {
        let name = &table.file_name();
        let refuse = |cause: &dyn Display| damaged(&self.folder.path, name, cause);
        let file = open_listed(&self.folder, name)?;
        if self.folder.open_table(table.name)?.header != table.column_names() {
            return Err(refuse(&"its columns are not those of the scenario"));
        }
        let mut reader =
            csv::ReaderBuilder::new().delimiter(self.job.csv_dialect.separator()).from_reader(file);
        let (mut rest, mut row) = (self.shard.share(total), csv::StringRecord::new());
        let has_each_once = name == super::run::GAMES_FILE;
        while reader.read_record(&mut row).map_err(|error| refuse(&error))? {
            interrupt::check()?;
            match row[0].parse() {
                Ok(game) if rest.contains(&game) && !has_each_once => rest.start = game,
                Ok(game) if rest.contains(&game) && game == rest.start => rest.start += 1,
                _ => return Err(refuse(&"its games are not this shard's share")),
            }
        }
        if has_each_once && !rest.is_empty() { Err(refuse(&"it lacks some of its games")) } else { Ok(()) }
    }

    fn copy_rows(
        &self,
        table: &Table,
        dialect: Dialect,
        mut write: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        if dialect != self.job.csv_dialect {
            return self.folder.open_table(table.name)?.records.try_for_each(|cells| {
                let mut row = Rows::new(dialect);
                cells?.iter().for_each(|cell| row.cell(cell));
                row.end_row();
                write(&row.into_bytes())
            });
        }
        let name = &table.file_name();
        let failed = |error: io::Error| Error::io("read", self.folder.path.join(name))(error);
        let mut file = BufReader::with_capacity(1 << 16, open_listed(&self.folder, name)?);
        file.skip_until(b'\n').map_err(failed)?;
        while let bytes @ [_, ..] = file.fill_buf().map_err(failed)? {
            let count = bytes.len();
            write(bytes)?;
            file.consume(count);
        }
        Ok(())
    }
}

/// Each part is held to the job that most of them share, so that the odd one out is the one that is named.
fn mismatches(parts: &[Part]) -> Vec<String> {
    let mut camps: Vec<Vec<&Part>> = Vec::new();
    for part in parts {
        match camps
            .iter_mut()
            .find(|camp| camp[0].job == part.job && camp[0].shard.count() == part.shard.count())
        {
            Some(camp) => camp.push(part),
            None => camps.push(vec![part]),
        }
    }
    camps.order_by_key(|camp| std::cmp::Reverse(camp.len()));
    let usual = camps[0][0];
    let mismatch = |odd: &&Part| {
        let [name, other] = [odd, &usual].map(|part| part.folder.path.display().to_string());
        let differences = odd.job.differences(&usual.job, [&name, &other]).unwrap_or_else(|| {
            format!("  --shard is {} in {name} but {} in {other}", odd.shard, usual.shard)
        });
        format!("{name} (shard {}) belongs to another job:\n{differences}", odd.shard)
    };
    camps[1..].iter().flatten().map(mismatch).collect()
}

fn gaps_and_repeats(parts: &[Part]) -> Vec<String> {
    let repeat = |pair: &[Part]| {
        let [a, b] = [0, 1].map(|side| pair[side].folder.path.display());
        (pair[0].shard == pair[1].shard).then(|| format!("shard {} is repeated: {a} and {b}", pair[0].shard))
    };
    let mut faults: Vec<String> = parts.windows(2).filter_map(repeat).collect();
    let is_missing = |shard: &Shard| parts.binary_search_by_key(shard, |part| part.shard).is_err();
    let missing: Vec<String> = parts[0].shard.all().filter(is_missing).map(String::from).collect();
    match missing.len() {
        0 => {}
        1 => faults.push(format!("shard {} is missing", missing[0])),
        _ => faults.push(format!("shards {} are missing", at_most(missing, ", "))),
    }
    faults
}

fn at_most(mut items: Vec<String>, separator: &str) -> String {
    if let more @ 1.. = items.len().saturating_sub(MOST_NAMED) {
        items.truncate(MOST_NAMED);
        items.push(format!("and {more} more"));
    }
    items.join(separator)
}

/// Only a listed file has had its digest checked.
fn open_listed(folder: &SavedFolder, file: &str) -> Result<File> {
    if !folder.manifest.files.contains_key(file) {
        return Err(damaged(&folder.path, MANIFEST_FILE, format!("it does not list {file}")));
    }
    let path = folder.path.join(file);
    File::open(&path).map_err(Error::io("read", path))
}

fn damaged(folder: &Path, file: &str, cause: impl Display) -> Error {
    Error::Input(format!("{} is damaged: {cause}; play that shard again", folder.join(file).display()))
}
