//! Provinces changing hands: by any means, by revolt, and the end of a faction that loses its last.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    /// The chance of a revolt, in percent, in a province of `owner` at some loyalty.
    #[inline]
    pub fn unrest(&self, owner: PlayerId, id: ProvinceId, loyalty: f64, units: u32) -> f64 {
        let inputs = inputs::Revolt { loyalty, units: units.into() };
        self.scene_of(owner).at(id).eval(&self.rules_of(owner).loyalty.revolt, inputs)
    }
}

impl Game<'_> {
    /// Loyalty recovers in the first `count` of a faction's provinces, from the last, as far as one that may revolt:
    /// its place and its unrest.
    #[inline(never)]
    fn calm_until_unrest(&mut self, faction: PlayerId, count: usize) -> Option<(usize, f64)> {
        let LoyaltyRules { recovery, ref revolt, .. } = self.rules[faction].loyalty;
        // Above this loyalty there is no unrest, with or without troops.
        let calm = match revolt.as_weighted_sum() {
            Some(([loyalty, units], constant)) if loyalty < 0.0 && units <= 0.0 => constant / -loyalty + 1e-9,
            _ => FULL_LOYALTY,
        };
        let held = &self.realms[faction].holdings.provinces;
        for (place, &id) in held[..count.min(held.len())].iter().enumerate().rev() {
            let loyalty = self.provinces[id].land.loyalty;
            let unrest = if loyalty < lesser(calm, FULL_LOYALTY) {
                self.truth(faction).unrest(faction, id, loyalty, self.troops_in(id).count())
            } else {
                0.0
            };
            self.provinces[id].land.loyalty = lesser(loyalty + recovery, FULL_LOYALTY);
            if unrest > 0.0 {
                return Some((place, unrest));
            }
        }
        None
    }

    /// Troops that are no longer welcome go to their faction's nearest province.
    fn change_owner(&mut self, id: ProvinceId, to: Option<PlayerId>, how: Transfer) {
        let from = self.owner(id);
        self.disturb(id);
        self.set_owner(id, to);
        self.note(|| GameEvent::Province { id, from, to, how });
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
    }

    pub fn renew_provinces(&mut self, faction: PlayerId) {
        for &id in &self.realms[faction].holdings.provinces {
            let province = &mut self.provinces[id];
            (province.levied, province.trained_spy, province.trained_inquisitor) = (0, false, false);
            province.land.shielded = false;
        }
    }

    fn eliminate(&mut self, faction: PlayerId) {
        self.note(|| GameEvent::Eliminated { faction });
        ArmyId::all(faction).for_each(|army| _ = self.remove_army(army));
        for rival in self.rivals(faction) {
            self.set_status(faction, rival, Status::Neutral);
            self.captives[(faction, rival)] = Default::default();
            self.captives[(rival, faction)] = Default::default();
        }
        self.living.set(faction, false);
        self.void_promises(|_, promise| promise.concerns(faction));
        self.delayed.retain(|delayed| delayed.from != faction && delayed.to != faction);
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

impl Context<'_, '_> {
    /// Hands a province over, and asks its new owner about any titles there.
    pub fn transfer(&mut self, id: ProvinceId, to: Option<PlayerId>, how: Transfer) {
        self.change_owner(id, to, how);
        self.review_titles(id);
    }

    /// From the newest province to the oldest. A faction's last never revolts, so somebody is always left to win.
    pub fn test_loyalty(&mut self, faction: PlayerId) {
        let mut untested = self.realms[faction].holdings.provinces.len();
        while let Some((place, unrest)) = self.calm_until_unrest(faction, untested) {
            untested = place;
            let held = &self.realms[faction].holdings.provinces;
            if let Some(&id) = held.get(place).filter(|_| held.len() > 1) {
                self.risk_revolt(faction, id, unrest);
            }
        }
    }

    fn risk_revolt(&mut self, owner: PlayerId, id: ProvinceId, unrest: f64) {
        let chance = Chance::percent(unrest * self.revolt_factor(id));
        if self.dice(owner, Mechanic::Loyalty, id.index()).hits(chance) {
            self.transfer(id, None, Transfer::Revolt);
        }
    }
}
