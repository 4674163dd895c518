//! Armies follow a leader. Only they move; garrisons stay where they are raised or left.

use super::Game;
use crate::models::candlebre::types::*;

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
    /// The factions with a spy in its ranks, who is listed among their agents.
    pub infiltrators: PlayerSet,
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

    pub fn place_army(&mut self, id: ArmyId, army: Army) {
        let province = &mut self.provinces[army.at];
        province.armies.set(id, true);
        province.army_troops += army.troops;
        self.realms[id.faction].armies[id.slot()] = Some(army);
    }

    pub fn remove_army(&mut self, id: ArmyId) -> Option<Army> {
        let army = self.realms[id.faction].armies[id.slot()].take()?;
        let province = &mut self.provinces[army.at];
        province.armies.set(id, false);
        province.army_troops = province.army_troops.without(army.troops);
        Some(army)
    }

    pub fn move_army(&mut self, id: ArmyId, to: ProvinceId) {
        if let Some(army) = self.remove_army(id) {
            let infiltrators =
                army.infiltrators.filter(|&master| self.move_agent(master, army.at, to)).collect();
            self.place_army(
                id,
                Army { at: to, busy_until: army.busy_until.max(self.turn), infiltrators, ..army },
            );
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

    pub fn give_troops(&mut self, from: PlayerId, to: PlayerId, unit: Unit, count: u32) -> Troops {
        let troops = Troops::of(unit, self.take_troops(from, unit, count));
        self.reinforce(to, troops);
        troops
    }

    /// They join its first army or, if it has none, a garrison.
    pub fn reinforce(&mut self, faction: PlayerId, troops: Troops) {
        match ArmyId::all(faction).find(|&id| self.army(id).is_some()) {
            Some(id) => self.update_army(id, |army| army.troops += troops),
            None => self.station(faction, ProvinceId::default(), troops),
        }
    }
}
