//! The files of `run`.

use super::csv::{self, Dialect, Rows};
use crate::{
    batch::{Chunk, Journal},
    error::Result,
    model::{EVENTS, Event, Finds, Model, SUMMARY, check_event_pattern, games_table, is_event, summary_rows},
    scenario::Scenario,
    stats::Tally,
    table::{Cell, Column, Table},
};

pub const EVENTS_FILE: &str = "events.csv";
pub const SNAPSHOTS_FILE: &str = "snapshots.csv";
pub const FOUND_FILE: &str = "found.csv";
/// They only listen, and are no part of the results.
pub const LISTENING_FILES: [&str; 3] = [EVENTS_FILE, SNAPSHOTS_FILE, FOUND_FILE];
pub const GAMES_FILE: &str = "games.csv";

pub struct RunFiles<'a> {
    pub model: &'a dyn Model,
    /// How many games have their events written.
    pub traced: u64,
    /// The only events that are written. Empty for all.
    trace_kinds: Vec<String>,
    /// 0 unless there are snapshots.
    snapshot_width: usize,
    pub finds_games: bool,
    /// Whether the scenario has text beyond ASCII, which any later row may repeat.
    pub is_beyond_ascii: bool,
}

impl<'a> RunFiles<'a> {
    pub fn of(model: &'a dyn Model, scenario: &Scenario) -> Result<Self> {
        let is_beyond_ascii =
            scenario.keys().any(|key| !key.name.is_ascii() || !key.value.to_toml().is_ascii());
        let root = scenario.root();
        let (trace_kinds, turns): (Vec<String>, Vec<f64>) =
            (root.read("run.trace_kinds")?, root.read("run.snapshots")?);
        for pattern in &trace_kinds {
            check_event_pattern(pattern, &model.event_names())
                .map_err(|cause| root.invalid("run.trace_kinds", cause))?;
        }
        let snapshot_width = if turns.is_empty() { 0 } else { model.snapshot_columns().len() };
        if !turns.is_empty() && snapshot_width == 0 {
            return Err(root.invalid(
                "run.snapshots",
                format!("the model `{}` keeps no turns; --trace tells each game", scenario.model()),
            ));
        }
        let finds_games = root.written("run.find")?.parsed.source() != "0";
        Ok(Self {
            model,
            traced: root.read("run.trace")?,
            trace_kinds,
            snapshot_width,
            finds_games,
            is_beyond_ascii,
        })
    }

    pub fn with_every_stream(model: &'a dyn Model) -> Self {
        let snapshot_width = model.snapshot_columns().len();
        Self {
            model,
            traced: u64::MAX,
            trace_kinds: Vec::new(),
            snapshot_width,
            finds_games: true,
            is_beyond_ascii: false,
        }
    }

    pub fn no_games(&self) -> Tally {
        Tally::new(self.model.metrics(), &self.model.layout())
    }

    /// The tables that grow game by game, with no rows.
    pub fn streams(&self) -> Vec<Table> {
        let games = games_table(self.model);
        let like_games = |name, about, own: Vec<Column>, rest: &[Column]| Table {
            name,
            about,
            columns: [&games.columns[..1], &own, rest].concat(),
            rows: Vec::new(),
        };
        let snapshots = || {
            like_games(
                "snapshots",
                "A row for each game, chosen turn and faction.",
                self.model.snapshot_columns(),
                &[],
            )
        };
        let found = || {
            like_games(
                "found",
                "A row for each game for which run.find holds.",
                self.model.found_columns(),
                &games.columns[1..],
            )
        };
        let asked = [
            (self.traced > 0).then(|| EVENTS.blank()),
            (self.snapshot_width > 0).then(snapshots),
            self.finds_games.then(found),
        ];
        [games].into_iter().chain(asked.into_iter().flatten()).collect()
    }

    pub fn chunk(&self, dialect: Dialect) -> CsvChunk<'_> {
        let [games, events, snapshots, found] = [(); 4].map(|()| Rows::new(dialect));
        CsvChunk { run: self, games, events, snapshots, found }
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

/// Lines of the tables that grow game by game.
pub struct CsvChunk<'a> {
    run: &'a RunFiles<'a>,
    games: Rows,
    events: Rows,
    snapshots: Rows,
    found: Rows,
}

impl CsvChunk<'_> {
    pub fn append_to(self, journal: &Journal) -> Result<()> {
        journal.append(GAMES_FILE, &self.games.into_bytes())?;
        journal.append(EVENTS_FILE, &self.events.into_bytes())?;
        journal.append(SNAPSHOTS_FILE, &self.snapshots.into_bytes())?;
        journal.append(FOUND_FILE, &self.found.into_bytes())
    }
}

impl Chunk for CsvChunk<'_> {
    fn add_game(&mut self, game: u64, row: &[Cell], events: &[Event], finds: &Finds) {
        let (game, kinds) = (Cell::from(game), &self.run.trace_kinds);
        let write = |rows: &mut Rows, own: &[Cell], rest: &[Cell]| {
            [&game].into_iter().chain(own).chain(rest).for_each(|cell| rows.cell(cell));
            rows.end_row();
        };
        write(&mut self.games, &[], row);
        finds.found.iter().for_each(|own| write(&mut self.found, own, row));
        finds
            .snapshots
            .chunks(self.run.snapshot_width.max(1))
            .for_each(|own| write(&mut self.snapshots, own, &[]));

        let rows = &mut self.events;
        // The columns of `EventRow`, written from borrowed text, since a trace has millions of rows.
        for event in events.iter().filter(|event| {
            kinds.is_empty() || kinds.iter().any(|kind| is_event(kind, event.kind, &event.name))
        }) {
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
        size_of::<Self>()
            + [&self.games, &self.events, &self.snapshots, &self.found]
                .map(Rows::capacity)
                .iter()
                .sum::<usize>()
    }
}
