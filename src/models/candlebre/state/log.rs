//! What the rules report as a game is played: running totals always, and each event when it is traced.

use enum_map::EnumMap;

use super::{Attempt, Game, GameEvent, Happening, MissionLedger};
use crate::models::candlebre::{rules::Registry, types::*};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    #[default]
    Totals,
    Events,
    /// With the terms of each chance.
    Chronicle,
    /// With the options that players weighed.
    Reasons,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Flow {
    pub gained: f64,
    pub lost: f64,
}

impl Flow {
    #[inline]
    pub fn add(&mut self, change: f64) {
        self.gained += change.max(0.0);
        self.lost -= change.min(0.0);
    }

    pub fn net(self) -> f64 {
        self.gained - self.lost
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ActionCount {
    pub attempts: u32,
    pub successes: u32,
    pub gold: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MissionCount {
    /// Those that were rolled for, and those that ended without a roll.
    pub attempts: u32,
    pub called_off: u32,
    pub successes: u32,
    pub caught: u32,
    /// The sum of the attempts' chances, as fractions.
    pub chance: f64,
    /// Attempts at a chance of exactly 0%, and of exactly 100%.
    pub hopeless: u32,
    pub certain: u32,
}

impl MissionCount {
    fn add(&mut self, attempt: &Attempt) {
        self.attempts += 1;
        self.successes += u32::from(attempt.success);
        self.caught += u32::from(attempt.caught);
        self.chance += attempt.chance.fraction();
        self.hopeless += u32::from(attempt.chance == Chance::NEVER);
        self.certain += u32::from(attempt.chance == Chance::SURE);
    }
}

#[derive(Clone, Default)]
pub struct Log {
    depth: Depth,
    /// The kinds of event that are traced or listened to, and whether there are any.
    heard: EnumMap<EventKind, bool>,
    is_attentive: bool,
    pub listener: Option<fn(&mut Game, &Happening)>,
    /// For the metrics that listen to events.
    pub answers: Option<Box<crate::model::questions::Answers>>,
    /// Each with its turn.
    pub events: Vec<(u32, GameEvent)>,
    pub honor: ByPlayer<ByHonorCause<Flow>>,
    pub standing: Box<ByPair<ByStandingCause<Flow>>>,
    pub actions: Box<ByPlayer<ByAction<ActionCount>>>,
    pub missions: Box<ByPlayer<ByMission<MissionCount>>>,
    /// By the sender's level of Espionage when the mission was resolved.
    pub missions_by_level: Box<[ByMission<MissionCount>; LEVELS]>,
    pub mission_ledger: Option<Box<MissionLedger>>,
    pub battles: u32,
    pub player_turns: u32,
}

impl Log {
    pub fn new(depth: Depth) -> Self {
        let traces = depth >= Depth::Events;
        Self { depth, heard: EnumMap::from_fn(|_| traces), is_attentive: traces, ..Self::default() }
    }

    /// For the scenario's own rules.
    pub fn make_room(&mut self, factions: PlayerSet, registry: &Registry) {
        let (actions, causes) = (registry.action_names.len(), registry.causes.len());
        if causes == 0 {
            return;
        }
        self.missions_by_level.iter_mut().for_each(|counts| counts.make_room(actions));
        for faction in factions {
            self.honor[faction].make_room(causes);
            self.actions[faction].make_room(actions);
            self.missions[faction].make_room(actions);
            factions.for_each(|subject| self.standing[(faction, subject)].make_room(causes));
        }
    }

    pub fn listen(&mut self, listener: fn(&mut Game, &Happening), hears: impl Fn(EventKind) -> bool) {
        for &kind in EventKind::ALL.iter().filter(|&&kind| hears(kind)) {
            (self.heard[kind], self.is_attentive, self.listener) = (true, true, Some(listener));
        }
    }

    #[inline]
    pub fn hears(&self, kind: EventKind) -> bool {
        self.heard[kind]
    }

    #[inline]
    pub fn is_attentive(&self) -> bool {
        self.is_attentive
    }

    pub fn traces(&self) -> bool {
        self.depth >= Depth::Events
    }

    pub fn explains(&self) -> bool {
        self.depth >= Depth::Chronicle
    }

    pub fn wants_reasons(&self) -> bool {
        self.depth == Depth::Reasons
    }

    pub fn mission(&mut self, attempt: &Attempt, espionage: u8) {
        self.missions[attempt.actor][attempt.mission].add(attempt);
        self.missions_by_level[usize::from(espionage)][attempt.mission].add(attempt);
    }

    #[inline]
    pub fn attempt(&mut self, actor: PlayerId, kind: ActionKind, gold: f64) {
        let count = &mut self.actions[actor][kind];
        count.attempts += 1;
        count.gold += gold;
    }
}
