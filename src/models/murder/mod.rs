//! Murder in person, from a strategy game's intrigue system: setting, awareness, attempt and revenge.
//!
//! One attempt is in `mechanics::murder`. A game here is a murderer's career of them.

mod breakdown;
mod career;
mod chronicle;
mod measure;
mod page;
mod screen;
mod tables;
#[cfg(test)]
mod tests;

use career::{Career, Trial};
use enum_map::EnumMap;
use measure::{GAUGES, POLICY_LOSS};
use tables::{GameRow, Totals};

use crate::{
    error::Result,
    mechanics::{self, murder::rules::Policy},
    model::{
        Choice, Chronicle, Contender, GameKey, Goal, Model, ModelKind, Record, Results, RowMetric, Runner,
        Summary, page::Page, trial::metrics_of,
    },
    named::all,
    scenario::Scenario,
    stats::{Layout, Metric, Observation, Tally},
    table::{Column, Row, Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "murder",
    title: "The murder model",
    scenarios: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/models/murder/scenarios"),
    default_scenario: "murder",
    catalogue: &[include_str!("trial.toml"), mechanics::murder::keys!("murder")],

    vocabulary: &crate::formula::Vocabulary::NONE,
    compile: |scenario, _| compile(scenario),
};

struct Murder {
    trial: Trial,
    metrics: Vec<Metric>,
}

fn compile(scenario: &Scenario) -> Result<Box<dyn Model>> {
    let losses = all::<Policy>().map(|policy| POLICY_LOSS.member(policy));
    let metrics = metrics_of(GAUGES).chain(losses).collect();
    Ok(Box::new(Murder { trial: scenario.root().read("murder")?, metrics }))
}

impl Model for Murder {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn add_costly_metrics(&mut self) {
        self.metrics.extend(self.trial.table_metrics());
    }

    fn partitions(&self) -> &[&str] {
        &["awareness", "outcome"]
    }

    fn layout(&self) -> Layout {
        self.trial.layout()
    }

    fn game_columns(&self) -> Vec<Column> {
        GameRow::columns()
    }

    fn event_names(&self) -> Vec<String> {
        chronicle::event_names(&self.trial)
    }

    fn row_metrics(&self) -> Vec<RowMetric> {
        tables::row_metrics()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(Careers { trial: &self.trial, career: Career::default() })
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        Totals { trial: &self.trial, detail: tally.detail() }.tables()
    }

    fn screen(&self, tally: &Tally) -> Vec<Section> {
        Totals { trial: &self.trial, detail: tally.detail() }.screen()
    }

    fn page(&self, results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
        page::fill(results, summary, page)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        Ok(chronicle::chronicle(&self.trial, key, why))
    }

    fn contenders(&self, _: &Scenario) -> Result<Vec<Contender>> {
        let policy = Choice::one_of("murder.guards.policy", all::<Policy>());
        Ok(vec![Contender::new("victim", "victim_loss", Goal::Least, vec![policy])])
    }
}

struct Careers<'a> {
    trial: &'a Trial,
    career: Career,
}

impl Runner for Careers<'_> {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let Self { trial, career } = self;
        trial.play(key, career, |victim, setting, scene| {
            if let Some(events) = &mut record.events {
                chronicle::add_events(events, victim, &trial.settings[setting].0, scene);
            }
        });
        let first = &career.ordeals[0];
        let relived = EnumMap::from_fn(|policy| trial.relive(key, first, policy));
        let losses = relived.values().map(|ordeal| Observation::of(ordeal.loss));
        let seen = GAUGES.iter().map(|(_, read)| read(career)).chain(losses);
        let (chief, costly) = record.metrics.split_at_mut(GAUGES.len() + relived.len());
        chief.iter_mut().zip(seen).for_each(|(metric, seen)| *metric = seen);
        if record.detail.is_some() || !costly.is_empty() {
            trial.tabulate(career, &relived, record.detail.as_deref_mut(), costly);
        }
        if let Some(row) = &mut record.row {
            GameRow::of(career).write(row);
        }
        Ok(())
    }
}
