//! Pairs the rows of two runs' `games.csv`.

use std::collections::HashMap;

use super::Recorded;
use crate::{
    error::Result,
    model::RowMetric,
    output::{GAMES_FILE, SavedFolder},
    stats::{Layout, Metric, Observation, PairSum, Sample, Tally},
    table::{Cell, TableSource},
};

pub struct SavedGames {
    pub folder: SavedFolder,
    pub metrics: Vec<RowMetric>,
}

/// What the games that two runs share say of each metric that their rows hold.
#[derive(Default)]
pub struct Pairs {
    pub games: u64,
    pub metrics: HashMap<String, ([Option<Sample>; 2], PairSum)>,
}

impl Pairs {
    /// From each side's tally of the games that both have. `keeps` is given a metric's place.
    pub fn of(
        metrics: &[Metric],
        shared: [&Tally; 2],
        sums: Vec<PairSum>,
        keeps: impl Fn(usize) -> bool,
    ) -> Self {
        let kept = sums.into_iter().enumerate().filter(|&(place, _)| keeps(place));
        let named = |(place, sum): (usize, _)| {
            (metrics[place].name.clone(), (shared.map(|side| side.sample(place)), sum))
        };
        Self { games: shared[0].games(), metrics: kept.map(named).collect() }
    }
}

type Game = (u64, Vec<Observation>);

/// There are none unless both sides have their games, from one seed.
pub fn pair(sides: [&Recorded; 2]) -> Result<Pairs> {
    let ([Some(a), Some(b)], true) =
        (sides.map(|side| side.saved_games.as_ref()), sides[0].seed == sides[1].seed)
    else {
        return Ok(Pairs::default());
    };
    let summaries = sides.map(Recorded::by_name);
    let in_both = |row: &RowMetric| summaries[0].get(&*row.metric).and(summaries[1].get(&*row.metric));
    let metrics: Vec<Metric> =
        a.metrics.iter().filter_map(in_both).map(|outcome| outcome.metric.clone()).collect();

    let blank = || [(); 2].map(|()| Tally::new(&metrics, &Layout::default()));
    let (mut whole, mut shared, mut sums) = (blank(), blank(), vec![PairSum::default(); metrics.len()]);
    let mut rows = [a.read(&metrics)?, b.read(&metrics)?];
    let mut next = |side: usize| -> Result<Option<Game>> {
        Ok(rows[side].next().transpose()?.inspect(|(_, seen)| whole[side].add_game(seen)))
    };
    // Games are in rising order, so the side that is behind reads on.
    let mut games = [next(0)?, next(1)?];
    while games.iter().any(Option::is_some) {
        let numbers = games.each_ref().map(|game| game.as_ref().map_or(u64::MAX, |(number, _)| *number));
        if let [Some((_, in_a)), Some((_, in_b))] = &games
            && numbers[0] == numbers[1]
        {
            shared[0].add_game(in_a);
            shared[1].add_game(in_b);
            sums.iter_mut().zip(in_a.iter().zip(in_b)).for_each(|(sum, (&a, &b))| sum.add(a, b));
        }
        for side in (0..2).filter(|&side| numbers[side] <= numbers[1 - side]) {
            games[side] = next(side)?;
        }
    }

    let adds_up =
        |place: usize| (0..2).all(|side| sides[side].is_sum_of(&metrics[place], &whole[side], place));
    Ok(Pairs::of(&metrics, shared.each_ref(), sums, adds_up))
}

impl Recorded {
    /// The outcomes that its games tell one by one.
    pub fn row_metrics(&self) -> Result<Vec<Metric>> {
        let (summary, rows) = (self.by_name(), self.saved_games.iter().flat_map(|games| &games.metrics));
        let metrics: Vec<Metric> =
            rows.filter_map(|row| Some(summary.get(&*row.metric)?.metric.clone())).collect();
        let mut whole = Tally::new(&metrics, &Layout::default());
        self.rows(&metrics)?.try_for_each(|game| game.map(|(_, seen)| whole.add_game(&seen)))?;
        let sound =
            metrics.iter().enumerate().filter(|&(place, metric)| self.is_sum_of(metric, &whole, place));
        Ok(sound.map(|(_, metric)| metric.clone()).collect())
    }

    /// Its games in rising order, if it has them.
    pub fn rows<'a>(&'a self, metrics: &[Metric]) -> Result<impl Iterator<Item = Result<Game>> + use<'a>> {
        Ok(self.saved_games.as_ref().map(|games| games.read(metrics)).transpose()?.into_iter().flatten())
    }

    /// Another release may have meant something else by a name, so the rows must add up to the summary.
    fn is_sum_of(&self, metric: &Metric, rows: &Tally, place: usize) -> bool {
        let saved = self.outcomes.iter().find(|own| own.metric.name == metric.name).and_then(|own| own.saved);
        saved.zip(rows.figure(place)).is_some_and(|(saved, figure)| saved.is(&figure))
    }
}

impl SavedGames {
    /// Each game's number, and what it says of each of `metrics`.
    fn read<'a>(&'a self, metrics: &[Metric]) -> Result<impl Iterator<Item = Result<Game>> + use<'a>> {
        let table = self.folder.open_table(GAMES_FILE.trim_end_matches(".csv"))?;
        let reader = |metric: &Metric| {
            self.metrics
                .iter()
                .find(|row| row.metric == metric.name)
                .and_then(|row| row.reader(&table.header))
        };
        let readers: Vec<_> = metrics.iter().map(reader).collect();
        let game = move |row: Vec<Cell>| {
            let seen =
                readers.iter().map(|reader| reader.as_ref().map(|read| read(&row)).unwrap_or_default());
            (row[0].number() as u64, seen.collect())
        };
        Ok(table.checked(&[])?.map(move |row| row.map(&game)))
    }
}
