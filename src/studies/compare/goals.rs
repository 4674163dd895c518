//! `--until`: the metrics that a comparison is to decide, and the looks that it takes at them.

use std::ops::Range;

use crate::{
    error::{Error, Result},
    stats::{FEWEST_GAMES, Metric, Restorable, Role, anytime_tail},
    studies::{
        difference::{Difference, FALSE_OUTCOMES, Tails},
        metrics::matching,
    },
    table::Unit,
    wording::{counted, listed, quoted},
};

const FIRST_LOOK: u64 = 100;

/// Without any, every game is played and looked at once.
#[derive(Default)]
pub struct Goals(Vec<Goal>);

struct Goal {
    metric: Metric,
    /// A change that is surely no larger than this is no change.
    tolerance: f64,
}

impl Goals {
    /// `flags` are each `METRIC` or `METRIC=TOLERANCE`.
    pub fn new(flags: &[String], [of_a, of_b]: [&[Metric]; 2]) -> Result<Self> {
        let is_shared =
            |metric: &&Metric| metric.role == Role::Outcome && of_b.iter().any(|b| b.name == metric.name);
        let shared: Vec<Metric> =
            of_a.iter().filter(|_| !flags.is_empty()).filter(is_shared).cloned().collect();
        let mut goals: Vec<Goal> = Vec::new();
        for flag in flags {
            let refuse = |cause: String| Error::Input(format!("--until {}: {cause}", quoted(flag)));
            let (pattern, tolerance) = flag.split_once('=').unwrap_or((flag, "0"));
            let tolerance =
                tolerance.trim().parse().ok().filter(|size: &f64| size.is_finite() && *size >= 0.0);
            let tolerance = tolerance.ok_or_else(|| {
                refuse("write METRIC or METRIC=TOLERANCE, with a plain number; for a rate, 1% is 0.01".into())
            })?;
            let places = matching(&shared, &[pattern])
                .map_err(|cause| refuse(format!("among the outcomes that both sides have, {cause}")))?;
            for metric in places.into_iter().map(|place| shared[place].clone()) {
                if Unit::from(metric.kind) == Unit::Percent && tolerance >= 0.5 {
                    return Err(refuse(format!(
                        "{} is a fraction of 1, so write one point as 0.01",
                        metric.name
                    )));
                }
                goals.retain(|earlier| earlier.metric != metric);
                goals.push(Goal { metric, tolerance });
            }
        }
        Ok(Self(goals))
    }

    pub fn are_set(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn names(&self, metric: &str) -> bool {
        self.0.iter().any(|goal| goal.metric.name == metric)
    }

    /// How strictly to judge a metric after `games` games, whose `tail` would serve a single look.
    ///
    /// The goals have half of the chance of a false alarm among the outcomes. Whatever stops the games, every
    /// interval holds, since it does so at all numbers of games together.
    pub fn tails(&self, metric: &Metric, tail: f64, games: u64) -> Tails {
        if !self.are_set() {
            return tail.into();
        }
        let tail = match metric.role {
            Role::Outcome if self.names(&metric.name) => FALSE_OUTCOMES / 4.0 / self.0.len() as f64,
            Role::Outcome => tail / 2.0,
            Role::Cause => tail,
        };
        Tails { test: anytime_tail(tail, games), interval: anytime_tail(0.025, games) }
    }

    /// The games between one look and the next. Each adds a quarter, but no more than `most`.
    pub fn stages(&self, cap: u64, most: u64) -> impl Iterator<Item = Range<u64>> {
        let after = move |played: u64| {
            let more = if self.are_set() { (played / 4).next_multiple_of(50).max(FIRST_LOOK) } else { cap };
            (played < cap).then(|| played..cap.min(played + more.min(most)))
        };
        std::iter::successors(after(0), move |stage| after(stage.end))
    }

    /// Plays stage after stage, until the differences that `measure` finds in all so far decide every goal.
    pub fn play<T: Restorable>(
        &self,
        stages: impl Iterator<Item = Range<u64>>,
        mut sums: T,
        mut play: impl FnMut(Range<u64>) -> Result<T>,
        measure: impl Fn(&T) -> Vec<Difference>,
    ) -> Result<T> {
        for stage in stages {
            let games = stage.end;
            sums.merge(play(stage)?);
            if self.are_set() && self.undecided(&measure(&sums), games).is_empty() {
                break;
            }
        }
        Ok(sums)
    }

    fn undecided(&self, differences: &[Difference], games: u64) -> Vec<&str> {
        let is_decided = |Goal { metric, tolerance }: &Goal| {
            let is_within = |(low, high): (f64, f64)| low.abs().max(high.abs()) <= *tolerance;
            let mut own = differences.iter().filter(|difference| difference.metric == metric.name);
            own.any(|own| own.significant || games >= FEWEST_GAMES && own.interval.is_some_and(is_within))
        };
        self.0.iter().filter(|goal| !is_decided(goal)).map(|goal| &*goal.metric.name).collect()
    }

    /// Why the games stopped, and whether that is bad news.
    pub fn remark(&self, differences: &[Difference], games: u64) -> Option<(String, bool)> {
        let (open, played) = (self.undecided(differences, games), counted(games, "game"));
        if !open.is_empty() {
            let advice = "Raise --games, or give a tolerance, as in METRIC=0.01";
            return Some((
                format!("--until left {} undecided after {played}. {advice}.", listed(&open, 3)),
                true,
            ));
        }
        let verdict = |Goal { metric, tolerance }: &Goal| {
            let change = differences.iter().find(|own| own.metric == metric.name && own.significant);
            match (change.and_then(Difference::change), Unit::from(metric.kind)) {
                (Some(by), unit) => {
                    format!(
                        "{} {} by {}",
                        metric.name,
                        if by < 0.0 { "fell" } else { "rose" },
                        unit.distance(by)
                    )
                }
                (None, unit) => format!("{} stayed within {}", metric.name, unit.distance(*tolerance)),
            }
        };
        let verdicts = listed(&self.0.iter().map(verdict).collect::<Vec<_>>(), 5);
        let remark = format!("Decided after {played}: {verdicts}. Every interval allows for stopping early.");
        self.are_set().then_some((remark, false))
    }
}
