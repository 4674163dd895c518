//! How each number that an effect can name is changed. None leaves its range.

use crate::models::candlebre::actions::prelude::*;

impl Game<'_> {
    /// Unless it is `exact`, a change in honor or standing is weighted like any deed's.
    pub(super) fn shift(&mut self, quantity: Quantity, delta: f64, exact: bool, cause: Cause) {
        match quantity {
            Quantity::Faction(faction, _) if !self.living.has(faction) => {}
            Quantity::Faction(faction, FactionWord::Honor) if exact => {
                self.book_honor(faction, delta, cause.honor)
            }
            Quantity::Faction(faction, FactionWord::Honor) => self.change_honor(faction, delta, cause.honor),
            Quantity::Faction(faction, word) => self.shift_stock(faction, word, delta),
            Quantity::Standing { holder, subject } if exact => {
                self.shift_standing(holder, subject, delta, cause.standing)
            }
            Quantity::Standing { holder, subject } => {
                self.change_standing(holder, subject, delta, cause.standing)
            }
            Quantity::Regard { holder, subject } => {
                let (cap, regard) =
                    (self.rules[subject].relations.regard_cap, &mut self.dealings[(holder, subject)].regard);
                *regard = (*regard + delta).clamp(-cap, cap);
            }
            Quantity::Province(id, word) => self.shift_province(id, word, delta),
        }
    }

    fn shift_stock(&mut self, faction: PlayerId, word: FactionWord, delta: f64) {
        let realm = &mut self.realms[faction];
        let add = |stock: &mut f64| *stock = greater(*stock + delta, 0.0);
        match word {
            FactionWord::Income => realm.holdings.extra_income += delta.max(-realm.holdings.yields()),
            FactionWord::Influence => add(&mut realm.influence),
            FactionWord::Mana => add(&mut realm.mana),
            FactionWord::Research => add(&mut realm.research.points),
            FactionWord::SpyPoints => add(&mut realm.spy_points),
            FactionWord::Spies => {
                realm.staff[Operative::Spy] = Troops::whole(f64::from(realm.staff[Operative::Spy]) + delta)
            }
            FactionWord::Gold if delta < 0.0 => {
                self.gold.spend_from_both(faction, Budget::Infrastructure, -delta)
            }
            FactionWord::Gold | FactionWord::InfraGold | FactionWord::MilitaryGold => {
                let budget =
                    if word == FactionWord::MilitaryGold { Budget::Military } else { Budget::Infrastructure };
                self.gold.earn(faction, budget, delta);
                self.gold.spend(faction, budget, -delta);
            }
            FactionWord::Units if delta > 0.0 => {
                let room = Troops::whole(f64::MAX).saturating_sub(self.troops_of(faction).count());
                self.reinforce(faction, Troops::of(Unit::Infantry, Troops::whole(delta).min(room)));
            }
            FactionWord::Units => {
                let lose = |left: u32, &unit| left - self.take_troops(faction, unit, left);
                Unit::ALL.iter().fold(Troops::whole(-delta), lose);
            }
            _ => {
                let Some(track) = word.track() else { return };
                let level =
                    Troops::whole(f64::from(realm.research.levels[track]) + delta).min(MAX_LEVEL.into());
                realm.research.levels[track] = level as u8;
                realm
                    .research
                    .studying
                    .take_if(|studying| *studying == track && level == u32::from(MAX_LEVEL));
            }
        }
    }

    fn shift_province(&mut self, id: ProvinceId, word: ProvinceWord, delta: f64) {
        let land = self.provinces[id].land;
        match word {
            ProvinceWord::Income => {
                self.declared.extra_income[id.index()] += delta.max(-land.income);
                self.alter_land(id, |_| {});
            }
            ProvinceWord::Loyalty => self.change_loyalty(id, delta),
            ProvinceWord::Fort => {
                let most = land.owner.map_or(&self.book.common, |owner| self.rules[owner]).buildings.max_fort;
                let level = Troops::whole(f64::from(land.fort) + delta).min(most.max(land.fort).into()) as u8;
                (land.fort..level).for_each(|_| self.erect(id, Building::Fort));
                (level..land.fort).for_each(|_| self.raze(id, Building::Fort));
            }
            ProvinceWord::Units if delta > 0.0 => {
                let room = Troops::whole(f64::MAX).saturating_sub(self.troops_in(id).count());
                self.provinces[id].garrison += Troops::of(Unit::Infantry, Troops::whole(delta).min(room));
            }
            ProvinceWord::Units => {
                let mut left = Troops::whole(-delta);
                let mut thin = |troops: &mut Troops| {
                    let lost = troops.first(left);
                    (*troops, left) = (troops.less(lost), left - lost.count());
                };
                thin(&mut self.provinces[id].garrison);
                self.provinces[id]
                    .armies
                    .for_each(|army| self.update_army(army, |army| thin(&mut army.troops)));
            }
            ProvinceWord::Buildings | ProvinceWord::Adjacent => {}
        }
    }
}
