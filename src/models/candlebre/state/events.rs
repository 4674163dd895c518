//! What can happen in a game, as a trace records it.

use super::{Battle, Promise, Quantity, Status};
use crate::{
    mechanics::murder::{rules::Awareness, scene::Outcome as Fate},
    models::candlebre::{orders::*, types::*},
};

#[derive(Clone, Debug)]
pub enum GameEvent {
    Honor {
        faction: PlayerId,
        cause: HonorCause,
        change: f64,
        now: f64,
    },
    Standing {
        holder: PlayerId,
        subject: PlayerId,
        cause: StandingCause,
        change: f64,
        now: f64,
    },
    Action {
        actor: PlayerId,
        order: Order,
        kind: ActionKind,
        target: Option<PlayerId>,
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
    CalledOff {
        mission: Mission,
        actor: PlayerId,
        target: Option<PlayerId>,
    },
    /// A trigger took effect.
    Triggered {
        trigger: usize,
        faction: PlayerId,
    },
    /// An effect changed a number that has no ledger, or such a change wore off.
    Changed {
        quantity: Quantity,
        change: f64,
        cause: HonorCause,
        wore_off: bool,
    },
    /// An action that took turns, and is no mission, was resolved.
    Resolved {
        actor: PlayerId,
        order: Enact,
        chance: Option<Chance>,
        success: bool,
    },
    Haul {
        actor: PlayerId,
        victim: PlayerId,
        what: &'static str,
        taken: f64,
    },
    SpyFound {
        finder: PlayerId,
        rival: PlayerId,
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
        captor: PlayerId,
        owner: PlayerId,
    },
    LeaderEscaped {
        captor: PlayerId,
        owner: PlayerId,
    },
    Murder(Assault),
    Desertion {
        faction: PlayerId,
        deserters: u32,
    },
    Province {
        id: ProvinceId,
        from: Option<PlayerId>,
        to: Option<PlayerId>,
        how: Transfer,
    },
    Eliminated {
        faction: PlayerId,
    },
    Pact {
        a: PlayerId,
        b: PlayerId,
        was: Status,
        status: Status,
        broke_treaty: bool,
    },
    Promise {
        promise: Promise,
        kept: bool,
    },
    /// An ally says where it means to attack, and perhaps where the listener should.
    Plan {
        ally: PlayerId,
        listener: PlayerId,
        province: ProvinceId,
        advice: Option<ProvinceId>,
    },
    Discovery {
        faction: PlayerId,
        track: Track,
        level: u8,
    },
    Card {
        faction: PlayerId,
        card: CardId,
    },
    /// What a player weighed.
    Reason {
        faction: PlayerId,
        reason: Reason,
    },
}

/// The named parts of a chance, in percentage points.
pub type Terms = Vec<(String, f64)>;

/// A resolved mission.
#[derive(Clone, Copy, Debug)]
pub struct Attempt {
    pub mission: Mission,
    pub actor: PlayerId,
    pub target: Option<PlayerId>,
    pub chance: Chance,
    pub success: bool,
    pub caught: bool,
}

/// How an attempt went, for the log.
#[derive(Clone, Copy, Debug)]
pub struct Assault {
    pub actor: PlayerId,
    pub victim: PlayerId,
    pub awareness: Awareness,
    pub fate: Fate,
}

impl Assault {
    /// Its name as an event, and what becomes of the victim.
    pub fn words(self) -> (&'static str, &'static str) {
        match self.fate {
            Fate::Foiled => ("murder_foiled", "is saved by the guards"),
            Fate::Clean => ("murder_clean", "dies, and nobody knows by whose hand"),
            Fate::Dirty => ("murder_dirty", "dies, but raises the alarm"),
            Fate::Unnoticed => ("murder_unnoticed", "lives, and notices nothing"),
            Fate::Survived => ("murder_survived", "lives, and strikes back in vain"),
            Fate::Avenged => ("murder_avenged", "lives, and kills the murderer"),
        }
    }
}

/// A player's account of one decision.
#[derive(Clone, Debug)]
pub enum Reason {
    Weighed {
        topic: Topic,
        options: Vec<Weighed>,
    },
    /// It played out these courses, the obvious one first. Each has the lead in provinces that it led to.
    LookedAhead(Vec<(Course, f64)>),
    /// A bot answered otherwise than its persona would.
    Overruled {
        topic: Topic,
        order: Option<Order>,
    },
}

/// An option that a player weighed. Amounts are in gold.
#[derive(Clone, Copy, Debug)]
pub struct Weighed {
    pub order: Order,
    pub worth: f64,
    pub chance: f64,
    pub gain: f64,
    pub loss: f64,
    /// All that it costs, as the player values that.
    pub price: f64,
    /// What it costs in coins.
    pub gold: f64,
    pub chosen: bool,
}

#[derive(Clone, Debug)]
pub enum Course {
    /// Playing as the persona of this name, or on as before.
    Strategy(Option<String>),
    /// A move by an army, or waiting.
    Move(Option<Order>),
}
