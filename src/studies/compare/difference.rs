//! One metric under two sets of rules.

use crate::stats::{FEWEST_GAMES, Metric, Noise, PairSum, Sample};

pub struct Difference {
    pub metric: String,
    is_exact: bool,
    /// Under A and under B.
    pub means: [Option<f64>; 2],
    /// The 95% interval of B less A.
    pub interval: Option<(f64, f64)>,
    /// Beyond luck, even among so many metrics.
    pub significant: bool,
    /// The difference over the metric's spread between games.
    pub effect: Option<f64>,
    /// How many times as many games the same precision would take without shared luck.
    pub saving: Option<f64>,
}

impl Difference {
    /// `tail` is the chance, on each side, that luck may make it significant. `same_games` is whether the sides
    /// have the same rules and seed.
    pub fn measure(
        metric: &Metric,
        samples: [Option<Sample>; 2],
        pair: &PairSum,
        games: u64,
        same_games: bool,
        tail: f64,
    ) -> Self {
        let unknown = Self {
            metric: metric.name.clone(),
            is_exact: metric.is_exact(),
            means: samples.map(|sample| Some(sample?.figure.mean)),
            interval: None,
            significant: false,
            effect: None,
            saving: None,
        };
        let [Some(a), Some(b)] = samples else { return unknown };
        if metric.is_exact() {
            let change = b.figure.mean - a.figure.mean;
            let effect = (change != 0.0).then_some(f64::INFINITY.copysign(change));
            return Self { interval: Some((change, change)), significant: change != 0.0, effect, ..unknown };
        }
        let (difference, variance) = (pair.sample(metric.kind, [&a, &b]), pair.variance());
        let (change, n) = (difference.figure.mean, difference.figure.n);
        let paired = n >= FEWEST_GAMES && (n == games || [a, b].iter().all(shows_its_variance));
        let bounds = |tail| match paired {
            _ if same_games && change == 0.0 => (0.0, 0.0),
            true => difference.bounds(tail),
            false => b.bounds_less(&a, tail),
        };
        let (low, high) = bounds(tail);
        Self {
            interval: Some(bounds(0.025)).filter(|(low, high)| low.is_finite() && high.is_finite()),
            significant: n >= FEWEST_GAMES && (low > 0.0 || high < 0.0),
            // The spread of the difference of two unrelated games, which for a thin metric is wide.
            effect: Some(change / (variance.apart * games as f64 / 2.0).sqrt())
                .filter(|effect| !effect.is_nan()),
            saving: Some(variance.apart / variance.paired).filter(|saving| paired && saving.is_finite()),
            ..unknown
        }
    }

    pub fn change(&self) -> Option<f64> {
        Some(self.means[1]? - self.means[0]?)
    }

    /// What it is ranked by: the effect, which is infinite for a constant that changed, and then an exact change.
    pub fn size(&self) -> [f64; 2] {
        [self.effect, self.change().filter(|_| self.is_exact)].map(|size| size.map_or(0.0, f64::abs))
    }
}

/// With few successes or failures, a share cannot show how the two sides vary together.
fn shows_its_variance(Sample { figure, .. }: &Sample) -> bool {
    match figure.noise {
        Noise::Trials(trials) => figure.mean.min(1.0 - figure.mean) * trials >= FEWEST_GAMES as f64,
        Noise::Spread(_) => true,
    }
}
