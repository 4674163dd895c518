//! A long list of distributions that each game adds to from the first onward, such as figures turn by turn.
//!
//! Thousands of distributions are more than the cache holds. So values are written down in order, and some
//! games later each distribution is visited once for all of them.

use std::ops::Range;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize, Serializer};

use super::{Bins, Distribution, Merge, Restorable};

const MOST_GAMES_WAITING: usize = 64;
const MOST_VALUES_WAITING: usize = 1 << 17;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Distribution>")]
pub struct Series {
    counted: Vec<Distribution>,
    waiting: Vec<f64>,
    /// Where in `waiting` each game begins.
    starts: ArrayVec<usize, MOST_GAMES_WAITING>,
}

impl Series {
    pub fn new(bins: &[Bins]) -> Self {
        bins.iter().map(|&bins| Distribution::new(bins)).collect::<Vec<_>>().into()
    }

    /// Makes room for a whole game, so that [`Self::push`] does not allocate.
    pub fn begin_game(&mut self) {
        if self.starts.is_full() || self.waiting.len() >= MOST_VALUES_WAITING {
            self.count_waiting();
        }
        self.starts.push(self.waiting.len());
        let room = (MOST_GAMES_WAITING * self.counted.len()).min(MOST_VALUES_WAITING + self.counted.len());
        self.waiting.reserve_exact(room.saturating_sub(self.waiting.len()));
    }

    /// This game's value for the next distribution; NaN for no data.
    #[inline]
    pub fn push(&mut self, x: f64) {
        self.waiting.push(x);
    }

    pub fn get(&self, place: usize) -> Distribution {
        let mut distribution = self.counted[place].clone();
        self.games().filter_map(|game| self.waiting[game].get(place)).for_each(|&x| distribution.add(x));
        distribution
    }

    fn all(&self) -> impl Iterator<Item = Distribution> {
        (0..self.counted.len()).map(|place| self.get(place))
    }

    fn games(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.starts.iter().skip(1).copied().chain([self.waiting.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| start..end)
    }

    fn count_waiting(&mut self) {
        let mut games: Vec<&[f64]> = self.games().map(|game| &self.waiting[game]).collect();
        games.sort_unstable_by_key(|game| std::cmp::Reverse(game.len()));
        let mut values = [0.0; MOST_GAMES_WAITING];
        for (place, distribution) in self.counted.iter_mut().enumerate() {
            while games.pop_if(|game| game.len() <= place).is_some() {}
            let mut known = 0;
            for game in &games {
                values[known % MOST_GAMES_WAITING] = game[place];
                known += usize::from(!game[place].is_nan());
            }
            distribution.add_all(&values[..known]);
        }
        self.waiting.clear();
        self.starts.clear();
    }
}

impl Merge for Series {
    fn merge(&mut self, other: Self) {
        self.count_waiting();
        self.waiting.shrink_to_fit();
        self.counted.merge(other.into());
    }
}

impl Serialize for Series {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.all())
    }
}

impl Restorable for Series {
    /// One that was read back has nothing waiting.
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.counted.could_come_from(&empty.counted, games)
    }
}

impl PartialEq for Series {
    fn eq(&self, other: &Self) -> bool {
        self.all().eq(other.all())
    }
}

impl From<Series> for Vec<Distribution> {
    fn from(mut series: Series) -> Self {
        series.count_waiting();
        series.counted
    }
}

impl From<Vec<Distribution>> for Series {
    fn from(counted: Vec<Distribution>) -> Self {
        Self { counted, ..Self::default() }
    }
}
