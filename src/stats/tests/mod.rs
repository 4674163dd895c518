mod coverage;
mod merging;
mod worked;

use super::*;

/// The estimate of one metric from a game for each observation.
fn estimate_of(kind: MetricKind, games: impl IntoIterator<Item = Observation>) -> Option<Estimate> {
    let mut tally = Tally::new(&[Metric::new("x", kind, Role::Outcome)], &Layout::default());
    games.into_iter().for_each(|observation| tally.add_game(&[observation]));
    tally.estimate(0)
}

fn distribution_of(bins: Bins, values: impl IntoIterator<Item = f64>) -> Distribution {
    let mut distribution = Distribution::new(bins);
    values.into_iter().for_each(|x| distribution.add(x));
    distribution
}
