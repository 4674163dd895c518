//! A formula of one whole number, worked out in advance for the small ones.

use super::{Facts, Formula, Inputs};

const KNOWN: usize = 32;

#[derive(Clone)]
pub struct Tabulated<I: Inputs> {
    /// Not finite where the formula reads the game, or has a fault that counts only if a game asks.
    values: [f64; KNOWN],
    formula: Formula<I>,
}

impl<I: Inputs<Values = [f64; 1]>> Tabulated<I> {
    pub fn new(formula: Formula<I>) -> Self {
        Self { values: std::array::from_fn(|input| formula.unchecked(&[input as f64])), formula }
    }

    #[inline(always)]
    pub fn at(&self, input: u32, facts: impl Facts) -> f64 {
        match self.values.get(input as usize) {
            Some(&value) if value.is_finite() => {
                #[cfg(test)]
                super::census::count(&self.formula.source.bound);
                value
            }
            _ => self.work_out(input, facts),
        }
    }

    #[inline(never)]
    fn work_out(&self, input: u32, facts: impl Facts) -> f64 {
        self.formula.eval_values([input.into()], facts)
    }
}
