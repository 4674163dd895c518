//! The two budgets. All gold comes, goes and moves through here, so it is all accounted for.

use enum_map::EnumMap;

use crate::models::candlebre::types::*;

#[derive(Clone, Default)]
pub struct Treasury {
    purses: ByPlayer<EnumMap<Budget, f64>>,
    /// All that was ever earned, less all that was spent.
    #[cfg(test)]
    pub in_circulation: f64,
}

impl Treasury {
    /// Keeps sums of rewritten formulas finite.
    const MOST: f64 = 1e12;

    pub fn of(&self, faction: PlayerId, budget: Budget) -> f64 {
        self.purses[faction][budget]
    }

    pub fn total(&self, faction: PlayerId) -> f64 {
        self.purses[faction].values().sum()
    }

    pub fn earn(&mut self, faction: PlayerId, budget: Budget, gold: f64) {
        let gold = gold.clamp(0.0, Self::MOST);
        self.purses[faction][budget] += gold;
        #[cfg(test)]
        (self.in_circulation += gold);
    }

    /// Returns how much could be spent: no purse goes below zero.
    pub fn spend(&mut self, faction: PlayerId, budget: Budget, gold: f64) -> f64 {
        let spent = self.take(faction, budget, gold);
        #[cfg(test)]
        (self.in_circulation -= spent);
        spent
    }

    /// Spends from `budget` first and then from the other.
    pub fn spend_from_both(&mut self, faction: PlayerId, budget: Budget, gold: f64) {
        let short = gold - self.spend(faction, budget, gold);
        self.spend(faction, budget.other(), short);
    }

    /// Returns how much could be paid.
    pub fn pay(&mut self, from: PlayerId, to: PlayerId, budget: Budget, gold: f64) -> f64 {
        let paid = self.take(from, budget, gold);
        self.purses[to][budget] += paid;
        paid
    }

    /// Into `to` from the faction's other budget.
    pub fn shift(&mut self, faction: PlayerId, to: Budget, gold: f64) {
        self.purses[faction][to] += self.take(faction, to.other(), gold);
    }

    fn take(&mut self, faction: PlayerId, budget: Budget, gold: f64) -> f64 {
        let purse = &mut self.purses[faction][budget];
        let taken = lesser(gold.max(0.0), *purse);
        *purse -= taken;
        taken
    }
}
