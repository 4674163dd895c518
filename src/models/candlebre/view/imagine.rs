//! A whole game built from one faction's beliefs, in which it can try things out.

use enum_map::EnumMap;

use super::View;
use crate::{
    model::GameKey,
    models::candlebre::{state::*, types::*},
};

impl View<'_> {
    /// Overwrites `game`, which was seated as this one was, and allocates nothing. Everything hidden is replaced
    /// by what this faction believes, and the luck to come by that of `key`.
    pub fn imagine(&self, game: &mut Game, key: GameKey) {
        let (real, me) = (self.game, self.me);
        // Every field is named, so that a new one cannot be forgotten.
        let Game {
            book: _,
            factions: _,
            seats: _,
            rules: _,
            forbidden: _,
            declared_rules: _,
            log: _,

            turn,
            living,
            provinces,
            realms,
            gold,
            honor,
            standing,
            dealings,
            pacts,
            promises,
            delayed,
            agents,
            captives,
            battle,
            declared,
            ending,
            dice,
        } = game;
        self.imagine_declared(declared);
        (*turn, *living, *dealings, *captives) = (real.turn, real.living, real.dealings, real.captives);
        (*honor, *standing, *pacts) = (real.honor.clone(), real.standing.clone(), real.pacts.clone());
        (*gold, *battle, *ending, *dice) = (Default::default(), None, real.ending, Dice::new(key));
        self.map().ids().for_each(|id| provinces[id] = real.provinces[id]);
        for faction in PlayerSet::first(self.book().factions.len()) {
            self.imagine_realm(&mut realms[faction], faction);
            agents[faction].clear();
        }
        promises.clear();
        promises.extend(self.promises());
        delayed.clear();
        delayed.extend(real.delayed.iter().filter(|delayed| delayed.from == me));
        for faction in real.living {
            Budget::ALL
                .iter()
                .for_each(|&budget| game.gold.earn(faction, budget, self.gold_of(faction, budget)));
        }
        for id in self.map().ids() {
            let province = &mut game.provinces[id];
            province.armies = province.armies.filter(|army| army.faction == me).collect::<ArmySet>();
            province.army_troops =
                province.armies.filter_map(|army| self.army(army)).map(|army| army.troops).sum();
            province.watchers = PlayerSet::NONE;
            if province.land.owner != Some(me) {
                // A count across the border is uncertain, so each imagined game has another.
                let doubt = flag(!self.watches(id) && !self.is_friendly(id)) * self.rules.fog.border_error;
                province.garrison = self
                    .troops_in(id)
                    .less(province.army_troops)
                    .scaled(1.0 + doubt * game.dice.fog_noise(0, me, id));
            }
        }
        self.agents().for_each(|(province, professional)| game.add_agent(me, province, professional, None));
        for rival in self.rivals() {
            self.intruders(rival)
                .for_each(|(at, professional)| game.add_agent(rival, at, professional, Some(me)));
            self.imagine_armies(game, rival);
        }
    }

    /// It knows what will wear off where it can see the number, and no rival's cooldowns.
    fn imagine_declared(&self, declared: &mut DeclaredState) {
        let real = &self.game.declared;
        let is_seen = |lasting: &&Lasting| match lasting.quantity {
            Quantity::Faction(faction, word) => {
                faction == self.me || matches!(word, FactionWord::Honor | FactionWord::Income)
            }
            Quantity::Province(id, ProvinceWord::Units) => self.is_friendly(id),
            _ => true,
        };
        declared.lasting.clear();
        declared.lasting.extend(real.lasting.iter().filter(is_seen));
        declared.extra_income.clone_from(&real.extra_income);
        declared.firings.clear();
        (declared.step, declared.firing) = (real.step, None);
        for faction in PlayerSet::first(self.book().factions.len()) {
            declared.streaks[faction].clone_from(&real.streaks[faction]);
            declared.ready[faction].fill(0);
        }
        declared.ready[self.me].clone_from(&real.ready[self.me]);
    }

    fn imagine_realm(&self, realm: &mut Realm, faction: PlayerId) {
        let mut provinces = std::mem::take(&mut realm.holdings.provinces);
        provinces.clone_from(&self.holdings(faction).provinces);
        let (holdings, own) = (Holdings { provinces, ..*self.holdings(faction) }, self.own());
        *realm = if faction == self.me {
            Realm { holdings, operations: own.operations.clone(), hand: own.hand.clone(), ..*own }
        } else {
            let levels = EnumMap::from_fn(|track| self.level_of(faction, track));
            Realm {
                holdings,
                research: Research { levels, ..Default::default() },
                influence: self.influence_of(faction),
                mana: self.mana_of(faction),
                ..Realm::default()
            }
        };
    }

    /// Leaders stand where they are seen; the rest of the rival's believed army is put where it is not.
    fn imagine_armies(&self, game: &mut Game, rival: PlayerId) {
        let provinces = &self.holdings(rival).provinces;
        for &id in provinces.iter().filter(|&&id| self.sees_army_in(id)).take(MAX_ARMIES) {
            let troops = std::mem::take(&mut game.provinces[id].garrison);
            game.raise_army(rival, id, troops);
        }
        let missing = self.troops_of(rival).count().saturating_sub(game.troops_of(rival).count());
        if let Some(&hidden) = provinces.iter().find(|&&id| !self.sees(id)) {
            game.raise_army(rival, hidden, Troops::of(Unit::Infantry, missing));
        }
    }
}
