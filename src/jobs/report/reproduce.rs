//! The command that gives a folder's results again.

use super::saved_job::SavedJob;
use crate::{
    error::Result,
    output::flag,
    report::Reproduction,
    studies::{check::tables::VERDICTS, compare},
};

pub fn reproduce(saved: &SavedJob) -> Result<Reproduction> {
    let manifest = saved.manifest();
    let mut words = vec!["candlesim".to_owned(), manifest.command.clone()];
    let mut note = format!(
        "Run this in the folder of results, with candlesim {}. Another version may play other games.",
        manifest.version
    );

    let mut copies = String::new();
    let results = saved.results();
    if results.has(&VERDICTS) {
        // A check knows a scenario by the name of its file, so each copy takes its name back.
        for row in results.rows(&VERDICTS)? {
            let name = row.scenario;
            if name.contains('/') {
                note += &format!(" {name} is built in: add any --set that you gave it.");
                words.push(name);
            } else {
                let named = format!("named/{name}.toml");
                copies += &format!("cp {} {} && ", quote(&row.file), quote(&named));
                words.push(named);
            }
        }
    } else {
        words.extend(saved.scenarios.iter().map(|(file, _)| file.clone()));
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
    let command = words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ");
    let command = if copies.is_empty() { command } else { format!("mkdir -p named && {copies}{command}") };
    Ok(Reproduction { command, note })
}

/// One word to a POSIX shell.
fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-.,:=/+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
