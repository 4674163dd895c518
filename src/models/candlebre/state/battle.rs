//! A battle under way, and the captives that battles leave.

use enum_map::EnumMap;

use crate::models::candlebre::types::*;

#[derive(Clone, Copy, Debug, Default)]
pub struct Side {
    pub faction: Option<PlayerId>,
    /// Its own and, for a defender, those of allies that stand there.
    pub armies: ArmySet,
    pub start: Troops,
    pub troops: Troops,
    /// Units that refused a bribe, and take no further part.
    pub aside: Troops,
    pub fallen: Troops,
    /// The faction's own leaders.
    pub leaders: u32,
    pub leaders_killed: u32,
    pub spies: u32,
    /// Spies that have yet to act in this round.
    pub spies_ready: u32,
    /// Spies that have been paid action points for bribing.
    pub spies_activated: u32,
    /// Only with `variants.strength_combat`.
    pub champion: Option<Champion>,
}

#[derive(Clone, Copy, Debug)]
pub struct Battle {
    pub province: ProvinceId,
    pub sides: EnumMap<Role, Side>,
}

impl Battle {
    pub fn role_of(&self, faction: PlayerId) -> Role {
        if self.sides[Role::Attacker].faction == Some(faction) { Role::Attacker } else { Role::Defender }
    }

    /// `faction`'s side, then the other.
    pub fn sides_for(&self, faction: PlayerId) -> (&Side, &Side) {
        let role = self.role_of(faction);
        (&self.sides[role], &self.sides[role.other()])
    }
}

/// The unit that won its side's last duel.
#[derive(Clone, Copy, Debug)]
pub struct Champion {
    pub unit: Unit,
    pub health: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Captives {
    pub troops: Troops,
    pub leaders: u32,
}

impl Captives {
    pub fn is_empty(&self) -> bool {
        self.troops.is_empty() & (self.leaders == 0)
    }

    pub fn heads(&self) -> u32 {
        self.troops.count() + self.leaders
    }
}
