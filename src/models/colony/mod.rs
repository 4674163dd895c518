//! Difficulty levels and eco-damage. A game grows a human's colony and an AI's on the same luck.

mod base;
mod ecology;
mod measure;
mod page;
mod rules;
mod screen;
mod story;
mod tables;
#[cfg(test)]
mod tests;
mod turn;

use base::Base;
use measure::{Histories, METRICS_OF_A_LEVEL, RACES, Series};
use rules::Rules;
use turn::{Colony, Happening, Measure};

use crate::{
    error::Result,
    mechanics::{
        self,
        difficulty::{Level, Side, level_named},
    },
    model::{
        Choice, Chronicle, Contender, GameKey, Goal, Model, ModelKind, Record, Results, RowMetric, Runner,
        Summary, page::Page,
    },
    scenario::Scenario,
    sort::Sort,
    stats::{Layout, Metric, Observation, Tally},
    table::{Column, Section, Table},
};

pub const KIND: ModelKind = ModelKind {
    name: "colony",
    title: "The colony model",
    scenarios: include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/models/colony/scenarios"),
    default_scenario: "colony",
    catalogue: &[
        include_str!("catalogue/colony.toml"),
        mechanics::difficulty::KEYS,
        include_str!("catalogue/levels.toml"),
        include_str!("catalogue/ecology.toml"),
    ],
    vocabulary: &crate::formula::Vocabulary::NONE,
    compile: |scenario, _| Ok(Box::new(Colonies::new(scenario)?)),
};

/// The measures that a chronicle ends on.
const CLOSING_MEASURES: [Measure; 4] = [RACES[0], RACES[1], RACES[2], Measure::EcoDamages];

struct Colonies {
    rules: Rules,
    turns: u32,
    /// Those that the tables cover.
    levels: Vec<Level>,
    /// The one that the first metrics, the rows and the events describe.
    chosen: usize,
    metrics: Vec<Metric>,
    series: Series,
}

impl Colonies {
    fn new(scenario: &Scenario) -> Result<Self> {
        let root = scenario.root();
        let name = level_named(&root, "colony.difficulty")?;
        let names =
            if root.read("colony.all_levels")? { root.child("levels").members() } else { vec![name.clone()] };
        let chosen = names.iter().take_while(|&other| *other != name).count();
        let levels = names.into_iter().map(|name| Level::read(&root, name)).collect::<Result<Vec<_>>>()?;
        let turns = root.read("colony.turns")?;
        let series = Series::new(levels.len(), turns);
        Ok(Self { rules: root.read("")?, turns, levels, chosen, metrics: measure::metrics(None), series })
    }
}

impl Model for Colonies {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn add_costly_metrics(&mut self) {
        self.metrics.extend(self.levels.iter().flat_map(|level| measure::metrics(Some(&level.name))));
    }

    fn layout(&self) -> Layout {
        self.series.layout()
    }

    fn game_columns(&self) -> Vec<Column> {
        tables::game_columns()
    }

    fn event_names(&self) -> Vec<String> {
        story::event_names(&self.rules)
    }

    fn row_metrics(&self) -> Vec<RowMetric> {
        tables::row_metrics()
    }

    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(Grower::new(self))
    }

    fn tables(&self, tally: &Tally) -> Vec<Table> {
        self.tables_of(tally.detail())
    }

    fn screen(&self, tally: &Tally) -> Vec<Section> {
        vec![self.handicap_section(tally.detail()), self.onset_section(tally.detail())]
    }

    fn page(&self, results: &Results, summary: &Summary, page: &mut Page) -> Result<()> {
        page::fill(results, summary, page)
    }

    fn chronicle(&self, key: GameKey, why: bool) -> Result<Chronicle> {
        let (mut grower, mut entries) = (Grower::new(self), Vec::new());
        grower.grow(self.chosen, key, |turn, side, happening| entries.push(happening.entry(turn, side, why)));
        entries.order_by_key(|entry| entry.turn);
        let ending = |side: Side| {
            let [people, rows, technologies, damages] =
                CLOSING_MEASURES.map(|m| measure::last(&grower.histories, side)[m]);
            let side = side.name();
            format!(
                "{side}: {people} citizens, {rows} rows built, {technologies} technologies, {damages} eco-damages."
            )
        };
        Ok(Chronicle {
            odds: None,
            factions: Side::BOTH.map(|side| side.name().to_owned()).into(),
            kinds: story::KINDS.into(),
            opening: vec![format!(
                "A human's colony and an AI's, at the level {}.",
                self.levels[self.chosen].name
            )],
            entries,
            closing: Side::BOTH.map(ending).into(),
        })
    }

    fn contenders(&self, _: &Scenario) -> Result<Vec<Contender>> {
        let choices = vec![
            Choice::one_of("policy.bases", [6, 12, 18, 24, 32, 40]),
            Choice::between("policy.labs", [0.0, 50.0, 100.0]),
            Choice::one_of("policy.cleans_up", [true, false]),
        ];
        Ok(vec![Contender::new("human", "population.human", Goal::Most, choices)])
    }
}

/// One worker's buffers.
struct Grower<'a> {
    model: &'a Colonies,
    bases: Vec<Base>,
    histories: Histories,
}

impl<'a> Grower<'a> {
    fn new(model: &'a Colonies) -> Self {
        Self { model, bases: Vec::new(), histories: Histories::default() }
    }

    /// Fills `histories` for one level.
    fn grow(&mut self, level: usize, key: GameKey, mut tell: impl FnMut(u32, Side, Happening<'a>)) {
        for (side, history) in &mut self.histories {
            let terms = &self.model.levels[level].terms[side];
            let mut colony = Colony::new(&self.model.rules, terms, key, &mut self.bases);
            history.clear();
            for turn in 1..=self.model.turns {
                colony.play_turn(&mut self.bases, &mut |happening| tell(turn, side, happening));
                history.push(colony.measures);
            }
        }
    }

    fn observe(&self, slots: &mut [Observation]) {
        slots.iter_mut().zip(measure::observations(&self.histories)).for_each(|(slot, seen)| *slot = seen);
    }
}

impl Runner for Grower<'_> {
    fn play(&mut self, key: GameKey, record: &mut Record<'_>) -> Result<()> {
        let model = self.model;
        match &mut record.events {
            Some(events) => {
                self.grow(model.chosen, key, |turn, side, happening| {
                    events.push(happening.event(turn, side))
                });
                events.order_by_key(|event| event.turn);
            }
            None => self.grow(model.chosen, key, |_, _, _| {}),
        }
        let (own, by_level) = record.metrics.split_at_mut(METRICS_OF_A_LEVEL);
        self.observe(own);
        if let Some(row) = &mut record.row {
            tables::write_game(&self.histories, row);
        }
        if by_level.is_empty() && record.detail.is_none() {
            return Ok(());
        }
        let others = (0..model.levels.len()).filter(|&level| level != model.chosen);
        for level in [model.chosen].into_iter().chain(others) {
            if level != model.chosen {
                self.grow(level, key, |_, _, _| {});
            }
            self.observe(by_level.chunks_mut(METRICS_OF_A_LEVEL).nth(level).unwrap_or_default());
            if let Some(detail) = &mut record.detail {
                model.series.add(detail, level, &self.histories);
            }
        }
        Ok(())
    }
}
