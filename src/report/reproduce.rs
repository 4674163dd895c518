//! The command that gives a folder's results again.

use super::{
    columns::Kind,
    row::{Row, by, groups},
    source::Source,
};
use crate::{error::Result, stats::Role};

pub struct Reproduction {
    pub command: String,
    pub note: String,
}

pub fn reproduce(source: &Source) -> Result<Reproduction> {
    let manifest = source.manifest();
    let mut words = vec!["candlesim".to_owned(), manifest.command.clone()];
    let mut note = format!(
        "Run this in the folder of results, with candlesim {}. Another version may play other games.",
        manifest.version
    );

    let mut copies = String::new();
    if source.has("verdicts") {
        // A check knows a scenario by the name of its file, so each copy takes its name back.
        for row in source.rows("verdicts")? {
            let name = row.text("scenario");
            if name.contains('/') {
                note += &format!(" {name} is built in: add any --set that you gave it.");
                words.push(name.into());
            } else {
                let named = format!("named/{name}.toml");
                copies += &format!("cp {} {} && ", quote(row.text("file")), quote(&named));
                words.push(named);
            }
        }
    } else {
        words.extend(source.scenarios.iter().map(|(file, _)| file.clone()));
    }
    match (&*manifest.command, &source.scenarios[..]) {
        ("compare", [(_, a), (_, b)]) if a.seed() != b.seed() => {
            words.extend(flag("--set-b", format!("run.seed={}", b.seed())));
        }
        ("run" | "compare", _) => {}
        _ => match &manifest.flags {
            Some(flags) => words.extend(flags.iter().cloned()),
            None => {
                words.extend(flags_from_tables(source)?);
                note += " This folder does not record its flags, so they are read from its tables. Add any \
                         others that you used, such as --samples, --rounds or --baseline.";
            }
        },
    }
    if let Some(file) = words.iter().skip_while(|word| *word != "--baseline").nth(1) {
        note += &format!(" First copy {file} there.");
    }
    words.extend(manifest.shard.into_iter().flat_map(|shard| flag("--shard", shard.to_string())));
    if manifest.partial {
        note += " It plays the whole job.";
    }
    if !manifest.csv_dialect.is_default() {
        words.extend(flag("--csv-dialect", "semicolon"));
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

fn flag(name: &str, value: impl Into<String>) -> [String; 2] {
    [name.into(), value.into()]
}

fn flags_from_tables(source: &Source) -> Result<Vec<String>> {
    let range = |row: &Row, [name, low, high]: [&str; 3]| {
        format!("{}={}..{}", row.text(name), row.shown(low), row.shown(high))
    };
    let vary = |row: &Row| flag("--vary", range(row, ["key", "low", "high"]));
    let mut flags = Vec::new();
    match &*source.manifest().command {
        "sweep" => {
            let moves = source.rows("sweep_moves")?;
            let mut stream = source.stream("sweep")?;
            let first = moves.first().map_or("", |row| row.text("metric"));
            let is_kept = |row: &Result<Row>| row.as_ref().map_or(true, |row| row.text("metric") == first);
            let points: Vec<Row> = stream.by_ref().filter(is_kept).collect::<Result<_>>()?;
            for key in stream.columns.iter().filter(|column| column.kind == Kind::Value) {
                let values = groups(&points, |row| row.shown(&key.name)).into_iter().map(|(value, _)| value);
                flags.push(flag("--vary", format!("{}={}", key.name, values.collect::<Vec<_>>().join(","))));
            }
            if moves.len() != source.metrics.iter().filter(|metric| metric.role == Role::Outcome).count() {
                flags.extend(moves.iter().map(|row| flag("--metric", row.text("metric"))));
            }
        }
        "sensitivity" => {
            let rows = source.rows("sensitivity")?;
            flags.extend(rows.first().map(|row| flag("--method", row.text("method"))));
            flags.extend(by(&rows, "metric").iter().map(|&(metric, _)| flag("--metric", metric)));
            flags.extend(by(&rows, "key").iter().map(|(_, rows)| vary(rows[0])));
        }
        "tune" => {
            flags.extend(source.rows("tune_keys")?.iter().map(vary));
            let expect = |row: &Row| flag("--expect", range(row, ["metric", "min", "max"]));
            flags.extend(source.rows("tune")?.iter().map(expect));
        }
        "check" if source.has("verdicts") => {
            flags.extend(source.rows("verdicts")?.first().map(|row| flag("--games", row.shown("cap"))))
        }
        _ => {}
    }
    Ok(flags.concat())
}
