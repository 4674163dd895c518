//! Writes what saved results show when set side by side. No game is played, and no input is touched.

use std::path::PathBuf;

use super::{
    Context, Outcome, Output, add_report, commit,
    recorded::{self, Records},
    report,
    study::write_findings,
};
use crate::{
    error::{Error, Result},
    files::Claims,
    output::{Job, REPORT_FILES, ResultFolder, Settings},
    studies::{compare, history, recorded::SourceKind, study::Findings},
    table::Table,
};

/// `name` chooses among the scenarios of a baseline.
pub fn compare(
    context: &Context,
    paths: &[PathBuf; 2],
    name: Option<&str>,
    output: &Output,
) -> Result<Outcome> {
    let records = recorded::read(&context.compiler, paths, name)?;
    let findings = compare::saved::findings([&records.sources[0], &records.sources[1]])?;
    let outcome =
        write(context, [compare::KIND.command; 2], &records, &[(0, "_a"), (1, "_b")], findings, output)?;
    add_report(context, output, outcome)
}

/// `paths` are at least two, oldest first.
pub fn history(
    context: &Context,
    paths: &[PathBuf],
    name: Option<&str>,
    output: &Output,
    options: &report::Options,
) -> Result<Outcome> {
    let records = recorded::read(&context.compiler, paths, name)?;
    let findings = history::findings(&records.sources, &records.expectations)?;
    let mut outcome = write(
        context,
        [history::KIND.command, "history"],
        &records,
        &[(paths.len() - 1, "")],
        findings,
        output,
    )?;
    report::write(&context.compiler, &outcome.folder, options)?;
    outcome.files.extend(REPORT_FILES.map(String::from));
    Ok(outcome)
}

/// The rules of the sources at the places of `kept` go with the tables, with that ending to their files' names.
fn write(
    context: &Context,
    [command, label]: [&str; 2],
    records: &Records,
    kept: &[(usize, &str)],
    findings: Findings,
    output: &Output,
) -> Result<Outcome> {
    let is_input = |out: &&PathBuf| {
        let mut folders = records.sources.iter().filter(|source| source.row.kind == SourceKind::Folder);
        out.is_dir() && folders.any(|source| same_file::is_same_file(out, &source.row.path).unwrap_or(false))
    };
    if let Some(out) = output.folder.as_ref().filter(is_input) {
        return Err(Error::Input(format!("this command reads {}; choose another --out", out.display())));
    }
    let rules = |&(place, ending): &(usize, &str)| {
        let stem =
            if records.sources[place].row.kind == SourceKind::Folder { "scenario" } else { "baseline" };
        (format!("{stem}{ending}.toml"), records.texts[place].clone())
    };
    let job = Job {
        seed: records.sources[kept[0].0].row.seed,
        scenarios: kept.iter().map(rules).collect(),
        ..Job::new(command, &[(String::new(), &records.defaults)], output.dialect, Settings::default())
    };
    let files: Vec<String> =
        findings.tables.iter().map(Table::file_name).chain(job.scenarios.keys().cloned()).collect();
    let mut folder = ResultFolder::open(&output.destination(label, Claims::reading(&records.files)), &files)?;
    write_findings(&mut folder, &job, &findings)?;
    let outcome = commit(context, folder, &job, findings.games.unwrap_or_default())?;
    Ok(Outcome { sections: findings.sections, ..outcome })
}
