//! The tables and the closing screen.

use super::{
    Colonies,
    measure::{RACES, every_measure},
    turn::Measure,
};
use crate::{
    mechanics::difficulty::Side,
    stats::{Detail, Distribution, Estimate},
    table::{Cell, Section, Table, sparkline},
};

/// The screen shows the handicap at this many evenly spaced turns.
const GLIMPSES: usize = 3;

fn mean(series: &Distribution) -> f64 {
    series.estimate().map_or(f64::NAN, |estimate| estimate.mean)
}

fn interval(estimate: Option<Estimate>) -> [Cell; 3] {
    [estimate.map(|e| e.mean), estimate.map(|e| e.low), estimate.map(|e| e.high)].map(Cell::from)
}

fn shown(number: Option<f64>, format: impl Fn(f64) -> String) -> String {
    number.filter(|number| number.is_finite()).map_or("-".to_owned(), format)
}

impl Colonies {
    pub(super) fn progress_table(&self, detail: &Detail) -> Table {
        let mut table =
            Table::new("colonies", &["level", "side", "turn", "measure", "mean", "ci_low", "ci_high"]);
        for (level, name, side) in self.levels_and_sides() {
            for (row, &turn) in self.series.turns.iter().enumerate() {
                for measure in every_measure() {
                    let labels = [name.into(), side.name().into(), turn.into(), <&str>::from(measure).into()];
                    let estimate = self.series.measure(detail, level, row, side, measure).estimate();
                    table.push(labels.into_iter().chain(interval(estimate)).collect());
                }
            }
        }
        table
    }

    pub(super) fn handicap_table(&self, detail: &Detail) -> Table {
        let columns = ["level", "turn", "measure", "human", "ai", "ratio", "ai_lead", "ci_low", "ci_high"];
        let mut table = Table::new("handicaps", &columns);
        for (level, name) in self.levels.iter().map(|level| level.name.as_str()).enumerate() {
            for (row, &turn) in self.series.turns.iter().enumerate() {
                for (race, lead) in RACES.into_iter().zip(self.series.leads(detail, level, row)) {
                    let [human, ai] = self.means(detail, level, row, race);
                    let labels = [name.into(), turn.into(), <&str>::from(race).into()];
                    let figures = [human, ai, ai / human].map(Cell::from);
                    table.push(labels.into_iter().chain(figures).chain(interval(lead.estimate())).collect());
                }
            }
        }
        table
    }

    pub(super) fn onset_table(&self, detail: &Detail) -> Table {
        let columns = "level side damaged ci_low ci_high first_risk_p50 first_damage_p05 first_damage_p50 \
                       first_damage_p95";
        let mut table = Table::new("eco_damage", &columns.split(' ').collect::<Vec<_>>());
        for (level, name, side) in self.levels_and_sides() {
            let (risk, damage, damaged) = self.series.onsets(detail, level, side);
            let mut row = vec![name.into(), side.name().into()];
            row.extend(interval(damaged.estimate()));
            row.push(risk.quantile(0.5).into());
            row.extend([0.05, 0.5, 0.95].map(|q| Cell::from(damage.quantile(q))));
            table.push(row);
        }
        table
    }

    pub(super) fn handicap_section(&self, detail: &Detail) -> Section {
        let turns = &self.series.turns;
        let mut rows: Vec<usize> =
            (1..=GLIMPSES).map(|part| (turns.len() * part).div_ceil(GLIMPSES) - 1).collect();
        rows.dedup();
        let glimpses = || RACES.into_iter().flat_map(|race| rows.iter().map(move |&row| (race, row)));
        let line = |(level, name): (usize, &str)| {
            let ratios = glimpses().map(|(race, row)| {
                let [human, ai] = self.means(detail, level, row, race);
                shown(Some(ai / human), |ratio| format!("{ratio:.2}"))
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
                format!("summary.csv and games.csv describe {}.", self.levels[self.chosen].name),
            ],
        }
    }

    pub(super) fn onset_section(&self, detail: &Detail) -> Section {
        let rows = 0..self.series.turns.len();
        let risks = |level, side| -> Vec<f64> {
            let shown_rows = rows.clone().step_by(rows.len().div_ceil(30));
            shown_rows
                .map(|row| mean(self.series.measure(detail, level, row, side, Measure::EcoRisk)))
                .collect()
        };
        let highest =
            self.levels_and_sides().flat_map(|(level, _, side)| risks(level, side)).fold(1e-9, f64::max);
        let line = |(level, name, side): (usize, &str, Side)| {
            let (risk, damage, damaged) = self.series.onsets(detail, level, side);
            let total = mean(self.series.measure(detail, level, rows.end - 1, side, Measure::EcoDamages));
            vec![
                name.to_owned(),
                side.name().to_owned(),
                shown(damaged.estimate().map(|e| e.mean), |share| format!("{:.1}%", 100.0 * share)),
                shown(risk.quantile(0.5), |turn| format!("{turn:.0}")),
                shown(damage.quantile(0.5), |turn| format!("{turn:.0}")),
                shown(Some(total), |damages| format!("{damages:.1}")),
                sparkline(&risks(level, side), 0.0, highest),
            ]
        };
        let header = ["level", "side", "damaged", "first risk", "first damage", "damages", "risk over time"];
        Section {
            title: "When eco-damage begins to bite".into(),
            header: header.map(String::from).into(),
            rows: self.levels_and_sides().map(line).collect(),
            notes: vec![format!(
                "Turns are medians of the games that got that far. A full bar is {:.1}% a turn for each base.",
                100.0 * highest
            )],
        }
    }

    fn means(&self, detail: &Detail, level: usize, row: usize, measure: Measure) -> [f64; 2] {
        Side::BOTH.map(|side| mean(self.series.measure(detail, level, row, side, measure)))
    }

    fn levels_and_sides(&self) -> impl Iterator<Item = (usize, &str, Side)> {
        self.levels.iter().enumerate().flat_map(|(at, level)| Side::BOTH.map(|side| (at, &*level.name, side)))
    }
}
