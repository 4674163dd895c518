//! Plays one scenario, and writes its tables.

use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::{
    Context, Notice, Outcome, Output, add_report, already_finished, answers, commit, forecast::rehearse,
    invocation::Invocation,
};
use crate::{
    batch::{Batch, Journal, Progress, Shard, Workload},
    error::{Error, Result},
    files::Claims,
    model::refuse_futile_expectations,
    output::{CsvChunk, Job, RunFiles, SCENARIO_FILE, Settings, SoFar, TALLIES_FILE, flag},
    scenario::Scenario,
    studies::until::Until,
    table::Section,
    wording::counted,
};

pub const COMMAND: &str = "run";

pub struct Request {
    /// Each `METRIC=HALF_WIDTH`. With any, it plays to that precision, and not the scenario's games.
    pub until: Vec<String>,
    /// The most games to play for a precision.
    pub cap: Option<u64>,
    pub shard: Option<Shard>,
}

/// `None` if the job to resume is finished.
pub fn run(
    context: &Context,
    scenario: &Scenario,
    request: &Request,
    output: &Output,
) -> Result<Option<Outcome>> {
    let model = context.compiler.compile(scenario)?;
    refuse_futile_expectations(scenario, &*model)?;
    context.compiler.bots.refuse_idle()?;
    let until = Until::new(&request.until, model.metrics(), request.cap, scenario.games())?;
    let run = RunFiles::of(&*model, scenario)?;
    let (seed, shard, dialect) = (scenario.seed(), request.shard, output.dialect);
    let games = shard.unwrap_or(Shard::WHOLE).share(until.cap());
    let cap = flag("--games", request.cap.filter(|_| !request.until.is_empty()));
    let settings =
        Settings { flags: [flag("--until", &request.until), cap].concat(), shard, ..Settings::default() };
    let job = Job::new(COMMAND, &[(SCENARIO_FILE.into(), scenario)], dialect, settings);

    let play = |progress: &Progress, journal: &Journal| {
        let play_part = |games| {
            let (blank, write) = (|| run.chunk(dialect), |chunk: CsvChunk| chunk.append_to(journal));
            Batch { seed, games, progress }.record(&*model, run.traced, blank, write, &journal.next_pause())
        };
        until.play(journal, progress, games.clone(), || run.no_games(), play_part)
    };
    let workload = Workload { games: games.end - games.start, may_stop_early: !request.until.is_empty() };
    if output.dry_run {
        let most = if workload.may_stop_early { "at most " } else { "" };
        let intent = format!("{most}{}", counted(workload.games, "game"));
        return rehearse(context, &intent, workload, play).map(Some);
    }

    let names = [run.table_names(), shard.map(|_| TALLIES_FILE.into()).into_iter().collect()].concat();
    let destination = output.destination(scenario.short_name(), Claims::reading(scenario.files()));
    let invocation =
        Invocation::open(context, output, &destination, job.clone(), &names, &run.spools(dialect))?;
    let Some(invocation) = invocation else { return already_finished(context, output) };

    let (began, games_before, progress) = (Instant::now(), invocation.games_before(), &context.progress(0));
    let so_far = |journal: &Journal| {
        let tally = Until::so_far(journal, &games, || run.no_games())?;
        Ok(SoFar { tables: run.tables(&tally), games: tally.games() })
    };
    let (tally, mut folder) =
        invocation.play(progress, workload, |journal| play(progress, journal), so_far)?;
    let games = tally.games();
    let pace = pace(games.saturating_sub(games_before), began.elapsed(), context.pool.current_num_threads());

    run.tables(&tally).iter().try_for_each(|table| folder.write_table(table))?;
    if shard.is_some() {
        folder.write(TALLIES_FILE, tally.to_line())?;
        folder.write(SCENARIO_FILE, scenario.to_toml())?;
    } else {
        // The saved scenario names the games that were played, so that it gives this folder again.
        folder.write(SCENARIO_FILE, scenario.with(&[format!("run.games={games}")])?.to_toml())?;
    }
    let shortfall = until.shortfall(&tally);
    folder.note_shortfall(shortfall.clone());
    let outcome = add_report(context, output, commit(context, folder, &job, games)?)?;
    let mut screen = if shard.is_none() { model.screen(&tally) } else { Vec::new() };
    screen.extend(answers::own_metrics(&*model, &tally).filter(|_| shard.is_none()));
    answers::without_cases(&*model, &tally).iter().for_each(|note| context.say(Notice::Note, note));
    if run.finds_games {
        screen.push(answers::found(&outcome.folder, games)?);
    }
    let sections = [vec![heading(scenario, shard, &pace)], screen, vec![until.section(&tally)]].concat();
    Ok(Some(Outcome { sections, failure: shortfall.map(Error::Imprecise), ..outcome }))
}

fn pace(games: u64, elapsed: Duration, threads: usize) -> String {
    let seconds = elapsed.as_secs_f64();
    let rate = HumanCount((games as f64 / seconds).round() as u64);
    format!(
        "{} in {seconds:.1} s on {} ({rate} games/s)",
        counted(games, "game"),
        counted(threads as u64, "thread")
    )
}

fn heading(scenario: &Scenario, shard: Option<Shard>, pace: &str) -> Section {
    let shard = shard.map(|shard| format!(", shard {shard}")).unwrap_or_default();
    Section {
        title: format!("{}, seed {}{shard}: {pace}", scenario.name(), scenario.seed()),
        ..Section::default()
    }
}
