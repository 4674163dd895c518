//! Triggers listen, and take effect once the step of the turn is over.

use crate::{error::Error, models::candlebre::actions::prelude::*};

/// The most triggers that may each be set off by the one before.
const MAX_DEPTH: usize = 8;
/// The most that may fire in one step of a turn.
const MAX_FIRINGS: usize = 10_000;

impl Game<'_> {
    pub fn hear(&mut self, happening: &Happening) {
        let registry = &self.book.registry;
        for &trigger in registry.listeners.of(happening.kind, happening.name) {
            let (me, rival) = match registry.triggers[trigger].whose {
                Party::Actor => (happening.actor, happening.target),
                Party::Target => (happening.target, happening.actor),
            };
            if let Some(me) = me {
                self.arm(trigger, Cast { me, rival, province: happening.province }, &happening.facts);
            }
        }
    }

    #[inline]
    pub fn raise_turn_triggers(&mut self, faction: PlayerId) {
        for (place, trigger) in self.book.registry.triggers.iter().enumerate() {
            if trigger.events.is_none() {
                self.arm(place, Cast::alone(faction), &NO_FACTS);
            }
        }
    }

    #[inline(never)]
    fn arm(&mut self, trigger: usize, cast: Cast, facts: &EventFacts) {
        let Some(rule) = &self.declared_rules[cast.me].triggers[trigger] else { return };
        let truth = self.truth(cast.me);
        let occurrence = truth.scene(cast).upon(facts, None);
        if occurrence.value(&rule.when) == 0.0 {
            return;
        }
        let chance = Chance::percent(occurrence.value(&rule.chance));
        if chance == Chance::SURE
            || self.dice(cast.me, Mechanic::Effects, MAX_PROVINCES + trigger).hits(chance)
        {
            self.declared.firings.push(Firing { trigger, cast, facts: *facts, parent: self.declared.firing });
        }
    }
}

impl Context<'_, '_> {
    /// Returns whether any fired.
    #[inline]
    pub fn fire_triggers(&mut self) -> bool {
        let any = !self.declared.firings.is_empty();
        if any {
            self.fire_all();
        }
        any
    }

    #[inline(never)]
    fn fire_all(&mut self) {
        let mut place = 0;
        while let Some(&Firing { trigger, cast, facts, .. }) = self.declared.firings.get(place) {
            if self.chain(place).count() > MAX_DEPTH || place == MAX_FIRINGS {
                self.stop_chain(place);
                break;
            }
            self.declared.firing = Some(place);
            if let Some(rule) = &self.declared_rules[cast.me].triggers[trigger] {
                self.note(|| GameEvent::Triggered { trigger, faction: cast.me });
                self.apply(&rule.effects, cast, &facts);
            }
            place += 1;
        }
        self.declared.firings.clear();
        self.declared.firing = None;
    }

    /// The trigger of a firing, then the one that set it off, and so on.
    fn chain(&self, place: usize) -> impl Iterator<Item = usize> {
        let firings = &self.declared.firings;
        std::iter::successors(Some(place), |&place| firings[place].parent).map(|place| firings[place].trigger)
    }

    #[cold]
    fn stop_chain(&mut self, place: usize) {
        let triggers = &self.book.registry.triggers;
        let mut chain: Vec<&str> = self.chain(place).map(|trigger| triggers[trigger].name.as_str()).collect();
        chain.reverse();
        let limit = if chain.len() > MAX_DEPTH {
            format!("a depth of {MAX_DEPTH}")
        } else {
            format!("{MAX_FIRINGS} at once")
        };
        let (turn, chain) = (self.turn, chain.join(" -> "));
        self.fail(Error::Input(format!(
            "in turn {turn}, triggers set each other off past the limit of {limit}: {chain}. Narrow the `on` or `when` of one"
        )));
    }
}
