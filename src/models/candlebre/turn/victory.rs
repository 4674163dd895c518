//! How a game ends.

use crate::models::candlebre::prelude::*;

impl Game<'_> {
    pub fn judge_conquest(&mut self) {
        let needed = self.provinces_to_win();
        let largest =
            self.living.fold(0, |most, faction| most.max(self.realms[faction].holdings.provinces.len()));
        if f64::from(largest as u32) < needed && self.living.size() > 1 && !self.pacts.has_any_vassal() {
            return;
        }
        let claimants = match self.living.size() {
            1 => self.living,
            _ => self.living.filter(|&faction| self.dominion(faction) as f64 >= needed).collect(),
        };
        self.award_victory(claimants, Victory::Conquest, |game, faction| game.dominion(faction) as f64);
    }

    /// The victories that are judged when every faction has had its turn.
    pub fn judge_turn(&mut self) {
        let mut glorious = PlayerSet::NONE;
        for faction in self.living {
            let held = &mut self.realms[faction].holdings.turns_at_winning_honor;
            *held = if self.honor.of(faction) >= self.book.victory.honor { *held + 1 } else { 0 };
            glorious.set(faction, *held >= self.book.victory.honor_turns);
        }
        self.award_victory(glorious, Victory::Honor, |game, faction| game.honor.of(faction));
        for place in 0..self.book.registry.victories.len() {
            self.judge_declared(place);
        }
        if self.turn >= self.book.turns {
            self.award_victory(self.living, Victory::Time, |game, faction| game.dominion(faction) as f64);
        }
    }

    fn judge_declared(&mut self, place: usize) {
        let mut claimants = PlayerSet::NONE;
        for faction in self.living {
            let Some(rule) = &self.declared_rules[faction].victories[place] else { continue };
            let is_met = self.truth(faction).alone().holds(&rule.when);
            let streak = &mut self.declared.streaks[faction][place];
            *streak = if is_met { *streak + 1 } else { 0 };
            claimants.set(faction, *streak >= rule.turns);
        }
        self.award_victory(claimants, Victory::Declared(place as u8), |game, faction| {
            game.dominion(faction) as f64
        });
    }

    /// The claimant with the best score wins; ties go by honor, and then by lot.
    fn award_victory(
        &mut self,
        claimants: PlayerSet,
        victory: Victory,
        score: impl Fn(&Self, PlayerId) -> f64,
    ) {
        if claimants.is_empty() || self.ending.is_some() {
            return;
        }
        let rank = |faction| (score(self, faction), self.honor.of(faction));
        let best: PlayerSet =
            claimants.filter(|&a| claimants.into_iter().all(|b| rank(a) >= rank(b))).collect();
        let lot = self.dice(PlayerId::nth(0), Mechanic::Setup, 0).below(best.size() as u32);
        self.ending = best.in_rotation(lot as usize).map(|winner| Ending { winner, victory });
    }
}
