//! One worker's runner and the buffers that it reports into, reused from game to game.

use crate::{
    error::{Error, Result},
    formula,
    model::{
        Chronicle, Event, Finds, GameKey, Model, Record, Runner,
        learning::{Arena, Episode, Seat},
        playback::Playback,
    },
    scenario::Scenario,
    stats::{Detail, Observation, Tally},
    table::Cell,
};

pub struct Worker<'a> {
    runner: Box<dyn Runner + 'a>,
    observations: Vec<Observation>,
    /// How many of them a game decides. The exact ones follow.
    played: usize,
    row: Vec<Cell>,
    events: Vec<Event>,
    finds: Finds,
}

impl<'a> Worker<'a> {
    pub fn new(model: &'a dyn Model) -> Self {
        let played = model.metrics().len() - model.exact_metrics().len();
        let observations = [&vec![Observation::default(); played], model.exact_metrics()].concat();
        Self {
            runner: model.runner(),
            observations,
            played,
            row: Vec::new(),
            events: Vec::new(),
            finds: Finds::default(),
        }
    }

    /// Plays a game for its metrics alone.
    pub fn observe(&mut self, key: GameKey) -> Result<()> {
        self.observations[..self.played].fill(Observation::default());
        self.runner.play(
            key,
            &mut Record {
                metrics: &mut self.observations,
                detail: None,
                row: None,
                events: None,
                finds: None,
            },
        )?;
        check_formulas(key)
    }

    /// Plays a game for its metrics, detail and row, and its events too if it is `traced`.
    pub fn record(&mut self, key: GameKey, detail: &mut Detail, traced: bool) -> Result<()> {
        self.observations[..self.played].fill(Observation::default());
        self.row.clear();
        self.events.clear();
        self.finds.snapshots.clear();
        self.finds.found = None;
        let mut record = Record {
            metrics: &mut self.observations,
            detail: Some(detail),
            row: Some(&mut self.row),
            events: traced.then_some(&mut self.events),
            finds: Some(&mut self.finds),
        };
        self.runner.play(key, &mut record)?;
        check_formulas(key)
    }

    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    pub fn row(&self) -> &[Cell] {
        &self.row
    }

    pub fn finds(&self) -> &Finds {
        &self.finds
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }
}

/// One game in words, unless it fails as it would in a batch.
pub fn chronicle(model: &dyn Model, key: GameKey, why: bool) -> Result<Chronicle> {
    let chronicle = model.chronicle(key, why)?;
    check_formulas(key).map(|()| chronicle)
}

pub fn playback(model: &dyn Model, key: GameKey) -> Result<Playback> {
    let playback = model.playback(key);
    check_formulas(key).and(playback)
}

pub fn position(model: &dyn Model, scenario: &Scenario, key: GameKey, turn: u32) -> Result<Scenario> {
    let position = model.position(scenario, key, turn);
    check_formulas(key).and(position)
}

/// One game's cells of [`Model::game_columns`].
pub fn row(model: &dyn Model, key: GameKey) -> Result<Vec<Cell>> {
    let (mut worker, mut tally) = (Worker::new(model), Tally::new(model.metrics(), &model.layout()));
    worker.record(key, tally.detail_mut(), false).map(|()| worker.row)
}

pub fn episode(arena: &dyn Arena, key: GameKey, seats: &[Seat], stride: u32) -> Result<Episode> {
    let episode = arena.play(key, seats, stride)?;
    check_formulas(key).map(|()| episode)
}

pub fn check_formulas(key: GameKey) -> Result<()> {
    formula::take_fault().map_or(Ok(()), |fault| {
        Err(Error::Input(format!("in game {} of seed {}, {fault}", key.game, key.seed)))
    })
}
