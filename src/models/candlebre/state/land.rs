//! Provinces, and the totals that follow from who owns them.

use std::ops::{Index, IndexMut};

use super::Game;
use crate::models::candlebre::{rules::*, types::*};

/// The part of a province that everyone can see.
#[derive(Clone, Copy, Debug, Default)]
pub struct Land {
    pub owner: Option<PlayerId>,
    /// With its market, if any.
    pub income: f64,
    pub loyalty: f64,
    pub buildings: Buildings,
    pub fort: u8,
    /// Who draws a share of its income.
    pub titles: Option<PlayerId>,
    /// The owners of its neighbours.
    pub borders: PlayerSet,
    /// An intercession bars attacks until the owner's next turn.
    pub shielded: bool,
    /// The first turn in which armies may enter again, after a rebellion.
    pub closed_until: u32,
    /// The first turn in which the owner may keep troops here again, after promising not to.
    pub vacated_until: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Province {
    pub land: Land,
    pub garrison: Troops,
    pub armies: ArmySet,
    /// The troops of those armies.
    pub army_troops: Troops,
    /// How many of its neighbours each faction owns.
    pub neighbours: ByPlayer<u16>,
    /// The factions with a spy here.
    pub watchers: PlayerSet,
    /// Units raised since the owner's turn began.
    pub levied: u32,
    pub trained_spy: bool,
    pub trained_inquisitor: bool,
}

/// Room for the largest map, so that no look at a province needs a bounds check.
#[derive(Clone)]
pub struct Provinces(pub Box<[Province; MAX_PROVINCES]>);

impl Default for Provinces {
    fn default() -> Self {
        Self(vec![Province::default(); MAX_PROVINCES].try_into().expect("it was made this long"))
    }
}

impl Index<ProvinceId> for Provinces {
    type Output = Province;

    fn index(&self, id: ProvinceId) -> &Province {
        &self.0[id.index()]
    }
}

impl IndexMut<ProvinceId> for Provinces {
    fn index_mut(&mut self, id: ProvinceId) -> &mut Province {
        &mut self.0[id.index()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buildings(u16);

impl Buildings {
    pub fn has(self, building: Building) -> bool {
        self.0 >> building as u16 & 1 == 1
    }

    pub fn has_any(self, kinds: &[Building]) -> bool {
        self.0 & kinds.iter().fold(0, |mask, &kind| mask | 1 << kind as u16) != 0
    }

    /// Leaving aside the limit on fort levels.
    #[inline(always)]
    pub fn has_room_for(self, building: Building) -> bool {
        match building {
            Building::Fort => true,
            Building::Tavern | Building::Temple => {
                !self.has_any(Building::DENS) && !self.has_any(Building::HOLY)
            }
            _ => building.replaces().map_or(!self.has(building), |old| self.has(old)),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Building> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let next = Building::ALL.get(left.trailing_zeros() as usize).copied();
            left &= left.wrapping_sub(1);
            next
        })
    }

    pub fn set(&mut self, building: Building, present: bool) {
        self.0 = self.0 & !(1 << building as u16) | u16::from(present) << building as u16;
    }
}

pub const FULL_LOYALTY: f64 = 100.0;

/// The garrison of a province that nobody owns.
pub fn militia(book: &Rulebook, income: f64) -> Troops {
    let count = book.map.rules.neutral_garrison.eval(inputs::Income { income });
    Troops::of(Unit::Infantry, Troops::whole(count))
}

impl Game<'_> {
    /// Keeps the totals that depend on who owns what.
    pub fn set_owner(&mut self, id: ProvinceId, owner: Option<PlayerId>) {
        let previous = self.owner(id);
        self.alter_land(id, |land| land.owner = owner);
        if let Some(previous) = previous {
            let held = &mut self.realms[previous].holdings.provinces;
            if let Some(place) = held.iter().position(|&held| held == id) {
                held.remove(place);
            }
        }
        if let Some(owner) = owner {
            self.realms[owner].holdings.provinces.push(id);
        }
        for &next in self.book.map.neighbours(id) {
            let Province { land, neighbours, .. } = &mut self.provinces[next];
            if let Some(previous) = previous {
                neighbours[previous] -= 1;
                land.borders.set(previous, neighbours[previous] > 0);
            }
            if let Some(owner) = owner {
                neighbours[owner] += 1;
                land.borders.set(owner, true);
            }
            if let Some(neighbour) = self.owner(next) {
                self.count_border(previous, neighbour, -1);
                self.count_border(owner, neighbour, 1);
            }
        }
    }

    fn count_border(&mut self, one: Option<PlayerId>, other: PlayerId, change: i32) {
        let Some(one) = one.filter(|&one| one != other) else { return };
        for (faction, neighbour) in [(one, other), (other, one)] {
            let holdings = &mut self.realms[faction].holdings;
            holdings.frontiers[neighbour] += change;
            holdings.neighbours.set(neighbour, holdings.frontiers[neighbour] > 0);
        }
    }

    /// Changes a province's owner, buildings or titles, and its owner's totals with them.
    pub fn alter_land(&mut self, id: ProvinceId, change: impl FnOnce(&mut Land)) {
        let land = &mut self.provinces[id].land;
        if let Some(owner) = land.owner {
            let holdings = &mut self.realms[owner].holdings;
            holdings.income = (holdings.income - land.income).max(0.0);
            holdings.titled -= u32::from(land.titles.is_some());
            land.buildings.iter().for_each(|kind| holdings.buildings[kind] -= 1);
        }
        change(land);
        let rules = land.owner.map_or(&self.book.common, |owner| self.rules[owner]);
        let market = flag(land.buildings.has(Building::Market)) * rules.buildings[Building::Market].effect;
        let extra = self.declared.extra_income.get(id.index()).copied().unwrap_or(0.0);
        land.income = greater(self.book.map.income(id) * (1.0 + market) + extra, 0.0);
        if let Some(owner) = land.owner {
            let holdings = &mut self.realms[owner].holdings;
            holdings.income += land.income;
            holdings.titled += u32::from(land.titles.is_some());
            land.buildings.iter().for_each(|kind| holdings.buildings[kind] += 1);
        }
    }

    /// Prefers a province that the faction has not promised to keep empty.
    pub fn nearest_province(&self, faction: PlayerId, to: ProvinceId) -> Option<ProvinceId> {
        let vacated = |id: ProvinceId| self.provinces[id].land.vacated_until > self.turn;
        let held = self.realms[faction].holdings.provinces.iter().copied();
        held.min_by_key(|&id| u32::from(vacated(id)) << 16 | u32::from(self.book.map.distance(to, id)))
    }

    pub fn change_loyalty(&mut self, id: ProvinceId, change: f64) {
        let loyalty = &mut self.provinces[id].land.loyalty;
        *loyalty = (*loyalty + change).clamp(0.0, FULL_LOYALTY);
    }

    pub fn erect(&mut self, province: ProvinceId, building: Building) {
        self.alter_land(province, |land| {
            land.fort = land.fort.saturating_add(u8::from(building == Building::Fort));
            if let Some(old) = building.replaces() {
                land.buildings.set(old, false);
            }
            land.buildings.set(building, true);
        });
    }

    /// A fort loses one level; anything else is gone.
    pub fn raze(&mut self, province: ProvinceId, building: Building) {
        self.alter_land(province, |land| {
            land.fort -= u8::from(building == Building::Fort);
            land.buildings.set(building, building == Building::Fort && land.fort > 0);
        });
    }
}
