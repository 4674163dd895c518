//! Armies, the armies that follow a leader. Only they move; garrisons stay where they are raised or left.

use super::troops::Troops;
use crate::models::candlebre::prelude::*;

pub const MAX_ARMIES: usize = 4;
/// The fastest unit's moves, and one for the roads.
pub const MAX_STEPS: usize = 4;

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

#[derive(Clone, Copy, Debug, Default)]
pub struct Army {
    pub at: ProvinceId,
    pub troops: Troops,
    pub spies: u32,
    /// Provinces that it may still enter this turn.
    pub moves: u8,
    /// The first turn in which it may move again after an attack.
    pub rested_by: u32,
    /// The last turn in which it marched, fought or rested after a fight.
    pub busy_until: u32,
    /// A province that it has agreed with an ally to attack.
    pub objective: Option<ProvinceId>,
}

impl Game<'_> {
    pub fn army(&self, id: ArmyId) -> Option<&Army> {
        self.realms[id.faction].armies[id.slot()].as_ref()
    }

    /// For any change but of place.
    pub fn update_army(&mut self, id: ArmyId, change: impl FnOnce(&mut Army)) {
        if let Some(army) = &mut self.realms[id.faction].armies[id.slot()] {
            let before = army.troops;
            change(army);
            let army_troops = &mut self.provinces[army.at].army_troops;
            *army_troops = army_troops.without(before) + army.troops;
        }
    }

    /// With every leader's place taken, the troops join the garrison instead.
    pub fn raise_army(&mut self, faction: PlayerId, at: ProvinceId, troops: Troops) {
        match ArmyId::all(faction).find(|&id| self.army(id).is_none()) {
            Some(id) => self.place_army(id, Army { at, troops, busy_until: self.turn, ..Army::default() }),
            None => self.provinces[at].garrison += troops,
        }
    }

    fn place_army(&mut self, id: ArmyId, army: Army) {
        let province = &mut self.provinces[army.at];
        province.armies.0 |= id.bit();
        province.army_troops += army.troops;
        self.realms[id.faction].armies[id.slot()] = Some(army);
    }

    pub fn remove_army(&mut self, id: ArmyId) -> Option<Army> {
        let army = self.realms[id.faction].armies[id.slot()].take()?;
        let province = &mut self.provinces[army.at];
        province.armies.0 &= !id.bit();
        province.army_troops = province.army_troops.without(army.troops);
        Some(army)
    }

    pub fn move_army(&mut self, id: ArmyId, to: ProvinceId) {
        if let Some(army) = self.remove_army(id) {
            self.place_army(id, Army { at: to, busy_until: army.busy_until.max(self.turn), ..army });
        }
    }

    /// An army without its leader becomes the garrison of the nearest province, and its spies go home.
    pub fn disband_army(&mut self, id: ArmyId) {
        let Some(army) = self.remove_army(id) else { return };
        self.station(id.faction, army.at, army.troops);
        self.realms[id.faction].staff[Operative::Spy] += army.spies;
    }

    /// Adds troops to the garrison of the faction's province nearest to a place.
    pub fn station(&mut self, faction: PlayerId, near: ProvinceId, troops: Troops) {
        if let Some(home) = self.nearest_province(faction, near) {
            self.provinces[home].garrison += troops;
        }
    }

    /// Sends home every army that stands where it is no longer welcome.
    pub fn recall_stranded_armies(&mut self, faction: PlayerId) {
        for id in ArmyId::all(faction) {
            let Some(at) = self.army(id).map(|army| army.at) else { continue };
            if !self.view(faction).is_friendly(at) {
                match self.nearest_province(faction, at) {
                    Some(home) => self.move_army(id, home),
                    None => _ = self.remove_army(id),
                }
            }
        }
    }

    /// The garrison and every army there.
    #[inline]
    pub fn troops_in(&self, id: ProvinceId) -> Troops {
        let province = &self.provinces[id];
        province.garrison + province.army_troops
    }

    pub fn troops_of(&self, faction: PlayerId) -> Troops {
        let realm = &self.realms[faction];
        let garrisons: Troops = realm.holdings.provinces.iter().map(|&id| self.provinces[id].garrison).sum();
        garrisons + realm.armies.iter().flatten().map(|army| army.troops).sum()
    }

    /// Removes units, from garrisons before armies, and returns how many there were to remove.
    pub fn take_troops(&mut self, faction: PlayerId, unit: Unit, count: u32) -> u32 {
        let mut wanted = count;
        let mut draw_from = |troops: &mut Troops| {
            let taken = troops[unit].min(wanted);
            troops[unit] -= taken;
            wanted -= taken;
        };
        let held = &self.realms[faction].holdings.provinces;
        held.iter().for_each(|&id| draw_from(&mut self.provinces[id].garrison));
        ArmyId::all(faction).for_each(|id| self.update_army(id, |army| draw_from(&mut army.troops)));
        count - wanted
    }

    /// Hands units to another faction's first army or, if it has none, to a garrison.
    pub fn give_troops(&mut self, from: PlayerId, to: PlayerId, unit: Unit, count: u32) -> Troops {
        let troops = Troops::of(unit, self.take_troops(from, unit, count));
        match ArmyId::all(to).find(|&id| self.army(id).is_some()) {
            Some(id) => self.update_army(id, |army| army.troops += troops),
            None => self.station(to, ProvinceId::default(), troops),
        }
        troops
    }

    /// As an army sets out, it leaves or picks up units so that `keep` stay behind.
    pub fn set_out(&mut self, id: ArmyId, keep: u32) {
        let Some(&Army { at, troops, .. }) = self.army(id) else { return };
        let marching = self.view(id.faction).marching(id, keep);
        let garrison = &mut self.provinces[at].garrison;
        *garrison = (*garrison + troops).less(marching);
        self.update_army(id, |army| army.troops = marching);
    }

    pub fn campaign(&mut self, faction: PlayerId) {
        let rules = self.rules[faction];
        for id in ArmyId::all(faction) {
            if self.army(id).is_none_or(|army| self.turn < army.rested_by) {
                continue;
            }
            self.update_army(id, |army| army.moves = rules.units.pace(army.troops) + rules.war.roads);
            let marched = self.consult(faction, Question::Campaign(id)).is_some();
            if marched && self.army(id).is_some_and(|army| army.moves > 0) {
                self.consult(faction, Question::Assault(id));
            }
        }
    }
}

impl View<'_> {
    /// Its own or an ally's.
    #[inline]
    pub fn is_friendly(&self, id: ProvinceId) -> bool {
        self.friends().includes(self.land(id).owner)
    }

    #[inline]
    pub fn may_enter(&self, id: ProvinceId) -> bool {
        let land = self.land(id);
        self.is_friendly(id) & (self.turn() >= land.closed_until.max(land.vacated_until))
    }

    /// The troops that an army would set out with, leaving `keep` behind if the province is its own.
    pub fn marching(&self, id: ArmyId, keep: u32) -> Troops {
        let Some(army) = self.army(id) else { return Troops::default() };
        self.own_province(army.at).map_or(army.troops, |province| {
            let all = army.troops + province.garrison;
            all.less(all.first(keep))
        })
    }
}

/// A march through friendly provinces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct March {
    pub army: ArmyId,
    pub route: [ProvinceId; MAX_STEPS],
    pub steps: u8,
    pub keep: u32,
}

impl March {
    fn path(&self) -> &[ProvinceId] {
        &self.route[..MAX_STEPS.min(self.steps.into())]
    }

    fn destination(&self) -> ProvinceId {
        self.path().last().copied().unwrap_or_default()
    }
}

impl Action for March {
    fn kind(&self) -> ActionKind {
        ActionKind::March
    }

    fn allowed(&self, view: &View) -> bool {
        let step = |from, &to| (view.map().adjacent(from, to) && view.may_enter(to)).then_some(to);
        view.army(self.army).is_some_and(|army| {
            (1..=army.moves).contains(&self.steps) && self.path().iter().try_fold(army.at, step).is_some()
        })
    }

    fn perform(&self, game: &mut Game, _: PlayerId, _: Chance) -> Outcome {
        game.set_out(self.army, self.keep);
        game.move_army(self.army, self.destination());
        game.update_army(self.army, |army| army.moves -= self.steps);
        Outcome::Success
    }

    fn tell(&self, names: &Names) -> String {
        format!("marches army {} to {}", self.army.slot() + 1, names.place(self.destination()))
    }
}
