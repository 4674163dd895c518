//! Formulas as data: parsed once, bound to a scenario's constants, then evaluated without allocating.
//!
//! Text becomes a [`Parsed`] tree; giving each name a meaning makes it [`Bound`], which can be evaluated
//! exactly as written; compiling that gives a [`Formula`], the fast form that games use.

mod bound;
#[cfg(test)]
pub mod census;
mod compile;
mod decimal;
mod expr;
mod fault;
mod inputs;
mod parse;
mod slip;
mod sum;
mod tabulated;
#[cfg(test)]
mod tests;

use std::{fmt::Display, sync::Arc};

pub use bound::{Binding, Bound};
use compile::Function;
#[allow(unused_imports)]
pub use decimal::floor;
pub use fault::take_fault;
pub use inputs::Inputs;
pub(crate) use inputs::inputs;
pub use parse::{Parsed, is_name};
pub use slip::{comma_in_number, digits_around};
use sum::Sum;
pub use tabulated::Tabulated;

/// Says which rule a formula is and where it was written. Only a fault asks.
pub type Subject = Arc<dyn Display + Send + Sync>;

/// A compiled formula over the inputs `I`.
///
/// Most rules are a weighted sum of their inputs, perhaps held between two bounds, so that much is worked
/// out inline. Only a term that is not linear costs a call.
#[derive(Clone)]
pub struct Formula<I: Inputs> {
    weights: I::Values,
    constant: f64,
    other_terms: Option<(f64, Arc<Function>)>,
    low: f64,
    high: f64,
    /// A bit for each input that the formula names.
    named_inputs: u64,
    source: Arc<(Bound, Subject)>,
}

/// All of a formula that is the same whatever its inputs, so that compiling one is itself compiled once.
struct Parts {
    constant: f64,
    other_terms: Option<(f64, Arc<Function>)>,
    low: f64,
    high: f64,
    named_inputs: u64,
}

impl Parts {
    fn of(bound: &Bound, weights: &mut [f64]) -> Self {
        let folded = bound.constant().map_or_else(|| bound.fold(), expr::Expr::Number);
        let (sum, low, high) = Sum::between_bounds(&folded);
        for (input, weight) in sum.weights {
            weights[input] = weight;
        }
        let other_terms =
            compile::other_terms(&sum.others).map(|(weight, function)| (weight, function.into()));
        let bit = |(_, binding)| if let Binding::Input(input) = binding { 1 << input } else { 0 };
        let named_inputs = bound.names().map(bit).fold(0, |all, bit| all | bit);
        Self { constant: sum.constant, other_terms, low, high, named_inputs }
    }
}

impl<I: Inputs> Formula<I> {
    /// `bound` must number its inputs in the order of `I::NAMES`.
    pub fn new(bound: Bound, subject: Subject) -> Self {
        let mut weights = I::Values::default();
        let Parts { constant, other_terms, low, high, named_inputs } = Parts::of(&bound, weights.as_mut());
        Self { weights, constant, other_terms, low, high, named_inputs, source: Arc::new((bound, subject)) }
    }

    /// A result that is not finite gives 0, and is kept for [`take_fault`] if it is the thread's first.
    #[inline(always)]
    pub fn eval(&self, inputs: I) -> f64 {
        self.eval_values(inputs.values())
    }

    /// As [`Self::eval`], given the inputs in the order of their names.
    #[inline(always)]
    pub fn eval_values(&self, values: I::Values) -> f64 {
        #[cfg(test)]
        census::count(&self.source.0);
        let value = self.unchecked(&values);
        if value.is_finite() { value } else { self.recheck(values) }
    }

    #[inline(always)]
    fn unchecked(&self, values: &I::Values) -> f64 {
        let products = self.weights.as_ref().iter().zip(values.as_ref()).map(|(weight, x)| weight * x);
        let mut sum = products.sum::<f64>() + self.constant;
        if let Some((weight, function)) = &self.other_terms {
            // A copy, so that a formula without such terms can keep its inputs in registers.
            sum += weight * function({ *values }.as_ref());
        }
        // Written so that a NaN passes through both.
        let raised = if sum < self.low { self.low } else { sum };
        if raised > self.high { self.high } else { raised }
    }

    /// Whether an input can matter, so that a caller may skip one that is costly to work out.
    #[inline(always)]
    pub fn reads(&self, input: &str) -> bool {
        I::NAMES
            .iter()
            .position(|name| *name == input)
            .is_some_and(|place| self.named_inputs >> place & 1 == 1)
    }

    /// The terms of the outermost sum, as text and value. Slow: for explanations.
    pub fn terms(&self, inputs: I) -> Vec<(String, f64)> {
        self.source.0.terms(inputs.values().as_ref())
    }

    #[cold]
    #[inline(never)]
    fn recheck(&self, values: I::Values) -> f64 {
        fault::recheck(&self.source.0, &self.source.1, I::NAMES, values.as_ref())
    }
}
