//! What a rule does.

use super::GameFormula;
use crate::{
    error::Result,
    formula::{self, Operator, Target},
    models::candlebre::types::*,
    scenario::Scope,
};

/// What the ledgers book a rule's effects under.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cause {
    pub honor: HonorCause,
    pub standing: StandingCause,
}

impl Cause {
    pub const FATE: Self = Self { honor: HonorCause::Fate, standing: StandingCause::Fate };
}

#[derive(Clone)]
pub struct Effect {
    pub what: What,
    /// After so many turns it wears off.
    pub turns: Option<GameFormula>,
    pub cause: Cause,
}

#[derive(Clone)]
pub enum What {
    Change(Change),
    Verb(VerbWord),
}

#[derive(Clone)]
pub struct Change {
    pub noun: Noun,
    pub operator: Operator,
    pub amount: GameFormula,
    /// The amount is a whole number drawn from there to here, for each number that changes.
    pub up_to: Option<GameFormula>,
    /// Multiplies the amount.
    pub factor: f64,
}

impl Change {
    /// By how much it moves a number that stands at `now`.
    pub fn delta(&self, amount: f64, now: impl FnOnce() -> f64) -> f64 {
        // A rule may compound without end; no table could hold the result.
        const BOUND: f64 = 1e9;
        let amount = self.factor * amount;
        let delta = match self.operator {
            Operator::Add => amount,
            Operator::Subtract => -amount,
            Operator::Multiply => now() * (amount - 1.0),
            Operator::Set => amount - now(),
        };
        delta.clamp(-BOUND, BOUND)
    }

    /// `=` and `*=` say where a number ends up, so no renown, level jump or band's weight is laid on them.
    pub fn is_exact(&self) -> bool {
        matches!(self.operator, Operator::Multiply | Operator::Set)
    }
}

/// They apply in order, each to the game as the last one left it.
#[derive(Clone, Default)]
pub struct Effects(pub Vec<Effect>);

impl Effects {
    pub fn read(scope: &Scope, key: &str, cause: Cause) -> Result<Self> {
        let effect = |formula::Effect { target, turns }| {
            let what = match target {
                Target::Word { id, operator, amount, up_to } => {
                    What::Change(Change { noun: Noun::of(id), operator, amount, up_to, factor: 1.0 })
                }
                Target::Verb(place) => match VerbWord::ALL[place] {
                    verb if turns.is_some() && verb != VerbWord::MakePeace => {
                        return Err(
                            scope.invalid(key, format!("`{verb}` cannot wear off: leave out `for … turns`"))
                        );
                    }
                    verb => What::Verb(verb),
                },
            };
            Ok(Effect { what, turns, cause })
        };
        scope.child(key).effects()?.into_iter().map(effect).collect::<Result<_>>().map(Self)
    }

    /// With one more, unless its amount is always 0.
    pub fn and(mut self, noun: Noun, operator: Operator, amount: GameFormula, cause: Cause) -> Self {
        if amount.constant() != Some(0.0) {
            let change = Change { noun, operator, amount, up_to: None, factor: 1.0 };
            self.0.push(Effect { what: What::Change(change), turns: None, cause });
        }
        self
    }

    pub fn then(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl Effect {
    pub fn noun(&self) -> Option<Noun> {
        if let What::Change(change) = &self.what { Some(change.noun) } else { None }
    }
}
