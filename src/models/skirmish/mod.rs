//! Unit combat in the manner of Civilization IV. A game is one battle between two stacks.

mod attack;
mod battle;
mod figures;
mod matrix;
mod page;
mod review;
mod rules;
mod screen;
mod single;
mod solved;
mod story;
mod tables;
#[cfg(test)]
mod tests;
mod unit;

use std::sync::{Arc, OnceLock};

use battle::{Battle, Fault, Setting};
use figures::{Figure, Figures};
use matrix::Matrix;
use rand_xoshiro::Xoshiro256PlusPlus;
use review::{Finding, review};
use rules::Rules;
use single::SingleFight;
use unit::{Side, Unit};

use crate::{
    error::Result,
    mechanics,
    model::{
        Choice, Chronicle, Contender, GameKey, Goal, Model, ModelKind, Record, Results, RowMetric, Runner,
        Summary, page::Page, stream,
    },
    named::all,
    scenario::{Scenario, Scope},
    stats::{Layout, Metric, Observation, Tally},
    table::{Column, Row, Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "skirmish",
    title: "The skirmish model",
    scenarios: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/models/skirmish/scenarios"),
    default_scenario: "skirmish",
    catalogue: &[
        include_str!("catalogue/fight.toml"),
        mechanics::combat::KEYS,
        include_str!("catalogue/field.toml"),
        include_str!("catalogue/units.toml"),
        include_str!("catalogue/abilities.toml"),
    ],
    vocabulary: &crate::formula::Vocabulary::NONE,
    compile: |scenario, _| Ok(Box::new(Skirmish::new(scenario)?)),
};

struct Skirmish {
    battle: Battle,
    single: Option<SingleFight>,
    metrics: Vec<Metric>,
    /// The values of the last metrics, if the claims and duels are among them.
    solved: Vec<Observation>,
    // Studies compile thousands of scenarios and may need none of these.
    exact: OnceLock<Option<Figures>>,
    matrix: OnceLock<Matrix>,
    review: OnceLock<Vec<Finding>>,
}

impl Skirmish {
    fn new(scenario: &Scenario) -> Result<Self> {
        let root = scenario.root();
        let rules: Arc<Rules> = Arc::new(root.read("")?);
        rules::check_technologies(&root, &rules)?;
        let setting = Setting {
            terrain: root.read("skirmish.terrain")?,
            psi: root.read("skirmish.psi")?,
            turns: root.read("skirmish.turns")?,
            distance: root.read("skirmish.distance")?,
            fortified: root.read("defenders.fortified")?,
            order: root.read("attackers.order")?,
            least_odds: root.read::<f64>("attackers.least_odds")? / 100.0,
        };
        let attackers = raise(&root, &rules, "attackers", "skirmish.attacker")?;
        let defenders = raise(&root, &rules, "defenders", "skirmish.defender")?;
        let battle = Battle::new(&rules, setting, attackers, defenders).map_err(|fault| match fault {
            Fault::Attackers(cause) => root.invalid("skirmish.attacker", cause),
            Fault::Defenders(cause) => root.invalid("skirmish.defender", cause),
        })?;
        let metrics = all().map(|figure: Figure| figure.spec().metric()).collect();
        let single = SingleFight::of(&battle);
        let (solved, exact, matrix, review) = Default::default();
        Ok(Self { battle, single, metrics, solved, exact, matrix, review })
    }

    fn exact(&self) -> Option<&Figures> {
        self.exact.get_or_init(|| self.battle.solve()).as_ref()
    }

    fn matrix(&self) -> &Matrix {
        self.matrix.get_or_init(|| Matrix::new(&self.battle.rules))
    }

    fn review(&self) -> &[Finding] {
        self.review.get_or_init(|| review(&self.battle.rules))
    }
}

/// The units that the key `designs` lists, fitted out by the keys under `table`.
fn raise(root: &Scope, rules: &Rules, table: &str, designs: &str) -> Result<Vec<Unit>> {
    let side: Side = root.read(table)?;
    for name in &side.abilities {
        rules
            .abilities
            .find("ability", name)
            .map_err(|cause| root.invalid(&format!("{table}.abilities"), cause))?;
    }
    side.raise(rules, &root.read::<Vec<String>>(designs)?).map_err(|cause| root.invalid(designs, cause))
}

fn battle_dice(key: GameKey) -> Xoshiro256PlusPlus {
    stream(key, [0, 0, 0])
}

fn matrix_dice(key: GameKey) -> Xoshiro256PlusPlus {
    stream(key, [0, 0, 1])
}

impl Model for Skirmish {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn add_costly_metrics(&mut self) {
        for (metric, value) in solved::metrics(self.review(), self.matrix()) {
            self.metrics.push(metric);
            self.solved.push(value);
        }
    }

    fn exact_metrics(&self) -> &[Observation] {
        &self.solved
    }

    fn partitions(&self) -> &[&str] {
        &["outcome"]
    }

    fn layout(&self) -> Layout {
        Layout { sums: self.matrix().counters(), ..Layout::default() }
    }

    fn game_columns(&self) -> Vec<Column> {
        tables::GameRow::columns()
    }

    fn event_names(&self) -> Vec<String> {
        story::event_names()
    }

    fn row_metrics(&self) -> Vec<RowMetric> {
        tables::row_metrics()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(self)
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        self.tables_of(tally)
    }

    fn screen(&self, tally: &Tally) -> Vec<Section> {
        self.sections(tally)
    }

    fn page(&self, results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
        page::fill(results, summary, page)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        Ok(self.battle.chronicle(&mut battle_dice(key), why))
    }

    fn contenders(&self, _: &Scenario) -> Result<Vec<Contender>> {
        let order = Choice::one_of("attackers.order", ["listed", "best_first", "worst_first"]);
        let least_odds = Choice::one_of("attackers.least_odds", (0..100).step_by(10));
        Ok(vec![Contender::new(
            "attackers",
            Figure::ValuePerCost.into(),
            Goal::Most,
            vec![order, least_odds],
        )])
    }
}

impl Runner for &Skirmish {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let played;
        let figures = match &self.single {
            Some(single) => single.play(&mut battle_dice(key)),
            None => {
                played = self.battle.play(&mut battle_dice(key));
                &played
            }
        };
        for (metric, &value) in record.metrics.iter_mut().zip(figures.values()) {
            *metric = Observation::of(value);
        }
        if let Some(detail) = &mut record.detail
            && key.game < self.battle.rules.review.matrix_games
        {
            self.matrix().fight(&mut matrix_dice(key), &mut detail.sums);
        }
        if let Some(row) = &mut record.row {
            tables::GameRow::of(figures).write(row);
        }
        if let Some(events) = &mut record.events {
            events.extend(self.battle.story(&mut battle_dice(key), false).0.events);
        }
        Ok(())
    }
}
