//! The command that gives a folder's results again.

use super::{saved_job::SavedJob, unplayed::saved_side};
use crate::{
    error::Result,
    output::flag,
    report::Reproduction,
    studies::{check::tables::VERDICTS, compare},
    wording::shell_word,
};

pub fn reproduce(saved: &SavedJob) -> Result<Reproduction> {
    let manifest = saved.manifest();
    let mut words = vec!["candlesim".to_owned(), manifest.command.clone()];
    let mut note = format!(
        "Run this in the folder of results, with candlesim {}. Another version may play other games.",
        manifest.version
    );

    let results = saved.results();
    if results.has(&VERDICTS) {
        // Verdicts and baselines go by a scenario's name, which its saved copy has lost.
        let rows = results.rows(&VERDICTS)?;
        words.extend(rows.iter().map(|row| row.file.clone()));
        words.extend(flag("--name", rows.iter().map(|row| &row.scenario)));
    } else {
        words.extend(saved.scenarios.iter().map(|(file, _)| file.clone()));
    }
    if let Some((side, path)) = saved_side(&saved.folder)?
        && let Some(word) = words.get_mut(2 + side)
    {
        note += &format!(" In place of {path}, give the path from there to that run's folder.");
        *word = path;
    }
    if let [(_, a), (_, b)] = &saved.scenarios[..]
        && manifest.command == compare::KIND.command
        && a.seed() != b.seed()
    {
        words.extend(flag("--set-b", [format!("run.seed={}", b.seed())]));
    }
    words.extend(manifest.flags.iter().cloned());
    if let Some(file) = words.iter().skip_while(|word| *word != "--baseline").nth(1) {
        note += &format!(" First copy {file} there.");
    }
    if !manifest.bots.is_empty() {
        words.extend(flag("--bot", manifest.bots.keys().map(|name| format!("{name}=COMMAND"))));
        note += " Put the command that starts each bot in place of COMMAND.";
    }
    words.extend(flag("--shard", manifest.shard));
    if manifest.partial {
        note += " It plays the whole job.";
    }
    if !manifest.csv_dialect.is_default() {
        words.extend(flag("--csv-dialect", ["semicolon"]));
    }
    words.extend(["--out", "again", "--report"].map(String::from));
    let command = joined_to_flags(words).iter().map(|word| shell_word(word)).collect::<Vec<_>>().join(" ");
    Ok(Reproduction { command, note })
}

/// A value such as the name `-old` would pass for a flag unless it follows `=`.
fn joined_to_flags(words: Vec<String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in words {
        match joined.last_mut() {
            Some(flag) if word.starts_with('-') && !word.starts_with("--") => flag.extend(["=", &word]),
            _ => joined.push(word),
        }
    }
    joined
}
