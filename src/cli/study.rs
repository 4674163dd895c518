//! What `sweep`, `sensitivity`, `tune` and `exploit` do alike: check, announce, play, write and print.

use std::{path::Path, time::Instant};

use clap::Args;
use indicatif::HumanCount;

use super::{
    print,
    simulate::SimulateFlags,
    sitting::{Sitting, already_finished},
    warn,
};
use crate::{
    batch::{JOURNAL_FILE, Shard},
    error::Result,
    files::Claims,
    model::Compiler,
    output::{Job, Provenance, SCENARIO_FILE, render_sections},
    scenario::Scenario,
    studies::study::{NextStep, Study, conduct},
    table::Section,
    wording::printable,
};

#[derive(Args)]
pub struct StudyFlags {
    /// A scenario file, or the name of a built-in one such as `baseline`
    pub scenario: String,

    #[command(flatten)]
    pub simulate: SimulateFlags,

    /// Check everything and say how many games it would take, but play none
    #[arg(long)]
    dry_run: bool,
}

impl StudyFlags {
    /// Runs the study that `prepare` makes of the scenario. `own_flags` are those that shape it.
    pub fn run<S: Study + Send>(
        &self,
        command: &str,
        own_flags: &[Vec<String>],
        shard: Option<Shard>,
        prepare: impl FnOnce(&Compiler, Scenario) -> Result<S> + Send,
    ) -> Result<()> {
        let flags = &self.simulate;
        let scenario = flags.load(&self.scenario, &[])?;
        let pool = flags.start()?;
        let study = pool.install(|| prepare(&flags.rules.compiler()?, scenario.clone()))?;
        let plan = study.plan();
        plan.notes.iter().for_each(|note| warn(&format!("note: {}", printable(note))));
        let intent = format!("{} games: {}", HumanCount(plan.games), printable(&plan.spending));
        if self.dry_run {
            return print(&format!("This would play {intent}.\n"));
        }
        let name = Path::new(&self.scenario).file_stem().unwrap_or_default().to_string_lossy();
        let job = Job {
            shard,
            flags: own_flags.concat(),
            ..Job::new(command, &[(SCENARIO_FILE, &scenario)], flags.csv.dialect)
        };
        let (label, spools) = (format!("{command}-{name}"), [(JOURNAL_FILE, Vec::new())]);
        let Some(sitting) = Sitting::open(
            flags,
            &flags.destination(&label, Claims::reading(scenario.files())),
            job,
            &plan.files,
            &spools,
        )?
        else {
            return already_finished(flags);
        };
        if !flags.quiet {
            warn(&format!("Playing {intent}."));
        }

        let began = Instant::now();
        let progress = &flags.progress(plan.games);
        let ((mut findings, games), mut folder) = sitting.play(
            &pool,
            progress,
            |journal| conduct(&study, progress, journal),
            |journal| study.so_far(journal),
        )?;
        let seconds = began.elapsed().as_secs_f64();

        findings.tables.iter().try_for_each(|table| folder.write_table(table))?;
        findings.files.iter().try_for_each(|(name, text)| folder.write(name, text))?;
        folder.write(SCENARIO_FILE, scenario.to_toml())?;
        let (path, files) = super::report::commit(
            folder,
            &Provenance { command, model: scenario.model(), seed: scenario.seed(), games },
            flags.report,
        )?;
        if flags.quiet {
            findings.warning.iter().for_each(|warning| warn(&format!("warning: {}", printable(warning))));
            return Ok(());
        }
        let next = |NextStep { command, file, flags }: &NextStep| {
            format!("Next: candlesim {command} {} {flags}", path.join(file).display()).trim_end().to_owned()
        };
        let files = files.chunks(6).map(|line| line.join("  "));
        findings.sections.push(Section {
            title: format!(
                "{} games in {seconds:.1} s. Results are in {}",
                HumanCount(games),
                path.display()
            ),
            notes: files.chain(findings.next_steps.iter().map(next)).collect(),
            ..Section::default()
        });
        print(&render_sections(&findings.sections))
    }
}
