//! The command line: a file per command, holding its flags and its printing.

/// The end of a command's help, from `examples/`.
macro_rules! examples {
    ($command:literal) => {
        include_str!(concat!("examples/", $command, ".txt")).trim_ascii_end()
    };
}

mod adapt;
mod check;
mod compare;
mod completions;
mod eval;
mod explain;
mod exploit;
mod init;
mod keys;
mod league;
mod merge;
mod out;
mod replay;
mod report;
mod rules;
mod run;
mod schema;
mod sensitivity;
mod serve;
mod sides;
mod simulate;
mod study;
mod sweep;
mod train;
mod tune;
mod validate;
mod vocabulary;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand, error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand};

use crate::{
    bots::Bots,
    error::{Error, Result},
    interrupt,
    jobs::{Context, Notice, Outcome},
    model::Compiler,
    models::KINDS,
    output::render_sections,
    studies::study::NextStep,
    table::Section,
    wording::{counted, printable, shell_path},
};

#[derive(Parser)]
#[command(name = "candlesim", version, about = format!("Balance {} by playing thousands of AI-vs-AI games", KINDS[0].title), after_help = examples!("candlesim"))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Serve(serve::Args),
    Replay(replay::Args),
    Sweep(sweep::Args),
    Sensitivity(sensitivity::Args),
    Tune(tune::Args),
    Exploit(exploit::Args),
    Train(train::Args),
    League(league::Args),
    Compare(compare::Args),
    Explain(explain::Args),
    Check(check::Args),
    Merge(merge::Args),
    Report(report::Args),
    Rules(rules::Args),
    Eval(eval::Args),
    Validate(validate::Args),
    Init(init::Args),
    Schema(schema::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::Run(args) => run::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Sensitivity(args) => sensitivity::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Exploit(args) => exploit::run(args),
            Self::Train(args) => train::run(args),
            Self::League(args) => league::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Check(args) => check::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Report(args) => report::run(args),
            Self::Rules(args) => rules::run(args),
            Self::Eval(args) => eval::run(args),
            Self::Validate(args) => validate::run(args),
            Self::Init(args) => init::run(args),
            Self::Schema(args) => schema::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}

pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(help) if !help.use_stderr() || help.kind() == DisplayHelpOnMissingArgumentOrSubcommand => {
            help.exit()
        }
        // It quotes the arguments, so it is printed with the same care as any other error.
        Err(usage) => Err(Error::Input(usage.to_string())),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn(&error.report());
            ExitCode::from(error.exit_status())
        }
    }
}

/// For saved results, whose scenarios may name bots that nothing here will start.
fn compiler_for_results() -> Compiler {
    Compiler::new(KINDS).with_bots(Bots::absent())
}

/// Starts the threads. Call it before opening a folder: from here on, Ctrl-C unwinds and saves the work.
fn start(compiler: Compiler, threads: Option<usize>, quiet: bool) -> Result<Context<'static>> {
    interrupt::defer()?;
    Context::new(compiler, threads, !quiet, if quiet { &remark_unless_status } else { &remark })
}

fn remark(notice: Notice, text: &str) {
    let heading = match notice {
        Notice::Status => "",
        Notice::Note => "note: ",
        Notice::Warning => "warning: ",
    };
    warn(&format!("{heading}{}", printable(text)));
}

fn remark_unless_status(notice: Notice, text: &str) {
    if notice != Notice::Status {
        remark(notice, text);
    }
}

/// Shows how a job ended, and fails if a gate did. There is no outcome of one that was finished already.
fn close(outcome: Option<Outcome>, quiet: bool) -> Result<()> {
    let Some(mut outcome) = outcome else {
        return if quiet {
            Ok(())
        } else {
            print("This job is already finished, so there is nothing to resume.\n")
        };
    };
    if let Some(rehearsal) = &outcome.rehearsal {
        return print(&format!("{rehearsal}\n"));
    }
    if quiet {
        outcome.warning.iter().for_each(|warning| remark(Notice::Warning, warning));
    } else {
        outcome.sections.push(whereabouts(&outcome));
        print(&render_sections(&outcome.sections))?;
    }
    outcome.failure.map_or(Ok(()), Err)
}

fn whereabouts(Outcome { folder, files, effort, next_steps, .. }: &Outcome) -> Section {
    let effort =
        effort.map(|(games, time)| format!("{} in {:.1} s. ", counted(games, "game"), time.as_secs_f64()));
    let next = |NextStep { command, file, flags }: &NextStep| {
        format!("Next: candlesim {command} {} {flags}", shell_path(&folder.join(file))).trim_end().to_owned()
    };
    Section {
        title: format!("{}Results are in {}", effort.unwrap_or_default(), folder.display()),
        notes: files.chunks(6).map(|line| line.join("  ")).chain(next_steps.iter().map(next)).collect(),
        ..Section::default()
    }
}

/// Writes results to stdout, in colour only on a terminal. A reader that has left, like `head`, is no failure.
fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(source) if source.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Io { action: "write to", path: "standard output".into(), source })
        }
        _ => Ok(()),
    }
}

/// Writes a line to stderr. If that fails there is nowhere left to say so.
fn warn(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
