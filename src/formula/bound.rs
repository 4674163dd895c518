//! A formula whose names all have a meaning.

use std::sync::Arc;

use super::{
    Facts, WordId, decimal,
    expr::{Binary, Expr},
    parse::{Parsed, one_line},
    slip,
};

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub enum Binding {
    Input(usize),
    Constant(f64),
    Word(WordId),
}

/// In a folded tree, the variable of a word is this much past its place among the names.
const FIRST_WORD: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Bound {
    parsed: Arc<Parsed>,
    bindings: Vec<Binding>,
}

impl Bound {
    /// Takes one binding for each of [`Parsed::names`].
    pub fn new(parsed: Arc<Parsed>, bindings: Vec<Binding>) -> Self {
        assert_eq!(parsed.names().len(), bindings.len());
        Self { parsed, bindings }
    }

    pub fn text(&self) -> String {
        self.parsed.to_string()
    }

    /// The names that the formula uses, with their meanings.
    pub fn names(&self) -> impl Iterator<Item = (&str, Binding)> {
        self.parsed.names().iter().map(|name| name.text.as_str()).zip(self.bindings.iter().copied())
    }

    /// The result, worked out exactly as written.
    pub fn value(&self, inputs: &[f64]) -> f64 {
        self.value_with(inputs, &f64::NAN)
    }

    pub(super) fn value_with(&self, inputs: &[f64], facts: &dyn Facts) -> f64 {
        self.walk(&self.parsed.root, inputs, facts)
    }

    /// As a function of any number of inputs. It reads no word, and a result that is not finite is no fault.
    pub fn function(&self) -> Box<super::Function> {
        super::compile::whole(&self.fold())
    }

    /// The same formula with some of its names given other meanings.
    pub fn rebound(&self, mut meaning: impl FnMut(&str, Binding) -> Binding) -> Self {
        let bindings = self.names().map(|(name, binding)| meaning(name, binding)).collect();
        Self { parsed: Arc::clone(&self.parsed), bindings }
    }

    /// The result, if it does not depend on the inputs.
    pub fn constant(&self) -> Option<f64> {
        self.fold().as_number().map(decimal::settled)
    }

    /// The cause, if it holds a value between bounds that are the wrong way round.
    pub fn swapped_bounds(&self) -> Option<String> {
        slip::swapped_bounds(&self.parsed.root, &|part| self.folded(part).as_number().map(decimal::settled))
    }

    /// The terms of the outermost sum, signed so that they add up to the result.
    pub fn terms(&self, inputs: &[f64]) -> Vec<(String, f64)> {
        self.terms_with(inputs, &f64::NAN)
    }

    pub(super) fn terms_with(&self, inputs: &[f64], facts: &dyn Facts) -> Vec<(String, f64)> {
        let Parsed { text, root, term_starts, .. } = &*self.parsed;
        match root {
            Expr::Chain(first, rest)
                if rest.len() == term_starts.len() && matches!(rest[0].0, Binary::Add | Binary::Subtract) =>
            {
                let starts = [0].into_iter().chain(term_starts.iter().copied());
                let ends = term_starts.iter().copied().chain([text.len()]);
                let texts =
                    starts.zip(ends).map(|(start, end)| one_line(text[start..end].trim_start_matches('+')));
                let later = rest.iter().map(|(op, term)| op.apply(0.0, self.walk(term, inputs, facts)));
                texts.zip([self.walk(first, inputs, facts)].into_iter().chain(later)).collect()
            }
            _ => vec![(self.text(), self.value_with(inputs, facts))],
        }
    }

    /// The tree with constants worked out. Its variables are the inputs.
    pub(super) fn fold(&self) -> Expr {
        self.folded(&self.parsed.root)
    }

    fn folded(&self, expr: &Expr) -> Expr {
        expr.fold(&|name| match self.bindings[name] {
            Binding::Input(input) => Expr::Variable(input),
            Binding::Constant(value) => Expr::Number(value),
            Binding::Word(_) => Expr::Variable(FIRST_WORD + name),
        })
    }

    fn walk(&self, expr: &Expr, inputs: &[f64], facts: &dyn Facts) -> f64 {
        expr.walk(&|name| match self.bindings[name] {
            Binding::Input(input) => inputs[input],
            Binding::Constant(value) => value,
            Binding::Word(word) => facts.read(word),
        })
    }
}
