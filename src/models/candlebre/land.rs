//! Provinces changing hands: by any means, by revolt, and the end of a faction that loses its last.

use super::{
    game::{Land, Province, Provinces},
    prelude::*,
    rules::base::LoyaltyRules,
    setup::militia,
};

named! {
    pub enum Transfer { Conquest, Cession, Revolt, Rebellion, Subversion }
}

const FULL_LOYALTY: f64 = 100.0;

impl Provinces {
    /// Loyalty recovers in each, from the last, as far as the first that may revolt: its place and its unrest.
    #[inline(never)]
    fn calm_until_unrest(&mut self, held: &[ProvinceId], rules: &LoyaltyRules) -> Option<(usize, f64)> {
        let board = &mut *self.0;
        held.iter().enumerate().rev().find_map(|(place, id)| {
            let Province { land, garrison, army_troops, .. } = &mut board[id.index()];
            let loyalty = Some(land.loyalty).filter(|&loyalty| loyalty < FULL_LOYALTY)?;
            let unrest = rules
                .revolt
                .eval(inputs::Revolt { loyalty, units: (*garrison + *army_troops).count().into() });
            land.loyalty = (loyalty + rules.recovery).clamp(0.0, FULL_LOYALTY);
            (unrest > 0.0).then_some((place, unrest))
        })
    }
}

impl Game<'_> {
    /// Hands a province over. Troops that are no longer welcome go to their faction's nearest province.
    pub fn transfer(&mut self, id: ProvinceId, to: Option<PlayerId>, how: Transfer) {
        let from = self.owner(id);
        self.disturb(id);
        self.set_owner(id, to);
        self.log.note(self.turn, || GameEvent::Province { id, from, to, how });
        let garrison = std::mem::take(&mut self.provinces[id].garrison);
        if let Some(refuge) =
            from.filter(|_| !garrison.is_empty()).and_then(|loser| self.nearest_province(loser, id))
        {
            self.provinces[refuge].garrison += garrison;
        }
        for army in self.provinces[id].armies {
            self.recall_stranded_armies(army.faction);
        }
        let province = &mut self.provinces[id];
        (province.land.shielded, province.land.vacated_until) = (false, 0);
        match to {
            Some(owner) => {
                province.land.loyalty = self.rules[owner].loyalty.conquered;
                self.recall_agents(owner, id);
            }
            None => province.garrison = militia(self.book, province.land.income),
        }
        if let Some(loser) = from.filter(|&loser| self.realms[loser].holdings.provinces.is_empty()) {
            self.eliminate(loser);
        }
        self.review_titles(id);
    }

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
            holdings
                .buildings
                .iter_mut()
                .for_each(|(kind, count)| *count -= u32::from(land.buildings.has(kind)));
        }
        change(land);
        let rules = land.owner.map_or(&self.book.common, |owner| self.rules[owner]);
        let market = flag(land.buildings.has(Building::Market)) * rules.buildings[Building::Market].effect;
        land.income = self.book.map.income(id) * (1.0 + market);
        if let Some(owner) = land.owner {
            let holdings = &mut self.realms[owner].holdings;
            holdings.income += land.income;
            holdings.titled += u32::from(land.titles.is_some());
            holdings
                .buildings
                .iter_mut()
                .for_each(|(kind, count)| *count += u32::from(land.buildings.has(kind)));
        }
    }

    /// Prefers a province that the faction has not promised to keep empty.
    pub fn nearest_province(&self, faction: PlayerId, to: ProvinceId) -> Option<ProvinceId> {
        let vacated = |id: ProvinceId| self.provinces[id].land.vacated_until > self.turn;
        let held = self.realms[faction].holdings.provinces.iter().copied();
        held.min_by_key(|&id| u32::from(vacated(id)) << 16 | u32::from(self.book.map.distance(to, id)))
    }

    pub fn renew_provinces(&mut self, faction: PlayerId) {
        for &id in &self.realms[faction].holdings.provinces {
            let province = &mut self.provinces[id];
            (province.levied, province.trained_spy, province.trained_inquisitor) = (0, false, false);
            province.land.shielded = false;
        }
    }

    pub fn change_loyalty(&mut self, id: ProvinceId, change: f64) {
        let loyalty = &mut self.provinces[id].land.loyalty;
        *loyalty = (*loyalty + change).clamp(0.0, FULL_LOYALTY);
    }

    /// From the newest province to the oldest. A faction's last never revolts, so somebody is always left to win.
    pub fn test_loyalty(&mut self, faction: PlayerId) {
        let mut untested = self.realms[faction].holdings.provinces.len();
        loop {
            let held = &self.realms[faction].holdings.provinces;
            let rules = &self.rules[faction].loyalty;
            let Some((place, unrest)) = self.provinces.calm_until_unrest(&held[..untested], rules) else {
                return;
            };
            untested = place;
            if held.len() > 1 {
                self.risk_revolt(faction, held[place], unrest);
            }
        }
    }

    fn risk_revolt(&mut self, owner: PlayerId, id: ProvinceId, unrest: f64) {
        let chance = Chance::percent(unrest * self.revolt_factor(id));
        if self.dice(owner, Mechanic::Loyalty).hits(chance) {
            self.transfer(id, None, Transfer::Revolt);
        }
    }

    fn eliminate(&mut self, faction: PlayerId) {
        self.log.note(self.turn, || GameEvent::Eliminated { faction });
        ArmyId::all(faction).for_each(|army| _ = self.remove_army(army));
        for rival in self.rivals(faction) {
            self.set_status(faction, rival, Status::Neutral);
            self.captives[(faction, rival)] = Default::default();
            self.captives[(rival, faction)] = Default::default();
        }
        self.living.set(faction, false);
        self.promises.retain(|promise| !promise.concerns(faction));
        self.delayed_letters.retain(|delayed| delayed.from != faction && delayed.letter.to != faction);
        self.agents[faction].clear();
        self.realms[faction].operations.clear();
        self.realms[faction].reception = None;
        for id in self.book.map.ids() {
            self.provinces[id].watchers.set(faction, false);
            if self.provinces[id].land.titles == Some(faction) {
                self.alter_land(id, |land| land.titles = None);
            }
        }
    }
}
