//! An action is defined once: requirements, cost, chance and effect. Players, logs and tests all use that.

use crate::models::candlebre::actions::prelude::*;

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
    fn aids(&self) -> &'static [Aid] {
        &[]
    }

    /// Its effect, once it is paid for. `chance` is the true one.
    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome;

    /// What the actor does, to follow its name: "builds a market in B7".
    fn tell(&self, names: &Names) -> String;
}

/// An action's place among the answers to questions.
pub trait Answer: Action {
    /// The questions that it can answer.
    const TOPICS: &[Topic];

    /// Whether its particulars are those of a question on one of its topics. Its target is checked apart.
    fn fits(&self, _question: &Question) -> bool {
        true
    }

    /// One form of it, built from a series of picks. All the series together must give every form that could be
    /// legal, with a menu where amounts are free. They may give illegal ones too, but none twice.
    fn option(view: &View, question: &Question, pick: &mut Picker) -> Option<Self>;
}

impl Action for Order {
    fn kind(&self) -> ActionKind {
        with_action!(self, action => action.kind())
    }

    fn target(&self) -> Option<PlayerId> {
        with_action!(self, action => action.target())
    }

    fn allowed(&self, view: &View) -> bool {
        with_action!(self, action => action.allowed(view))
    }

    fn cost(&self, view: &View) -> Cost {
        with_action!(self, action => action.cost(view))
    }

    fn chance(&self, view: &View) -> Option<Chance> {
        with_action!(self, action => action.chance(view))
    }

    fn aids(&self) -> &'static [Aid] {
        with_action!(self, action => action.aids())
    }

    fn perform(&self, game: &mut Context, actor: PlayerId, chance: Chance) -> Outcome {
        with_action!(self, action => action.perform(game, actor, chance))
    }

    fn tell(&self, names: &Names) -> String {
        with_action!(self, action => action.tell(names))
    }
}

impl View<'_> {
    /// What the action costs, if this faction may take it and can pay.
    #[inline(always)]
    pub fn price(&self, action: &impl Action) -> Option<Cost> {
        if action.allowed(self) { self.afford(action) } else { None }
    }

    /// The same, for an action whose requirements are known to be met.
    #[inline(always)]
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
