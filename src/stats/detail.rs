//! The accumulators behind a model's own tables. The model decides what each index means.

use serde::{Deserialize, Serialize};

use super::{
    Bins, Distribution, Estimate, MOST_COUNTED, Merge, RatioSum, Restorable, Series, ShareSum,
    exact::{Fixed, Total},
    mean::MeanSum,
};

/// How many accumulators of each kind a [`Detail`] has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub sums: usize,
    pub shares: usize,
    pub counts: usize,
    pub means: usize,
    pub ratios: usize,
    pub extremes: usize,
    pub distributions: Vec<Bins>,
    pub series: Vec<Bins>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub sums: Vec<Sum>,
    pub shares: Vec<ShareSum>,
    pub counts: Vec<Count>,
    pub means: Vec<Mean>,
    pub ratios: Vec<RatioSum>,
    pub extremes: Vec<Extreme>,
    pub distributions: Vec<Distribution>,
    pub series: Series,
}

impl Detail {
    pub fn new(layout: &Layout) -> Self {
        Self {
            sums: vec![Sum::default(); layout.sums],
            shares: vec![ShareSum::default(); layout.shares],
            counts: vec![Count::default(); layout.counts],
            means: vec![Mean::default(); layout.means],
            ratios: vec![RatioSum::default(); layout.ratios],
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
        self.counts.merge(other.counts);
        self.means.merge(other.means);
        self.ratios.merge(other.ratios);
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

/// The games in which something held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count(u64);

impl Count {
    #[inline]
    pub fn add(&mut self, holds: bool) {
        self.0 += u64::from(holds);
    }

    pub fn get(&self) -> u64 {
        self.0
    }
}

impl Merge for Count {
    fn merge(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Of at most one value a game, which may be negative. Until its first it takes one word.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mean(Option<Box<MeanSum>>);

impl Mean {
    #[inline]
    pub fn add(&mut self, x: f64) {
        self.0.get_or_insert_default().add(x);
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.0.as_ref()?.sample(true).map(Estimate::from)
    }
}

impl Merge for Mean {
    fn merge(&mut self, other: Self) {
        match (&mut self.0, other.0) {
            (_, None) => {}
            (None, theirs) => self.0 = theirs,
            (Some(mine), Some(theirs)) => mine.merge(*theirs),
        }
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
            && self.counts.could_come_from(&empty.counts, games)
            && self.means.could_come_from(&empty.means, games)
            && self.ratios.could_come_from(&empty.ratios, games)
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

impl Restorable for Count {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.0 <= games
    }
}

impl Restorable for Mean {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        self.0.as_ref().is_none_or(|sum| sum.could_come_from(&MeanSum::default(), games))
    }
}

impl Restorable for Extreme {
    fn could_come_from(&self, _: &Self, games: u64) -> bool {
        games > 0 || self.0.is_none()
    }
}
