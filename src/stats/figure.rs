//! A metric boiled down to what an interval of any strictness needs.

use super::interval::{critical, likelihood_bounds};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    pub mean: f64,
    /// The games that gave data; at least one.
    pub n: u64,
    pub noise: Noise,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Noise {
    /// Of a rate or a share: how many independent trials its data are worth.
    Trials(f64),
    /// Of a mean: the standard deviation between games.
    Spread(f64),
}

impl Figure {
    /// How often something happened in `games` games.
    pub fn rate(hits: u64, games: u64) -> Self {
        Self { mean: hits as f64 / games as f64, n: games, noise: Noise::Trials(games as f64) }
    }

    /// The standard deviation that one game with data contributes.
    pub fn spread(&self) -> f64 {
        match self.noise {
            Noise::Spread(spread) => spread,
            Noise::Trials(trials) => {
                // Two imagined trials each way keep a rate of 0 or 1 from seeming certain.
                let rate = (self.mean.clamp(0.0, 1.0) * trials + 2.0) / (trials + 4.0);
                (rate * (1.0 - rate) * self.n as f64 / trials).sqrt()
            }
        }
    }

    /// An interval that misses the truth, on each side, with the chance `tail`. For a mean it is Student's, which
    /// suits a figure that was stored. [`super::Sample::bounds`] also holds when few games differ.
    pub fn bounds(&self, tail: f64) -> (f64, f64) {
        match self.noise {
            Noise::Trials(_) if self.n < 2 => (0.0, 1.0),
            Noise::Trials(trials) => {
                likelihood_bounds(self.mean.clamp(0.0, 1.0), trials, critical(tail, self.n - 1))
            }
            Noise::Spread(_) if self.n < 2 => (f64::NEG_INFINITY, f64::INFINITY),
            Noise::Spread(spread) => {
                let reach = critical(tail, self.n - 1) * spread / (self.n as f64).sqrt();
                (self.mean - reach, self.mean + reach)
            }
        }
    }

    /// As [`Figure::bounds`], for this less an independent `other`.
    pub fn bounds_less(&self, other: &Self, tail: f64) -> (f64, f64) {
        difference_bounds((self.mean, self.bounds(tail)), (other.mean, other.bounds(tail)))
    }
}

/// The bounds of one mean less an independent other, from their own: each side's reach is added in quadrature.
pub(super) fn difference_bounds(
    (mean, (low, high)): (f64, (f64, f64)),
    (other, (other_low, other_high)): (f64, (f64, f64)),
) -> (f64, f64) {
    (
        mean - other - libm::hypot(mean - low, other_high - other),
        mean - other + libm::hypot(high - mean, other - other_low),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(found: (f64, f64), expected: (f64, f64), slack: f64) {
        assert!((found.0 - expected.0).abs() < slack && (found.1 - expected.1).abs() < slack, "{found:?}");
    }

    #[test]
    fn a_rate_comes_close_to_the_exact_binomial_interval() {
        // Clopper and Pearson's interval; with no hit, its top is 1 - 0.025^(1/n).
        assert_near(Figure::rate(200, 1000).bounds(0.025), (0.1756, 0.2262), 0.0005);
        assert_near(Figure::rate(0, 1000).bounds(0.025), (0.0, 0.00368), 0.0004);
        assert_near(Figure::rate(1000, 1000).bounds(0.025), (0.99632, 1.0), 0.0004);
    }

    #[test]
    fn a_difference_of_means_adds_the_variances() {
        let figure = |mean, spread| Figure { mean, n: 1_000_000, noise: Noise::Spread(spread) };
        // The errors are 3 and 4, so that of the difference is 5; one tail of 0.00135 is three errors.
        let bounds = figure(50.0, 3000.0).bounds_less(&figure(30.0, 4000.0), 0.00135);
        assert_near(bounds, (5.0, 35.0), 0.001);
    }
}
