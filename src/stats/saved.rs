//! A metric as a file holds it, with no games behind it, and the intervals that can still be had from that.

use super::{
    Figure, Interval, Metric, MetricKind, Noise, Sample,
    figure::difference_bounds,
    interval::{Z_95, critical, t_95, wilson},
};

/// Files hold six places, so two figures worked out from them may differ by this.
const ROUNDING: f64 = 2e-6;

#[derive(Clone, Copy, Debug)]
pub struct SavedFigure {
    pub figure: Figure,
    /// The 95% interval.
    pub interval: Interval,
    /// Of a mean's score interval, below and above: see [`Sample`].
    slopes: [f64; 2],
    /// No game can give less.
    floor: f64,
}

impl SavedFigure {
    /// From a baseline, which lacks the ends of the series. A count whose spread exceeds its mean is mostly 0, and
    /// some game must reach at least `mean + spread² / mean`; any other mean is taken to lie evenly.
    pub fn of_figure(metric: &Metric, figure: Figure) -> Self {
        let Figure { mean, n, noise } = figure;
        let floor = if metric.is_signed() || mean < 0.0 { f64::NEG_INFINITY } else { 0.0 };
        let slopes = match noise {
            Noise::Spread(_) if metric.is_exact() => [0.0; 2],
            Noise::Spread(spread) if spread > 0.0 && mean > floor => {
                let below = spread.min(mean - floor);
                [0.0, spread * spread / below - below]
            }
            _ => [Sample::unseen_beside(mean); 2],
        };
        let saved = Self { figure, interval: Interval::bare(mean), slopes, floor };
        let ends = match noise {
            _ if metric.is_exact() => (mean, mean),
            Noise::Trials(trials) => wilson(mean, trials, wilson_critical(metric, n)),
            Noise::Spread(_) if n < 2 => return saved,
            Noise::Spread(_) => saved.bounds(0.025),
        };
        Self { interval: Interval::new(mean, ends), ..saved }
    }

    /// From a row of a summary, by working back from its interval.
    pub fn of_interval(metric: &Metric, interval: Interval, n: u64) -> Self {
        let Interval { mean, low, high } = interval;
        let with = |noise| Self { interval, ..Self::of_figure(metric, Figure { mean, n, noise }) };
        match metric.kind {
            _ if metric.is_exact() => with(Noise::Spread(0.0)),
            MetricKind::Rate => with(Noise::Trials(n as f64)),
            MetricKind::Share => {
                // At either end of Wilson's interval, the mean lies the critical number of errors away.
                let end = if high - mean > mean - low { high } else { low };
                let trials = end * (1.0 - end) * (wilson_critical(metric, n) / (end - mean)).powi(2);
                with(Noise::Trials(if trials.is_finite() { trials.max(1.0) } else { 1.0 }))
            }
            MetricKind::Mean => {
                let (constant, reaches) = (with(Noise::Spread(0.0)), [mean - low, high - mean]);
                if n < 2 || high.is_nan() || (constant.bounds(0.025).1 - high).abs() < ROUNDING {
                    return constant;
                }
                // The narrow side is put down to the spread, and what the other has beyond it to its slope.
                let (t, games, narrow) = (t_95(n - 1), n as f64, reaches[0].min(reaches[1]));
                let mut saved = with(Noise::Spread(narrow * games.sqrt() / t));
                for (slope, reach) in saved.slopes.iter_mut().zip(reaches) {
                    *slope = slope.max((reach - narrow * narrow / reach) * (games + t * t) / (t * t));
                }
                saved
            }
        }
    }

    /// As [`Sample::bounds`].
    pub fn bounds(&self, tail: f64) -> (f64, f64) {
        let Figure { mean, n: n @ 2.., noise: Noise::Spread(spread) } = self.figure else {
            return self.figure.bounds(tail);
        };
        let (t, games) = (critical(tail, n - 1), n as f64);
        let [below, above] = self.slopes.map(|slope| {
            let shift = slope / 2.0 * t * t / (games + t * t);
            shift + libm::hypot(shift, t * spread / games.sqrt())
        });
        ((mean - below).max(self.floor), mean + above)
    }

    /// As [`Sample::bounds_less`].
    pub fn bounds_less(&self, other: &Self, tail: f64) -> (f64, f64) {
        let [mine, theirs] =
            [self.beside(other), other.beside(self)].map(|saved| (saved.figure.mean, saved.bounds(tail)));
        difference_bounds(mine, theirs)
    }

    /// A side with fewer games may not have met a rare, large value that the other has. It takes on the other's
    /// greater variance, by the share of that side's games that it lacks.
    fn beside(mut self, other: &Self) -> Self {
        if let (Noise::Spread(own), Noise::Spread(greater)) = (self.figure.noise, other.figure.noise) {
            let lacking = (1.0 - self.figure.n as f64 / other.figure.n as f64).max(0.0);
            let unmet = (greater * greater - own * own).max(0.0);
            self.figure.noise = Noise::Spread((own * own + lacking * unmet).sqrt());
        }
        self
    }

    /// Whether `figure` is this one, to the places that were saved.
    pub fn is(&self, figure: &Figure) -> bool {
        self.figure.n == figure.n && (self.figure.mean - figure.mean).abs() < ROUNDING
    }
}

fn wilson_critical(metric: &Metric, n: u64) -> f64 {
    if metric.kind == MetricKind::Share && n > 1 { t_95(n - 1) } else { Z_95 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::{Layout, Observation, Role, Tally};

    /// What the games give, and what is left of that in a summary and in a baseline.
    fn kept(kind: MetricKind, game: impl Fn(u32) -> Observation) -> (Sample, [SavedFigure; 2]) {
        let metric = Metric::new("m", kind, Role::Outcome);
        let mut tally = Tally::new(std::slice::from_ref(&metric), &Layout::default());
        (0..2000).for_each(|number| tally.add_game(&[game(number)]));
        let (estimate, sample) = (tally.estimate(0).unwrap(), tally.sample(0).unwrap());
        let of_summary = SavedFigure::of_interval(&metric, estimate.into(), estimate.n);
        (sample, [of_summary, SavedFigure::of_figure(&metric, sample.figure)])
    }

    #[test]
    fn a_side_with_fewer_games_takes_on_the_spread_that_it_has_not_met() {
        let metric = crate::stats::MetricSpec::mean("m", "", "").signed().metric();
        let side = |n, spread| {
            SavedFigure::of_figure(&metric, Figure { mean: 0.0, n, noise: Noise::Spread(spread) })
        };
        // The variances are 1 + 3/4 * (25 - 1) = 19 and 25, so the error is the root of 19 + 25/4, over 1,000.
        let (_, high) = side(1_000_000, 1.0).bounds_less(&side(4_000_000, 5.0), 0.025);
        assert!((high - Z_95 * 25.25_f64.sqrt() / 1000.0).abs() < 1e-7);
    }

    #[test]
    fn a_strict_interval_comes_close_to_that_of_the_games_themselves() {
        let one_in = |every: u32| move |game: u32| f64::from(game.is_multiple_of(every));
        let cases = [
            kept(MetricKind::Rate, |game| Observation::of(one_in(5)(game))),
            kept(MetricKind::Share, |game| Observation::share(f64::from(game % 4), 4.0)),
            kept(MetricKind::Share, |game| Observation::share(3.0 * one_in(7)(game), 3.0)),
            kept(MetricKind::Mean, |game| Observation::of(f64::from(100 + game % 50))),
            kept(MetricKind::Mean, |game| Observation::of(3.0 * one_in(100)(game))),
            kept(MetricKind::Mean, |_| Observation::of(0.0)),
            kept(MetricKind::Mean, |_| Observation::of(8.0)),
        ];
        for (place, (sample, saved)) in cases.into_iter().enumerate() {
            let (low, high) = sample.bounds(1e-5);
            for (saved_low, saved_high) in saved.map(|saved| saved.bounds(1e-5)) {
                let error = (saved_low - low).abs().max((saved_high - high).abs()) / (high - low);
                assert!(error < 0.03, "case {place}: {saved_low} to {saved_high}, for {low} to {high}");
            }
        }
    }
}
