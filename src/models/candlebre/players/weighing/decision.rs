//! One decision in the making: options are proposed and weighed, and the best is kept.

use std::ops::Deref;

use super::{Plans, Prospect, prelude::*, valuer::Priced};

#[derive(Clone, Copy)]
pub struct Choice {
    pub order: Order,
    pub prospect: Prospect,
}

/// Where the options are listed, when more than the best is wanted.
pub struct Shortlist<'a> {
    pub options: &'a mut Vec<Weighed>,
    /// Whether to look into options that cannot beat the best so far.
    pub is_complete: bool,
}

pub struct Decision<'a> {
    valuer: Valuer<'a>,
    pub plans: &'a mut Plans,
    /// The caller's, since a choice is too large to hand back cheaply.
    pub best: &'a mut Option<Choice>,
    /// The worth of the best so far, or of doing nothing.
    score: f64,
    /// What an option must be able to beat to be looked into.
    bar: f64,
    shortlist: Option<&'a mut Shortlist<'a>>,
}

impl<'a> Deref for Decision<'a> {
    type Target = Valuer<'a>;

    fn deref(&self) -> &Valuer<'a> {
        &self.valuer
    }
}

impl<'a> Decision<'a> {
    #[inline(always)]
    pub fn new(
        valuer: Valuer<'a>,
        plans: &'a mut Plans,
        best: &'a mut Option<Choice>,
        shortlist: Option<&'a mut Shortlist<'a>>,
    ) -> Self {
        Self { valuer, plans, best, score: 0.0, bar: 0.0, shortlist }
    }

    pub fn score(&self) -> f64 {
        self.score
    }

    /// Whether it may drop an option on a rough estimate of its worth, which knows nothing of leans.
    #[inline]
    pub fn is_brisk(&self) -> bool {
        self.weights.routine > 0
            && self.leans.is_none()
            && !self.shortlist.as_ref().is_some_and(|list| list.is_complete)
    }

    /// Whether an option worth at most this could still be chosen.
    #[inline]
    pub fn could_win(&self, at_most: f64) -> bool {
        at_most > self.bar
    }

    #[inline(always)]
    pub fn weigh(&mut self, action: impl Valued) {
        self.weigh_as(
            action,
            #[inline(always)]
            |valuer| action.stakes(valuer),
        );
    }

    /// For a question with one option, which is rarely asked.
    #[inline(never)]
    pub fn weigh_one(&mut self, action: impl Valued) {
        self.weigh(action);
    }

    /// For options that share the work of finding their stakes. The cheap tests come first: requirements and
    /// cost, then the stakes, and only then the chance.
    #[inline(always)]
    pub fn weigh_as(&mut self, action: impl Action, stakes: impl FnOnce(&Valuer) -> Stakes) {
        if let Some(cost) = self.view.price(&action) {
            let stakes = stakes(self);
            self.rate(action, &cost, stakes, |view| action.chance(view).unwrap_or(Chance::SURE));
        }
    }

    /// For a legal action. Options that differ only in price can share the work of `chance`.
    #[inline(always)]
    pub fn rate(
        &mut self,
        action: impl Action,
        cost: &Cost,
        stakes: Stakes,
        chance: impl FnOnce(&View) -> Chance,
    ) {
        let priced = self.priced(action, stakes, cost);
        if !self.could_win(priced.at_best()) && self.shortlist.is_none() {
            return;
        }
        let chance = chance(&self.view);
        if self.shortlist.is_some() {
            return self.list(action.into(), &priced, chance);
        }
        let worth = priced.worth(chance);
        if worth > self.score {
            (self.score, self.bar) = (worth, worth);
            *self.best = Some(Choice { order: action.into(), prospect: priced.prospect(chance) });
        }
    }

    #[cold]
    #[inline(never)]
    fn list(&mut self, order: Order, priced: &Priced, chance: Chance) {
        let Some(Shortlist { options, is_complete }) = &mut self.shortlist else { return };
        let option = priced.weighed(order, chance);
        let chosen = option.worth > self.score;
        if chosen {
            (self.score, *self.best) =
                (option.worth, Some(Choice { order, prospect: priced.prospect(chance) }));
            self.bar = if *is_complete { self.bar } else { option.worth };
            options.iter_mut().for_each(|option| option.chosen = false);
        }
        options.push(Weighed { chosen, ..option });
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

    /// How long after this player a rival moves. As an offset, it treats every place in the turn order alike.
    #[inline]
    pub fn places_to(&self, rival: PlayerId) -> usize {
        let (from, to) = (self.view.me.place(), rival.place());
        if to > from { to - from } else { to + self.view.book().factions.len() - from }
    }

    /// Whether this is the one turn in `period` for a matter.
    #[inline]
    pub fn is_due(&self, period: u32, offset: usize) -> bool {
        (self.view.turn() + offset as u32).is_multiple_of(period)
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
