//! A whole game built from one faction's beliefs, in which it can try things out.

use enum_map::EnumMap;

use super::View;
use crate::models::{
    GameKey,
    candlebre::{
        dice::Dice,
        economy::research::Research,
        game::Realm,
        measure::log::Log,
        players::Player,
        prelude::*,
        war::hosts::{HostSet, MAX_HOSTS},
    },
};

impl<'a> View<'a> {
    /// Everything hidden is replaced by what this faction believes, the luck to come by that of `key`, and
    /// every rival's player by `stand_in`.
    pub fn imagine(&self, key: GameKey, stand_in: Player) -> Game<'a> {
        let (real, me) = (self.game, self.me);
        let mut game = Game {
            provinces: real.provinces.clone(),
            realms: ByFaction::from_fn(|faction| self.imagine_realm(faction)),
            players: ByFaction::from_fn(|faction| if faction == me { real.players[me] } else { stand_in }),
            gold: Default::default(),
            honor: real.honor.clone(),
            standing: real.standing.clone(),
            pacts: real.pacts.clone(),
            promises: self.promises().copied().collect(),
            delayed_letters: real
                .delayed_letters
                .iter()
                .filter(|delayed| delayed.from == me)
                .copied()
                .collect(),
            agents: ByFaction::default(),
            battle: None,
            dice: Dice::new(key),
            log: Log::default(),
            ..*real
        };
        for faction in real.living {
            Budget::ALL
                .iter()
                .for_each(|&budget| game.gold.earn(faction, budget, self.gold_of(faction, budget)));
        }
        for id in self.map().ids() {
            let province = &mut game.provinces[id];
            province.hosts = province.hosts.filter(|host| host.faction == me).collect::<HostSet>();
            province.watchers = Factions::NONE;
            if province.land.owner != Some(me) {
                let mine = province.hosts.filter_map(|host| self.host(host)).map(|host| host.troops).sum();
                // A count across the border is uncertain, so each imagined game has another.
                let doubt = flag(!self.watches(id) && !self.is_friendly(id)) * self.rules.fog.border_error;
                province.garrison =
                    self.troops_in(id).less(mine).scaled(1.0 + doubt * game.dice.haze(0, me, id));
            }
        }
        self.agents().for_each(|(province, professional)| game.add_agent(me, province, professional, None));
        for rival in self.rivals() {
            self.intruders(rival)
                .for_each(|(at, professional)| game.add_agent(rival, at, professional, Some(me)));
            self.imagine_hosts(&mut game, rival);
        }
        game
    }

    fn imagine_realm(&self, faction: Faction) -> Realm {
        if faction == self.me {
            return self.own().clone();
        }
        Realm {
            holdings: self.holdings(faction).clone(),
            research: Research {
                levels: EnumMap::from_fn(|track| self.level_of(faction, track)),
                ..Default::default()
            },
            influence: self.influence_of(faction),
            mana: self.mana_of(faction),
            ..Realm::default()
        }
    }

    /// Leaders stand where they are seen; the rest of the rival's believed army is put where it is not.
    fn imagine_hosts(&self, game: &mut Game, rival: Faction) {
        let provinces = &self.holdings(rival).provinces;
        let seen: Vec<ProvinceId> = provinces.iter().copied().filter(|&id| self.sees_host_in(id)).collect();
        for &id in seen.iter().take(MAX_HOSTS) {
            let troops = std::mem::take(&mut game.provinces[id].garrison);
            game.raise_host(rival, id, troops);
        }
        let missing = self.army_of(rival).count().saturating_sub(game.troops_of(rival).count());
        if let Some(&hidden) = provinces.iter().find(|&&id| !self.sees(id)) {
            game.raise_host(rival, hidden, Troops::of(Unit::Infantry, missing));
        }
    }
}
