//! Formulas as data: parsed once, bound to a scenario's constants, then evaluated without allocating.
//!
//! Text becomes a [`Parsed`] tree; giving each name a meaning makes it [`Bound`], which can be evaluated
//! exactly as written; compiling that gives a [`Formula`], the fast form that games use.

mod bound;
mod compile;
mod expr;
mod fault;
mod inputs;
mod parse;
#[cfg(test)]
mod tests;

use std::{fmt::Display, sync::Arc};

pub use bound::{Binding, Bound};
use compile::{Linear, Operand};
pub use fault::{Fault, has_fault, take_fault};
pub use inputs::Inputs;
pub(crate) use inputs::inputs;
pub use parse::{Parsed, SyntaxError, is_name};

/// Says which rule a formula is and where it was written. Only a fault asks.
pub type Subject = Arc<dyn Display + Send + Sync>;

/// A compiled formula over the inputs `I`.
#[derive(Clone)]
pub struct Formula<I: Inputs> {
    code: Code<I::Values>,
    source: Arc<(Bound, Subject)>,
}

#[derive(Clone)]
enum Code<Weights> {
    Constant(f64),
    /// A weighted sum held between two bounds, which is what most rules are.
    Linear {
        weights: Weights,
        constant: f64,
        low: f64,
        high: f64,
    },
    General(compile::Call),
}

impl<I: Inputs> Formula<I> {
    /// `bound` must number its inputs in the order of `I::NAMES`.
    pub fn new(bound: Bound, subject: Subject) -> Self {
        let folded = bound.fold();
        let code = if let Some(constant) = folded.as_number() {
            Code::Constant(constant)
        } else if let Some((sum, low, high)) = Linear::between_bounds(&folded) {
            let mut weights = I::Values::default();
            for (input, weight) in sum.weights {
                weights.as_mut()[input] = weight;
            }
            Code::Linear { weights, constant: sum.constant, low, high }
        } else {
            Code::General(Operand::regrouped(&folded).into_call())
        };
        Self { code, source: Arc::new((bound, subject)) }
    }

    /// A result that is not finite gives 0, and is kept for [`take_fault`] if it is the thread's first.
    #[inline]
    pub fn eval(&self, inputs: I) -> f64 {
        let value = match &self.code {
            Code::Constant(value) => *value,
            Code::Linear { weights, constant, low, high } => {
                let values = inputs.values();
                let products = weights.as_ref().iter().zip(values.as_ref()).map(|(weight, x)| weight * x);
                let sum = products.sum::<f64>() + constant;
                // Written so that a NaN passes through both.
                let raised = if sum < *low { *low } else { sum };
                if raised > *high { *high } else { raised }
            }
            Code::General(call) => call(inputs.values().as_ref()),
        };
        if value.is_finite() { value } else { self.recheck(inputs) }
    }

    /// The terms of the outermost sum, as text and value. Slow: for explanations.
    pub fn terms(&self, inputs: I) -> Vec<(String, f64)> {
        self.source.0.terms(inputs.values().as_ref())
    }

    #[cold]
    #[inline(never)]
    fn recheck(&self, inputs: I) -> f64 {
        fault::recheck(&self.source.0, &self.source.1, I::NAMES, inputs.values().as_ref())
    }
}
