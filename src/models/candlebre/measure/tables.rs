//! Fills the tables of a run from its tally.

use enum_map::EnumMap;

use super::{
    hindsight, pairs, payoffs,
    rows::*,
    slots::{ActionSum, MissionSum},
};
use crate::{
    models::candlebre::{measure::Candlebre, prelude::*},
    stats::{Distribution, Tally},
    table::{Added, Column, ColumnKind, Row, Table},
};

pub fn all(model: &Candlebre, tally: &Tally) -> Vec<Table> {
    vec![
        HONOR.table(&honor(model, tally)),
        HONOR_CAUSES.table(&honor_causes(model, tally)),
        HONOR_BY_FATE.table(&hindsight::honor_by_fate(model, tally)),
        HONOR_LEVELS.table(&hindsight::honor_levels(model, tally)),
        RELATIONS.table(&relations(model, tally)),
        RELATION_CAUSES.table(&relation_causes(model, tally)),
        RELATIONS_BY_FATE.table(&hindsight::relations_by_fate(model, tally)),
        MISSIONS.table(&missions(model, tally)),
        MISSION_LEVELS.table(&mission_levels(model, tally)),
        MISSION_PAYOFFS.table(&payoffs::rows(model, tally)),
        ACTIONS.table(&actions(model, tally)),
        LEADERS.table(&hindsight::leaders(model, tally)),
    ]
}

pub fn game_columns(book: &Rulebook) -> Vec<Column> {
    let mut columns = EndingRow::columns();
    for (prefix, kind, about) in [
        ("honor", ColumnKind::Number, "That faction's honor at the end."),
        ("provinces", ColumnKind::Count, "That faction's provinces at the end."),
        ("player", ColumnKind::Text, "The persona that played that faction."),
    ] {
        columns.extend(
            book.factions
                .iter()
                .map(|faction| Column::new(format!("{prefix}_{}", faction.name), kind, about)),
        );
    }
    columns
}

impl Candlebre {
    /// The factions' names, and then a name for all together.
    pub(super) fn faction_names<'a>(
        &'a self,
        total: Option<&'a str>,
    ) -> impl Iterator<Item = (usize, &'a str)> {
        self.book.factions.iter().map(|faction| faction.name.as_str()).chain(total).enumerate()
    }

    pub(super) fn pair_names(&self) -> impl Iterator<Item = (usize, [&str; 2])> {
        let name = |index: usize| self.book.factions[index].name.as_str();
        pairs(self.book.factions.len()).map(move |(from, to)| [name(from), name(to)]).enumerate()
    }
}

/// The 5th, 50th and 95th.
fn percentiles(distribution: &Distribution) -> [f64; 3] {
    [0.05, 0.5, 0.95].map(|share| distribution.quantile(share).unwrap_or(f64::NAN))
}

/// Gained and lost, as means per game.
pub fn per_game(tally: &Tally, slots: [usize; 2]) -> [f64; 2] {
    slots.map(|slot| tally.detail().sums[slot].total() / tally.games() as f64)
}

fn honor(model: &Candlebre, tally: &Tally) -> Vec<HonorRow> {
    let (mut rows, realm) = (Vec::new(), model.book.factions.len());
    for turn in 0..=model.book.turns {
        let each: Vec<_> =
            (0..=realm).map(|index| tally.detail().series.get(model.slots.honor(turn, index))).collect();
        let games = |index: usize| each[index].estimate().map_or(0.0, |estimate| estimate.n as f64);
        for (index, name) in model.faction_names(Some(REALM)) {
            let Some(estimate) = each[index].estimate() else { continue };
            let in_play = if index == realm { (0..realm).map(games).sum() } else { games(index) };
            let [p05, p50, p95] = percentiles(&each[index]);
            rows.push(HonorRow {
                turn: turn.into(),
                faction: name.into(),
                games: estimate.n,
                mean: estimate.into(),
                p05,
                p50,
                p95,
                living: Added(Some(in_play / games(realm))),
            });
        }
    }
    rows
}

fn honor_causes(model: &Candlebre, tally: &Tally) -> Vec<HonorCauseRow> {
    let mut rows = Vec::new();
    for (index, name) in model.faction_names(None) {
        for cause in model.book.listed::<HonorCause>() {
            let [gained, lost] = per_game(tally, model.slots.honor_flow(index, cause));
            rows.push(HonorCauseRow {
                faction: name.into(),
                cause: model.book.name(cause).into(),
                gained,
                lost,
            });
        }
    }
    rows
}

fn relations(model: &Candlebre, tally: &Tally) -> Vec<RelationRow> {
    let mut rows = Vec::new();
    for turn in 0..=model.book.turns {
        for (pair, [from, to]) in model.pair_names() {
            let distribution = &tally.detail().series.get(model.slots.standing(turn, pair));
            let Some(estimate) = distribution.estimate() else { continue };
            let mut games = EnumMap::<Attitude, u64>::default();
            for (standing, count) in distribution.counts() {
                games[model.book.bands.attitude(standing)] += count;
            }
            let [p05, p50, p95] = percentiles(distribution);
            rows.push(RelationRow {
                turn: turn.into(),
                from: from.into(),
                to: to.into(),
                games: estimate.n,
                mean: estimate.into(),
                p05,
                p50,
                p95,
                attitude: games.iter().max_by_key(|&(_, count)| count).map(|(band, _)| band),
                share: Added(Some(Shares(games.map(|_, count| count as f64 / estimate.n as f64)))),
            });
        }
    }
    rows
}

fn relation_causes(model: &Candlebre, tally: &Tally) -> Vec<RelationCauseRow> {
    let mut rows = Vec::new();
    for (pair, [from, to]) in model.pair_names() {
        for cause in model.book.listed::<StandingCause>() {
            let [gained, lost] = per_game(tally, model.slots.standing_flow(pair, cause));
            rows.push(RelationCauseRow {
                from: from.into(),
                to: to.into(),
                cause: model.book.name(cause).into(),
                gained,
                lost,
            });
        }
    }
    rows
}

pub fn missions(model: &Candlebre, tally: &Tally) -> Vec<MissionRow> {
    let mut rows = Vec::new();
    for mission in model.book.listed::<Mission>() {
        for (index, name) in model.faction_names(Some(ALL_FACTIONS)) {
            let share = &tally.detail().shares[model.slots.mission_rate(mission, index)];
            let sum = |sum| tally.detail().sums[model.slots.mission(mission, index, sum)].total();
            let (rolled, called_off) = (sum(MissionSum::Rolled), sum(MissionSum::CalledOff));
            let action = mission
                .actions()
                .next()
                .filter(|_| mission != Mission::Snoop)
                .map_or("snoop_*", |kind| model.book.name(kind));
            rows.push(MissionRow {
                mission: model.book.name(mission).into(),
                faction: name.into(),
                attempts: share.attempts() as u64,
                successes: share.successes() as u64,
                caught: sum(MissionSum::Caught) as u64,
                success_rate: share.estimate().into(),
                mean_chance: sum(MissionSum::Chance) / share.attempts(),
                failures: Added(Some((rolled - share.successes()) as u64)),
                called_off: Added(Some(called_off as u64)),
                unfinished: Added(Some((share.attempts() - rolled - called_off) as u64)),
                action: Added(Some(action.into())),
            });
        }
    }
    rows
}

fn mission_levels(model: &Candlebre, tally: &Tally) -> Vec<MissionLevelRow> {
    let mut rows = Vec::new();
    for mission in model.book.listed::<Mission>() {
        for level in 0..LEVELS {
            let row = model.slots.level_row(level);
            let share = &tally.detail().shares[model.slots.mission_rate(mission, row)];
            let sum = |sum| tally.detail().sums[model.slots.mission(mission, row, sum)].total();
            rows.extend((share.attempts() > 0.0).then(|| MissionLevelRow {
                mission: model.book.name(mission).into(),
                level: level as u64,
                attempts: share.attempts() as u64,
                successes: share.successes() as u64,
                success_rate: share.estimate().into(),
                mean_chance: sum(MissionSum::Chance) / share.attempts(),
                at_zero: sum(MissionSum::Hopeless) as u64,
                at_one: sum(MissionSum::Certain) as u64,
            }));
        }
    }
    rows
}

pub fn actions(model: &Candlebre, tally: &Tally) -> Vec<ActionRow> {
    let mut rows = Vec::new();
    for kind in model.book.listed::<ActionKind>() {
        let mission =
            model.book.listed::<Mission>().find(|mission| mission.actions().any(|action| action == kind));
        for (index, name) in model.faction_names(None) {
            let sum = |sum| tally.detail().sums[model.slots.action(kind, index, sum)].total();
            rows.push(ActionRow {
                action: model.book.name(kind).into(),
                faction: name.into(),
                games_used: sum(ActionSum::GamesUsed) as u64,
                attempts: sum(ActionSum::Attempts) as u64,
                successes: sum(ActionSum::Successes) as u64,
                gold_spent: sum(ActionSum::Gold),
                mission: Added(Some(mission.map(|mission| model.book.name(mission).into()))),
            });
        }
    }
    rows
}
