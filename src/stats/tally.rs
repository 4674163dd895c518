//! Everything known about a set of games.

use serde::{Deserialize, Serialize};

use super::{
    Detail, Estimate, Figure, Layout, Merge, Metric, MetricKind, Noise, Observation, Restorable, Sample,
    ShareSum,
    mean::{MeanSum, RateSum},
    metric::Values,
    pooled::PooledSum,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    games: u64,
    metrics: Vec<MetricSum>,
    detail: Detail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum MetricSum {
    Rate(RateSum),
    Mean(MeanSum),
    Signed(MeanSum),
    /// The same in every game, so it is read from the first.
    Exact(Option<f64>),
    Share(Box<ShareSum>),
    /// With whether it may be negative.
    Pooled(Box<PooledSum>, bool),
}

impl Tally {
    pub fn new(metrics: &[Metric], layout: &Layout) -> Self {
        assert!(metrics.is_sorted_by_key(Metric::is_exact), "exact metrics come last");
        let empty = |metric: &Metric| match metric.kind {
            _ if metric.is_exact() => MetricSum::Exact(None),
            _ if metric.is_pooled => MetricSum::Pooled(Box::default(), metric.values == Values::Signed),
            MetricKind::Mean if metric.values == Values::Signed => MetricSum::Signed(MeanSum::default()),
            MetricKind::Rate => MetricSum::Rate(RateSum::default()),
            MetricKind::Mean => MetricSum::Mean(MeanSum::default()),
            MetricKind::Share => MetricSum::Share(Box::default()),
        };
        Self { games: 0, metrics: metrics.iter().map(empty).collect(), detail: Detail::new(layout) }
    }

    /// Counts a game, given an observation for each metric.
    pub fn add_game(&mut self, observations: &[Observation]) {
        self.games += 1;
        for (sum, seen) in self.metrics.iter_mut().zip(observations).filter(|(_, seen)| seen.has_data()) {
            match sum {
                MetricSum::Rate(sum) => sum.add(seen.value != 0.0),
                MetricSum::Mean(sum) | MetricSum::Signed(sum) => sum.add(seen.value),
                MetricSum::Exact(Some(_)) => break,
                MetricSum::Exact(value) => *value = Some(seen.value / seen.weight + 0.0),
                MetricSum::Share(sum) => sum.add(seen.value, seen.weight),
                MetricSum::Pooled(sum, _) => sum.add(seen.value, seen.weight),
            }
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// `None` if no game had data for the metric at this index.
    pub fn estimate(&self, metric: usize) -> Option<Estimate> {
        match &self.metrics[metric] {
            MetricSum::Rate(sum) => sum.estimate(),
            MetricSum::Share(sum) => sum.estimate(),
            _ => self.sample(metric).map(Estimate::from),
        }
    }

    /// As [`Tally::estimate`], for intervals other than the usual one.
    pub fn sample(&self, metric: usize) -> Option<Sample> {
        let sum = &self.metrics[metric];
        match sum {
            MetricSum::Mean(sum) => sum.sample(false),
            MetricSum::Signed(sum) => sum.sample(true),
            MetricSum::Pooled(sum, signed) => sum.sample(*signed),
            MetricSum::Exact(value) => value.map(|value| Sample::exact(value, self.games)),
            MetricSum::Rate(_) | MetricSum::Share(_) => {
                let Estimate { mean, n, .. } = self.estimate(metric)?;
                let trials = match sum {
                    MetricSum::Share(sum) if n > 1 => sum.effective_size(mean.clamp(0.0, 1.0)),
                    _ => n as f64,
                };
                Some(Sample::of_trials(Figure { mean, n, noise: Noise::Trials(trials) }))
            }
        }
    }

    pub fn figure(&self, metric: usize) -> Option<Figure> {
        self.sample(metric).map(|sample| sample.figure)
    }

    /// The same, as if these metrics had not been measured.
    pub fn without(&self, metrics: std::ops::Range<usize>) -> Self {
        let mut rest = self.clone();
        rest.metrics.drain(metrics);
        rest
    }

    /// As a shard saves it.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a tally has only text keys") + "\n"
    }

    pub fn detail(&self) -> &Detail {
        &self.detail
    }

    pub fn detail_mut(&mut self) -> &mut Detail {
        &mut self.detail
    }
}

impl Merge for Tally {
    fn merge(&mut self, other: Self) {
        self.games += other.games;
        self.metrics.merge(other.metrics);
        self.detail.merge(other.detail);
    }
}

impl Merge for MetricSum {
    fn merge(&mut self, other: Self) {
        match (self, other) {
            (Self::Rate(mine), Self::Rate(theirs)) => mine.merge(theirs),
            (Self::Mean(mine), Self::Mean(theirs)) | (Self::Signed(mine), Self::Signed(theirs)) => {
                mine.merge(theirs)
            }
            (Self::Exact(mine), Self::Exact(theirs)) => *mine = mine.or(theirs),
            (Self::Share(mine), Self::Share(theirs)) => mine.merge(*theirs),
            (Self::Pooled(mine, _), Self::Pooled(theirs, _)) => mine.merge(*theirs),
            _ => unreachable!("only tallies of the same metrics are merged"),
        }
    }
}

impl Restorable for Tally {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.games == games
            && self.metrics.could_come_from(&empty.metrics, games)
            && self.detail.could_come_from(&empty.detail, games)
    }
}

impl Restorable for MetricSum {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        match (self, empty) {
            (Self::Rate(sum), Self::Rate(empty)) => sum.could_come_from(empty, games),
            (Self::Mean(sum), Self::Mean(empty)) | (Self::Signed(sum), Self::Signed(empty)) => {
                sum.could_come_from(empty, games)
            }
            (Self::Exact(value), Self::Exact(_)) => games > 0 || value.is_none(),
            (Self::Share(sum), Self::Share(empty)) => sum.could_come_from(empty, games),
            (Self::Pooled(sum, signed), Self::Pooled(empty, same)) => {
                signed == same && sum.could_come_from(empty, games)
            }
            _ => false,
        }
    }
}
