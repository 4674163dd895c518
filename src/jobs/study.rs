//! Plays any study, and writes what it found.

use std::{path::PathBuf, time::Instant};

use indicatif::HumanCount;

use super::{
    Context, Notice, Outcome, Output, add_report, already_finished, commit, forecast::rehearse,
    invocation::Invocation,
};
use crate::{
    batch::{JOURNAL_FILE, Journal, Progress, Workload, on_pool},
    error::Result,
    files::{Claims, OutputFile},
    model::Compiler,
    output::{Destination, Job, ResultFolder, junit, render_markdown},
    studies::study::{self, Findings, Plan, Study},
};

/// Checks a study's input, and compiles its scenarios.
pub fn prepare<S: Send>(context: &Context, make: impl FnOnce(&Compiler) -> Result<S> + Send) -> Result<S> {
    let study = on_pool(&context.pool, || make(&context.compiler))?;
    context.compiler.bots.refuse_idle().map(|()| study)
}

/// Passes on the plan's notes, and says what would be played.
fn announce(context: &Context, plan: &Plan) -> String {
    plan.notes.iter().for_each(|note| context.say(Notice::Note, note));
    format!("{} games: {}", HumanCount(plan.games), plan.spending)
}

/// `None` if the job to resume is finished.
pub fn conduct(context: &Context, study: &dyn Study, output: &Output) -> Result<Option<Outcome>> {
    let job = Job::new(study.kind().command, &study.scenarios(), output.dialect, study.settings());
    let (plan, label) = (study.plan(), study.label());
    let intent = announce(context, &plan);
    let workload = Workload { games: plan.games, may_stop_early: study.may_stop_early() };
    let play = |progress: &Progress, journal: &Journal| study::conduct(study, progress, journal);
    if output.dry_run {
        return rehearse(context, &intent, workload, play).map(Some);
    }

    let mut claims = Claims::reading(study.inputs());
    let mut claim =
        |flag, path: &Option<PathBuf>| path.as_ref().map(|path| claims.file(flag, path)).transpose();
    let (junit_file, markdown_file) =
        (claim("--junit", &output.junit)?, claim("--markdown", &output.markdown)?);
    let (destination, spools) = (output.destination(&label, claims), [(JOURNAL_FILE.into(), Vec::new())]);
    let open = |destination: &Destination| {
        Invocation::open(context, output, destination, job.clone(), &plan.files, &spools)
    };
    let mut invocation = open(&destination)?;
    if invocation.is_none() && study.is_gate() {
        invocation = open(&Destination { force: true, resume: false, ..destination })?;
    }
    let Some(invocation) = invocation else { return already_finished(context, output) };
    junit_file.iter().chain(&markdown_file).try_for_each(OutputFile::prepare)?;

    context.say(Notice::Status, &format!("Playing {intent}."));
    let (began, progress) = (Instant::now(), &context.progress(plan.games));
    let ((findings, games), mut folder) = invocation.play(
        progress,
        workload,
        |journal| play(progress, journal),
        |journal| study.so_far(journal),
    )?;
    let effort = Some((games, began.elapsed()));

    write_findings(&mut folder, &job, &findings)?;
    let outcome = commit(context, folder, &job, games)?;
    if let Some(file) = junit_file {
        file.replace(&junit::encode(&findings.suites))?;
    }
    if let Some(file) = markdown_file {
        file.replace(render_markdown(&findings.sections).as_bytes())?;
    }
    let Findings { sections, next_steps, warning, failure, .. } = findings;
    add_report(context, output, Outcome { sections, effort, next_steps, warning, failure, ..outcome })
        .map(Some)
}

pub(super) fn write_findings(folder: &mut ResultFolder, job: &Job, findings: &Findings) -> Result<()> {
    findings.tables.iter().try_for_each(|table| folder.write_table(table))?;
    let files = findings.files.iter().map(|(name, text)| (name, text));
    files.chain(&job.scenarios).try_for_each(|(name, text)| folder.write(name, text))
}
