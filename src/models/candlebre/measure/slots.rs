//! Where each figure behind the tables is kept in a tally's detail. A faction's number one past the last
//! stands for all of them together.

use super::{
    hindsight::STANDING_STRIDE,
    rows::{Fate, SIGNED_LEVELS},
};
use crate::{
    models::candlebre::prelude::*,
    named::named,
    stats::{Bins, Layout},
};

named! {
    pub enum ActionSum { GamesUsed, Attempts, Successes, Gold }
}

named! {
    pub enum MissionSum { Rolled, CalledOff, Caught, Chance, Hopeless, Certain }
}

named! {
    pub enum Notable { Shortest, Lopsided, HonorSwing }
}

named! {
    /// The games that reached a turn, those that one faction led at its end, and those that this leader won.
    pub enum LeaderCount { Games, Led, Won }
}

const FATES: usize = Fate::ALL.len();

pub struct Slots {
    factions: usize,
    pairs: usize,
    turns: usize,
    /// The lengths of the lists that a scenario can add to.
    honor_causes: usize,
    standing_causes: usize,
    action_kinds: usize,
    mission_kinds: usize,
    /// Where each block of sums begins, after the flows of honor, and where the last ends.
    standing_flows: usize,
    actions: usize,
    missions: usize,
    mission_items: usize,
    sums: usize,
}

impl Slots {
    pub fn new(book: &Rulebook) -> Self {
        let factions = book.factions.len();
        let pairs = factions * (factions - 1);
        let registry = &book.registry;
        let (honor_causes, standing_causes) =
            (registry.count::<HonorCause>(), registry.count::<StandingCause>());
        let (action_kinds, mission_kinds) = (registry.count::<ActionKind>(), registry.count::<Mission>());
        let standing_flows = factions * honor_causes * 2;
        let actions = standing_flows + pairs * standing_causes * 2;
        let missions = actions + factions * action_kinds * ActionSum::ALL.len();
        let mission_items = missions + (factions + 1 + LEVELS) * mission_kinds * MissionSum::ALL.len();
        let sums = mission_items + (factions + 1) * mission_kinds * MissionItem::ALL.len();
        let turns = book.turns as usize;
        Self {
            factions,
            pairs,
            turns,
            honor_causes,
            standing_causes,
            action_kinds,
            mission_kinds,
            standing_flows,
            actions,
            missions,
            mission_items,
            sums,
        }
    }

    pub fn layout(&self) -> Layout {
        let honor = std::iter::repeat_n(Bins::Wide, self.factions + 1);
        let turn = honor.chain(std::iter::repeat_n(Bins::Points { low: -100, high: 100 }, self.pairs));
        Layout {
            sums: self.sums,
            shares: (self.factions + 1 + LEVELS) * self.mission_kinds,
            counts: (self.turns + 1) * self.counts_in_a_turn(),
            means: self.honor_means()
                + (self.turns / STANDING_STRIDE as usize + 1) * (self.pairs + 1) * FATES * FATES,
            ratios: (self.factions + 1) * self.mission_kinds,
            extremes: Notable::ALL.len(),
            distributions: Vec::new(),
            series: std::iter::repeat_n(turn, self.turns + 1).flatten().collect(),
        }
    }

    pub fn honor(&self, turn: u32, index: usize) -> usize {
        turn as usize * (self.factions + 1 + self.pairs) + index
    }

    pub fn standing(&self, turn: u32, pair: usize) -> usize {
        self.honor(turn, self.factions + 1 + pair)
    }

    /// The leader's come first, and then each faction's levels.
    fn counts_in_a_turn(&self) -> usize {
        LeaderCount::ALL.len() + self.factions * SIGNED_LEVELS.len()
    }

    pub fn leader(&self, turn: u32, count: LeaderCount) -> usize {
        turn as usize * self.counts_in_a_turn() + count as usize
    }

    pub fn honor_level(&self, turn: u32, index: usize, level: i32) -> usize {
        let first = turn as usize * self.counts_in_a_turn() + LeaderCount::ALL.len();
        first + index * SIGNED_LEVELS.len() + (level - SIGNED_LEVELS[0]) as usize
    }

    /// The means of honor come before those of standing.
    fn honor_means(&self) -> usize {
        (self.turns + 1) * (self.factions + 1) * FATES
    }

    pub fn honor_by_fate(&self, turn: u32, index: usize, fate: Fate) -> usize {
        (turn as usize * (self.factions + 1) + index) * FATES + fate as usize
    }

    /// `turn` is a multiple of [`STANDING_STRIDE`]. No `pair` stands for all together.
    pub fn standing_by_fate(&self, turn: u32, pair: Option<usize>, holder: Fate, subject: Fate) -> usize {
        let row = (turn / STANDING_STRIDE) as usize * (self.pairs + 1) + pair.unwrap_or(self.pairs);
        self.honor_means() + (row * FATES + holder as usize) * FATES + subject as usize
    }

    /// Gained, then lost.
    pub fn honor_flow(&self, index: usize, cause: HonorCause) -> [usize; 2] {
        let first = (index * self.honor_causes + cause.index()) * 2;
        [first, first + 1]
    }

    pub fn standing_flow(&self, pair: usize, cause: StandingCause) -> [usize; 2] {
        let first = self.standing_flows + (pair * self.standing_causes + cause.index()) * 2;
        [first, first + 1]
    }

    pub fn action(&self, kind: ActionKind, index: usize, sum: ActionSum) -> usize {
        self.actions + (index * self.action_kinds + kind.index()) * ActionSum::ALL.len() + sum as usize
    }

    /// Missions have a row for each faction, one for all, and then one for each level of Espionage.
    pub fn level_row(&self, level: usize) -> usize {
        self.factions + 1 + level
    }

    pub fn mission(&self, mission: Mission, row: usize, sum: MissionSum) -> usize {
        self.missions + self.mission_rate(mission, row) * MissionSum::ALL.len() + sum as usize
    }

    pub fn mission_item(&self, mission: Mission, row: usize, item: MissionItem) -> usize {
        self.mission_items + self.mission_rate(mission, row) * MissionItem::ALL.len() + item as usize
    }

    /// Its place among the shares and, but for the rows of levels, among the ratios.
    pub fn mission_rate(&self, mission: Mission, row: usize) -> usize {
        row * self.mission_kinds + mission.index()
    }
}
