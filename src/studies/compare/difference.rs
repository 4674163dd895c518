//! One metric under two sets of rules.

use crate::stats::{Figure, Metric, Noise, PairSum, critical};

/// Fewer games, successes or failures than this cannot show how the two sides vary together.
pub const FEWEST: u64 = 30;

pub struct Difference {
    pub metric: String,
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
    /// `tail` is the chance, on each side, that luck may make it significant.
    pub fn measure(
        metric: &Metric,
        figures: [Option<Figure>; 2],
        pair: &PairSum,
        games: u64,
        tail: f64,
    ) -> Self {
        let unknown = Self {
            metric: metric.name.clone(),
            means: figures.map(|figure| Some(figure?.mean)),
            interval: None,
            significant: false,
            effect: None,
            saving: None,
        };
        let [Some(a), Some(b)] = figures else { return unknown };
        let (change, n, variance) = (b.mean - a.mean, a.n.min(b.n), pair.variance());
        let in_every_game = a.n == games && b.n == games;
        let paired = n >= FEWEST && (in_every_game || [a, b].iter().all(shows_its_variance));
        let bounds = |tail| {
            if !paired {
                return b.bounds_less(&a, tail);
            }
            let reach = critical(tail, n - 1) * variance.paired.sqrt();
            (change - reach, change + reach)
        };
        let (low, high) = bounds(tail);
        Self {
            interval: Some(bounds(0.025)).filter(|(low, high)| low.is_finite() && high.is_finite()),
            significant: n >= FEWEST && (low > 0.0 || high < 0.0),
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

    /// What it is ranked by. It is infinite for a constant that changed.
    pub fn size(&self) -> f64 {
        self.effect.map_or(0.0, f64::abs)
    }
}

fn shows_its_variance(figure: &Figure) -> bool {
    match figure.noise {
        Noise::Trials(trials) => figure.mean.min(1.0 - figure.mean) * trials >= FEWEST as f64,
        Noise::Spread(_) => true,
    }
}
