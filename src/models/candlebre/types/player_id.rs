//! The players of one game, and containers indexed by them.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

pub const MAX_PLAYERS: usize = 8;

/// A faction, numbered by its place in this game's turn order. That order is drawn by lot, so no tie that
/// the code breaks by number can favour one of the scenario's factions.
///
/// As an enum it needs no bounds check, and a province's owner, or the lack of one, takes a single byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlayerId {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sixth,
    Seventh,
    Eighth,
}

impl PlayerId {
    pub const fn nth(place: usize) -> Self {
        match place % MAX_PLAYERS {
            0 => Self::First,
            1 => Self::Second,
            2 => Self::Third,
            3 => Self::Fourth,
            4 => Self::Fifth,
            5 => Self::Sixth,
            6 => Self::Seventh,
            _ => Self::Eighth,
        }
    }

    pub fn place(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerSet(u8);

impl PlayerSet {
    pub const NONE: Self = Self(0);

    pub fn first(count: usize) -> Self {
        Self(((1u16 << count) - 1) as u8)
    }

    pub fn only(faction: PlayerId) -> Self {
        Self(1 << faction.place())
    }

    pub fn has(self, faction: PlayerId) -> bool {
        self & Self::only(faction) != Self::NONE
    }

    /// Whether there is an owner, and it is a member.
    pub fn includes(self, owner: Option<PlayerId>) -> bool {
        u16::from(self.0) >> owner.map_or(MAX_PLAYERS, PlayerId::place) & 1 == 1
    }

    pub fn without(self, faction: PlayerId) -> Self {
        self - Self::only(faction)
    }

    pub fn set(&mut self, faction: PlayerId, member: bool) {
        *self = if member { *self | Self::only(faction) } else { self.without(faction) };
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn size(self) -> usize {
        // Plain x86-64 has no instruction that counts bits.
        const SIZES: [u8; 256] = {
            let (mut sizes, mut set) = ([0; 256], 0);
            while set < 256 {
                sizes[set] = set.count_ones() as u8;
                set += 1;
            }
            sizes
        };
        SIZES[usize::from(self.0)].into()
    }

    /// The member whose turn it is, when members take turns.
    pub fn in_rotation(mut self, step: usize) -> Option<PlayerId> {
        self.nth(step.checked_rem(self.size())?)
    }

    /// The same, but beginning with whoever moves next after `me`. Were all to count from the first to move, they would
    /// all turn to one rival at once, and some places in the turn order would be luckier than the rules make them.
    #[inline]
    pub fn in_rotation_after(self, me: PlayerId, step: usize) -> Option<PlayerId> {
        self.in_rotation(step + (self & Self::first(me.place())).size())
    }
}

impl Iterator for PlayerSet {
    type Item = PlayerId;

    fn next(&mut self) -> Option<PlayerId> {
        (self.0 != 0).then(|| {
            let lowest = PlayerId::nth(self.0.trailing_zeros() as usize);
            self.0 &= self.0 - 1;
            lowest
        })
    }
}

impl FromIterator<PlayerId> for PlayerSet {
    fn from_iter<I: IntoIterator<Item = PlayerId>>(factions: I) -> Self {
        factions.into_iter().fold(Self::NONE, |set, faction| set | Self::only(faction))
    }
}

impl BitAnd for PlayerSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PlayerSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for PlayerSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPlayer<T>([T; MAX_PLAYERS]);

impl<T> ByPlayer<T> {
    pub fn from_fn(mut make: impl FnMut(PlayerId) -> T) -> Self {
        Self(std::array::from_fn(|place| make(PlayerId::nth(place))))
    }
}

impl<T> Index<PlayerId> for ByPlayer<T> {
    type Output = T;

    fn index(&self, faction: PlayerId) -> &T {
        &self.0[faction.place()]
    }
}

impl<T> IndexMut<PlayerId> for ByPlayer<T> {
    fn index_mut(&mut self, faction: PlayerId) -> &mut T {
        &mut self.0[faction.place()]
    }
}

/// One value for each ordered pair.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ByPair<T>(ByPlayer<ByPlayer<T>>);

impl<T> Index<(PlayerId, PlayerId)> for ByPair<T> {
    type Output = T;

    fn index(&self, (first, second): (PlayerId, PlayerId)) -> &T {
        &self.0[first][second]
    }
}

impl<T> IndexMut<(PlayerId, PlayerId)> for ByPair<T> {
    fn index_mut(&mut self, (first, second): (PlayerId, PlayerId)) -> &mut T {
        &mut self.0[first][second]
    }
}
