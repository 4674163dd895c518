//! The accumulators behind a model's own tables. The model decides what each index means.

use serde::{Deserialize, Serialize};

use super::{
    Bins, Distribution, MOST_COUNTED, Merge, Restorable, Series, ShareSum,
    exact::{Fixed, Total},
};

/// How many accumulators of each kind a [`Detail`] has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub sums: usize,
    pub shares: usize,
    pub extremes: usize,
    pub distributions: Vec<Bins>,
    pub series: Vec<Bins>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub sums: Vec<Sum>,
    pub shares: Vec<ShareSum>,
    pub extremes: Vec<Extreme>,
    pub distributions: Vec<Distribution>,
    pub series: Series,
}

impl Detail {
    pub fn new(layout: &Layout) -> Self {
        Self {
            sums: vec![Sum::default(); layout.sums],
            shares: vec![ShareSum::default(); layout.shares],
            extremes: vec![Extreme::default(); layout.extremes],
            distributions: layout.distributions.iter().map(|&bins| Distribution::new(bins)).collect(),
            series: Series::new(&layout.series),
        }
    }
}

impl Merge for Detail {
    fn merge(&mut self, other: Self) {
        self.sums.merge(other.sums);
        self.shares.merge(other.shares);
        self.extremes.merge(other.extremes);
        self.distributions.merge(other.distributions);
        self.series.merge(other.series);
    }
}

/// A plain total.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sum(Total);

impl Sum {
    #[inline]
    pub fn add(&mut self, x: f64) {
        self.0.add(Fixed(x));
    }

    pub fn total(&self) -> f64 {
        self.0.value()
    }
}

impl Merge for Sum {
    fn merge(&mut self, other: Self) {
        self.0.merge(other.0);
    }
}

/// The game with the greatest score; of equals, the lowest-numbered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extreme(Option<(f64, u64)>);

impl Extreme {
    pub fn offer(&mut self, score: f64, game: u64) {
        let beats = |(best, holder)| score > best || (score == best && game < holder);
        if score.is_finite() && self.0.is_none_or(beats) {
            self.0 = Some((score, game));
        }
    }

    /// The score and its game.
    pub fn best(&self) -> Option<(f64, u64)> {
        self.0
    }
}

impl Merge for Extreme {
    fn merge(&mut self, other: Self) {
        if let Some((score, game)) = other.0 {
            self.offer(score, game);
        }
    }
}

impl Restorable for Detail {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        // A model may add to its detail many times in a game.
        let samples = if games == 0 { 0 } else { MOST_COUNTED };
        self.sums.could_come_from(&empty.sums, samples)
            && self.shares.could_come_from(&empty.shares, samples)
            && self.extremes.could_come_from(&empty.extremes, samples)
            && self.distributions.could_come_from(&empty.distributions, samples)
            && self.series.could_come_from(&empty.series, games)
    }
}

impl Restorable for Sum {
    fn could_come_from(&self, _: &Self, _: u64) -> bool {
        self.total().is_finite()
    }
}

impl Restorable for Extreme {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        games > 0 || self.0.is_none()
    }
}
