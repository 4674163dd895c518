//! What factions have promised in letters, and what follows when they keep or break their word.

use crate::models::candlebre::actions::prelude::*;

impl Game<'_> {
    pub fn promise(&mut self, by: PlayerId, to: PlayerId, duty: Duty) {
        let until = match duty {
            Duty::Pay { .. } => u32::MAX,
            _ => self.turn + self.rules[to].diplomacy.letter.promise_turns,
        };
        self.promises.push(Promise { by, to, duty, until });
        self.list_the_spared(by);
    }

    fn list_the_spared(&mut self, faction: PlayerId) {
        let spared = self.promises.iter().filter_map(|promise| match promise.duty {
            Duty::Spare(target) if promise.by == faction => Some(target),
            _ => None,
        });
        self.realms[faction].spared = spared.collect();
    }

    /// Drops the promises that have lost their point, with nobody at fault.
    pub fn void_promises(&mut self, is_void: impl Fn(&Self, &Promise) -> bool) {
        for index in (0..self.promises.len()).rev() {
            if is_void(self, &self.promises[index]) {
                let promise = self.promises.swap_remove(index);
                self.list_the_spared(promise.by);
            }
        }
    }

    /// Instalments fall due from the infrastructure budget.
    pub fn pay_instalments(&mut self, debtor: PlayerId) {
        if !self.promises.iter().any(|promise| promise.by == debtor) {
            return;
        }
        self.judge_promises(|game, promise| {
            let Duty::Pay { gold, instalments } = &mut promise.duty else { return None };
            if promise.by != debtor {
                return None;
            }
            if game.gold.of(debtor, Budget::Infrastructure) < *gold {
                return Some(false);
            }
            game.gold.pay(debtor, promise.to, Budget::Infrastructure, *gold);
            *instalments -= 1;
            (*instalments == 0).then_some(true)
        });
    }

    pub fn hold_to_promises(&mut self, attacker: PlayerId, victim: PlayerId, province: ProvinceId) {
        self.judge_promises(|_, promise| match promise.duty {
            Duty::Attack(target) if promise.by == attacker && target == victim => Some(true),
            Duty::Assault(goal) if promise.by == attacker && goal == province => Some(true),
            Duty::Spare(target) if promise.by == attacker && target == victim => Some(false),
            _ => None,
        });
    }

    pub fn review_promises(&mut self) {
        self.void_promises(|game, promise| match promise.duty {
            Duty::Assault(goal) => !game.pacts.enemies(promise.by).includes(game.owner(goal)),
            _ => false,
        });
        self.judge_promises(|game, promise| {
            (game.turn >= promise.until).then_some(matches!(promise.duty, Duty::Spare(_)))
        });
    }

    /// Closes each promise for which `verdict` says whether it was kept.
    fn judge_promises(&mut self, mut verdict: impl FnMut(&mut Self, &mut Promise) -> Option<bool>) {
        for index in (0..self.promises.len()).rev() {
            let mut promise = self.promises[index];
            let Some(kept) = verdict(self, &mut promise) else {
                self.promises[index] = promise;
                continue;
            };
            self.promises.swap_remove(index);
            self.list_the_spared(promise.by);
            self.note(|| GameEvent::Promise { promise, kept });
            self.remember(promise.to, promise.by, kept);
            if !kept {
                self.realms[promise.by].holdings.broken_agreements += 1;
                let loss = self.rules[promise.by].relations.broken_promise;
                self.offend(PlayerSet::only(promise.to), promise.by, loss, StandingCause::BrokenPromise);
            }
        }
    }
}
