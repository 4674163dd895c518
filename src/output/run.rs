//! The files of `run`.

use std::path::PathBuf;

use super::{
    Destination, Provenance, ResultFolder, SCENARIO_FILE,
    csv::{self, Dialect, Rows},
    folder::ResultFile,
};
use crate::{
    batch::Page,
    error::Result,
    models::{Event, Model},
    stats::{Role, Tally},
    table::{Cell, Table},
};

pub const EVENTS_FILE: &str = "events.csv";
const GAMES_FILE: &str = "games.csv";
const EVENT_COLUMNS: [&str; 9] =
    ["game", "turn", "kind", "name", "actor", "target", "amount", "chance", "success"];

/// A run's folder while its games are played.
pub struct RunFolder<'a> {
    model: &'a dyn Model,
    games: ResultFile,
    events: Option<ResultFile>,
    folder: ResultFolder,
}

impl<'a> RunFolder<'a> {
    pub fn open(destination: &Destination, model: &'a dyn Model, traced: bool) -> Result<Self> {
        let no_games = Tally::new(model.metrics(), &model.layout());
        let mut files: Vec<String> = tables(model, &no_games).iter().map(csv::file_name).collect();
        files.extend(
            [GAMES_FILE, SCENARIO_FILE].into_iter().chain(traced.then_some(EVENTS_FILE)).map(String::from),
        );
        let folder = ResultFolder::open(destination, &files)?;

        let begin = |name, header: Rows| -> Result<ResultFile> {
            let mut file = folder.create(name)?;
            file.append(&header.into_bytes())?;
            Ok(file)
        };
        let games = begin(
            GAMES_FILE,
            Rows::with_header(
                destination.dialect,
                ["game".to_owned()].into_iter().chain(model.game_columns()),
            ),
        )?;
        let events = traced
            .then(|| begin(EVENTS_FILE, Rows::with_header(destination.dialect, EVENT_COLUMNS)))
            .transpose()?;
        Ok(Self { model, games, events, folder })
    }

    pub fn append(&mut self, page: CsvPage) -> Result<()> {
        self.games.append(&page.games.into_bytes())?;
        self.events.as_mut().map_or(Ok(()), |events| events.append(&page.events.into_bytes()))
    }

    /// Adds the tables and the resolved scenario, then commits as [`ResultFolder::commit`] does.
    pub fn finish(
        self,
        tally: &Tally,
        scenario: &str,
        provenance: &Provenance,
    ) -> Result<(PathBuf, Vec<String>)> {
        let Self { model, games, events, mut folder } = self;
        [games].into_iter().chain(events).try_for_each(|file| folder.keep(file))?;
        tables(model, tally).iter().try_for_each(|table| folder.write_table(table))?;
        folder.write(SCENARIO_FILE, scenario)?;
        folder.commit(provenance)
    }
}

fn tables(model: &dyn Model, tally: &Tally) -> Vec<Table> {
    [summary(model, tally)].into_iter().chain(model.tables(tally)).collect()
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
