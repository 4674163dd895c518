//! The closing screen of a run.

use super::{
    fairness::{Lot, judge_lot},
    metrics::{HONOR_FINAL, TURNS, VICTORY_RATE},
    rows::{ALL_FACTIONS, MissionRow},
    slots::Notable,
    tables::{self, per_game},
};
use crate::{
    model::{SummaryRow, WIN_RATE, members, summary_rows},
    models::candlebre::{measure::Candlebre, prelude::*},
    sort::Sort,
    stats::Tally,
    table::{
        Section,
        Unit::{Percent, Plain},
        bar, sparkline,
    },
    wording::counted,
};

const SPARK_WIDTH: u32 = 15;
const CHIEF_CAUSES: usize = 3;

pub fn sections(model: &Candlebre, tally: &Tally) -> Vec<Section> {
    if tally.games() == 0 {
        return Vec::new();
    }
    let screen = Screen { model, tally, summary: summary_rows(model, tally) };
    vec![screen.winners(), screen.endings(), screen.honor(), screen.missions(), screen.replays()]
}

struct Screen<'a> {
    model: &'a Candlebre,
    tally: &'a Tally,
    summary: Vec<SummaryRow>,
}

impl Screen<'_> {
    fn winners(&self) -> Section {
        let wins = members(&self.summary, &WIN_RATE);
        let most = wins.iter().map(|(_, row)| row.mean.mean).fold(0.0, f64::max);
        let row = |&(name, &SummaryRow { mean: rate, .. }): &(&str, &SummaryRow)| {
            vec![name.to_owned(), Percent.show(rate.mean), Percent.bounds(rate), bar(rate.mean / most, 24)]
        };
        let seating = &self.model.drawn;
        let lots = [(Lot::Seat, seating.shuffle_seats), (Lot::TurnOrder, seating.shuffle_order)];
        let notes = lots.map(|(lot, is_drawn)| judge_lot(lot, is_drawn, &self.summary).lines().join(" "));
        Section::new("Who wins", &["faction", "wins", "95% interval", ""])
            .with(wins.iter().map(row).collect(), notes.into())
    }

    fn endings(&self) -> Section {
        let ways = members(&self.summary, &VICTORY_RATE).into_iter();
        let mut parts: Vec<String> =
            ways.map(|(name, row)| format!("{name} {}", Percent.show(row.mean.mean))).collect();
        let turns = self.summary.iter().find(|row| row.metric == TURNS.name);
        parts.extend(turns.map(|turns| format!("{} turns on average", Plain.show(turns.mean.mean))));
        Section::new("How games end", &[]).with(Vec::new(), vec![parts.join(", ")])
    }

    fn honor(&self) -> Section {
        let (model, detail) = (self.model, self.tally.detail());
        let mean = |turn, index| {
            detail.series.get(model.slots.honor(turn, index)).estimate().map(|estimate| estimate.mean)
        };
        let realm = model.book.factions.len();
        let last = (0..=model.book.turns).rfind(|&turn| mean(turn, realm).is_some()).unwrap_or(0);
        let first = (0..last).find(|&turn| mean(turn, realm).is_some()).unwrap_or(last);
        let course = |index| {
            let steps =
                (0..=SPARK_WIDTH).map(|step| mean(first + step * (last - first) / SPARK_WIDTH, index));
            steps.map(|mean| mean.unwrap_or(f64::NAN)).collect::<Vec<f64>>()
        };
        let courses: Vec<Vec<f64>> = (0..model.book.factions.len()).map(course).collect();
        let (low, high) = courses
            .iter()
            .flatten()
            .fold((0.0, 0.0), |(low, high): (f64, f64), &x| (low.min(x), high.max(x)));
        let rows = model.book.factions.iter().zip(&courses).enumerate().map(|(place, (faction, course))| {
            let honor =
                members(&self.summary, &HONOR_FINAL).into_iter().find(|(name, _)| *name == faction.name);
            vec![
                faction.name.clone(),
                Plain.signed(honor.map_or(f64::NAN, |(_, row)| row.mean.mean)),
                sparkline(course, low, high),
                self.chief_causes(place),
            ]
        });
        let header = ["faction", "final", &format!("turns {first} to {last}"), "chief causes, per game"];
        let [low, high] = [low, high].map(|end| Plain.signed(end));
        let scale =
            format!("The lines run from {low} to {high}, over the games in which each is still in play.");
        Section::new("Honor", &header).with(rows.collect(), vec![scale])
    }

    fn chief_causes(&self, index: usize) -> String {
        let net = |cause: HonorCause| {
            let [gained, lost] = per_game(self.tally, self.model.slots.honor_flow(index, cause));
            (cause, gained - lost)
        };
        let mut causes: Vec<(HonorCause, f64)> =
            self.model.book.listed().map(net).filter(|(_, net)| *net != 0.0).collect();
        causes.order_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let chief: Vec<String> = causes
            .iter()
            .take(CHIEF_CAUSES)
            .map(|(cause, net)| format!("{} {}", self.model.book.name(*cause), Plain.signed(*net)))
            .collect();
        chief.join(", ")
    }

    /// In two columns, to fit the screen.
    fn missions(&self) -> Section {
        let mut missions = tables::missions(self.model, self.tally);
        missions.retain(|row| row.faction == ALL_FACTIONS);
        let cells = |row: &MissionRow| {
            let rate = |count: u64| Percent.show(count as f64 / row.attempts as f64);
            let per_game = Plain.show(row.attempts as f64 / self.tally.games() as f64);
            [row.mission.clone(), per_game, rate(row.successes), rate(row.caught)]
        };
        let (left, right) = missions.split_at(missions.len().div_ceil(2));
        let rows = left
            .iter()
            .enumerate()
            .map(|(place, row)| [row].into_iter().chain(right.get(place)).flat_map(cells).collect());
        Section::new("Missions", &["mission", "a game", "work", "caught"].repeat(2))
            .with(rows.collect(), Vec::new())
    }

    fn replays(&self) -> Section {
        let told = |&notable: &Notable| {
            let (score, game) = self.tally.detail().extremes[notable as usize].best()?;
            Some(match notable {
                Notable::Shortest => {
                    format!("--game {game}: the shortest, at {}", counted(-score as u64, "turn"))
                }
                Notable::Lopsided if score <= 0.0 => return None,
                Notable::Lopsided => {
                    format!("--game {game}: the most lopsided, won by {}", counted(score as u64, "province"))
                }
                Notable::HonorSwing => {
                    format!("--game {game}: the greatest swing in honor, of {} points", Plain.show(score))
                }
            })
        };
        Section::new("Worth a replay", &[]).with(Vec::new(), Notable::ALL.iter().filter_map(told).collect())
    }
}
