//! Plays on until chosen metrics are known closely enough.

use std::ops::Range;

use super::metrics::matching;
use crate::{
    batch::{Journal, Progress},
    error::{Error, Result},
    interrupt,
    stats::{FEWEST_GAMES, Merge, Metric, Tally},
    table::{Section, Unit},
    wording::{counted, quoted},
};

const DEFAULT_CAP: u64 = 1_000_000;

/// Fewer games could show a narrow interval by luck.
const FIRST_STAGE: u64 = 1000;

/// The name of a run's only batch.
const BATCH: &str = "run";

/// When a run stops. With no goals, that is after the scenario's games.
pub struct Until {
    goals: Vec<Goal>,
    cap: u64,
}

struct Goal {
    index: usize,
    metric: String,
    unit: Unit,
    half_width: f64,
}

impl Goal {
    /// Infinite while too few games have data.
    fn reached(&self, tally: &Tally) -> f64 {
        let estimate = tally.estimate(self.index).filter(|estimate| estimate.n >= FEWEST_GAMES);
        let half_width = estimate.map(|estimate| (estimate.high - estimate.low) / 2.0);
        half_width.filter(|width| width.is_finite()).unwrap_or(f64::INFINITY)
    }

    fn describe(&self, tally: &Tally) -> String {
        match self.reached(tally) {
            f64::INFINITY => format!("{} has data in too few games to tell", self.metric),
            reached => format!(
                "{} is known to {} each way, and {} was asked for",
                self.metric,
                self.unit.distance(reached),
                self.unit.distance(self.half_width)
            ),
        }
    }
}

impl Until {
    /// `flags` are each `METRIC=HALF_WIDTH`, and `cap` is `--games`.
    pub fn new(flags: &[String], metrics: &[Metric], cap: Option<u64>, scenario_games: u64) -> Result<Self> {
        let mut goals = Vec::new();
        for flag in flags {
            let refuse = |cause: &str| Error::Input(format!("--until {}: {cause}", quoted(flag)));
            let (pattern, width) =
                flag.split_once('=').ok_or_else(|| refuse("write METRIC=HALF_WIDTH, such as turns=0.5"))?;
            let half_width =
                width.trim().parse().ok().filter(|width: &f64| width.is_finite() && *width > 0.0);
            let half_width = half_width.ok_or_else(|| {
                refuse("the half-width must be a plain number above 0; for a rate, write 1% as 0.01")
            })?;
            for index in matching(metrics, &[pattern])? {
                let (metric, unit) = (metrics[index].name.clone(), Unit::from(metrics[index].kind));
                if unit == Unit::Percent && half_width >= 0.5 {
                    return Err(refuse(&format!("{metric} is a fraction of 1, so write one point as 0.01")));
                }
                goals.push(Goal { index, metric, unit, half_width });
            }
        }
        let cap = if goals.is_empty() { scenario_games } else { cap.unwrap_or(DEFAULT_CAP) };
        Ok(Self { goals, cap })
    }

    /// The most games that will be played.
    pub fn cap(&self) -> u64 {
        self.cap
    }

    /// Plays `games`, or as many of them as the goals need, going on from what the journal has.
    ///
    /// `play_part` plays at least the start of a range, and returns the tally of what it played.
    pub fn play(
        &self,
        journal: &Journal,
        progress: &Progress,
        games: Range<u64>,
        empty: impl Fn() -> Tally,
        mut play_part: impl FnMut(Range<u64>) -> Result<Tally>,
    ) -> Result<Tally> {
        let first_end = if self.goals.is_empty() { games.end } else { games.end.min(FIRST_STAGE) };
        let (mut stage, mut tally) = match journal.recall(BATCH, &games, &empty)? {
            Some(entry) => (entry.rest, entry.gathered),
            None => (games.start..first_end, empty()),
        };
        progress.expect(stage.end - games.start);
        progress.skip(tally.games());
        while !stage.is_empty() {
            interrupt::check()?;
            let mut part = play_part(stage.clone())?;
            let played = part.games();
            part.merge(tally);
            (tally, stage.start) = (part, stage.start + played);
            if stage.is_empty() {
                stage.end = self.next_stage(&tally, progress).unwrap_or(stage.end);
            }
            journal.record_progress(BATCH, stage.clone(), &tally, played)?;
        }
        Ok(tally)
    }

    /// The tally of an interrupted [`Until::play`].
    pub fn so_far(journal: &Journal, games: &Range<u64>, empty: impl Fn() -> Tally) -> Result<Tally> {
        Ok(journal.recall(BATCH, games, &empty)?.map_or_else(&empty, |entry| entry.gathered))
    }

    /// How many games to have played before looking again, unless these are enough.
    fn next_stage(&self, tally: &Tally, progress: &Progress) -> Option<u64> {
        let played = tally.games();
        let (_, excess) = self.furthest(tally).filter(|&(_, excess)| excess > 1.0 && played < self.cap)?;
        // Width falls with the root of the games. An early forecast is rough, so it is followed only so far.
        let forecast = (played as f64 * (excess * excess).max(1.01)).min(self.cap as f64) as u64;
        progress.expect(forecast);
        Some(forecast.min(4 * played).max(played + 1).next_multiple_of(100).min(self.cap))
    }

    /// Says so if the cap came first.
    pub fn shortfall(&self, tally: &Tally) -> Option<String> {
        let (goal, excess) = self.furthest(tally).filter(|&(_, excess)| excess > 1.0)?;
        let needed = tally.games() as f64 * excess * excess;
        let advice = match needed {
            ..1e12 => {
                format!("; that takes about {}", counted((needed as u64).next_multiple_of(100), "game"))
            }
            _ => String::new(),
        };
        Some(format!(
            "--until stopped at the cap of {}: {}{advice}",
            counted(self.cap, "game"),
            goal.describe(tally)
        ))
    }

    pub fn section(&self, tally: &Tally) -> Section {
        self.furthest(tally).map_or_else(Section::default, |(goal, excess)| Section {
            title: format!(
                "The precision asked for was {}reached in {}",
                if excess > 1.0 { "not " } else { "" },
                counted(tally.games(), "game")
            ),
            notes: vec![goal.describe(tally) + "."],
            ..Section::default()
        })
    }

    /// The goal that is furthest from being met, and its width over the width asked for.
    fn furthest(&self, tally: &Tally) -> Option<(&Goal, f64)> {
        let excesses = self.goals.iter().map(|goal| (goal, goal.reached(tally) / goal.half_width));
        excesses.max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        batch::Batch,
        model::{Model, testing::toy::Toy},
    };

    fn play(flag: &str, cap: Option<u64>, seed: u64) -> (Until, Tally) {
        let (toy, progress) = (Toy::new(), &Progress::hidden());
        let until = Until::new(&[flag.into()], toy.metrics(), cap, 7).unwrap();
        let tally = until
            .play(
                &Journal::default(),
                progress,
                0..until.cap(),
                || crate::studies::lab::no_games(&toy),
                |games| Batch { seed, games, progress }.tally(&toy),
            )
            .unwrap();
        (until, tally)
    }

    #[test]
    fn it_stops_close_to_the_games_that_theory_asks_for() {
        // Ten dice have the variance 350 / 12, so 0.1 each way takes 1.96² * 29.17 / 0.01 = 11,204 games.
        let (until, tally) = play("total=0.1", None, 1);
        assert!((10_700..12_000).contains(&tally.games()), "{}", tally.games());
        let estimate = tally.estimate(0).unwrap();
        assert!(estimate.high - estimate.low <= 0.2);
        assert_eq!(until.shortfall(&tally), None);
    }

    #[test]
    fn stopping_on_width_leaves_the_interval_honest() {
        let covers = |&seed: &u64| {
            let estimate = play("total=0.3", None, seed).1.estimate(0).unwrap();
            (estimate.low..=estimate.high).contains(&35.0)
        };
        let covered = (0..1000).filter(covers).count();
        println!("covered {covered} of 1000");
        assert!((930..=970).contains(&covered), "{covered}");
    }

    #[test]
    fn a_few_games_meet_no_goal_however_loose() {
        let (until, tally) = play("total=1000", Some(5), 1);
        assert!(until.shortfall(&tally).unwrap().contains("too few games"));
    }

    #[test]
    fn a_metric_without_data_stops_at_the_cap_and_says_why() {
        let (until, tally) = play("never_seen=1", Some(4321), 1);
        assert_eq!(tally.games(), 4321);
        assert!(until.shortfall(&tally).unwrap().contains("never_seen has data in too few games"));
    }
}
