//! Provinces, armies and cards, by number.

use super::{ActionKind, ActionSort, PlayerId};

pub const MAX_PROVINCES: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProvinceId(u16);

impl ProvinceId {
    pub fn nth(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        // The remainder lets the compiler drop bounds checks.
        usize::from(self.0) % MAX_PROVINCES
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CardId(pub u32);

/// An action that is written as data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionId {
    pub place: u8,
    pub kind: ActionKind,
    pub sort: ActionSort,
    /// The usual modifiers of its sort apply to its chance.
    pub is_modified: bool,
}

/// Whom and what the names `me.`, `rival.` and `province.` of a formula stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cast {
    pub me: PlayerId,
    pub rival: Option<PlayerId>,
    pub province: Option<ProvinceId>,
}

impl Cast {
    pub fn alone(me: PlayerId) -> Self {
        Self { me, rival: None, province: None }
    }
}

pub const MAX_ARMIES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArmyId {
    pub faction: PlayerId,
    slot: u8,
}

impl ArmyId {
    pub fn all(faction: PlayerId) -> impl Iterator<Item = Self> + Clone {
        (0..MAX_ARMIES as u8).map(move |slot| Self { faction, slot })
    }

    pub fn slot(self) -> usize {
        usize::from(self.slot) % MAX_ARMIES
    }

    fn bit(self) -> u32 {
        1 << (self.faction.place() * MAX_ARMIES + self.slot())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ArmySet(u32);

impl ArmySet {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn set(&mut self, army: ArmyId, member: bool) {
        self.0 = if member { self.0 | army.bit() } else { self.0 & !army.bit() };
    }
}

impl Iterator for ArmySet {
    type Item = ArmyId;

    fn next(&mut self) -> Option<ArmyId> {
        (self.0 != 0).then(|| {
            let lowest = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            ArmyId { faction: PlayerId::nth(lowest / MAX_ARMIES), slot: (lowest % MAX_ARMIES) as u8 }
        })
    }
}

impl FromIterator<ArmyId> for ArmySet {
    fn from_iter<I: IntoIterator<Item = ArmyId>>(armies: I) -> Self {
        Self(armies.into_iter().fold(0, |set, army| set | army.bit()))
    }
}
