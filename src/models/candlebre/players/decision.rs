//! One decision in the making: options are weighed, and the best is kept.

use super::{Player, outlook::Outlook, persona::Weights};
use crate::models::candlebre::{dice::Stream, prelude::*};

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub order: Order,
    /// As things stood when it was chosen, if it was priced then.
    pub cost: Option<Cost>,
    /// The difference between success and failure.
    pub stake: f64,
    pub chance: Chance,
}

/// An option as a chronicle shows it.
#[derive(Clone, Copy, Debug)]
pub struct Weighed {
    pub order: Order,
    pub worth: f64,
    pub chance: f64,
    pub gain: f64,
    pub loss: f64,
    pub price: f64,
    pub chosen: bool,
}

/// What an option brings if it works and costs if it fails, in gold.
#[derive(Clone, Copy)]
pub struct Stakes {
    pub gain: f64,
    pub loss: f64,
    /// The player's own estimate of what the action's chance leaves out, such as a battle.
    pub odds: f64,
}

impl From<f64> for Stakes {
    fn from(gain: f64) -> Self {
        Self { gain, loss: 0.0, odds: 1.0 }
    }
}

impl From<(f64, f64)> for Stakes {
    fn from((gain, loss): (f64, f64)) -> Self {
        Self { gain, loss, odds: 1.0 }
    }
}

pub struct Decision<'a> {
    pub view: View<'a>,
    pub weights: &'a Weights,
    pub outlook: &'a Outlook,
    /// The caller's, since a choice is too large to hand back cheaply.
    pub best: &'a mut Option<Choice>,
    sitting: u32,
    /// That of the best so far, or of doing nothing.
    score: f64,
    /// What an option must be able to beat to be looked into: the score, unless worse ones are wanted too.
    bar: f64,
    musing: Option<&'a mut Musing>,
}

/// What a decision needs that is not simply the best option, quickly.
#[derive(Clone, Default)]
pub struct Musing {
    /// For a decision made on a whim, which scores every option by lot.
    pub lot: Option<Stream>,
    /// Where the options are listed, if they are wanted.
    pub options: Option<Vec<Weighed>>,
    /// Options that are worth less than the best so far are wanted too.
    pub thorough: bool,
}

impl<'a> Decision<'a> {
    pub fn new(view: View<'a>, player: &'a Player, best: &'a mut Option<Choice>) -> Self {
        let Player { weights, outlook, sitting, .. } = player;
        Self { view, weights, outlook, best, sitting: *sitting, score: 0.0, bar: 0.0, musing: None }
    }

    pub fn musing(mut self, musing: &'a mut Musing) -> Self {
        if let Some(lot) = &mut musing.lot {
            (self.score, self.bar) = (lot.unit(), f64::NEG_INFINITY);
        }
        Self { musing: Some(musing), ..self }
    }

    /// Whether an option worth at most this could still be chosen.
    #[inline]
    pub fn could_win(&self, at_most: f64) -> bool {
        at_most > self.bar
    }

    /// The cheap tests come first: requirements and cost, then the stakes, and only then the chance.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn weigh<A: Action, S: Into<Stakes>>(&mut self, action: A, stakes: impl FnOnce(&Self) -> S) {
        if let Some(cost) = self.view.price(&action) {
            let stakes = stakes(self).into();
            self.rate(action, &cost, stakes, |view| action.chance(view).unwrap_or(Chance::SURE));
        }
    }

    /// For an action that it can pay for. Options that differ only in price can share the work of `chance`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rate<A: Action>(
        &mut self,
        action: A,
        cost: &Cost,
        stakes: Stakes,
        chance: impl FnOnce(&View) -> Chance,
    ) {
        let Stakes { gain, loss, odds } = stakes;
        let (price, gain) = (self.price(cost), gain - cost.pledge * self.gold_price(cost.budget));
        if !self.could_win(greater(odds * gain - (1.0 - odds) * loss, -loss) - price) && self.musing.is_none()
        {
            return;
        }
        let chance = chance(&self.view);
        let likely = chance.fraction() * odds;
        let worth = likely * gain - (1.0 - likely) * loss - price;
        let choice =
            || Choice { order: action.into(), cost: Some(*cost), stake: odds * (gain + loss), chance };
        if self.musing.is_some() {
            let option =
                Weighed { order: action.into(), worth, chance: likely, gain, loss, price, chosen: false };
            self.ponder(option, choice());
        } else if worth > self.score {
            (self.score, self.bar) = (worth, worth);
            *self.best = Some(choice());
        }
    }

    #[cold]
    #[inline(never)]
    fn ponder(&mut self, option: Weighed, choice: Choice) {
        let Some(Musing { lot, options, thorough }) = &mut self.musing else { return };
        let score = lot.as_mut().map_or(option.worth, Stream::unit);
        let chosen = score > self.score;
        if chosen {
            (self.score, *self.best) = (score, Some(choice));
            if lot.is_none() && !*thorough {
                self.bar = score;
            }
        }
        if let Some(options) = options {
            options.iter_mut().for_each(|option| option.chosen &= !chosen);
            options.push(Weighed { chosen, ..option });
        }
    }

    /// Attention is short, so each turn brings up a different one of a list.
    #[inline]
    pub fn in_rotation<T: Copy>(&self, items: &[T], offset: usize) -> Option<T> {
        items.get(self.spread(items.len(), offset)).copied()
    }

    /// A place in a list. Multiples of the golden ratio spread evenly, whichever turns the matter comes up in.
    #[inline]
    pub fn spread(&self, count: usize, offset: usize) -> usize {
        let fraction = (self.view.turn() + offset as u32).wrapping_mul(0x9e37_79b9);
        ((u64::from(fraction) * count as u64) >> 32) as usize
    }

    /// Whether this is the one turn in `period` for a matter.
    #[inline]
    pub fn is_due(&self, period: u32, offset: usize) -> bool {
        (self.view.turn() + offset as u32).is_multiple_of(period)
    }

    /// The rival that is up at this sitting, if any, and how often that rival has come up. Matters with
    /// different offsets fall on different turns.
    #[inline]
    pub fn agenda(&self, offset: u32) -> Option<(PlayerId, usize)> {
        let (rivals, pace) = (self.view.rivals(), self.weights.pace(&self.view));
        let steps_by = |turn: u32| (f64::from(turn + offset) * pace) as u32;
        let step = steps_by(self.view.turn()) + self.sitting;
        if step >= steps_by(self.view.turn() + 1) {
            return None;
        }
        Some((rivals.in_rotation(step as usize)?, (step / rivals.size() as u32) as usize))
    }

    /// A province of `owner` that borders `neighbour`, starting the search somewhere else each turn.
    pub fn border_province(&self, owner: PlayerId, neighbour: PlayerId, offset: usize) -> Option<ProvinceId> {
        let holdings = self.view.holdings(owner);
        if !holdings.neighbours.has(neighbour) {
            return None;
        }
        let (before, after) = holdings.provinces.split_at(self.spread(holdings.provinces.len(), offset));
        after.iter().chain(before).copied().find(|&id| self.view.land(id).borders.has(neighbour))
    }
}
