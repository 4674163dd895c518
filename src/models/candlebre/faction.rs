//! Factions within one game, and containers indexed by them.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

pub const MAX_FACTIONS: usize = 8;

/// A faction, numbered by its place in this game's turn order. That order is drawn by lot, so no tie that
/// the code breaks by number can favour one of the scenario's factions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faction(u8);

impl Faction {
    pub const fn nth(place: usize) -> Self {
        Self(place as u8)
    }

    pub fn place(self) -> usize {
        // The remainder lets the compiler drop bounds checks.
        usize::from(self.0) % MAX_FACTIONS
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Factions(u8);

impl Factions {
    pub const NONE: Self = Self(0);

    pub fn first(count: usize) -> Self {
        Self(((1u16 << count) - 1) as u8)
    }

    pub fn only(faction: Faction) -> Self {
        Self(1 << faction.place())
    }

    pub fn has(self, faction: Faction) -> bool {
        self & Self::only(faction) != Self::NONE
    }

    pub fn without(self, faction: Faction) -> Self {
        self - Self::only(faction)
    }

    pub fn set(&mut self, faction: Faction, member: bool) {
        *self = if member { *self | Self::only(faction) } else { self.without(faction) };
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn size(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The member whose turn it is, when members take turns.
    pub fn in_rotation(mut self, step: usize) -> Option<Faction> {
        self.nth(step.checked_rem(self.size())?)
    }
}

impl Iterator for Factions {
    type Item = Faction;

    fn next(&mut self) -> Option<Faction> {
        (self.0 != 0).then(|| {
            let lowest = Faction(self.0.trailing_zeros() as u8);
            self.0 &= self.0 - 1;
            lowest
        })
    }
}

impl FromIterator<Faction> for Factions {
    fn from_iter<I: IntoIterator<Item = Faction>>(factions: I) -> Self {
        factions.into_iter().fold(Self::NONE, |set, faction| set | Self::only(faction))
    }
}

impl BitAnd for Factions {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Factions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Factions {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByFaction<T>([T; MAX_FACTIONS]);

impl<T> ByFaction<T> {
    pub fn from_fn(mut make: impl FnMut(Faction) -> T) -> Self {
        Self(std::array::from_fn(|place| make(Faction::nth(place))))
    }
}

impl<T> Index<Faction> for ByFaction<T> {
    type Output = T;

    fn index(&self, faction: Faction) -> &T {
        &self.0[faction.place()]
    }
}

impl<T> IndexMut<Faction> for ByFaction<T> {
    fn index_mut(&mut self, faction: Faction) -> &mut T {
        &mut self.0[faction.place()]
    }
}

/// One value for each ordered pair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPair<T>(ByFaction<ByFaction<T>>);

impl<T> Index<(Faction, Faction)> for ByPair<T> {
    type Output = T;

    fn index(&self, (first, second): (Faction, Faction)) -> &T {
        &self.0[first][second]
    }
}

impl<T> IndexMut<(Faction, Faction)> for ByPair<T> {
    fn index_mut(&mut self, (first, second): (Faction, Faction)) -> &mut T {
        &mut self.0[first][second]
    }
}
