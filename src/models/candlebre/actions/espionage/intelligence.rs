//! What snooping finds out, and where it is kept.

use enum_map::EnumMap;

use crate::models::candlebre::actions::prelude::*;

impl Game<'_> {
    pub fn reveal(&mut self, to: PlayerId, rival: PlayerId, secret: Secret) {
        let (mut dossier, realm) = (self.realms[to].dossiers[rival], &self.realms[rival]);
        dossier.fresh_until[secret] = self.turn + self.rules[to].fog.memory;
        match secret {
            Secret::Cards => {
                let truth = self.truth(rival);
                let honor = |&id| truth.alone().honor_from(&self.book.deck.card(id).effects).max(0.0);
                dossier.honor_in_hand = realm.hand.iter().map(honor).sum()
            }
            Secret::Influence => dossier.influence = realm.influence,
            Secret::Mana => dossier.mana = realm.mana,
            Secret::Gold => dossier.gold = EnumMap::from_fn(|budget| self.gold.of(rival, budget)),
            Secret::Research => {
                (dossier.levels, dossier.studying) = (realm.research.levels, realm.research.studying)
            }
            Secret::Military => dossier.troops = self.troops_of(rival),
        }
        self.realms[to].dossiers[rival] = dossier;
    }
}
