//! A formula of one whole number, worked out in advance for the small ones.

use super::{Formula, Inputs};

const KNOWN: usize = 32;

#[derive(Clone)]
pub struct Tabulated<I: Inputs> {
    /// One that is not finite is a fault only if a game asks for it.
    values: [f64; KNOWN],
    formula: Formula<I>,
}

impl<I: Inputs<Values = [f64; 1]>> Tabulated<I> {
    pub fn new(formula: Formula<I>) -> Self {
        Self { values: std::array::from_fn(|input| formula.unchecked(&[input as f64])), formula }
    }

    #[inline(always)]
    pub fn at(&self, input: u32) -> f64 {
        match self.values.get(input as usize) {
            Some(&value) if value.is_finite() => {
                #[cfg(test)]
                super::census::count(&self.formula.source.0);
                value
            }
            _ => self.work_out(input),
        }
    }

    #[inline(never)]
    fn work_out(&self, input: u32) -> f64 {
        self.formula.eval_values([input.into()])
    }
}
