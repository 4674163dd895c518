//! What binds two factions: their pact, promises, past dealings and letters that await a reply.

use enum_map::EnumMap;

use crate::models::candlebre::{orders::*, types::*};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    War,
    #[default]
    Neutral,
    Peace,
    Alliance,
    Vassalage {
        lord: PlayerId,
    },
}

impl Status {
    pub fn is_allied(self) -> bool {
        matches!(self, Self::Alliance | Self::Vassalage { .. })
    }

    pub fn is_treaty(self) -> bool {
        self == Self::Peace || self.is_allied()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::War => "war",
            Self::Neutral => "neutral",
            Self::Peace => "peace",
            Self::Alliance => "alliance",
            Self::Vassalage { .. } => "vassalage",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pact {
    pub status: Status,
    pub since: u32,
    /// The last turn of a peace, or of a war in which nobody attacks again.
    pub until: u32,
    /// Honor that both sides have gained by keeping it.
    pub earned: f64,
    /// What rests on an alliance keeps accounts of its own.
    pub arrangements: EnumMap<Arrangement, Tenure>,
    pub vassalage: Tenure,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tenure {
    pub since: u32,
    pub earned: f64,
}

impl Pact {
    /// By the treaty and by all that rests on it.
    pub fn all_earned(&self) -> f64 {
        self.arrangements
            .values()
            .fold(self.earned + self.vassalage.earned, |sum, tenure| sum + tenure.earned)
    }
}

/// A pair has one pact, so it is mutual by construction.
#[derive(Clone, Default)]
pub struct Pacts {
    pacts: ByPair<Pact>,
    allies: ByPlayer<PlayerSet>,
    enemies: ByPlayer<PlayerSet>,
    treaties: ByPlayer<PlayerSet>,
    vassals: ByPlayer<PlayerSet>,
    partners: ByPlayer<EnumMap<Arrangement, PlayerSet>>,
}

impl Pacts {
    pub fn between(&self, a: PlayerId, b: PlayerId) -> &Pact {
        &self.pacts[(a.min(b), a.max(b))]
    }

    pub fn between_mut(&mut self, a: PlayerId, b: PlayerId) -> &mut Pact {
        &mut self.pacts[(a.min(b), a.max(b))]
    }

    pub fn status(&self, a: PlayerId, b: PlayerId) -> Status {
        self.between(a, b).status
    }

    /// Lords and vassals included.
    pub fn allies(&self, faction: PlayerId) -> PlayerSet {
        self.allies[faction]
    }

    pub fn enemies(&self, faction: PlayerId) -> PlayerSet {
        self.enemies[faction]
    }

    /// Those that it is at peace or allied with.
    pub fn treaties(&self, faction: PlayerId) -> PlayerSet {
        self.treaties[faction]
    }

    pub fn vassals(&self, lord: PlayerId) -> PlayerSet {
        self.vassals[lord]
    }

    pub fn has_any_vassal(&self) -> bool {
        self.vassals != ByPlayer::default()
    }

    pub fn is_vassal(&self, faction: PlayerId) -> bool {
        self.allies[faction].into_iter().any(|ally| self.vassals[ally].has(faction))
    }

    pub fn partners(&self, faction: PlayerId, arrangement: Arrangement) -> PlayerSet {
        self.partners[faction][arrangement]
    }

    pub fn arrange(&mut self, a: PlayerId, b: PlayerId, arrangement: Arrangement, in_force: bool) {
        self.partners[a][arrangement].set(b, in_force);
        self.partners[b][arrangement].set(a, in_force);
    }

    pub fn set(&mut self, a: PlayerId, b: PlayerId, status: Status, turn: u32) {
        let pact = self.between_mut(a, b);
        // Vassalage deepens an alliance; anything else starts afresh.
        if !(pact.status.is_allied() && status.is_allied()) {
            *pact = Pact { since: turn, ..Pact::default() };
        }
        (pact.status, pact.vassalage) = (status, Tenure { since: turn, earned: 0.0 });
        for (one, other) in [(a, b), (b, a)] {
            self.allies[one].set(other, status.is_allied());
            self.enemies[one].set(other, status == Status::War);
            self.treaties[one].set(other, status.is_treaty());
            self.vassals[one].set(other, status == Status::Vassalage { lord: one });
        }
        if !status.is_allied() {
            Arrangement::ALL.iter().for_each(|&arrangement| self.arrange(a, b, arrangement, false));
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Promise {
    pub by: PlayerId,
    pub to: PlayerId,
    pub duty: Duty,
    /// Its last turn.
    pub until: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duty {
    Pay {
        gold: f64,
        instalments: u32,
    },
    Attack(PlayerId),
    /// A battle plan.
    Assault(ProvinceId),
    Spare(PlayerId),
}

impl Promise {
    pub fn concerns(&self, faction: PlayerId) -> bool {
        let about = matches!(self.duty, Duty::Attack(target) | Duty::Spare(target) if target == faction);
        about || self.by == faction || self.to == faction
    }
}

/// What one faction has done with, or holds against, another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dealings {
    /// Its record of past dealings with the other.
    pub regard: f64,
    /// It keeps a herald at the other's court.
    pub herald: bool,
    pub last_letter: u32,
    /// How many of its overtures in a row have come to nothing, and the turn of the last.
    pub refusals: u32,
    pub last_refusal: u32,
    /// The first turn in which it may again demand tribute or propose a league.
    pub next_envoy: u32,
    pub last_gift: f64,
    /// The last turn in which it broke a treaty with the other.
    pub broke_treaty_in: Option<u32>,
    /// Honor that the other is to gain at its expense, by embarrassments that it has yet to answer.
    pub embarrassment: f64,
    pub stood_down: bool,
    /// The other attacked it after they stood down together, so it never will again.
    pub distrusts_stand_down: bool,
}

/// An overture whose recipient kept it waiting until the sender's next turn.
#[derive(Clone, Copy, Debug)]
pub struct Delayed {
    pub from: PlayerId,
    pub to: PlayerId,
    pub offer: Order,
    pub aid: EnumMap<Boost, f64>,
}
