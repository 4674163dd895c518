//! `candlesim replay`: what happened in that game, and why?

use std::{ops::RangeInclusive, path::PathBuf};

use super::{
    print, remark,
    simulate::{RuleFlags, whole},
};
use crate::{
    error::{Error, Result},
    files::Claims,
    interrupt,
    jobs::{Notice, init::write_new, replay},
    output::{ChronicleFilter, render_chronicle},
    report::viewer,
    studies::study::MOST_GAMES,
    wording::shell_path,
};

/// Tell one game of a run, turn by turn
#[derive(clap::Args)]
#[command(after_help = examples!("replay"))]
pub struct Args {
    /// A scenario file, the name of a built-in one, or the folder of a run
    scenario: String,

    /// The game's number, as in games.csv; the first is 0
    #[arg(long, value_name = "K", value_parser = whole(0..=MOST_GAMES - 1), allow_negative_numbers = true)]
    game: u64,

    #[command(flatten)]
    rules: RuleFlags,

    /// Only what concerns this faction; repeat for more
    #[arg(long = "faction", value_name = "F")]
    factions: Vec<String>,

    /// Only this turn, or these: 20..30 includes both ends, and either may be left out
    #[arg(long = "turn", value_name = "N|A..B", value_parser = turns, allow_negative_numbers = true)]
    turns: Option<RangeInclusive<u32>>,

    /// Only entries of this kind; repeat for more
    #[arg(long = "kind", value_name = "KIND")]
    kinds: Vec<String>,

    /// Also show the options that each player weighed
    #[arg(long)]
    why: bool,

    /// Tell nothing, and write the position after --turn as a scenario to play on from
    #[arg(long, value_name = "FILE", group = "file", requires = "turns", conflicts_with_all = ["factions", "kinds", "why"])]
    save: Option<PathBuf>,

    /// Tell nothing, and write the game as a page that plays it on the map, with all that its players weighed
    #[arg(long, value_name = "FILE", group = "file", conflicts_with_all = ["factions", "turns", "kinds"])]
    html: Option<PathBuf>,

    /// Replace the file of --save or --html if it exists
    #[arg(long, requires = "file")]
    force: bool,
}

pub fn run(args: Args) -> Result<()> {
    let source = replay::Source::open(&args.scenario)?;
    let scenario = args.rules.load(&source.scenario, &[])?;
    let compiler = args.rules.compiler()?;
    let replay = replay::prepare(&compiler, &source, &scenario, args.game, remark)?;
    let turns = args.turns.unwrap_or(0..=u32::MAX);
    if let Some(path) = &args.save {
        let (turn, last) = turns.into_inner();
        if turn != last {
            return Err(Error::Input("--save needs one turn, the last to be played, as in --turn 60".into()));
        }
        let file = Claims::reading(scenario.files()).file("--save", path)?;
        let position = replay.position(turn)?;
        interrupt::defer()?;
        file.prepare()?;
        write_new(&file, &position, args.force)?;
        let next =
            format!("Saved the position after turn {turn}. Next: candlesim run {}\n", shell_path(path));
        return if file.is_stream() { Ok(()) } else { print(&next) };
    }
    let title = format!("Game {} of {}, seed {}", args.game, source.scenario, scenario.seed());
    if let Some(path) = &args.html {
        let file = Claims::reading(scenario.files()).file("--html", path)?;
        let (page, shortfall) = viewer::render(replay.show(title)?);
        shortfall.iter().for_each(|note| remark(Notice::Note, note));
        interrupt::defer()?;
        file.prepare()?;
        write_new(&file, &page, args.force)?;
        return if file.is_stream() {
            Ok(())
        } else {
            print(&format!("Open {} in a browser.\n", path.display()))
        };
    }
    let chronicle = replay.tell(args.why)?;
    let filter = ChronicleFilter { factions: args.factions, kinds: args.kinds, turns };
    print(&render_chronicle(&title, &chronicle, &filter)?)
}

fn turns(text: &str) -> std::result::Result<RangeInclusive<u32>, &'static str> {
    let number = |digits: &str| {
        digits.trim().parse().map_err(|_| "expected a turn such as 20, or turns such as 20..30")
    };
    let end = |digits: &str, open| if digits.is_empty() { Ok(open) } else { number(digits) };
    let range = match text.split_once("..") {
        Some((first, last)) => end(first, 0)?..=end(last, u32::MAX)?,
        None => number(text)?..=number(text)?,
    };
    if range.is_empty() { Err("the first turn comes after the last") } else { Ok(range) }
}

#[cfg(test)]
mod tests {
    use super::turns;

    #[test]
    fn turns_are_one_number_or_an_inclusive_range() {
        assert_eq!(["7", "2..5", "..5", "2.."].map(turns), [7..=7, 2..=5, 0..=5, 2..=u32::MAX].map(Ok));
        for wrong in ["", "x", "5..2", "2-5", "-1", "1..2..3"] {
            assert!(turns(wrong).is_err(), "{wrong}");
        }
    }
}
