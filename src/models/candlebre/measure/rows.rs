//! The tables of a run: their names, and the name, kind and meaning of each column.

use enum_map::EnumMap;

use crate::{
    models::candlebre::prelude::Attitude,
    named::named,
    stats::Interval,
    table::{Added, Cell, Cells, Column, ColumnKind, Field, Misfit, Schema, rows},
};

pub const HONOR: Schema<HonorRow> = Schema::new("honor", "A row for each turn and faction.");
pub const HONOR_CAUSES: Schema<HonorCauseRow> =
    Schema::new("honor_causes", "A row for each faction and cause of honor.");
pub const HONOR_BY_FATE: Schema<HonorFateRow> =
    Schema::new("honor_by_fate", "A row for each turn, faction and way in which it went on to fare.");
pub const HONOR_LEVELS: Schema<HonorLevelRow> =
    Schema::new("honor_levels", "A row for each turn and faction, with a column for each level of honor.");
pub const RELATIONS: Schema<RelationRow> =
    Schema::new("relations", "A row for each turn and ordered pair of factions.");
pub const RELATION_CAUSES: Schema<RelationCauseRow> =
    Schema::new("relation_causes", "A row for each ordered pair and cause of standing.");
pub const RELATIONS_BY_FATE: Schema<RelationFateRow> = Schema::new(
    "relations_by_fate",
    "A row for every fifth turn, each ordered pair, and the fates of the two.",
);
pub const MISSIONS: Schema<MissionRow> = Schema::new("missions", "A row for each spy mission and faction.");
pub const MISSION_LEVELS: Schema<MissionLevelRow> =
    Schema::new("mission_levels", "A row for each spy mission and Espionage level.");
pub const MISSION_PAYOFFS: Schema<MissionPayoffRow> = Schema::new(
    "mission_payoffs",
    "A row for each spy mission and faction, with means per attempt launched.",
);
pub const LEADERS: Schema<LeaderRow> = Schema::new("leaders", "A row for each turn.");
pub const ACTIONS: Schema<ActionRow> = Schema::new("actions", "A row for each action and faction.");

/// The `faction` of the rows of honor that add up the others.
pub const REALM: &str = "realm";
/// The same, in the other tables.
pub const ALL_FACTIONS: &str = "all";

/// The levels of honor, with those of infamy below 0.
pub const SIGNED_LEVELS: [i32; 11] = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5];

named! {
    /// How a faction's game ended.
    pub enum Fate { Won, Survived, Fell }
}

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

    pub struct HonorFateRow {
        turn: u64 = "The turn. 0 is the start.",
        faction: String = "The faction. all is each game's mean over the factions with this fate.",
        fate: Fate = "How its game ended: it won, survived without winning, or fell.",
        games: u64 = "The games in which it had this fate, and was still in play at this turn.",
        mean: Interval = "The mean honor in those games.",
    }

    pub struct HonorLevelRow {
        turn: u64 = "The turn. 0 is the start.",
        faction: String = "The faction.",
        games: u64 = "The games in which it was in play at this turn.",
        share: LevelShares = "The share of those games in which it stood at this level. 5 is the furthest from 0.",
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

    pub struct RelationFateRow {
        turn: u64 = "The turn. 0 is the start.",
        from: String = "The faction that holds the opinion. all is each game's mean over the pairs with these fates.",
        to: String = "The faction that it is about.",
        from_fate: Fate = "How the holder's game ended: it won, survived without winning, or fell.",
        to_fate: Fate = "How the other's did.",
        games: u64 = "The games in which they had these fates, and both were still in play at this turn.",
        mean: Interval = "The mean standing in those games, from -100 to 100.",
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

    pub struct MissionPayoffRow {
        mission: String = "The mission.",
        faction: String = "Who sent it. all is every faction.",
        attempts: u64 = "The attempts launched, over all games. The figures that follow are per attempt.",
        gold_spent: f64 = "The gold that the sender paid for it, or lost by it.",
        points_spent: f64 = "The action points that it took.",
        spies_lost: f64 = "The sender's spies, demolitions experts and inquisitors that were caught, killed or used up.",
        honor_lost: f64 = "The fall in the sender's honor.",
        standing_lost: f64 = "The fall in its rivals' opinions of the sender, added up.",
        gold_taken: f64 = "The gold that the sender gained.",
        research_taken: f64 = "The research points that it gained.",
        provinces_taken: f64 = "The provinces that it gained.",
        price: f64 = "All that the sender lost, in gold at the rules' prices: gold, operatives and any other assets.",
        gain: f64 = "All that it gained, in gold: gold, research, troops, buildings, land and income.",
        harm: f64 = "What its rivals lost of the same, and of their spies, in gold. What is taken is both gain and harm.",
        payoff: Interval = "Gain and harm together, over the price. Information and discord count for nothing.",
    }

    pub struct LeaderRow {
        turn: u64 = "The turn. 0 is the start.",
        games: u64 = "The games that lasted to this turn.",
        games_led: u64 = "Those in which one faction ended it with more provinces than any other.",
        win_rate: Interval as Rate = "The share of those that this faction went on to win.",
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

/// A column for each of [`SIGNED_LEVELS`], with the level after the field's name.
pub struct LevelShares(pub [f64; SIGNED_LEVELS.len()]);

impl Field for LevelShares {
    const KIND: ColumnKind = ColumnKind::Rate;

    fn declare(own: Column, columns: &mut Vec<Column>) {
        let name = |level: i32| match level {
            ..0 => format!("{}_infamous_{}", own.name, -level),
            0 => format!("{}_untitled", own.name),
            _ => format!("{}_honorable_{level}", own.name),
        };
        columns.extend(SIGNED_LEVELS.map(|level| Column { name: name(level), ..own.clone() }));
    }

    fn write(&self, cells: &mut Vec<Cell>) {
        self.0.iter().for_each(|share| share.write(cells));
    }

    fn read(cells: &mut Cells) -> std::result::Result<Self, Misfit> {
        let mut shares = [0.0; SIGNED_LEVELS.len()];
        for share in &mut shares {
            *share = f64::read(cells)?;
        }
        Ok(Self(shares))
    }
}
