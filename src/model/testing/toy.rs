//! A small model for testing what stands on [`Model`]: a die is thrown ten times, and sixes are counted.

use rand::RngExt;

use crate::{
    error::Result,
    model::{Chronicle, Event, GameKey, Model, Record, Runner, stream},
    stats::{Bins, Layout, Metric, MetricKind, Observation, Role, Tally},
    table::{Column, ColumnKind, Section, Table},
};

pub const THROWS: u32 = 10;

pub struct Toy<'a> {
    metrics: Vec<Metric>,
    before_game: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Toy<'a> {
    pub fn new() -> Self {
        Self::calling(&|_| {})
    }

    /// `before_game` is given each game's number, to stall it or to make it fail.
    pub fn calling(before_game: &'a (dyn Fn(u64) + Sync)) -> Self {
        let metrics = vec![
            Metric::new("total", MetricKind::Mean, Role::Outcome),
            Metric::new("sixes", MetricKind::Share, Role::Outcome),
            Metric::new("odd_game", MetricKind::Rate, Role::Cause),
            Metric::new("never_seen", MetricKind::Mean, Role::Outcome),
        ];
        Self { metrics, before_game }
    }
}

impl Model for Toy<'_> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn layout(&self) -> Layout {
        Layout { distributions: vec![Bins::Wide; THROWS as usize], ..Layout::default() }
    }

    fn game_columns(&self) -> Vec<Column> {
        vec![Column::new("total", ColumnKind::Count, "The sum of the throws.")]
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(self)
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        let mut table = Table::untyped("totals", &["turn", "p50"]);
        for (turn, totals) in tally.detail().distributions.iter().enumerate() {
            table.rows.push(vec![turn.into(), totals.quantile(0.5).into()]);
        }
        vec![table]
    }

    fn screen(&self, _: &Tally) -> Vec<Section> {
        Vec::new()
    }

    fn chronicle(&self, key: GameKey, _: bool) -> Result<Chronicle> {
        (self.before_game)(key.game);
        Ok(Chronicle::default())
    }
}

impl Runner for &Toy<'_> {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        (self.before_game)(key.game);
        let (mut total, mut sixes) = (0.0, 0.0);
        for turn in 0..THROWS {
            let face = f64::from(stream(key, [turn.into(), 0, 0]).random_range(1..=6));
            total += face;
            sixes += f64::from(face == 6.0);
            if let Some(detail) = &mut record.detail {
                detail.distributions[turn as usize].add(total);
            }
            if let Some(events) = &mut record.events {
                let (amount, chance, success) = (Some(face), Some(1.0 / 6.0), Some(face == 6.0));
                events.push(Event {
                    turn,
                    kind: "throw",
                    actor: "=me".into(),
                    amount,
                    chance,
                    success,
                    ..Event::default()
                });
            }
        }
        record.metrics[0] = Observation::of(total);
        record.metrics[1] = Observation::share(sixes, THROWS.into());
        if key.game % 2 == 1 {
            record.metrics[2] = Observation::flag(true);
        }
        if let Some(row) = &mut record.row {
            row.push(total.into());
        }
        Ok(())
    }
}
