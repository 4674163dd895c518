//! The two budgets. All gold comes, goes and moves through here, so it is all accounted for.

use enum_map::EnumMap;

use crate::models::candlebre::prelude::*;

named! {
    pub enum Budget { Infrastructure, Military }
}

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

    fn take(&mut self, faction: PlayerId, budget: Budget, gold: f64) -> f64 {
        let purse = &mut self.purses[faction][budget];
        let taken = lesser(gold.max(0.0), *purse);
        *purse -= taken;
        taken
    }
}

impl Budget {
    pub fn other(self) -> Self {
        if self == Self::Military { Self::Infrastructure } else { Self::Military }
    }
}

/// Military gold may always go to infrastructure; the way back needs the clergy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveGold {
    pub to: Budget,
    pub gold: f64,
}

impl Action for MoveGold {
    fn kind(&self) -> ActionKind {
        match self.to {
            Budget::Infrastructure => ActionKind::DivertGold,
            Budget::Military => ActionKind::ClericalFinance,
        }
    }

    fn allowed(&self, view: &View) -> bool {
        self.gold >= 1.0 && (self.to == Budget::Infrastructure || view.own().clergy)
    }

    fn cost(&self, view: &View) -> Cost {
        let influence = flag(self.to == Budget::Military) * view.rules.church.finance_cost;
        Cost { budget: self.to.other(), pledge: self.gold, influence, ..Cost::FREE }
    }

    fn perform(&self, game: &mut Game, actor: PlayerId, _: Chance) -> Outcome {
        game.gold.purses[actor][self.to] += game.gold.take(actor, self.to.other(), self.gold);
        Outcome::Success
    }

    fn tell(&self, _: &Names) -> String {
        format!("moves {:.0} gold to its {} budget", self.gold, self.to.name())
    }
}
