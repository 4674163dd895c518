//! Formulas as data: parsed once, bound to a scenario's constants, then evaluated without allocating.
//!
//! Text becomes a [`Parsed`] tree; giving each name a meaning makes it [`Bound`], which can be evaluated
//! exactly as written; compiling that gives a [`Formula`], the fast form that games use.

mod bound;
#[cfg(test)]
pub mod census;
mod closeness;
mod compile;
mod decimal;
mod effect;
mod expr;
mod fault;
mod inputs;
mod parse;
mod slip;
mod sum;
mod tabulated;
#[cfg(test)]
mod tests;

mod vocabulary;

use std::{fmt::Display, sync::Arc};

pub use bound::{Binding, Bound};
pub use compile::Function;
pub use decimal::floor;
pub use effect::{Effect, Operator, Statement, Target};
pub use fault::take_fault;
pub(crate) use inputs::inputs;
pub use inputs::{Inputs, NoInputs};
pub use parse::{Call, Name, Parsed, is_name};
pub use slip::{comma_in_number, digits_around};
use sum::Sum;
pub use tabulated::Tabulated;
pub use vocabulary::{Facts, Group, Subject, Verb, Vocabulary, Word, WordId};

/// Says which rule a formula is and where it was written. Only a fault asks.
pub type Origin = Arc<dyn Display + Send + Sync>;

/// A compiled formula over the inputs `I`.
///
/// Most rules are a weighted sum of their inputs, perhaps held between two bounds, so that much is worked
/// out inline. Only a term that is not linear costs a call. One that reads the game has NaN for that sum, and so
/// takes the slow way that a fault takes: the rest pay nothing for it.
#[derive(Clone)]
pub struct Formula<I: Inputs> {
    weights: I::Values,
    constant: f64,
    other_terms: Option<(f64, Arc<Function>)>,
    low: f64,
    high: f64,
    /// A bit for each input that the formula names.
    named_inputs: u64,
    source: Arc<Source>,
}

/// Room for a formula's inputs and all the words that its text could name.
pub type Frame<T = f64> = arrayvec::ArrayVec<T, 768>;

/// As many as most conditions read.
const FEW_WORDS: usize = 6;

struct Source {
    bound: Bound,
    origin: Origin,
    /// The words of the vocabulary that it reads.
    words: Vec<WordId>,
    /// Its variables are the inputs, and then those words.
    folded: expr::Expr,
    /// The same compiled, if it reads any.
    of_frame: Option<Box<Function>>,
}

impl Source {
    fn new(bound: Bound, origin: Origin, inputs: usize) -> Self {
        let mut words = Vec::new();
        let framed = |_: &str, binding| match binding {
            Binding::Word(word) => {
                words.push(word);
                Binding::Input(inputs + words.len() - 1)
            }
            other => other,
        };
        let folded = bound.constant().map_or_else(|| bound.rebound(framed).fold(), expr::Expr::Number);
        let of_frame = (!words.is_empty()).then(|| compile::whole(&folded));
        Self { bound, origin, words, folded, of_frame }
    }

    #[inline(never)]
    fn work_out(&self, names: &[&'static str], inputs: &[f64], facts: &dyn Facts) -> f64 {
        let value = self.of_frame.as_ref().map_or(f64::NAN, |function| {
            let mut frame = Frame::new();
            inputs.iter().for_each(|&input| frame.push(input));
            facts.read_all(&self.words, &mut frame);
            function(&frame)
        });
        if value.is_finite() {
            value
        } else {
            fault::recheck(&self.bound, &self.origin, names, inputs, facts)
        }
    }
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
    fn of(Source { bound, words, folded, .. }: &Source, weights: &mut [f64]) -> Self {
        let unknown = expr::Expr::Number(f64::NAN);
        let (sum, low, high) = Sum::between_bounds(if words.is_empty() { folded } else { &unknown });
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
    pub fn new(bound: Bound, origin: Origin) -> Self {
        let (mut weights, source) = (I::Values::default(), Source::new(bound, origin, I::NAMES.len()));
        let Parts { constant, other_terms, low, high, named_inputs } = Parts::of(&source, weights.as_mut());
        Self { weights, constant, other_terms, low, high, named_inputs, source: source.into() }
    }

    /// A result that is not finite gives 0, and is kept for [`take_fault`] if it is the thread's first.
    #[inline(always)]
    pub fn eval(&self, inputs: I) -> f64 {
        self.eval_with(inputs, f64::NAN)
    }

    /// As [`Self::eval`], for one that may read the game.
    #[inline(always)]
    pub fn eval_with(&self, inputs: I, facts: impl Facts) -> f64 {
        self.eval_values(inputs.values(), facts)
    }

    /// With every word at 0. If that leaves it without a value, 0.
    pub fn eval_blind(&self, inputs: I) -> f64 {
        match self.reads_game() {
            true => Some(self.source.bound.value_with(inputs.values().as_ref(), &0.0))
                .filter(|value| value.is_finite())
                .unwrap_or(0.0),
            false => self.eval(inputs),
        }
    }

    /// As [`Self::eval_with`], given the inputs in the order of their names.
    #[inline(always)]
    pub fn eval_values(&self, values: I::Values, facts: impl Facts) -> f64 {
        #[cfg(test)]
        if !I::NAMES.is_empty() {
            census::count(&self.source.bound);
        }
        let value = self.unchecked(&values);
        if value.is_finite() { value } else { self.work_out(values, facts) }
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

    /// Its weights and constant, if it is no more than that.
    #[inline(always)]
    pub fn as_weighted_sum(&self) -> Option<(I::Values, f64)> {
        let is_plain =
            self.other_terms.is_none() && self.low == f64::NEG_INFINITY && self.high == f64::INFINITY;
        (is_plain && self.constant.is_finite()).then_some((self.weights, self.constant))
    }

    pub fn words(&self) -> &[WordId] {
        &self.source.words
    }

    pub fn reads_game(&self) -> bool {
        !self.words().is_empty()
    }

    pub fn constant(&self) -> Option<f64> {
        self.source.folded.as_number()
    }

    /// The terms of the outermost sum, as text and value. Slow: for explanations.
    pub fn terms(&self, inputs: I, facts: &dyn Facts) -> Vec<(String, f64)> {
        self.source.bound.terms_with(inputs.values().as_ref(), facts)
    }

    #[cold]
    #[inline(never)]
    fn work_out(&self, values: I::Values, facts: impl Facts) -> f64 {
        self.source.work_out(I::NAMES, values.as_ref(), &facts)
    }
}

impl Formula<NoInputs> {
    pub fn of_number(number: f64) -> Self {
        Self::new(Bound::new(Parsed::constant(number).into(), Vec::new()), Arc::new("a number"))
    }

    /// As [`Self::eval_with`], for a caller that expects it to read the game.
    #[inline(always)]
    pub fn read(&self, facts: &impl Facts) -> f64 {
        if self.constant.is_finite() { self.constant } else { self.read_words(facts) }
    }

    #[inline(never)]
    fn read_words(&self, facts: &impl Facts) -> f64 {
        let (Source { words, of_frame, .. }, mut frame) = (&*self.source, [0.0; FEW_WORDS]);
        if let (Some(function), Some(frame)) = (of_frame, frame.get_mut(..words.len())) {
            frame.iter_mut().zip(words).for_each(|(value, &word)| *value = facts.read(word));
            let value = function(frame);
            if value.is_finite() {
                return value;
            }
        }
        self.source.work_out(&[], &[], facts)
    }

    /// As a condition, and a function of its words' values: 1 if it holds, and less the further it is from holding.
    pub fn closeness(&self) -> Arc<Function> {
        closeness::closeness(&self.source.folded).into()
    }
}
