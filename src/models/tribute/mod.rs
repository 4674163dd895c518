//! One audience between an AI and a player, by the diplomacy routine of the first Civilization.
//!
//! What the AI wants is in `mechanics::tribute`.

mod audience;
mod chronicle;
mod measure;
mod page;
mod screen;
mod situation;
mod tables;
#[cfg(test)]
mod tests;

use audience::{Audience, AudienceRules, Mended, hold};
use measure::{Balances, GAUGES, add_faults, observe_faults};
use situation::{Situation, SituationRules};
use tables::{GameRow, Totals};

use crate::{
    error::Result,
    mechanics::{self, tribute::StanceRules},
    model::{
        Choice, Chronicle, Contender, GameKey, Goal, Model, ModelKind, Record, Results, RowMetric, Runner,
        Summary, page::Page, trial::metrics_of,
    },
    named::name,
    scenario::Scenario,
    stats::{Layout, Metric, Tally},
    table::{Column, Row, Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "tribute",
    title: "The tribute model",
    scenarios: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/models/tribute/scenarios"),
    default_scenario: "tribute",
    catalogue: &[
        mechanics::tribute::keys!("tribute"),
        include_str!("rules.toml"),
        include_str!("situation.toml"),
    ],
    vocabulary: &crate::formula::Vocabulary::NONE,
    compile: |scenario, _| Ok(Box::new(Tribute::compile(scenario)?)),
};

struct Tribute {
    situation: SituationRules,
    stance: StanceRules,
    audience: AudienceRules,
    mended: Mended,
    balances: Balances,
    metrics: Vec<Metric>,
}

impl Tribute {
    fn compile(scenario: &Scenario) -> Result<Self> {
        let scope = scenario.root().child("tribute");
        let (faithful, mend): (bool, Vec<String>) = (scope.read("faithful")?, scope.read("mend")?);
        Ok(Self {
            situation: scope.read("")?,
            stance: scope.read("")?,
            audience: scope.read("")?,
            mended: Mended::from_fn(|fault| !faithful || mend.iter().any(|listed| listed == name(fault))),
            balances: scope.read("report.balances")?,
            metrics: metrics_of(GAUGES).collect(),
        })
    }

    fn hold(&self, key: GameKey) -> (Situation, Audience) {
        let facts = self.situation.draw(key);
        let audience = hold(&self.audience, &self.stance, &facts, self.mended, key);
        (facts, audience)
    }
}

impl Model for Tribute {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn add_costly_metrics(&mut self) {
        self.metrics.extend(self.balances.table_metrics());
    }

    fn partitions(&self) -> &[&str] {
        &["outcome"]
    }

    fn layout(&self) -> Layout {
        self.balances.layout()
    }

    fn game_columns(&self) -> Vec<Column> {
        GameRow::columns()
    }

    fn event_names(&self) -> Vec<String> {
        chronicle::event_names()
    }

    fn row_metrics(&self) -> Vec<RowMetric> {
        tables::row_metrics()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(self)
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        Totals { balances: &self.balances, detail: tally.detail() }.tables()
    }

    fn screen(&self, tally: &Tally) -> Vec<Section> {
        Totals { balances: &self.balances, detail: tally.detail() }.screen()
    }

    fn page(&self, results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
        page::fill(results, summary, page)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        let (facts, audience) = self.hold(key);
        Ok(chronicle::chronicle(&facts, &audience, why))
    }

    /// Each answer is given by a chance of its own, so no mix of answers can beat the best pure one.
    fn contenders(&self, _: &Scenario) -> Result<Vec<Contender>> {
        let answers = ["pay", "cancel_peace", "accept_peace", "hire"];
        let choices = answers.map(|answer| Choice::one_of(&format!("tribute.policy.{answer}"), [0, 1]));
        Ok(vec![Contender::new("player", "player_gain", Goal::Most, choices.into())])
    }
}

impl Runner for &Tribute {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let (facts, audience) = self.hold(key);
        let (chief, costly) = record.metrics.split_at_mut(GAUGES.len());
        chief.iter_mut().zip(GAUGES).for_each(|(metric, (_, read))| *metric = read(&audience));
        if record.detail.is_some() || !costly.is_empty() {
            let both = [false, true]
                .map(|all| hold(&self.audience, &self.stance, &facts, Mended::from_fn(|_| all), key));
            if !costly.is_empty() {
                self.balances.observe(&facts, &audience, observe_faults(&both, costly));
            }
            if let Some(detail) = &mut record.detail {
                self.balances.add_audience(&facts, &audience, detail);
                add_faults(&both, detail);
            }
        }
        if let Some(events) = &mut record.events {
            events.extend(chronicle::events(&facts, &audience));
        }
        if let Some(row) = &mut record.row {
            GameRow::of(&facts, &audience).write(row);
        }
        Ok(())
    }
}
