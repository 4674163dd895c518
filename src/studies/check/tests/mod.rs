//! These take their games from a model with known truths, and their keys from the sample catalogue.

mod differences;
mod error_rates;
mod files;
mod verdicts;

use super::{finding::Finding, sequential::Outcome, *};
use crate::{
    batch::{Batch, Journal, Progress},
    model::Model,
    model::testing::synthetic::Synthetic,
    scenario::Scenario,
};

fn scenario(seed: u64, rest: &str) -> Scenario {
    Scenario::from_text("mine", &format!("model = \"sample\"\nrun.seed = {seed}\n{rest}")).unwrap()
}

fn record(model: &Synthetic, seed: u64, games: u64) -> Baseline {
    let tally = Batch { seed, games: 0..games, progress: &Progress::hidden() }.tally(model).unwrap();
    Baseline::record(&scenario(seed, ""), model.metrics(), &tally)
}

fn check(model: &Synthetic, scenario: &Scenario, baseline: Option<&Baseline>, options: &Options) -> Outcome {
    Check::new(scenario, model, &[], baseline, options)
        .unwrap()
        .play(&Progress::hidden(), &Journal::default(), 0)
        .unwrap()
}

fn capped(games: u64) -> Options {
    Options { cap: Some(games), ..Options::default() }
}

fn finding<'a>(outcome: &'a Outcome, metric: &str) -> &'a Finding {
    outcome.findings.iter().find(|finding| finding.metric == metric).unwrap()
}
