//! The tables of a run: their names, and the name, kind and meaning of each column.

use enum_map::EnumMap;

use crate::{
    models::candlebre::prelude::Attitude,
    stats::Interval,
    table::{Added, Cell, Cells, Column, ColumnKind, Field, Misfit, Schema, rows},
};

pub const HONOR: Schema<HonorRow> = Schema::new("honor", "A row for each turn and faction.");
pub const HONOR_CAUSES: Schema<HonorCauseRow> =
    Schema::new("honor_causes", "A row for each faction and cause of honor.");
pub const RELATIONS: Schema<RelationRow> =
    Schema::new("relations", "A row for each turn and ordered pair of factions.");
pub const RELATION_CAUSES: Schema<RelationCauseRow> =
    Schema::new("relation_causes", "A row for each ordered pair and cause of standing.");
pub const MISSIONS: Schema<MissionRow> = Schema::new("missions", "A row for each spy mission and faction.");
pub const MISSION_LEVELS: Schema<MissionLevelRow> =
    Schema::new("mission_levels", "A row for each spy mission and Espionage level.");
pub const ACTIONS: Schema<ActionRow> = Schema::new("actions", "A row for each action and faction.");

/// The `faction` of the rows of honor that add up the others.
pub const REALM: &str = "realm";
/// The same, for missions.
pub const ALL_FACTIONS: &str = "all";

rows! {
    /// The first columns of `games.csv`.
    pub struct EndingRow {
        turns: u64 = "The turns played.",
        winner: String = "The faction that won.",
        victory: String = "How it won: conquest, honor, time, or a victory of the scenario's own.",
    }

    pub struct HonorRow {
        turn: u64 = "The turn. 0 is the start.",
        faction: String = "The faction. realm is the sum of those in play.",
        games: u64 = "The games in which it was in play at this turn.",
        mean: Interval = "The mean honor in those games.",
        p05: f64 = "5% of those games had less honor than this.",
        p50: f64 = "The median.",
        p95: f64 = "5% of those games had more honor than this.",
        living: Added<f64> = "Of the games that reached this turn, the share in which it was in play. For realm, the \
            mean number of factions in play.",
    }

    pub struct HonorCauseRow {
        faction: String = "Whose honor changed.",
        cause: String = "Why it changed.",
        gained: f64 = "The honor gained, per game.",
        lost: f64 = "The honor lost, per game.",
    }

    pub struct RelationRow {
        turn: u64 = "The turn. 0 is the start.",
        from: String = "The faction that holds the opinion.",
        to: String = "The faction that it is about.",
        games: u64 = "The games in which both were in play at this turn.",
        mean: Interval = "The mean standing, from -100 to 100.",
        p05: f64 = "5% of those games had less standing than this.",
        p50: f64 = "The median.",
        p95: f64 = "5% of those games had more standing than this.",
        attitude: Option<Attitude> = "The band that the most of those games are in.",
        share: Added<Shares> = "The share of those games in this band.",
    }

    pub struct RelationCauseRow {
        from: String = "The faction that holds the opinion.",
        to: String = "The faction that it is about.",
        cause: String = "Why it changed.",
        gained: f64 = "The standing gained, per game.",
        lost: f64 = "The standing lost, per game.",
    }

    pub struct MissionRow {
        mission: String = "The mission.",
        faction: String = "Who tried it. all is the total.",
        attempts: u64 = "The attempts launched, over all games.",
        successes: u64 = "The attempts that worked.",
        caught: u64 = "The attempts that were traced to the sender.",
        success_rate: Interval as Rate = "Successes over attempts.",
        mean_chance: f64 as Rate = "The mean of their chances. One that was never rolled for had none.",
        failures: Added<u64> = "The attempts that were rolled for, and failed.",
        called_off: Added<u64> = "Those whose target was not there, or whose accomplice refused.",
        unfinished: Added<u64> = "Those still under way when the game ended or their sender fell.",
        action: Added<String> = "The action that launches it, as actions.csv names it. Snooping has six.",
    }

    pub struct MissionLevelRow {
        mission: String = "The mission.",
        level: u64 = "The sender's Espionage level when it was resolved.",
        attempts: u64 = "The attempts that were rolled for, over all games.",
        successes: u64 = "The attempts that worked.",
        success_rate: Interval as Rate = "Successes over attempts.",
        mean_chance: f64 as Rate = "The mean of the chances that the rules gave them.",
        at_zero: u64 = "The attempts whose chance was 0%.",
        at_one: u64 = "The attempts whose chance was 100%.",
    }

    pub struct ActionRow {
        action: String = "The action.",
        faction: String = "Who took it.",
        games_used: u64 = "The games in which the faction tried it at all.",
        attempts: u64 = "Its attempts, over all games.",
        successes: u64 = "The attempts that worked.",
        gold_spent: f64 = "The gold that it spent on them, over all games. A letter's payment counts for what it asked.",
        mission: Added<Option<String>> = "The row of missions.csv that it launches, if any.",
    }
}

/// A column for each attitude, with the attitude after the field's name.
pub struct Shares(pub EnumMap<Attitude, f64>);

impl Field for Shares {
    const KIND: ColumnKind = ColumnKind::Rate;

    fn declare(own: Column, columns: &mut Vec<Column>) {
        let column = |attitude| Column { name: format!("{}_{attitude}", own.name), ..own.clone() };
        columns.extend(Attitude::ALL.iter().map(column));
    }

    fn write(&self, cells: &mut Vec<Cell>) {
        self.0.values().for_each(|share| share.write(cells));
    }

    fn read(cells: &mut Cells) -> std::result::Result<Self, Misfit> {
        EnumMap::try_from_fn(|_| f64::read(cells)).map(Self)
    }
}
