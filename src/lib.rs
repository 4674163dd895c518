//! Plays thousands of AI-vs-AI games in parallel and reports how balanced their rules are.
//!
//! The product is the `candlesim` command; this library is its body.

mod batch;
#[doc(hidden)]
pub mod bench;
mod bots;
mod cli;
mod error;
mod files;
mod formula;
mod interrupt;
mod jobs;
mod mechanics;
mod model;
mod models;
mod named;
mod output;
mod report;
mod scenario;
mod serve;
mod sort;
mod stats;
mod studies;
mod table;
mod wording;

/// Runs the command that this process's arguments name, and returns its exit status.
pub fn run_cli() -> std::process::ExitCode {
    cli::main()
}
