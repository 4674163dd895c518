//! Judges how far a metric has moved from the baseline.

use super::{
    baseline::PRECISION,
    finding::{Finding, Strictness, Test, UNBOUNDED, Verdict},
};
use crate::{
    stats::{FEWEST_GAMES, Figure, Metric, Noise},
    table::Unit,
};

/// The spread of a rate of one in five. A thin rate's tolerance is widened until it is as easy to decide.
const USUAL_SPREAD: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Tolerances {
    /// Of a rate or a share, as a fraction of 1, and of an exact figure.
    pub rate: f64,
    /// Of a mean, as a fraction of its spread between games.
    pub spread: f64,
}

impl Default for Tolerances {
    fn default() -> Self {
        Self { rate: 0.015, spread: 0.05 }
    }
}

/// A metric in the baseline's games, or in the check's.
#[derive(Clone, Copy)]
pub struct Side {
    pub figure: Option<Figure>,
    pub games: u64,
}

impl Side {
    fn n(&self) -> u64 {
        self.figure.map_or(0, |figure| figure.n)
    }

    fn frequency(&self) -> Figure {
        Figure::rate(self.n(), self.games)
    }

    /// How many times the usual tolerance it needs. This depends on how rare data are, not on the games played.
    fn widening(&self, figure: &Figure) -> f64 {
        let rarity = |samples: f64| (self.games as f64 / samples).sqrt();
        match figure.noise {
            Noise::Spread(_) => rarity(figure.n as f64),
            Noise::Trials(trials) => {
                rarity(trials).min(figure.spread() * rarity(figure.n as f64) / USUAL_SPREAD)
            }
        }
    }
}

pub fn judge(
    metric: &Metric,
    old: Side,
    now: Side,
    tolerances: Tolerances,
    strictness: Strictness,
) -> Finding {
    if metric.is_exact() {
        return judge_exact(metric, old, now, tolerances);
    }
    let enough = |side: Side| side.figure.filter(|figure| figure.n >= FEWEST_GAMES);
    let (Some(mut before), Some(mut after)) = (enough(old), enough(now)) else {
        return judge_frequency(metric, old, now, tolerances, strictness);
    };
    let usual = match (before.noise, after.noise) {
        (Noise::Spread(0.0), Noise::Spread(0.0)) if (after.mean - before.mean).abs() < PRECISION => {
            return judge_constant(metric, old, now, tolerances, strictness);
        }
        (Noise::Spread(one), Noise::Spread(other)) => {
            // A side that has not yet met a rare, large value underrates its own spread.
            let spread = one.max(other);
            (before.noise, after.noise) = (Noise::Spread(spread), Noise::Spread(spread));
            tolerances.spread * spread
        }
        _ => tolerances.rate,
    };
    let widening = old.widening(&before).max(now.widening(&after)).max(1.0);
    let open =
        Finding { n: after.n, widening, ..Finding::open(&metric.name, Test::Drift, metric.kind.into()) };
    measure(open, &before, &after, usual * widening, strictness)
}

fn judge_frequency(
    metric: &Metric,
    old: Side,
    now: Side,
    tolerances: Tolerances,
    strictness: Strictness,
) -> Finding {
    let open = Finding { n: now.n(), ..Finding::open(&metric.name, Test::Frequency, Unit::Percent) };
    let mut finding = measure(open, &old.frequency(), &now.frequency(), tolerances.rate, strictness);
    let more_games_may_tell = old.n() >= FEWEST_GAMES && !strictness.last_look;
    if old.games.min(now.games) < FEWEST_GAMES || (finding.verdict == Verdict::Pass && more_games_may_tell) {
        finding.verdict = Verdict::Inconclusive;
    }
    finding
}

/// A mean that never varied on either side may still do so rarely. It passes once both have had the games to show
/// that it does so in no more of them than a rate may drift by.
fn judge_constant(
    metric: &Metric,
    old: Side,
    now: Side,
    tolerances: Tolerances,
    strictness: Strictness,
) -> Finding {
    let (_, unseen) = Figure::rate(0, old.games.min(now.games)).bounds(strictness.pass);
    let open = unmeasured(metric, old, now, PRECISION);
    if unseen <= tolerances.rate { open.unmoved() } else { open }
}

/// No luck is in it, so any number of games will do.
fn judge_exact(metric: &Metric, old: Side, now: Side, tolerances: Tolerances) -> Finding {
    let open = unmeasured(metric, old, now, tolerances.rate);
    match (open.baseline, open.value) {
        (Some(_), Some(value)) => {
            Finding { interval: (value, value), strict_interval: (value, value), ..open }.decided()
        }
        (None, None) => open.unmoved(),
        _ => Finding { verdict: Verdict::Fail, ..open },
    }
}

/// With both figures, but no interval.
fn unmeasured(metric: &Metric, old: Side, now: Side, tolerance: f64) -> Finding {
    let [baseline, value] = [old, now].map(|side| side.figure.map(|figure| figure.mean));
    let allowed = baseline.map_or(UNBOUNDED, |mean| (mean - tolerance, mean + tolerance));
    Finding {
        value,
        baseline,
        allowed,
        n: now.n(),
        ..Finding::open(&metric.name, Test::Drift, metric.kind.into())
    }
}

fn measure(
    open: Finding,
    before: &Figure,
    after: &Figure,
    tolerance: f64,
    strictness: Strictness,
) -> Finding {
    let around_baseline = |(low, high): (f64, f64)| (before.mean + low, before.mean + high);
    let tolerance = tolerance.max(PRECISION);
    Finding {
        value: Some(after.mean),
        baseline: Some(before.mean),
        allowed: around_baseline((-tolerance, tolerance)),
        interval: around_baseline(after.bounds_less(before, strictness.pass)),
        strict_interval: around_baseline(after.bounds_less(before, strictness.fail)),
        ..open
    }
    .decided()
}
