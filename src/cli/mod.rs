//! The command line: a file per command, holding its flags and its printing.

mod check;
mod compare;
mod completions;
mod eval;
mod exploit;
mod init;
mod keys;
mod merge;
mod replay;
mod report;
mod rules;
mod run;
mod schema;
mod sensitivity;
mod simulate;
mod sitting;
mod study;
mod sweep;
mod tune;
mod validate;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand, error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand};

use crate::error::{Error, Result};

/// Balance Candle'Bre by playing thousands of AI-vs-AI games
#[derive(Parser)]
#[command(name = "candlesim", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  candlesim run baseline                         Play 10,000 games and write the tables
  candlesim rules --filter honor                 See what can be changed
  candlesim run baseline --set honor.drift=0.05  Change it
  candlesim replay baseline --game 7             Read one game

Exit status: 0 done, 1 a check failed, 2 bad usage or input, 3 a check was inconclusive,
4 I/O failure, 130 interrupted.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Replay(replay::Args),
    Sweep(sweep::Args),
    Sensitivity(sensitivity::Args),
    Tune(tune::Args),
    Exploit(exploit::Args),
    Compare(compare::Args),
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
            Self::Replay(args) => replay::run(args),
            Self::Sweep(args) => sweep::run(args),
            Self::Sensitivity(args) => sensitivity::run(args),
            Self::Tune(args) => tune::run(args),
            Self::Exploit(args) => exploit::run(args),
            Self::Compare(args) => compare::run(args),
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
