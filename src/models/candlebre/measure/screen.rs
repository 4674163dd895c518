//! The closing screen of a run.

use super::{
    slots::{MissionSum, Notable},
    tables::per_game,
};
use crate::{
    models::candlebre::{Candlebre, prelude::*},
    stats::{Estimate, Tally, chi_square_uniform_p},
    table::{Section, bar, sparkline},
};

const SPARK_WIDTH: u32 = 15;
const CHIEF_CAUSES: usize = 3;

pub fn sections(model: &Candlebre, tally: &Tally) -> Vec<Section> {
    if tally.games() == 0 {
        return Vec::new();
    }
    let screen = Screen { model, tally };
    vec![screen.winners(), screen.endings(), screen.honor(), screen.missions(), screen.replays()]
}

struct Screen<'a> {
    model: &'a Candlebre,
    tally: &'a Tally,
}

fn percent(fraction: f64) -> String {
    format!("{:.1}%", 100.0 * fraction)
}

impl Screen<'_> {
    /// The metrics whose names begin so, each with the rest of its name.
    fn family(&self, prefix: &str) -> impl Iterator<Item = (&str, Estimate)> {
        let metrics = self.model.metrics.iter().enumerate();
        metrics.filter_map(move |(index, metric)| {
            Some((metric.name.strip_prefix(prefix)?, self.tally.estimate(index)?))
        })
    }

    fn winners(&self) -> Section {
        let most = self.family("win_rate.").map(|(_, rate)| rate.mean).fold(0.0, f64::max);
        let row = |(name, rate): (&str, Estimate)| {
            let interval = format!("{} to {}", percent(rate.low), percent(rate.high));
            vec![name.to_owned(), percent(rate.mean), interval, bar(rate.mean / most, 24)]
        };
        let seating = &self.model.book.seating;
        let notes = vec![
            self.fairness("Seat", "seat_win_rate.", seating.shuffle_seats),
            self.fairness("Turn order", "order_win_rate.", seating.shuffle_order),
        ];
        Section::new("Who wins", &["faction", "wins", "95% interval", ""])
            .with(self.family("win_rate.").map(row).collect(), notes)
    }

    /// A chi-square test of equal wins, at 2.5% each so that the two together err one time in twenty.
    fn fairness(&self, what: &str, prefix: &str, shuffled: bool) -> String {
        let games = self.tally.games() as f64;
        let rates: Vec<(&str, f64)> = self.family(prefix).map(|(place, rate)| (place, rate.mean)).collect();
        if !shuffled {
            return format!("{what} is fixed, so its effect cannot be told from the factions' own.");
        }
        if games < 5.0 * rates.len() as f64 {
            return format!("{what}: too few games to judge.");
        }
        let p = chi_square_uniform_p(
            &rates.iter().map(|(_, rate)| (rate * games).round() as u64).collect::<Vec<_>>(),
        );
        let by_rate = |a: &&(&str, f64), b: &&(&str, f64)| a.1.total_cmp(&b.1);
        let (Some(worst), Some(best)) = (rates.iter().min_by(by_rate), rates.iter().max_by(by_rate)) else {
            return String::new();
        };
        let verdict = if p < 0.025 { "matters" } else { "shows no effect" };
        let p = if p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p:.3}") };
        format!(
            "{what} {verdict}: no. {} wins {}, no. {} wins {} ({p}).",
            best.0,
            percent(best.1),
            worst.0,
            percent(worst.1)
        )
    }

    fn endings(&self) -> Section {
        let ways = self.family("victory_rate.").zip(Victory::ALL);
        let mut parts: Vec<String> =
            ways.map(|((name, rate), _)| format!("{name} {}", percent(rate.mean))).collect();
        parts.extend(self.family("turns").map(|(_, turns)| format!("{:.0} turns on average", turns.mean)));
        Section::new("How games end", &[]).with(Vec::new(), vec![parts.join(", ")])
    }

    fn honor(&self) -> Section {
        let (model, detail) = (self.model, self.tally.detail());
        let mean = |turn, index| {
            detail.series.get(model.slots.honor(turn, index)).estimate().map(|estimate| estimate.mean)
        };
        let realm = model.book.factions.len();
        let last = (0..=model.book.turns).rfind(|&turn| mean(turn, realm).is_some()).unwrap_or(0);
        let course = |index| {
            let steps = (0..=SPARK_WIDTH).map(|step| mean(step * last / SPARK_WIDTH, index));
            steps.map(|mean| mean.unwrap_or(f64::NAN)).collect::<Vec<f64>>()
        };
        let courses: Vec<Vec<f64>> = (0..model.book.factions.len()).map(course).collect();
        let (low, high) = courses
            .iter()
            .flatten()
            .fold((0.0, 0.0), |(low, high): (f64, f64), &x| (low.min(x), high.max(x)));
        let rows = model.book.factions.iter().zip(&courses).enumerate().map(|(place, (faction, course))| {
            let honor = self.family("honor_final.").find(|(name, _)| *name == faction.name);
            vec![
                faction.name.clone(),
                honor.map_or("-".to_owned(), |(_, honor)| format!("{:+.0}", honor.mean)),
                sparkline(course, low, high),
                self.chief_causes(place),
            ]
        });
        let header = ["faction", "final", &format!("turns 0 to {last}"), "chief causes, per game"];
        let scale = format!(
            "The lines run from {low:+.0} to {high:+.0}, over the games in which each is still in play."
        );
        Section::new("Honor", &header).with(rows.collect(), vec![scale])
    }

    fn chief_causes(&self, index: usize) -> String {
        let net = |&cause: &HonorCause| {
            let [gained, lost] = per_game(self.tally, self.model.slots.honor_flow(index, cause));
            (cause, gained - lost)
        };
        let mut causes: Vec<(HonorCause, f64)> =
            HonorCause::ALL.iter().map(net).filter(|(_, net)| *net != 0.0).collect();
        causes.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        let chief: Vec<String> = causes
            .iter()
            .take(CHIEF_CAUSES)
            .map(|(cause, net)| format!("{} {net:+.0}", cause.name()))
            .collect();
        chief.join(", ")
    }

    /// In two columns, to fit the screen.
    fn missions(&self) -> Section {
        let (slots, detail, all) = (&self.model.slots, self.tally.detail(), self.model.book.factions.len());
        let cells = |&mission: &Mission| {
            let share = &detail.shares[slots.mission_rate(mission, all)];
            let caught = detail.sums[slots.mission(mission, all, MissionSum::Caught)].total();
            let rate = |count: f64| {
                if share.attempts() > 0.0 {
                    format!("{:.0}%", 100.0 * count / share.attempts())
                } else {
                    "-".to_owned()
                }
            };
            let per_game = format!("{:.2}", share.attempts() / self.tally.games() as f64);
            [mission.name().to_owned(), per_game, rate(share.successes()), rate(caught)]
        };
        let (left, right) = Mission::ALL.split_at(Mission::ALL.len().div_ceil(2));
        let rows = left.iter().zip(right).map(|(left, right)| [cells(left), cells(right)].concat());
        Section::new("Missions", &["mission", "a game", "work", "caught"].repeat(2))
            .with(rows.collect(), Vec::new())
    }

    fn replays(&self) -> Section {
        let told = |&notable: &Notable| {
            let (score, game) = self.tally.detail().extremes[notable as usize].best()?;
            Some(match notable {
                Notable::Shortest => format!("--game {game}: the shortest, at {:.0} turns", -score),
                Notable::Lopsided => format!("--game {game}: the most lopsided, won by {score:.0} provinces"),
                Notable::HonorSwing => {
                    format!("--game {game}: the greatest swing in honor, of {score:.0} points")
                }
            })
        };
        Section::new("Worth a replay", &[]).with(Vec::new(), Notable::ALL.iter().filter_map(told).collect())
    }
}
