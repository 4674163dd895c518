//! The files of `run`.

use super::csv::{self, Dialect, Rows};
use crate::{
    batch::{Journal, Page},
    error::Result,
    model::{Event, Model},
    stats::{Role, Tally},
    table::{Cell, Table},
};

pub const EVENTS_FILE: &str = "events.csv";
pub const GAMES_FILE: &str = "games.csv";
const EVENT_COLUMNS: [&str; 9] =
    ["game", "turn", "kind", "name", "actor", "target", "amount", "chance", "success"];

pub struct RunFiles<'a> {
    pub model: &'a dyn Model,
    /// How many games have their events written.
    pub traced: u64,
}

impl RunFiles<'_> {
    pub fn no_games(&self) -> Tally {
        Tally::new(self.model.metrics(), &self.model.layout())
    }

    /// The tables that grow game by game, each with its columns.
    pub fn streams(&self) -> Vec<(&'static str, Vec<String>)> {
        let games = ["game".to_owned()].into_iter().chain(self.model.game_columns()).collect();
        let events = (self.traced > 0).then(|| (EVENTS_FILE, EVENT_COLUMNS.map(String::from).into()));
        [(GAMES_FILE, games)].into_iter().chain(events).collect()
    }

    /// The same, each with its first line.
    pub fn spools(&self, dialect: Dialect) -> Vec<(&'static str, Vec<u8>)> {
        let headed = |(name, columns)| (name, Rows::with_header(dialect, columns).into_bytes());
        self.streams().into_iter().map(headed).collect()
    }

    /// The tables that sum the games up.
    pub fn tables(&self, tally: &Tally) -> Vec<Table> {
        [summary(self.model, tally)].into_iter().chain(self.model.tables(tally)).collect()
    }

    pub fn table_names(&self) -> Vec<String> {
        self.tables(&self.no_games()).iter().map(csv::file_name).collect()
    }
}

fn summary(model: &dyn Model, tally: &Tally) -> Table {
    let mut table = Table::new("summary", &["metric", "mean", "ci_low", "ci_high", "n"]);
    for (index, metric) in
        model.metrics().iter().enumerate().filter(|(_, metric)| metric.role == Role::Outcome)
    {
        let estimate = tally.estimate(index);
        table.push(vec![
            metric.name.as_str().into(),
            estimate.map(|estimate| estimate.mean).into(),
            estimate.map(|estimate| estimate.low).into(),
            estimate.map(|estimate| estimate.high).into(),
            estimate.map_or(0, |estimate| estimate.n).into(),
        ]);
    }
    table
}

/// Lines of `games.csv` and `events.csv`.
pub struct CsvPage {
    games: Rows,
    events: Rows,
}

impl CsvPage {
    pub fn new(dialect: Dialect) -> Self {
        Self { games: Rows::new(dialect), events: Rows::new(dialect) }
    }

    pub fn append_to(self, journal: &Journal) -> Result<()> {
        journal.append(GAMES_FILE, &self.games.into_bytes())?;
        journal.append(EVENTS_FILE, &self.events.into_bytes())
    }
}

impl Page for CsvPage {
    fn add_game(&mut self, game: u64, row: &[Cell], events: &[Event]) {
        let game = Cell::from(game);
        [&game].into_iter().chain(row).for_each(|cell| self.games.cell(cell));
        self.games.end_row();

        let rows = &mut self.events;
        for event in events {
            rows.cell(&game);
            rows.cell(&event.turn.into());
            for text in [event.kind, &event.name, &event.actor, &event.target] {
                rows.text(text);
            }
            rows.cell(&event.amount.into());
            rows.cell(&event.chance.into());
            rows.cell(&event.success.map(u32::from).into());
            rows.end_row();
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.games.capacity() + self.events.capacity()
    }
}
