//! What the rules report as a game is played: running totals always, and each event when it is traced.

use enum_map::EnumMap;

use super::{Attempt, GameEvent, Terms};
use crate::models::candlebre::{orders::Outcome, types::*};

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
    fn add(&mut self, change: f64) {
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
    pub attempts: u32,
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
    /// Each with its turn.
    pub events: Vec<(u32, GameEvent)>,
    pub honor: ByPlayer<EnumMap<HonorCause, Flow>>,
    pub standing: Box<ByPair<EnumMap<StandingCause, Flow>>>,
    pub actions: Box<ByPlayer<EnumMap<ActionKind, ActionCount>>>,
    pub missions: Box<ByPlayer<EnumMap<Mission, MissionCount>>>,
    /// By the sender's level of Espionage when the mission was resolved.
    pub missions_by_level: Box<[EnumMap<Mission, MissionCount>; LEVELS]>,
    pub battles: u32,
    pub player_turns: u32,
}

impl Log {
    pub fn new(depth: Depth) -> Self {
        Self { depth, ..Self::default() }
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

    #[inline]
    pub fn note(&mut self, turn: u32, event: impl FnOnce() -> GameEvent) {
        if self.traces() {
            self.events.push((turn, event()));
        }
    }

    pub fn honor(&mut self, turn: u32, faction: PlayerId, cause: HonorCause, change: f64, now: f64) {
        self.honor[faction][cause].add(change);
        self.note(turn, || GameEvent::Honor { faction, cause, change, now });
    }

    pub fn standing(
        &mut self,
        turn: u32,
        holder: PlayerId,
        subject: PlayerId,
        cause: StandingCause,
        change: f64,
        now: f64,
    ) {
        self.standing[(holder, subject)][cause].add(change);
        self.note(turn, || GameEvent::Standing { holder, subject, cause, change, now });
    }

    pub fn mission(&mut self, turn: u32, attempt: Attempt, espionage: u8, terms: Terms) {
        self.missions[attempt.actor][attempt.mission].add(&attempt);
        self.missions_by_level[usize::from(espionage)][attempt.mission].add(&attempt);
        self.note(turn, || GameEvent::Mission { attempt, terms });
    }

    #[inline]
    pub fn attempt(&mut self, actor: PlayerId, kind: ActionKind, gold: f64) {
        let count = &mut self.actions[actor][kind];
        count.attempts += 1;
        count.gold += gold;
    }

    /// `entry` is where the action was traced, if it was.
    #[inline]
    pub fn close_action(&mut self, entry: Option<usize>, actor: PlayerId, kind: ActionKind, result: Outcome) {
        self.actions[actor][kind].successes += u32::from(result == Outcome::Success);
        if let Some((_, GameEvent::Action { outcome, .. })) = entry.map(|entry| &mut self.events[entry]) {
            *outcome = result;
        }
    }
}
