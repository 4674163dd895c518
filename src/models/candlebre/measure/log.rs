//! What the rules report as a game is played: running totals always, and each happening when it is traced.

use enum_map::EnumMap;

use crate::models::candlebre::{
    economy::research::LEVELS,
    espionage::mission::Attempt,
    fate::CardId,
    land::Transfer,
    players::{Course, Weighed},
    prelude::*,
    relations::promises::Promise,
    variants::murder::Assault,
    view::Terms,
    war::battle::{Battle, Defeat, Role},
};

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

#[derive(Clone, Debug)]
pub enum Happening {
    Honor {
        faction: Faction,
        cause: HonorCause,
        change: f64,
        now: f64,
    },
    Standing {
        holder: Faction,
        subject: Faction,
        cause: StandingCause,
        change: f64,
        now: f64,
    },
    Action {
        actor: Faction,
        order: Order,
        gold: f64,
        chance: Option<Chance>,
        terms: Terms,
        outcome: Outcome,
        resumed: bool,
    },
    Mission {
        attempt: Attempt,
        terms: Terms,
    },
    Haul {
        actor: Faction,
        victim: Faction,
        what: &'static str,
        taken: f64,
    },
    SpyFound {
        finder: Faction,
        rival: Faction,
        province: ProvinceId,
        killed: bool,
    },
    Battle {
        battle: Battle,
        loser: Role,
        defeat: Defeat,
        rounds: u32,
    },
    LeaderCaptured {
        captor: Faction,
        owner: Faction,
    },
    LeaderEscaped {
        captor: Faction,
        owner: Faction,
    },
    Murder(Assault),
    Desertion {
        faction: Faction,
        deserters: u32,
    },
    Province {
        id: ProvinceId,
        from: Option<Faction>,
        to: Option<Faction>,
        how: Transfer,
    },
    Eliminated {
        faction: Faction,
    },
    Pact {
        a: Faction,
        b: Faction,
        was: Status,
        status: Status,
    },
    Promise {
        promise: Promise,
        kept: bool,
    },
    Discovery {
        faction: Faction,
        track: Track,
        level: u8,
    },
    Card {
        faction: Faction,
        card: CardId,
    },
    Choice {
        faction: Faction,
        question: Question,
        options: Vec<Weighed>,
    },
    /// A player that looks ahead has played out these courses, the obvious one first.
    Plan {
        faction: Faction,
        prospects: Vec<(Course, f64)>,
    },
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
    pub happenings: Vec<(u32, Happening)>,
    pub honor: ByFaction<EnumMap<HonorCause, Flow>>,
    pub standing: Box<ByPair<EnumMap<StandingCause, Flow>>>,
    pub actions: Box<ByFaction<EnumMap<ActionKind, ActionCount>>>,
    pub missions: Box<ByFaction<EnumMap<Mission, MissionCount>>>,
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
    pub fn note(&mut self, turn: u32, happening: impl FnOnce() -> Happening) {
        if self.traces() {
            self.happenings.push((turn, happening()));
        }
    }

    pub fn honor(&mut self, turn: u32, faction: Faction, cause: HonorCause, change: f64, now: f64) {
        self.honor[faction][cause].add(change);
        self.note(turn, || Happening::Honor { faction, cause, change, now });
    }

    pub fn standing(
        &mut self,
        turn: u32,
        holder: Faction,
        subject: Faction,
        cause: StandingCause,
        change: f64,
        now: f64,
    ) {
        self.standing[(holder, subject)][cause].add(change);
        self.note(turn, || Happening::Standing { holder, subject, cause, change, now });
    }

    pub fn mission(&mut self, turn: u32, attempt: Attempt, espionage: u8, terms: Terms) {
        self.missions[attempt.actor][attempt.mission].add(&attempt);
        self.missions_by_level[usize::from(espionage)][attempt.mission].add(&attempt);
        self.note(turn, || Happening::Mission { attempt, terms });
    }

    #[inline]
    pub fn attempt(&mut self, actor: Faction, kind: ActionKind, gold: f64) {
        let count = &mut self.actions[actor][kind];
        count.attempts += 1;
        count.gold += gold;
    }

    /// `entry` is where the action was traced, if it was.
    #[inline]
    pub fn close_action(&mut self, entry: Option<usize>, actor: Faction, kind: ActionKind, result: Outcome) {
        self.actions[actor][kind].successes += u32::from(result == Outcome::Success);
        if let Some((_, Happening::Action { outcome, .. })) = entry.map(|entry| &mut self.happenings[entry]) {
            *outcome = result;
        }
    }
}
