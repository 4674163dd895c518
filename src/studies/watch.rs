//! Verdicts that hold however often someone looks while the games come in.
//!
//! Each is the test of `compare` or `check` at the stricter tail of [`anytime_tail`].

pub use super::difference::Difference;
use super::difference::judged;
use crate::{
    error::Result,
    model::{Allowed, Model, expected_ranges},
    scenario::Scenario,
    stats::{FEWEST_GAMES, Fit, Interval, Layout, Metric, Observation, PairSum, Role, Tally, anytime_tail},
};

/// The chance that luck ever marks any outcome of one change, and that it ever misjudges any expectation.
const FALSE_ALARMS: f64 = 0.05;

/// The outcomes that two sets of rules both have, over the games that both have played.
pub struct Pairing {
    metrics: Vec<Metric>,
    /// Each metric's place among the outcomes of each side.
    places: Vec<[usize; 2]>,
    tallies: [Tally; 2],
    pairs: Vec<PairSum>,
}

/// The places of the metrics that are watched.
pub fn outcomes(model: &dyn Model) -> Vec<usize> {
    (0..model.metrics().len()).filter(|&place| model.metrics()[place].role == Role::Outcome).collect()
}

impl Pairing {
    pub fn new([before, after]: [&[Metric]; 2]) -> Self {
        let alike = |metric: &Metric, other: &Metric| {
            (&metric.name, metric.kind, metric.is_exact()) == (&other.name, other.kind, other.is_exact())
        };
        let places = after.iter().enumerate().filter_map(|(place, metric)| {
            Some([before.iter().position(|other| alike(metric, other))?, place])
        });
        let places: Vec<[usize; 2]> = places.collect();
        let metrics: Vec<Metric> = places.iter().map(|place| after[place[1]].clone()).collect();
        let tallies = [(); 2].map(|()| Tally::new(&metrics, &Layout::default()));
        Self { pairs: vec![PairSum::default(); metrics.len()], metrics, places, tallies }
    }

    pub fn games(&self) -> u64 {
        self.tallies[0].games()
    }

    /// `seen` gives what a side observed of the metric at a place.
    pub fn add_game(&mut self, seen: impl Fn(usize, usize) -> Observation) {
        let [before, after] =
            [0, 1].map(|side| self.places.iter().map(|place| seen(side, place[side])).collect::<Vec<_>>());
        self.tallies[0].add_game(&before);
        self.tallies[1].add_game(&after);
        for (place, pair) in self.pairs.iter_mut().enumerate() {
            if !self.metrics[place].is_exact() {
                pair.add(before[place], after[place]);
            }
        }
    }

    /// Those beyond luck first, and the larger effects first.
    pub fn differences(&self) -> Vec<Difference> {
        judged(&self.metrics.iter().collect::<Vec<_>>(), FALSE_ALARMS, &|place, tail| {
            let samples = self.tallies.each_ref().map(|tally| tally.sample(place));
            let with_data = samples.iter().flatten().map(|sample| sample.figure.n).min().unwrap_or(0);
            let tail = anytime_tail(tail, with_data.max(FEWEST_GAMES));
            Difference::measure(
                &self.metrics[place],
                samples,
                &self.pairs[place],
                self.games(),
                false,
                tail.into(),
            )
        })
    }
}

/// How each metric that has an expectation stands to its range.
pub fn judge_expectations(
    scenario: &Scenario,
    model: &dyn Model,
    tally: &Tally,
) -> Result<Vec<(Allowed, Fit)>> {
    let ranges = expected_ranges(scenario, model)?;
    let tail = FALSE_ALARMS / 2.0 / ranges.len() as f64;
    let judge = |allowed: Allowed| {
        let is_exact = model.metrics()[allowed.metric].is_exact();
        let sample =
            tally.sample(allowed.metric).filter(|sample| is_exact || sample.figure.n >= FEWEST_GAMES);
        let fit = sample.map_or(Fit::Unsure, |sample| {
            let (mean, (min, max)) = (sample.figure.mean, allowed.range);
            let bounds =
                if is_exact { (mean, mean) } else { sample.bounds(anytime_tail(tail, sample.figure.n)) };
            Interval::new(mean, bounds).fit(min, max)
        });
        (allowed, fit)
    };
    Ok(ranges.into_iter().map(judge).collect())
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{stats::MetricKind, studies::lab::study_rng};

    /// Of 200 watches of 2,000 games, looked at after every 50: those in which a win rate of 30% that moved by `shift`
    /// was ever marked, and those in which the usual 95% interval ever left out 0.
    fn marked(shift: f64) -> (usize, usize) {
        let metrics = [Metric::new("wins", MetricKind::Rate, Role::Outcome)];
        let watches = (0..200).map(|watch| {
            let (mut luck, mut pairing, mut ever) =
                (study_rng(watch, 0), Pairing::new([&metrics; 2]), (false, false));
            for game in 1..=2000 {
                let wins = [0.3, 0.3 + shift].map(|chance| Observation::flag(luck.random_bool(chance)));
                pairing.add_game(|side, _| wins[side]);
                if game % 50 == 0 {
                    let difference = pairing.differences().remove(0);
                    ever.0 |= difference.significant;
                    ever.1 |= difference.interval.is_some_and(|(low, high)| low > 0.0 || high < 0.0);
                }
            }
            ever
        });
        watches.fold((0, 0), |sums, ever| (sums.0 + usize::from(ever.0), sums.1 + usize::from(ever.1)))
    }

    #[test]
    fn watching_raises_no_more_false_alarms_than_promised_where_a_fixed_test_would() {
        let (watched, fixed) = marked(0.0);
        assert!(watched <= 10 && fixed >= 30, "{watched} and {fixed} of 200");
    }

    #[test]
    fn a_real_change_is_marked() {
        // 7 points is 4.7 standard errors at the end, and the boundary is then at 3.1.
        assert!(marked(0.07).0 >= 180);
    }

    #[test]
    fn the_boundary_is_robbinss() {
        // At 100 games and 5% for both sides, sqrt(2 (ln 2 + 2 ln 20)) is 3.6564, whose tail is 0.000128.
        assert!((anytime_tail(0.025, 100) - 0.000_128).abs() < 1e-6);
    }
}
