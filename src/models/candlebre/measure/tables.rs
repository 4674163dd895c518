//! Candle'Bre's own tables in a run folder.

use enum_map::EnumMap;

use super::{
    pairs,
    slots::{ActionSum, MissionSum},
};
use crate::{
    model::kit::interval_cells,
    models::candlebre::{Candlebre, prelude::*},
    stats::{Distribution, Tally},
    table::{Cell, Table},
};

pub fn all(model: &Candlebre, tally: &Tally) -> Vec<Table> {
    [honor, honor_causes, relations, relation_causes, missions, mission_levels, actions]
        .map(|table| table(model, tally))
        .into()
}

impl Candlebre {
    /// The factions' names, and then a name for all together.
    fn faction_names<'a>(&'a self, total: Option<&'a str>) -> impl Iterator<Item = (usize, &'a str)> {
        self.book.factions.iter().map(|faction| faction.name.as_str()).chain(total).enumerate()
    }

    fn pair_names(&self) -> impl Iterator<Item = (usize, [Cell; 2])> {
        let name = |index: usize| Cell::from(self.book.factions[index].name.as_str());
        pairs(self.book.factions.len()).map(move |(from, to)| [name(from), name(to)]).enumerate()
    }
}

/// `games,mean,ci_low,ci_high,p05,p50,p95`, or `None` for a turn that no game reached.
fn spread(distribution: &Distribution) -> Option<[Cell; 7]> {
    let estimate = distribution.estimate()?;
    let [p05, p50, p95] = [0.05, 0.5, 0.95].map(|q| Cell::from(distribution.quantile(q)));
    Some([estimate.n.into(), estimate.mean.into(), estimate.low.into(), estimate.high.into(), p05, p50, p95])
}

/// Gained and lost, as means per game.
pub fn per_game(tally: &Tally, slots: [usize; 2]) -> [f64; 2] {
    slots.map(|slot| tally.detail().sums[slot].total() / tally.games() as f64)
}

fn honor(model: &Candlebre, tally: &Tally) -> Table {
    let columns = ["turn", "faction", "games", "mean", "ci_low", "ci_high", "p05", "p50", "p95", "living"];
    let mut table = Table::new("honor", &columns);
    let realm = model.book.factions.len();
    for turn in 0..=model.book.turns {
        let each: Vec<_> =
            (0..=realm).map(|index| tally.detail().series.get(model.slots.honor(turn, index))).collect();
        let games = |index: usize| each[index].estimate().map_or(0.0, |estimate| estimate.n as f64);
        for (index, name) in model.faction_names(Some("realm")) {
            let in_play = if index == realm { (0..realm).map(games).sum() } else { games(index) };
            let living = Cell::from(in_play / games(realm));
            if let Some(spread) = spread(&each[index]) {
                table.push([turn.into(), name.into()].into_iter().chain(spread).chain([living]).collect());
            }
        }
    }
    table
}

fn honor_causes(model: &Candlebre, tally: &Tally) -> Table {
    let mut table = Table::new("honor_causes", &["faction", "cause", "gained", "lost"]);
    for (index, name) in model.faction_names(None) {
        for cause in model.book.listed(HonorCause::ALL) {
            let [gained, lost] = per_game(tally, model.slots.honor_flow(index, cause));
            table.push(vec![name.into(), cause.name().into(), gained.into(), lost.into()]);
        }
    }
    table
}

fn relations(model: &Candlebre, tally: &Tally) -> Table {
    let columns =
        ["turn", "from", "to", "games", "mean", "ci_low", "ci_high", "p05", "p50", "p95", "attitude"];
    let mut table = Table::new("relations", &columns);
    table.columns.extend(Attitude::ALL.iter().map(|attitude| format!("share_{}", attitude.name())));
    for turn in 0..=model.book.turns {
        for (pair, names) in model.pair_names() {
            let distribution = &tally.detail().series.get(model.slots.standing(turn, pair));
            if let Some((spread, estimate)) = spread(distribution).zip(distribution.estimate()) {
                let mut games = EnumMap::<Attitude, u64>::default();
                for (standing, count) in distribution.counts() {
                    games[model.book.bands.attitude(standing)] += count;
                }
                let commonest = games.iter().max_by_key(|&(_, count)| count).map(|(band, _)| band.name());
                let shares = games.values().map(|&count| Cell::from(count as f64 / estimate.n as f64));
                let cells = [turn.into()].into_iter().chain(names).chain(spread).chain([commonest.into()]);
                table.push(cells.chain(shares).collect());
            }
        }
    }
    table
}

fn relation_causes(model: &Candlebre, tally: &Tally) -> Table {
    let mut table = Table::new("relation_causes", &["from", "to", "cause", "gained", "lost"]);
    for (pair, [from, to]) in model.pair_names() {
        for cause in model.book.listed(StandingCause::ALL) {
            let [gained, lost] = per_game(tally, model.slots.standing_flow(pair, cause));
            table.push(vec![from.clone(), to.clone(), cause.name().into(), gained.into(), lost.into()]);
        }
    }
    table
}

fn missions(model: &Candlebre, tally: &Tally) -> Table {
    let columns = [
        "mission",
        "faction",
        "attempts",
        "successes",
        "caught",
        "success_rate",
        "ci_low",
        "ci_high",
        "mean_chance",
    ];
    let mut table = Table::new("missions", &columns);
    for &mission in Mission::ALL {
        for (index, name) in model.faction_names(Some("all")) {
            let share = &tally.detail().shares[model.slots.mission_rate(mission, index)];
            let sum = |sum| tally.detail().sums[model.slots.mission(mission, index, sum)].total();
            let counts = [share.attempts(), share.successes(), sum(MissionSum::Caught)]
                .map(|count| Cell::from(count as u64));
            let rate = interval_cells(share.estimate());
            let mean_chance = Cell::from(sum(MissionSum::Chance) / share.attempts());
            table.push(
                [mission.name().into(), name.into()]
                    .into_iter()
                    .chain(counts)
                    .chain(rate)
                    .chain([mean_chance])
                    .collect(),
            );
        }
    }
    table
}

fn mission_levels(model: &Candlebre, tally: &Tally) -> Table {
    let columns = [
        "mission",
        "level",
        "attempts",
        "successes",
        "success_rate",
        "ci_low",
        "ci_high",
        "mean_chance",
        "at_zero",
        "at_one",
    ];
    let mut table = Table::new("mission_levels", &columns);
    for &mission in Mission::ALL {
        for level in 0..LEVELS {
            let row = model.slots.level_row(level);
            let share = &tally.detail().shares[model.slots.mission_rate(mission, row)];
            let sum = |sum| tally.detail().sums[model.slots.mission(mission, row, sum)].total();
            let count = |count: f64| Cell::from(count as u64);
            let mut cells =
                vec![mission.name().into(), level.into(), count(share.attempts()), count(share.successes())];
            cells.extend(interval_cells(share.estimate()));
            cells.push(Cell::from(sum(MissionSum::Chance) / share.attempts()));
            cells.extend([MissionSum::Hopeless, MissionSum::Certain].map(|pinned| count(sum(pinned))));
            if share.attempts() > 0.0 {
                table.push(cells);
            }
        }
    }
    table
}

fn actions(model: &Candlebre, tally: &Tally) -> Table {
    let mut table =
        Table::new("actions", &["action", "faction", "games_used", "attempts", "successes", "gold_spent"]);
    for kind in model.book.listed(ActionKind::ALL) {
        for (index, name) in model.faction_names(None) {
            let sum = |sum| tally.detail().sums[model.slots.action(kind, index, sum)].total();
            let [games, attempts, successes] =
                [ActionSum::GamesUsed, ActionSum::Attempts, ActionSum::Successes]
                    .map(|count| Cell::from(sum(count) as u64));
            table.push(vec![
                kind.name().into(),
                name.into(),
                games,
                attempts,
                successes,
                sum(ActionSum::Gold).into(),
            ]);
        }
    }
    table
}
