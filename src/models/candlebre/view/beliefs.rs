//! What a faction believes of things that it cannot see: a spy's report while it is fresh, and otherwise a
//! guess from what is public. The referee's view gives the truth instead.

use super::View;
use crate::models::candlebre::{state::*, types::*};

/// A rival is taken to have saved this many turns of influence or mana.
const TURNS_SAVED: f64 = 10.0;
/// A rival is taken to spend this share of its military income on upkeep.
const UPKEEP_LOAD: f64 = 0.6;
/// The share of a rival's units taken to be spread over its provinces as garrisons.
const GARRISON_SHARE: f64 = 0.3;
/// A wrong count persists this many turns, so that waiting does not average it away.
const FOG_TURNS: u32 = 8;

impl View<'_> {
    pub(super) fn knows(&self, faction: PlayerId) -> bool {
        self.all_seeing || faction == self.me
    }

    /// The dossier on a rival, if it has this secret fresh.
    pub fn report(&self, rival: PlayerId, secret: Secret) -> Option<&Dossier> {
        let dossier = &self.own().dossiers[rival];
        (self.turn() < dossier.fresh_until[secret]).then_some(dossier)
    }

    pub fn level_of(&self, faction: PlayerId, track: Track) -> u8 {
        if self.knows(faction) {
            return self.game.realms[faction].research.levels[track];
        }
        let dossier = &self.own().dossiers[faction];
        // What a rival was found studying is taken as learnt once the report is half way to stale.
        let learnt = dossier.studying == Some(track)
            && self.turn() + self.rules.fog.memory / 2 > dossier.fresh_until[Secret::Research];
        let reported = dossier.levels[track] + u8::from(learnt);
        let typical = self.own().research.levels.values().sum::<u8>() / 4;
        if self.report(faction, Secret::Research).is_some() { reported } else { reported.max(typical) }
    }

    pub fn gold_of(&self, faction: PlayerId, budget: Budget) -> f64 {
        if self.knows(faction) {
            return self.game.gold.of(faction, budget);
        }
        self.report(faction, Secret::Gold)
            .map_or(self.holdings(faction).income / 2.0, |dossier| dossier.gold[budget])
    }

    /// The research points that a faction bought in its last turn. A rival is taken to buy all that it may.
    pub fn funded_research(&self, faction: PlayerId) -> f64 {
        if self.knows(faction) {
            return self.game.realms[faction].accounts.funded;
        }
        let rules = &self.rules_of(faction).research;
        self.holdings(faction).income * rules.funding_share / rules.point_cost
    }

    pub fn influence_of(&self, faction: PlayerId) -> f64 {
        if self.knows(faction) {
            return self.game.realms[faction].influence;
        }
        let guess = || TURNS_SAVED * output(self.rules_of(faction), self.holdings(faction), Building::HOLY);
        self.report(faction, Secret::Influence).map_or_else(guess, |dossier| dossier.influence)
    }

    pub fn mana_of(&self, faction: PlayerId) -> f64 {
        if self.knows(faction) {
            return self.game.realms[faction].mana;
        }
        let guess =
            || TURNS_SAVED * output(self.rules_of(faction), self.holdings(faction), &[Building::MageTower]);
        self.report(faction, Secret::Mana).map_or_else(guess, |dossier| dossier.mana)
    }

    /// The honor that a rival could gain by playing the cards in its hand.
    pub fn honor_in_hand(&self, rival: PlayerId) -> f64 {
        self.report(rival, Secret::Cards).map_or(0.0, |dossier| dossier.honor_in_hand)
    }

    /// The spies and inquisitors that a faction keeps at home.
    pub fn guards_of(&self, faction: PlayerId) -> u32 {
        let staff = &self.game.realms[faction].staff;
        if self.knows(faction) { staff[Operative::Spy] + staff[Operative::Inquisitor] } else { 1 }
    }

    #[inline]
    pub fn troops_of(&self, faction: PlayerId) -> Troops {
        self.counted_troops(faction)
            .unwrap_or_else(|| Troops::of(Unit::Infantry, self.likely_infantry(faction)))
    }

    /// What a faction's units cost: the `military` of the formulas.
    pub fn military_value(&self, faction: PlayerId) -> f64 {
        let units = &self.rules_of(faction).units;
        match self.counted_troops(faction) {
            Some(army) => units.value(army),
            None => f64::from(self.likely_infantry(faction)) * units[Unit::Infantry].cost,
        }
    }

    #[inline(always)]
    fn counted_troops(&self, faction: PlayerId) -> Option<Troops> {
        if self.all_seeing || self.friends().has(faction) {
            return Some(self.game.troops_of(faction));
        }
        self.report(faction, Secret::Military).map(|dossier| dossier.troops)
    }

    fn likely_infantry(&self, faction: PlayerId) -> u32 {
        let rules = self.rules_of(faction);
        let budget = self.holdings(faction).income * rules.economy.military_share;
        Troops::whole(UPKEEP_LOAD * budget / rules.units.upkeep.max(1.0))
    }

    /// Whether it has any sight of the troops in a province. Allies share their maps.
    pub fn sees(&self, id: ProvinceId) -> bool {
        let (land, friends) = (self.land(id), self.friends());
        friends.includes(land.owner) | !(land.borders & friends).is_empty() | self.watches(id)
    }

    /// Whether a leader is seen in a province.
    pub fn sees_army_in(&self, id: ProvinceId) -> bool {
        !self.game.provinces[id].armies.is_empty() && self.sees(id)
    }

    #[inline(always)]
    pub fn troops_in(&self, id: ProvinceId) -> Troops {
        if self.all_seeing || self.is_friendly(id) {
            self.game.troops_in(id)
        } else {
            self.count_strangers(id)
        }
    }

    #[inline(never)]
    fn count_strangers(&self, id: ProvinceId) -> Troops {
        let land = self.land(id);
        let error = if self.watches(id) {
            flag(self.game.is_misled(self.me, id)) * self.rules.espionage.double_agent.error
        } else if self.sees(id) {
            self.rules.fog.border_error
        } else {
            return land
                .owner
                .map_or_else(|| militia(self.book(), land.income), |owner| self.likely_garrison(owner));
        };
        if error == 0.0 {
            return self.game.troops_in(id);
        }
        // A turned spy makes up a new figure every turn.
        let epoch = if self.watches(id) { self.turn() } else { self.turn() / FOG_TURNS };
        self.game.troops_in(id).miscounted(1.0 + error * self.game.dice.fog_noise(epoch, self.me, id))
    }

    fn likely_garrison(&self, owner: PlayerId) -> Troops {
        let each = f64::from(self.troops_of(owner).count()) / self.holdings(owner).provinces.len() as f64;
        Troops::of(Unit::Infantry, Troops::whole(GARRISON_SHARE * each))
    }
}
