//! An action is defined once: requirements, cost, chance and effect. Players, logs and tests all use that.

use super::prelude::*;

pub trait Action: Copy + Into<Order> {
    /// Whether [`Self::perform`] uses the chance that it is given. Otherwise only a trace needs it worked out.
    const ROLLS_AT_ONCE: bool = true;

    fn kind(&self) -> ActionKind;

    /// The rival that it is aimed at, if any.
    fn target(&self) -> Option<PlayerId> {
        None
    }

    /// Its requirements, other than its cost. They read only what the actor knows.
    fn allowed(&self, view: &View) -> bool;

    fn cost(&self, _view: &View) -> Cost {
        Cost::FREE
    }

    /// By the actor's beliefs or by the truth, as the view has it. `None` where no single roll decides.
    fn chance(&self, _view: &View) -> Option<Chance> {
        None
    }

    /// What can be bought to raise its chance.
    fn aid(&self) -> Option<Aid> {
        None
    }

    /// Its effect, once it is paid for. `chance` is the true one.
    fn perform(&self, game: &mut Game, actor: PlayerId, chance: Chance) -> Outcome;

    /// What the actor does, to follow its name: "builds a market in B7".
    fn tell(&self, names: &Names) -> String;
}

named! {
    pub enum Aid { Diplomacy, Espionage }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    Failure,
    /// It is decided in a later turn.
    Pending,
}

impl From<bool> for Outcome {
    fn from(success: bool) -> Self {
        if success { Self::Success } else { Self::Failure }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    pub budget: Budget,
    pub gold: f64,
    /// Gold that must be in hand too, and that is handed over only on success.
    pub pledge: f64,
    pub influence: f64,
    pub mana: f64,
    pub spy_points: f64,
}

impl Cost {
    pub const FREE: Self = Self {
        budget: Budget::Infrastructure,
        gold: 0.0,
        pledge: 0.0,
        influence: 0.0,
        mana: 0.0,
        spy_points: 0.0,
    };

    pub fn infrastructure(gold: f64) -> Self {
        Self { gold, ..Self::FREE }
    }

    pub fn military(gold: f64) -> Self {
        Self { budget: Budget::Military, gold, ..Self::FREE }
    }

    pub fn influence(influence: f64) -> Self {
        Self { influence, ..Self::FREE }
    }

    pub fn mana(mana: f64) -> Self {
        Self { mana, ..Self::FREE }
    }
}

impl View<'_> {
    /// What the action costs, if this faction may take it and can pay.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn price(&self, action: &impl Action) -> Option<Cost> {
        if action.allowed(self) { self.afford(action) } else { None }
    }

    /// The same, for an action whose requirements are known to be met.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn afford(&self, action: &impl Action) -> Option<Cost> {
        if self.forbidden(action.kind()) {
            return None;
        }
        let (cost, own) = (action.cost(self), self.own());
        // No stock is below zero, and for most actions the first test is settled as they compile.
        let covers = |stock: f64, price: f64| (price == 0.0) | (price <= stock);
        let affordable = cost.gold + cost.pledge <= self.gold(cost.budget)
            && covers(own.influence, cost.influence)
            && covers(own.mana, cost.mana)
            && covers(own.spy_points, cost.spy_points);
        affordable.then_some(cost)
    }
}

impl Game<'_> {
    /// Takes an action, or returns `None` and changes nothing if it is not allowed or cannot be paid for.
    pub fn execute(&mut self, actor: PlayerId, order: impl Into<Order>) -> Option<Outcome> {
        order.into().carry_out(self, actor, None)
    }

    /// An action is noted before its effects, so that the tale runs in order. Returns where, for its outcome.
    /// Without `gold`, it takes up an action that was left pending.
    #[cold]
    #[inline(never)]
    pub fn trace_action(&mut self, actor: PlayerId, order: Order, gold: Option<f64>) -> usize {
        let funded = gold.is_some()
            || order.cost(&self.view(actor)).pledge <= self.gold.of(actor, Budget::Infrastructure);
        let (chance, terms) = self.explained(actor, |truth| funded.then(|| order.chance(truth)).flatten());
        let (gold, resumed) = (gold.unwrap_or(0.0), gold.is_none());
        self.log.note(self.turn, || GameEvent::Action {
            actor,
            order,
            gold,
            chance,
            terms,
            outcome: Outcome::Pending,
            resumed,
        });
        self.log.events.len() - 1
    }

    #[cold]
    fn price_afresh(&self, actor: PlayerId, order: &impl Action) -> Option<Cost> {
        self.view(actor).price(order)
    }

    /// `priced` is what [`View::price`] has just said of it, if it has been asked.
    pub(super) fn carry_out<A: Action>(
        &mut self,
        actor: PlayerId,
        order: A,
        priced: Option<&Cost>,
    ) -> Option<Outcome> {
        debug_assert!(priced.is_none_or(|&cost| self.view(actor).price(&order) == Some(cost)));
        let cost = priced
            .copied()
            .or_else(|| self.price_afresh(actor, &order))
            .filter(|_| self.living.has(actor))?;
        let chance = if A::ROLLS_AT_ONCE { order.chance(&self.truth(actor)) } else { None };
        let entry = self.log.traces().then(|| self.trace_action(actor, order.into(), Some(cost.gold)));
        self.gold.spend(actor, cost.budget, cost.gold);
        let realm = &mut self.realms[actor];
        realm.influence -= cost.influence;
        realm.mana -= cost.mana;
        realm.spy_points -= cost.spy_points;
        self.log.attempt(actor, order.kind(), cost.gold);
        let outcome = order.perform(self, actor, chance.unwrap_or(Chance::SURE));
        self.log.close_action(entry, actor, order.kind(), outcome);
        Some(outcome)
    }
}
