//! Spy against spy. They strike in turn, the attacker first, until one falls.

use crate::models::candlebre::actions::prelude::*;

impl View<'_> {
    fn duel_strength(&self, faction: PlayerId, foe: PlayerId) -> f64 {
        let espi = self.level_of(faction, Track::Espionage).into();
        let formula = &self.rules_of(faction).espionage.duel_strength;
        crate::formula::floor(self.scene_of(faction).facing(foe).eval(formula, inputs::Espi { espi }))
            .clamp(0.0, 20.0)
    }

    /// The chance that one blow of its spy kills the rival's, and the other way round.
    fn lethality(&self, rival: PlayerId) -> (f64, f64) {
        let (mine, theirs) =
            (self.duel_strength(self.me, rival) / 20.0, self.duel_strength(rival, self.me) / 20.0);
        (mine * (1.0 - theirs), theirs * (1.0 - mine))
    }

    /// The chance, as a fraction, that a spy of its own that attacks one of the rival's wins.
    pub fn duel_odds(&self, rival: PlayerId) -> f64 {
        let (kills, dies) = self.lethality(rival);
        if kills == 0.0 { 0.0 } else { kills / (kills + dies - kills * dies) }
    }
}

impl Game<'_> {
    /// Returns whether the attacker won. Two spies who cannot hurt each other count as its defeat.
    pub fn duel(&mut self, attacker: PlayerId, defender: PlayerId) -> bool {
        let truth = self.truth(attacker);
        if truth.lethality(defender) == (0.0, 0.0) {
            return false;
        }
        let (mine, theirs) =
            (truth.duel_strength(attacker, defender), truth.duel_strength(defender, attacker));
        let mut dice = self.dice_of_mission(attacker, Mission::Attack);
        loop {
            if dice.d20_at_most(mine) && !dice.d20_at_most(theirs) {
                return true;
            }
            if dice.d20_at_most(theirs) && !dice.d20_at_most(mine) {
                return false;
            }
        }
    }
}
