//! The files of `run`.

use super::csv::{self, Dialect, Rows};
use crate::{
    batch::{Chunk, Journal},
    error::Result,
    model::{EVENTS, Event, Model, SUMMARY, games_table, summary_rows},
    scenario::Scenario,
    stats::Tally,
    table::{Cell, Table},
};

pub const EVENTS_FILE: &str = "events.csv";
pub const GAMES_FILE: &str = "games.csv";

pub struct RunFiles<'a> {
    pub model: &'a dyn Model,
    /// How many games have their events written.
    pub traced: u64,
    /// Whether the scenario has text beyond ASCII, which any later row may repeat.
    pub is_beyond_ascii: bool,
}

impl<'a> RunFiles<'a> {
    pub fn of(model: &'a dyn Model, scenario: &Scenario) -> Result<Self> {
        let is_beyond_ascii =
            scenario.keys().any(|key| !key.name.is_ascii() || !key.value.to_toml().is_ascii());
        Ok(Self { model, traced: scenario.root().read("run.trace")?, is_beyond_ascii })
    }

    pub fn no_games(&self) -> Tally {
        Tally::new(self.model.metrics(), &self.model.layout())
    }

    /// The tables that grow game by game, with no rows.
    pub fn streams(&self) -> Vec<Table> {
        [games_table(self.model)].into_iter().chain((self.traced > 0).then(|| EVENTS.blank())).collect()
    }

    /// Their files, each with its first line.
    pub fn spools(&self, dialect: Dialect) -> Vec<(String, Vec<u8>)> {
        self.streams().iter().map(|table| (table.file_name(), self.first_line(table, dialect))).collect()
    }

    pub fn first_line(&self, stream: &Table, dialect: Dialect) -> Vec<u8> {
        let line = csv::encode(stream, dialect);
        if self.is_beyond_ascii { csv::marked(line) } else { line }
    }

    /// The tables that sum the games up.
    pub fn tables(&self, tally: &Tally) -> Vec<Table> {
        [SUMMARY.table(&summary_rows(self.model, tally))]
            .into_iter()
            .chain(self.model.tables(tally))
            .collect()
    }

    pub fn table_names(&self) -> Vec<String> {
        self.tables(&self.no_games()).iter().map(Table::file_name).collect()
    }
}

/// Lines of `games.csv` and `events.csv`.
pub struct CsvChunk {
    games: Rows,
    events: Rows,
}

impl CsvChunk {
    pub fn new(dialect: Dialect) -> Self {
        Self { games: Rows::new(dialect), events: Rows::new(dialect) }
    }

    pub fn append_to(self, journal: &Journal) -> Result<()> {
        journal.append(GAMES_FILE, &self.games.into_bytes())?;
        journal.append(EVENTS_FILE, &self.events.into_bytes())
    }
}

impl Chunk for CsvChunk {
    fn add_game(&mut self, game: u64, row: &[Cell], events: &[Event]) {
        let game = Cell::from(game);
        [&game].into_iter().chain(row).for_each(|cell| self.games.cell(cell));
        self.games.end_row();

        let rows = &mut self.events;
        // The columns of `EventRow`, written from borrowed text, since a trace has millions of rows.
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
