//! The closing screen of a run.

use super::{Colonies, measure::RACES, tables::DamageRow, turn::Measure};
use crate::{
    mechanics::difficulty::Side,
    stats::Detail,
    table::{
        Section,
        Unit::{Percent, Plain},
        sparkline,
    },
};

/// The screen shows the handicap at this many evenly spaced turns.
const GLIMPSES: usize = 3;

impl Colonies {
    pub(super) fn handicap_section(&self, detail: &Detail) -> Section {
        let turns = &self.series.turns;
        let mut rows: Vec<usize> =
            (1..=GLIMPSES).map(|part| (turns.len() * part).div_ceil(GLIMPSES) - 1).collect();
        rows.dedup();
        let glimpses = || RACES.into_iter().flat_map(|race| rows.iter().map(move |&row| (race, row)));
        let line = |(level, name): (usize, &str)| {
            let ratios = glimpses().map(|(race, row)| {
                let [human, ai] = Side::BOTH.map(|side| self.mean(detail, level, row, side, race));
                Plain.show(ai / human)
            });
            [name.to_owned()].into_iter().chain(ratios).collect()
        };
        let heading = |(race, row): (Measure, usize)| match row == rows[0] {
            true => format!("{} {}", <&str>::from(race), turns[row]),
            false => turns[row].to_string(),
        };
        Section {
            title: "Each level's handicap: what the AI has for each 1 of the human's, by turn".into(),
            header: ["level".to_owned()].into_iter().chain(glimpses().map(heading)).collect(),
            rows: self.levels.iter().map(|level| level.name.as_str()).enumerate().map(line).collect(),
            notes: vec![
                "Both follow one policy on the same luck. handicaps.csv has every fifth turn, with intervals.".into(),
                format!("games.csv describes {}, as do the metrics that name no level.", self.levels[self.chosen].name),
            ],
        }
    }

    pub(super) fn onset_section(&self, detail: &Detail) -> Section {
        let rows = 0..self.series.turns.len();
        let risks = |level, side| -> Vec<f64> {
            let shown_rows = rows.clone().step_by(rows.len().div_ceil(30));
            shown_rows.map(|row| self.mean(detail, level, row, side, Measure::EcoRisk)).collect()
        };
        let highest =
            self.levels_and_sides().flat_map(|(level, _, side)| risks(level, side)).fold(1e-9, f64::max);
        let line = |((level, _, side), row): ((usize, &str, Side), DamageRow)| {
            vec![
                row.level,
                side.name().to_owned(),
                Percent.show(row.damaged.mean),
                Plain.show(row.first_risk_p50),
                Plain.show(row.first_damage_p50),
                Plain.show(self.mean(detail, level, rows.end - 1, side, Measure::EcoDamages)),
                sparkline(&risks(level, side), 0.0, highest),
            ]
        };
        let header = ["level", "side", "damaged", "first risk", "first damage", "damages", "risk over time"];
        Section {
            title: "When eco-damage begins to bite".into(),
            header: header.map(String::from).into(),
            rows: self.levels_and_sides().zip(self.damage_rows(detail)).map(line).collect(),
            notes: vec![format!(
                "Turns are medians of the games that got that far. A full bar is {} a turn for each base.",
                Percent.show(highest)
            )],
        }
    }
}
