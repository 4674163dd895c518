//! Provincial improvements.

use crate::models::candlebre::{diplomacy::arrangements::Arrangement, game::Holdings, prelude::*};

named! {
    pub enum Building {
        Market, Library, Barracks, Fort, Tavern, Guild, Temple, Cathedral, InquisitorOffice, MageTower, SpyCell,
    }
}

impl Building {
    /// Each replaces the one before it, and the two lines cannot share a province.
    pub const DENS: &[Self] = &[Self::Tavern, Self::Guild];
    pub const HOLY: &[Self] = &[Self::Temple, Self::Cathedral, Self::InquisitorOffice];

    pub fn replaces(self) -> Option<Self> {
        match self {
            Self::Guild => Some(Self::Tavern),
            Self::Cathedral => Some(Self::Temple),
            Self::InquisitorOffice => Some(Self::Cathedral),
            _ => None,
        }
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
    fn has_room_for(self, building: Building) -> bool {
        match building {
            Building::Fort => true,
            Building::Tavern | Building::Temple => {
                !self.has_any(Building::DENS) && !self.has_any(Building::HOLY)
            }
            _ => building.replaces().map_or(!self.has(building), |old| self.has(old)),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Building> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let next = Building::ALL.get(left.trailing_zeros() as usize).copied();
            left &= left.wrapping_sub(1);
            next
        })
    }

    fn set(&mut self, building: Building, present: bool) {
        self.0 = self.0 & !(1 << building as u16) | u16::from(present) << building as u16;
    }
}

impl Holdings {
    pub fn count(&self, kinds: &[Building]) -> u32 {
        kinds.iter().map(|&kind| self.buildings[kind]).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pub province: ProvinceId,
    pub building: Building,
}

impl Action for Build {
    fn kind(&self) -> ActionKind {
        ActionKind::ALL[ActionKind::BuildMarket as usize + self.building as usize]
    }

    #[inline(always)]
    fn allowed(&self, view: &View) -> bool {
        let (land, rules) = (view.land(self.province), &view.rules.buildings);
        land.buildings.has_room_for(self.building)
            && (self.building != Building::Fort || land.fort < rules.max_fort)
            && land.owner == Some(view.me)
            && view.level(Track::Infrastructure) >= rules[self.building].infrastructure
            && view.level(Track::Espionage) >= rules[self.building].espionage
            && (self.building != Building::InquisitorOffice || view.own().clergy)
    }

    #[inline(always)]
    fn cost(&self, view: &View) -> Cost {
        let partners = view.pacts().partners(view.me, Arrangement::Guilders);
        let members = if partners.is_empty() { 0 } else { partners.size() + 1 };
        let discount = (members as f64 * view.rules.diplomacy.guilders.share).min(1.0);
        Cost::infrastructure(
            view.rules.buildings[self.building].cost * (1.0 - discount) * view.rules.difficulty.production,
        )
    }

    fn perform(&self, game: &mut Game, _: PlayerId, _: Chance) -> Outcome {
        game.erect(self.province, self.building);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("builds: {} in {}", self.building.words(), names.place(self.province))
    }
}

impl Game<'_> {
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
