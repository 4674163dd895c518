//! Judges how far a metric has moved from the baseline.

use super::{
    baseline::PRECISION,
    finding::{Finding, Strictness, Test, Verdict},
};
use crate::{
    stats::{Figure, Metric, Noise},
    table::Unit,
};

/// With data in fewer games than this, a metric's value says too little to judge.
pub const FEWEST_GAMES: u64 = 30;

/// The spread of a rate of one in five. A thin rate's tolerance is widened until it is as easy to decide.
const USUAL_SPREAD: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Tolerances {
    /// Of a rate or a share, as a fraction of 1.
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
    let enough = |side: Side| side.figure.filter(|figure| figure.n >= FEWEST_GAMES);
    let (Some(mut before), Some(mut after)) = (enough(old), enough(now)) else {
        return judge_frequency(metric, old, now, tolerances, strictness);
    };
    let usual = match (before.noise, after.noise) {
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
    let too_few_games = old.games.min(now.games) < FEWEST_GAMES;
    if finding.verdict == Verdict::Pass && (more_games_may_tell || too_few_games) {
        finding.verdict = Verdict::Inconclusive;
    }
    finding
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
