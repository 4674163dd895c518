//! The value of each name in the game's vocabulary, as a faction believes it or as it is.

use super::View;
use crate::models::candlebre::{state::*, types::*};

impl View<'_> {
    pub fn game_word(&self, word: GameWord) -> f64 {
        match word {
            GameWord::Turn => self.turn().into(),
            GameWord::Living => self.game.living.size() as f64,
            GameWord::Leader => {
                let [most, next] = self.largest_holdings();
                let leader = { self.game.living }.find(|&faction| self.provinces_of(faction) == most);
                leader.filter(|_| most > next).map_or(0.0, |leader| f64::from(leader.place() as u8 + 1))
            }
            GameWord::Provinces => self.map().size() as f64,
        }
    }

    /// The words that are read in every turn take no call.
    #[inline(always)]
    pub fn faction_word(&self, faction: PlayerId, word: FactionWord) -> f64 {
        use FactionWord::*;

        match word {
            Alive => flag(self.game.living.has(faction)),
            Honor => self.game.honor.of(faction),
            Level => self.game.honor.level(faction).into(),
            Wars => f64::from(self.game.pacts.enemies(faction).size() as u8),
            Alliances => f64::from(self.game.pacts.allies(faction).size() as u8),
            _ => match word.track() {
                Some(track) if self.knows(faction) => self.game.realms[faction].research.levels[track].into(),
                _ => self.rarer_word(faction, word),
            },
        }
    }

    /// A word's value for each of some factions.
    pub fn faction_words(&self, word: FactionWord, factions: &[PlayerId], values: &mut [f64]) {
        let each = factions.iter().zip(values);
        if word == FactionWord::Lead {
            let ([most, next], held) = (self.largest_holdings(), |faction| self.provinces_of(faction));
            each.for_each(|(&faction, lead)| {
                *lead = f64::from(held(faction) - if held(faction) == most { next } else { most })
            });
        } else {
            each.for_each(|(&faction, value)| *value = self.faction_word(faction, word));
        }
    }

    fn provinces_of(&self, faction: PlayerId) -> i32 {
        self.holdings(faction).provinces.len() as i32
    }

    /// The most provinces that any faction has, and the most that any other has.
    fn largest_holdings(&self) -> [i32; 2] {
        let held = self.game.living.map(|faction| self.provinces_of(faction));
        held.fold([0, 0], |[most, next], held| [most.max(held), next.max(most.min(held))])
    }

    #[inline(never)]
    fn rarer_word(&self, faction: PlayerId, word: FactionWord) -> f64 {
        use FactionWord::*;

        let (game, holdings) = (self.game, self.holdings(faction));
        let size = |factions: PlayerSet| factions.size() as f64;
        // What no spy reports is taken to be like its own.
        let unreported = || &game.realms[if self.knows(faction) { faction } else { self.me }];
        match word {
            Alive | Honor | Level | Wars | Alliances => self.faction_word(faction, word),
            Won => flag(game.ending.is_some_and(|ending| ending.winner == faction)),
            Order => (faction.place() + 1) as f64,
            Provinces => holdings.provinces.len() as f64,
            Dominion => game.dominion(faction) as f64,
            Rank => {
                let is_ahead =
                    |&other: &PlayerId| self.holdings(other).provinces.len() > holdings.provinces.len();
                (1 + game.living.filter(is_ahead).count()) as f64
            }
            Lead => {
                let largest = game.rivals(faction).map(|other| self.holdings(other).provinces.len()).max();
                holdings.provinces.len() as f64 - largest.unwrap_or(0) as f64
            }
            Neighbours => size(holdings.neighbours),
            Income => holdings.yields(),
            Gold => Budget::ALL.iter().map(|&budget| self.gold_of(faction, budget)).sum(),
            InfraGold => self.gold_of(faction, Budget::Infrastructure),
            MilitaryGold => self.gold_of(faction, Budget::Military),
            Influence => self.influence_of(faction),
            Mana => self.mana_of(faction),
            Research => unreported().research.points,
            Diplo | Espi | Infra | Combat => {
                word.track().map_or(0, |track| self.level_of(faction, track)).into()
            }
            Units => self.troops_of(faction).count().into(),
            Military => self.military_value(faction),
            Spies => unreported().staff[Operative::Spy].into(),
            SpyPoints => unreported().spy_points,
            Treaties => size(game.pacts.treaties(faction)),
            Vassals => size(game.pacts.vassals(faction)),
            IsVassal => flag(game.pacts.is_vassal(faction)),
            Arrangements => {
                Arrangement::ALL.iter().map(|&kind| size(game.pacts.partners(faction, kind))).sum()
            }
            BrokenTreaties => holdings.broken_agreements.into(),
            Repute | AllyRepute | OutsideRepute => {
                let holders = self.audience(faction, word).unwrap_or_default();
                holders.map(|holder| self.standing(holder, faction)).sum::<f64>() / size(holders).max(1.0)
            }
            Markets | Libraries | Forts | Taverns | Guilds | Temples | MageTowers => {
                holdings.count(word.buildings()).into()
            }
        }
    }

    /// Whose opinions of a faction a word stands for, if it is such a word.
    pub(super) fn audience(&self, faction: PlayerId, word: FactionWord) -> Option<PlayerSet> {
        match word {
            FactionWord::Repute => Some(self.game.rivals(faction)),
            FactionWord::AllyRepute => Some(self.pacts().allies(faction)),
            FactionWord::OutsideRepute => Some(self.game.rivals(faction) - self.pacts().allies(faction)),
            _ => None,
        }
    }

    pub(super) fn relation_word(&self, me: PlayerId, rival: PlayerId, word: RelationWord) -> f64 {
        let pact = self.pacts().between(me, rival);
        match word {
            RelationWord::Standing => self.standing(rival, me),
            RelationWord::Opinion => self.standing(me, rival),
            RelationWord::Regard => self.game.dealings[(rival, me)].regard,
            RelationWord::AtWar => flag(pact.status == Status::War),
            RelationWord::AtPeace => flag(pact.status == Status::Peace),
            RelationWord::Allied => flag(pact.status.is_allied()),
            RelationWord::Vassal => flag(pact.status == Status::Vassalage { lord: me }),
            RelationWord::Lord => flag(pact.status == Status::Vassalage { lord: rival }),
            RelationWord::PactAge => (self.turn() - pact.since).into(),
            RelationWord::Borders => self.holdings(me).frontiers[rival].into(),
        }
    }

    pub(super) fn province_word(&self, me: PlayerId, id: ProvinceId, word: ProvinceWord) -> f64 {
        let land = self.land(id);
        match word {
            ProvinceWord::Income => land.income,
            ProvinceWord::Loyalty => land.loyalty,
            ProvinceWord::Fort => land.fort.into(),
            ProvinceWord::Units => self.troops_in(id).count().into(),
            ProvinceWord::Buildings => land.buildings.iter().count() as f64,
            ProvinceWord::Adjacent => flag(land.borders.has(me)),
        }
    }

    pub fn quantity(&self, quantity: Quantity) -> f64 {
        match quantity {
            Quantity::Faction(faction, word) => self.faction_word(faction, word),
            Quantity::Standing { holder, subject } => self.standing(holder, subject),
            Quantity::Regard { holder, subject } => self.game.dealings[(holder, subject)].regard,
            Quantity::Province(id, word) => self.province_word(self.me, id, word),
        }
    }
}
