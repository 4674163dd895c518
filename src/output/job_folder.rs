//! A folder of results while its games are played: begun or resumed, then finished or left partial.

use std::path::Path;

use indicatif::HumanCount;
use sha2::{Digest, Sha256};

use super::{Destination, Job, ResultFolder, SavedFolder, manifest::MANIFEST_FILE, shards::SHARD_FILE};
use crate::{
    batch::{CHECKPOINT_FILE, Checkpoint, Journal},
    error::{Error, Result},
    table::Table,
};

pub struct JobFolder {
    results: ResultFolder,
    job: Job,
}

/// What there is to show of an unfinished job.
pub struct SoFar {
    pub tables: Vec<Table>,
    pub games: u64,
}

impl JobFolder {
    /// `files` are written at the end, and `spools` as the games go. `None` if the job to resume is finished.
    pub fn open(
        destination: &Destination,
        job: Job,
        files: &[String],
        spools: &[(String, Vec<u8>)],
    ) -> Result<Option<(Self, Journal)>> {
        let mut results = ResultFolder::claim(destination)?;
        let (path, work) = (results.path().to_owned(), results.work());
        let published = (destination.resume && path.join(MANIFEST_FILE).exists())
            .then(|| SavedFolder::open(&path))
            .transpose()?;
        let checkpoint = match published {
            _ if destination.resume && work.join(CHECKPOINT_FILE).exists() => Some(Checkpoint::read(&work)?),
            Some(saved) if saved.manifest.partial => Some(Checkpoint::read(&path)?),
            Some(saved) => match why_not_finished(&saved, &job)? {
                None => return Ok(None),
                Some(_) if destination.force => None,
                Some(refusal) => return Err(Error::Input(refusal)),
            },
            None => None,
        };
        if let Some(checkpoint) = &checkpoint {
            refuse_another_job(&checkpoint.job()?, &job, &path)?;
        }

        let own = [CHECKPOINT_FILE].into_iter().chain(job.shard.map(|_| SHARD_FILE));
        let own = own.chain(spools.iter().map(|(name, _)| name.as_str())).map(String::from);
        let files: Vec<String> = own.chain(job.scenarios.keys().chain(files).cloned()).collect();
        let settled = job.scenarios.iter().filter(|_| !job.plays_to_a_precision());
        let known = settled.map(|(name, text)| (name.clone(), hex::encode(Sha256::digest(text)))).collect();
        results.make_ready(&files, &known, checkpoint.is_some())?;
        results.stamp(&job);
        let journal = match checkpoint {
            Some(checkpoint) => Journal::resume(&work, checkpoint, spools)?,
            None => Journal::begin(&work, serde_json::json!(job), spools)?,
        };
        Ok(Some((Self { results, job }, journal)))
    }

    /// As [`ResultFolder::advised`].
    pub fn advised(&self, error: Error) -> Error {
        self.results.advised(error)
    }

    pub fn how_to_resume(&self) -> String {
        self.results.how_to_resume()
    }

    /// For a job that would only fail again.
    pub fn discard(self) {
        let _ = self.results.clear_work();
    }

    /// All games are played. What remains is to write the tables and the scenarios, and to commit.
    pub fn finish(self, journal: Journal) -> Result<ResultFolder> {
        let Self { mut results, job } = self;
        // With this, `--resume` has nothing to play again if the results cannot be put in place.
        journal.save().map_err(|error| results.advised(error))?;
        results.adopt(journal.into_results()?);
        if job.shard.is_some() {
            results.write(SHARD_FILE, serde_json::json!(job).to_string() + "\n")?;
        }
        Ok(results)
    }

    /// Saves an interrupted job, and says where it stands. Finished results are never swapped for partial ones.
    pub fn leave(self, journal: &Journal, so_far: impl FnOnce(&Journal) -> Result<SoFar>) -> Result<String> {
        let Self { mut results, job } = self;
        journal.close()?;
        let (saved, shown) = std::thread::scope(|scope| {
            let saving = scope.spawn(|| journal.save());
            let shown = so_far(journal);
            (saving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), shown)
        });
        let (saved, SoFar { tables, games }) = (saved?, shown?);
        let (count, path) = (HumanCount(games), results.path().display().to_string());
        if SavedFolder::open(results.path()).is_ok_and(|earlier| !earlier.manifest.partial) {
            return Ok(format!("{count} games are saved, and the earlier results in {path} are untouched"));
        }
        results.adopt(saved);
        tables.iter().try_for_each(|table| results.write_table(table))?;
        job.scenarios.iter().try_for_each(|(name, text)| results.write(name, text))?;
        results.commit_partial(&job.provenance(games))?;
        Ok(if tables.is_empty() {
            format!("{count} games are saved in {path}")
        } else {
            format!("{path} holds partial tables of {count} games")
        })
    }
}

fn refuse_another_job(saved: &Job, job: &Job, folder: &Path) -> Result<()> {
    let folder = folder.display().to_string();
    saved.differences(job, [&folder, "this command"]).map_or(Ok(()), |differences| {
        Err(Error::Input(format!(
            "cannot resume {folder}, which was begun as another job:\n{differences}\nRepeat the first command, \
             or use --force in place of --resume to start again"
        )))
    })
}

/// Why a folder that some job has finished does not hold the results of this one.
fn why_not_finished(saved: &SavedFolder, job: &Job) -> Result<Option<String>> {
    for name in saved.manifest.results() {
        let path = saved.path.join(name);
        let (fault, advice) = if !path.is_file() {
            ("is missing", "Add")
        } else if saved.is_edited(name)? {
            ("has changed since candlesim wrote it", "Move or delete it and add")
        } else {
            continue;
        };
        return Ok(Some(format!(
            "{} {fault}, so the results are not whole. {advice} --force to play them again, or choose another --out",
            path.display()
        )));
    }
    Ok(differences_from_finished(saved, job)?.map(|differences| {
        format!(
            "{} holds the finished results of another job:\n{differences}\nAdd --force to replace them, or choose \
             another --out",
            saved.path.display()
        )
    }))
}

/// A finished folder has no checkpoint, so it is judged by its manifest and its scenarios.
fn differences_from_finished(saved: &SavedFolder, job: &Job) -> Result<Option<String>> {
    let manifest = &saved.manifest;
    let mut done = Job {
        command: manifest.command.clone(),
        build: manifest.build().into(),
        model: manifest.model.clone(),
        csv_dialect: manifest.csv_dialect,
        shard: manifest.shard,
        flags: manifest.flags.clone(),
        bots: manifest.bots.clone(),
        ..job.clone()
    };
    done.scenarios =
        manifest.scenario_files().map(|name| Ok((name.clone(), saved.text(name)?))).collect::<Result<_>>()?;
    let mut job = job.clone();
    if job.plays_to_a_precision() {
        for text in done.scenarios.values_mut().chain(job.scenarios.values_mut()) {
            *text = text.split_inclusive('\n').filter(|line| !line.starts_with("games = ")).collect();
        }
    }
    Ok(done.differences(&job, [&saved.path.display().to_string(), "this command"]))
}
