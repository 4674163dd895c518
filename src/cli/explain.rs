//! `candlesim explain`: which rules cause this gap?

use std::path::PathBuf;

use super::{simulate::whole, study::StudyFlags};
use crate::{
    error::Result,
    scenario::Sheet,
    studies::{
        compare::Side,
        explain::{Explain, MOST_CAUSES, Request, USUAL_CAUSES},
    },
};

const GAMES: &str = "Know each effect about as closely as a comparison of this many games would; that takes up to \
six times as many [default: the scenario's run.games]";

/// Find the rules that set a faction apart, or that make two scenarios differ
#[derive(clap::Args)]
#[command(after_help = examples!("explain"), mut_arg("games", |games| games.help(GAMES)))]
pub struct Args {
    /// A scenario file, or the name of a built-in one. Its games and seed serve both sides
    a: String,

    /// The rules after a change. Without B or a flag for one side, the gap is that of the metric's faction
    b: Option<String>,

    /// The metric whose gap to explain
    #[arg(long, value_name = "METRIC")]
    metric: String,

    /// The most causes to tell apart. Each one more doubles the mixes of rules to play
    #[arg(long, value_name = "N", default_value_t = USUAL_CAUSES, value_parser = whole(2..=MOST_CAUSES), allow_negative_numbers = true)]
    causes: u64,

    /// Change a key for A alone; repeat for more. --set changes both
    #[arg(long = "set-a", value_name = "KEY=VALUE")]
    sets_a: Vec<String>,

    /// Change a key for B alone; repeat for more
    #[arg(long = "set-b", value_name = "KEY=VALUE")]
    sets_b: Vec<String>,

    /// A sheet of values for A alone. --rules serves both
    #[arg(long = "rules-a", value_name = "FILE")]
    sheet_a: Option<PathBuf>,

    /// A sheet of values for B alone
    #[arg(long = "rules-b", value_name = "FILE")]
    sheet_b: Option<PathBuf>,

    #[command(flatten)]
    study: StudyFlags,
}

pub fn run(Args { a, b, metric, causes, sets_a, sets_b, sheet_a, sheet_b, study }: Args) -> Result<()> {
    let (first, request) = (study.load(&a)?, Request { metric, causes });
    if b.is_none() && sets_a.is_empty() && sets_b.is_empty() && sheet_a.is_none() && sheet_b.is_none() {
        return study.run(|compiler| Explain::of_faction(compiler, first, &request));
    }
    let second = b.map_or(Ok(first.clone()), |b| study.load(&b))?;
    let open = |sheet: Option<PathBuf>| sheet.as_deref().map(Sheet::open).transpose();
    let sides = [
        Side { scenario: first, sheet: open(sheet_a)?, sets: &sets_a },
        Side { scenario: second, sheet: open(sheet_b)?, sets: &sets_b },
    ];
    study.run(|compiler| Explain::between(compiler, sides, &request))
}
