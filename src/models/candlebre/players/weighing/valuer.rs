//! What an option is worth to a player, in gold, whoever thought of it.

use super::{leans::Leans, outlook::Outlook, prelude::*};
use crate::models::candlebre::players::persona::Weights;

pub trait Valued: Action {
    /// Apart from its cost, and the chance that the rules give it.
    fn stakes(&self, valuer: &Valuer) -> Stakes;
}

/// What an option brings if it works and costs if it fails.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub gain: f64,
    pub loss: f64,
    /// The player's own estimate of what the action's chance leaves out, such as a battle.
    pub odds: f64,
}

impl Stakes {
    pub fn gain(gain: f64) -> Self {
        Self::risky(gain, 0.0)
    }

    pub fn risky(gain: f64, loss: f64) -> Self {
        Self { gain, loss, odds: 1.0 }
    }

    /// With no other chance than its own odds.
    pub fn expected(self) -> f64 {
        self.odds * self.gain - (1.0 - self.odds) * self.loss
    }
}

/// What hangs on an action's roll.
#[derive(Clone, Copy)]
pub struct Prospect {
    /// The difference between success and failure.
    pub stake: f64,
    pub chance: Chance,
}

/// A player's judgement while one question is open.
#[derive(Clone, Copy)]
pub struct Valuer<'a> {
    pub view: View<'a>,
    pub weights: &'a Weights,
    pub outlook: &'a Outlook,
    pub question: &'a Question,
    /// Of the order that aid is offered for.
    pub aided: Prospect,
    /// A trained player's.
    pub leans: Option<&'a Leans>,
}

/// An option's stakes with its cost taken into them.
pub struct Priced {
    stakes: Stakes,
    price: f64,
    gold: f64,
}

impl Priced {
    /// The most that it can be worth, whatever its chance.
    #[inline(always)]
    pub fn at_best(&self) -> f64 {
        greater(self.stakes.expected(), -self.stakes.loss) - self.price
    }

    #[inline(always)]
    pub fn worth(&self, chance: Chance) -> f64 {
        Stakes { odds: chance.fraction() * self.stakes.odds, ..self.stakes }.expected() - self.price
    }

    #[inline(always)]
    pub fn prospect(&self, chance: Chance) -> Prospect {
        Prospect { stake: self.stakes.odds * (self.stakes.gain + self.stakes.loss), chance }
    }

    /// A lean of 1 doubles the gain and does away with the loss and the price. One of -1 does the opposite.
    #[inline]
    pub fn leaning(self, lean: f64, nudge: f64) -> Self {
        let Stakes { gain, loss, odds } = self.stakes;
        let stakes = Stakes { gain: gain + lean * gain.abs(), loss: loss - lean * loss.abs(), odds };
        Self { stakes, price: self.price - lean * (self.price + nudge), gold: self.gold }
    }

    pub fn weighed(&self, order: Order, chance: Chance) -> Weighed {
        let (Stakes { gain, loss, odds }, worth) = (self.stakes, self.worth(chance));
        Weighed {
            order,
            worth,
            chance: chance.fraction() * odds,
            gain,
            loss,
            price: self.price,
            gold: self.gold,
            chosen: false,
        }
    }
}

impl<'a> Valuer<'a> {
    #[inline(always)]
    pub fn new(
        view: &View<'a>,
        weights: &'a Weights,
        leans: Option<&'a Leans>,
        outlook: &'a Outlook,
        question: &'a Question,
    ) -> Self {
        let aided = Prospect { stake: 0.0, chance: Chance::SURE };
        Self { view: *view, weights, outlook, question, aided, leans }
    }

    #[inline(always)]
    pub fn priced(&self, action: impl Action, stakes: Stakes, cost: &Cost) -> Priced {
        let gain = stakes.gain - cost.pledge * self.gold_price(cost.budget);
        let priced = Priced { stakes: Stakes { gain, ..stakes }, price: self.price(cost), gold: cost.gold };
        let Some(leans) = self.leans else { return priced };
        std::hint::cold_path();
        leans.apply(priced, &action.into(), self)
    }

    #[inline(never)]
    pub fn stakes_of(&self, order: &Order) -> Stakes {
        with_action!(order, action => action.stakes(self))
    }

    #[inline(never)]
    pub fn appraise(&self, order: &Order) -> (Weighed, Prospect) {
        let priced = self.priced(*order, self.stakes_of(order), &order.cost(&self.view));
        let chance = order.chance(&self.view).unwrap_or(Chance::SURE);
        (priced.weighed(*order, chance), priced.prospect(chance))
    }
}
