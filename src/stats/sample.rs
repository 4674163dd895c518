//! What some games show of a metric, or of a paired difference in one, and the interval that follows.
//!
//! Student's interval takes the spread that was seen for the true one, so it fails when few games differ from the
//! rest. A mean here gets a score interval, as a rate does from Wilson: a truth further out on one side implies
//! more far games on that side, and so a greater variance. With many varied games the two agree.

use super::{Figure, MetricKind, Noise, Span, critical, figure::difference_bounds};

/// Fewer games with data than this support no verdict.
pub const FEWEST_GAMES: u64 = 30;

/// While a handful of games make the whole spread, one yet to come may lie this many times further out.
const UNSEEN_BURST: f64 = 4.0;

/// How far out a game yet to come may lie, when every game so far gave 0.
const UNSEEN_FROM_ZERO: f64 = 10.0;

/// A mean that has sat on a limit for this many games is taken to be held there by the rules.
const GAMES_TO_TRUST_A_CONSTANT: u64 = 1000;

/// Values closer than this are added up as equal.
const RESOLUTION: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub figure: Figure,
    seen: Span,
    /// No game can give a value outside this.
    possible: Span,
    /// How far out a game yet to come may lie, if none has differed.
    unseen: f64,
}

impl Sample {
    pub(super) fn of_trials(figure: Figure) -> Self {
        let possible = Span { least: 0.0, most: 1.0 };
        Self { figure, seen: possible, possible, unseen: 1.0 }
    }

    pub(super) fn of_mean(figure: Figure, seen: Span, floor: f64) -> Self {
        let possible = Span { least: floor, most: f64::INFINITY };
        Self { figure, seen, possible, unseen: Self::unseen_beside(figure.mean) }
    }

    /// Of a figure that has no luck in it.
    pub fn exact(value: f64, games: u64) -> Self {
        let (figure, only) =
            (Figure { mean: value, n: games, noise: Noise::Spread(0.0) }, Span { least: value, most: value });
        Self { figure, seen: only, possible: only, unseen: 0.0 }
    }

    /// Of differences in a metric of this `kind`. If all are 0, a game yet to come may differ by `unseen`.
    pub(super) fn of_differences(figure: Figure, seen: Span, kind: MetricKind, unseen: f64) -> Self {
        let most = if kind == MetricKind::Mean { f64::INFINITY } else { 1.0 };
        let unseen = if seen.most.abs() < RESOLUTION { unseen } else { seen.most.abs() };
        Self { figure, seen, possible: Span { least: -most, most }, unseen }
    }

    /// Of paired differences that are each the mean of an equal part of `games`, in a metric that is near `level`.
    pub fn of_grouped_differences(groups: &[f64], games: u64, kind: MetricKind, level: f64) -> Self {
        let (count, mut seen) = (groups.len() as f64, Span::default());
        groups.iter().for_each(|&group| seen.add(group));
        let mean = groups.iter().sum::<f64>() / count;
        let variance = groups.iter().map(|group| (group - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let figure = Figure { mean, n: groups.len() as u64, noise: Noise::Spread(variance.sqrt()) };
        let unseen = if kind == MetricKind::Mean { Self::unseen_beside(level) } else { 1.0 };
        let sample = Self::of_differences(figure, seen, kind, unseen);
        Self { unseen: sample.unseen * count / games as f64, ..sample }
    }

    /// How far from a constant a game yet to come may lie.
    pub fn unseen_beside(constant: f64) -> f64 {
        if constant == 0.0 { UNSEEN_FROM_ZERO } else { constant.abs() }
    }

    /// How far one game's value may be from another's.
    pub(super) fn scale(&self) -> f64 {
        if self.is_constant() { self.unseen } else { self.seen.most - self.seen.least }
    }

    /// Whether it is a mean to which every game gave the same value.
    pub fn is_constant(&self) -> bool {
        self.seen.most - self.seen.least < RESOLUTION
    }

    /// An interval that misses the truth, on each side, with about the chance `tail` or less.
    pub fn bounds(&self, tail: f64) -> (f64, f64) {
        let Figure { n, noise, .. } = self.figure;
        match noise {
            Noise::Trials(_) => self.figure.bounds(tail),
            Noise::Spread(_) if n < 2 => (self.possible.least, self.possible.most),
            Noise::Spread(spread) => self.score_bounds(spread, critical(tail, n - 1)),
        }
    }

    fn score_bounds(&self, spread: f64, critical: f64) -> (f64, f64) {
        let (mean, n) = (self.figure.mean, self.figure.n as f64);
        let (below, above) = (mean - self.seen.least, self.seen.most - mean);
        let (skew, unseen) = if self.is_constant() {
            (0.0, self.unseen)
        } else {
            let furthest = below.max(above);
            // How many games like the furthest would make the whole spread.
            let telling_games = (n - 1.0) * (spread / furthest).powi(2);
            (above - below, UNSEEN_BURST * furthest / (1.0 + telling_games).powi(2))
        };
        // The variance grows by `slope` for each unit that the truth lies out on this side.
        let reach = |skew: f64, room: f64| {
            let slope = (skew.max(0.0) + unseen).min(room);
            let shift = slope / 2.0 * (critical * critical / (n + critical * critical));
            (shift + libm::hypot(shift, critical * spread / n.sqrt())).min(room).max(0.0)
        };
        (mean - reach(-skew, mean - self.possible.least), mean + reach(skew, self.possible.most - mean))
    }

    /// As [`Sample::bounds`], to judge by a range. No number of games could show that a constant on one of its
    /// limits, such as the turn limit, is within it, so that one is trusted. A 0 is not: it may be a rare event.
    pub fn bounds_against(&self, (min, max): (f64, f64), tail: f64) -> (f64, f64) {
        let Figure { mean, n, .. } = self.figure;
        let is_held = self.is_constant() && mean != 0.0 && (mean == min || mean == max);
        if is_held && n >= GAMES_TO_TRUST_A_CONSTANT { (mean, mean) } else { self.bounds(tail) }
    }

    /// As [`Sample::bounds`], for this less an independent `other`.
    pub fn bounds_less(&self, other: &Self, tail: f64) -> (f64, f64) {
        let [mine, theirs] = [self, other].map(|sample| (sample.figure.mean, sample.bounds(tail)));
        difference_bounds(mine, theirs)
    }
}
