//! Spies abroad, missions under way, and what they have found out.

use enum_map::EnumMap;

use super::Game;
use crate::models::candlebre::{orders::*, types::*};

#[derive(Clone, Copy, Debug)]
pub struct Agent {
    pub province: ProvinceId,
    pub professional: bool,
    /// Who has found it out. Its own faction is never told.
    pub known_to: Option<PlayerId>,
    /// It now sends false reports.
    pub turned: bool,
}

impl Agent {
    pub fn is_exposed_to(&self, game: &Game, hunter: PlayerId) -> bool {
        self.known_to == Some(hunter) && !self.turned && game.owner(self.province) == Some(hunter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Errand(Errand),
    Uprising(Uprising),
    Declared(Enact),
}

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub task: Task,
    pub team: (Operative, u32),
    pub due: u32,
    /// The chance bought with mana when it set out.
    pub magic: f64,
}

impl Operation {
    /// How many operatives of a kind it keeps from home.
    pub fn away(&self, kind: Operative) -> u32 {
        if self.team.0 == kind { self.team.1 } else { 0 }
    }
}

/// The latest reports on one rival.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dossier {
    /// The first turn in which each report is too old to trust.
    pub fresh_until: EnumMap<Secret, u32>,
    pub honor_in_hand: f64,
    pub influence: f64,
    pub mana: f64,
    pub gold: EnumMap<Budget, f64>,
    pub levels: EnumMap<Track, u8>,
    pub studying: Option<Track>,
    pub troops: Troops,
}

impl Game<'_> {
    pub fn add_agent(
        &mut self,
        faction: PlayerId,
        province: ProvinceId,
        professional: bool,
        known_to: Option<PlayerId>,
    ) {
        self.agents[faction].push(Agent { province, professional, known_to, turned: false });
        self.provinces[province].watchers.set(faction, true);
    }

    pub fn remove_agent(&mut self, faction: PlayerId, place: usize) -> Agent {
        let agent = self.agents[faction].remove(place);
        let watched = self.agents[faction].iter().any(|other| other.province == agent.province);
        self.provinces[agent.province].watchers.set(faction, watched);
        agent
    }

    /// Returns whether the faction still had a professional there to move.
    pub(super) fn move_agent(&mut self, faction: PlayerId, from: ProvinceId, to: ProvinceId) -> bool {
        let Some(place) = self.find_professional(faction, from) else { return false };
        let agent = self.remove_agent(faction, place);
        self.agents[faction].push(Agent { province: to, ..agent });
        self.provinces[to].watchers.set(faction, true);
        true
    }

    pub fn find_professional(&self, faction: PlayerId, province: ProvinceId) -> Option<usize> {
        self.agents[faction].iter().position(|agent| agent.professional && agent.province == province)
    }

    /// The place among its agents of a professional who moves among the enemy in the battle under way: one that is
    /// settled in the province, or enlisted in the attacking army.
    pub fn find_insider(&self, faction: PlayerId) -> Option<usize> {
        let battle = self.battle.as_ref().filter(|_| !self.agents[faction].is_empty())?;
        let armies = battle.sides_for(faction).1.armies.filter_map(|id| self.army(id));
        let camps = armies.filter(|army| army.infiltrators.has(faction)).map(|army| army.at);
        camps.chain([battle.province]).find_map(|province| self.find_professional(faction, province))
    }

    pub fn recall_agents(&mut self, faction: PlayerId, province: ProvinceId) {
        while let Some(place) = self.agents[faction].iter().position(|agent| agent.province == province) {
            self.realms[faction].staff[Operative::Spy] +=
                u32::from(self.remove_agent(faction, place).professional);
        }
    }

    /// Whether every spy that a faction has in a province has been turned.
    pub fn is_misled(&self, faction: PlayerId, province: ProvinceId) -> bool {
        self.agents[faction].iter().all(|agent| agent.province != province || agent.turned)
    }
}
