//! The tables of a run.

use super::{
    Colonies,
    measure::{Histories, RACES, last, onset},
    turn::Measure,
};
use crate::{
    mechanics::difficulty::Side,
    model::RowMetric,
    named::all,
    stats::{Detail, Distribution, Interval},
    table::{Cell, Column, Row, Schema, Table, rows},
};

pub const COLONIES: Schema<ColonyRow> =
    Schema::new("colonies", "A row for each level, side, fifth turn and measure.");
pub const HANDICAPS: Schema<HandicapRow> =
    Schema::new("handicaps", "A row for each level, fifth turn and measure.");
pub const ECO_DAMAGE: Schema<DamageRow> = Schema::new("eco_damage", "A row for each level and side.");

rows! {
    /// A row of `games.csv` has these for each side, with the side after each name.
    struct SideColumns {
        population: f64 as Count = "That side's citizens at the end.",
        rows_built: f64 = "That side's total production, in rows.",
        technologies: f64 as Count = "That side's technologies at the end.",
        eco_damages: f64 as Count = "The eco-damages that the side suffered.",
        first_eco_damage: Option<u64> = "The turn of its first eco-damage, if any.",
    }

    pub struct ColonyRow {
        level: String = "The difficulty level.",
        side: Side = "human or ai.",
        turn: u64 = "The turn.",
        measure: Measure = "What was measured.",
        mean: Interval = "The mean over the games.",
    }

    pub struct HandicapRow {
        level: String = "The difficulty level.",
        turn: u64 = "The turn.",
        measure: Measure = "What was measured.",
        human: f64 = "The human's mean.",
        ai: f64 = "The AI's mean.",
        ratio: f64 = "What the AI has for each 1 of the human's.",
        ai_lead: Interval = "The AI's less the human's.",
    }

    pub struct DamageRow {
        level: String = "The difficulty level.",
        side: Side = "human or ai.",
        damaged: Interval as Rate = "The share of games with any eco-damage.",
        first_risk_p50: f64 = "The median turn of the first risk, among games with one.",
        first_damage_p05: f64 = "The turn by which 5% of the damaged games had their first damage.",
        first_damage_p50: f64 = "The median turn of the first damage.",
        first_damage_p95: f64 = "The turn by which 95% had it.",
    }
}

pub fn game_columns() -> Vec<Column> {
    let of_side = |side: Side| {
        SideColumns::columns()
            .into_iter()
            .map(move |column| Column { name: format!("{}_{side}", column.name), ..column })
    };
    all().flat_map(of_side).collect()
}

pub fn row_metrics() -> Vec<RowMetric> {
    let of_side = |side: Side| {
        let value =
            move |Column { name, .. }| RowMetric::value(format!("{name}.{side}"), format!("{name}_{side}"));
        let damaged = RowMetric::is_positive(format!("eco_damaged.{side}"), format!("eco_damages_{side}"));
        SideColumns::columns().into_iter().map(value).chain([damaged])
    };
    all().flat_map(of_side).collect()
}

pub fn write_game(histories: &Histories, cells: &mut Vec<Cell>) {
    for side in all() {
        let measures = last(histories, side);
        let columns = SideColumns {
            population: measures[Measure::Population],
            rows_built: measures[Measure::RowsBuilt],
            technologies: measures[Measure::Technologies],
            eco_damages: measures[Measure::EcoDamages],
            first_eco_damage: onset(&histories[side], Measure::EcoDamages).map(u64::from),
        };
        columns.write(cells);
    }
}

impl Colonies {
    pub(super) fn tables_of(&self, detail: &Detail) -> Vec<Table> {
        vec![
            COLONIES.table(&self.colony_rows(detail)),
            HANDICAPS.table(&self.handicap_rows(detail)),
            ECO_DAMAGE.table(&self.damage_rows(detail)),
        ]
    }

    fn colony_rows(&self, detail: &Detail) -> Vec<ColonyRow> {
        let mut rows = Vec::new();
        for (level, name, side) in self.levels_and_sides() {
            for (row, &turn) in self.series.turns.iter().enumerate() {
                for measure in all() {
                    let mean = self.series.measure(detail, level, row, side, measure).estimate().into();
                    rows.push(ColonyRow { level: name.into(), side, turn: turn.into(), measure, mean });
                }
            }
        }
        rows
    }

    fn handicap_rows(&self, detail: &Detail) -> Vec<HandicapRow> {
        let mut rows = Vec::new();
        for (level, name) in self.levels.iter().map(|level| level.name.as_str()).enumerate() {
            for (row, &turn) in self.series.turns.iter().enumerate() {
                for (measure, lead) in RACES.into_iter().zip(self.series.leads(detail, level, row)) {
                    let [human, ai] = Side::BOTH.map(|side| self.mean(detail, level, row, side, measure));
                    let (level, turn, ai_lead) = (name.into(), turn.into(), lead.estimate().into());
                    rows.push(HandicapRow { level, turn, measure, human, ai, ratio: ai / human, ai_lead });
                }
            }
        }
        rows
    }

    /// In the order of [`Colonies::levels_and_sides`].
    pub(super) fn damage_rows(&self, detail: &Detail) -> Vec<DamageRow> {
        let row = |(level, name, side): (usize, &str, Side)| {
            let (risk, damage, damaged) = self.series.onsets(detail, level, side);
            let turn = |onsets: &Distribution, share| onsets.quantile(share).unwrap_or(f64::NAN);
            DamageRow {
                level: name.into(),
                side,
                damaged: damaged.estimate().into(),
                first_risk_p50: turn(risk, 0.5),
                first_damage_p05: turn(damage, 0.05),
                first_damage_p50: turn(damage, 0.5),
                first_damage_p95: turn(damage, 0.95),
            }
        };
        self.levels_and_sides().map(row).collect()
    }

    pub(super) fn mean(
        &self,
        detail: &Detail,
        level: usize,
        row: usize,
        side: Side,
        measure: Measure,
    ) -> f64 {
        Interval::from(self.series.measure(detail, level, row, side, measure).estimate()).mean
    }

    pub(super) fn levels_and_sides(&self) -> impl Iterator<Item = (usize, &str, Side)> {
        self.levels.iter().enumerate().flat_map(|(at, level)| Side::BOTH.map(|side| (at, &*level.name, side)))
    }
}
