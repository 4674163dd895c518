//! Effects, as in `province.income *= 0.5 for 5 turns`: how one is written, and what a model is handed.

use std::{ops::Range, sync::Arc};

use super::{Formula, NoInputs, Parsed, WordId, parse::SyntaxError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Set,
}

pub struct Effect {
    pub target: Target,
    pub turns: Option<Formula<NoInputs>>,
}

pub enum Target {
    /// With `up_to`, the amount is drawn by lot.
    Word { id: WordId, operator: Operator, amount: Formula<NoInputs>, up_to: Option<Formula<NoInputs>> },
    /// Its place among the vocabulary's verbs.
    Verb(usize),
}

/// An effect whose names have no meaning yet.
#[derive(Debug)]
pub struct Statement {
    pub text: String,
    /// The name that it changes, or its verb.
    pub target: String,
    pub change: Option<(Operator, Arc<Parsed>)>,
    pub up_to: Option<Arc<Parsed>>,
    pub turns: Option<Arc<Parsed>>,
}

impl Statement {
    /// `hyphenated` is as for [`Parsed::among`].
    pub fn parse(text: &str, hyphenated: &[String]) -> Result<Self, SyntaxError> {
        let fail = |span: Range<usize>, message: &str| Err(SyntaxError { span, message: message.into() });
        let formula = |part: Range<usize>| {
            let shifted = |error: SyntaxError| SyntaxError {
                span: part.start + error.span.start..part.start + error.span.end,
                ..error
            };
            Parsed::among(&text[part.clone()], hyphenated).map(Arc::new).map_err(shifted)
        };
        let (mut end, mut turns) = (text.len(), None);
        if let Some(start) = text.rfind(" for ") {
            let rest = text[start + 4..].trim_end();
            let Some(count) = rest.strip_suffix(" turns").or(rest.strip_suffix(" turn")) else {
                return fail(start + 1..text.len(), "an effect that wears off ends in `for N turns`");
            };
            (end, turns) = (start, Some(formula(start + 4..start + 4 + count.len())?));
        }
        let Some(equals) = text[..end].find('=') else {
            return Ok(Self {
                text: text.into(),
                target: text[..end].trim().into(),
                change: None,
                up_to: None,
                turns,
            });
        };
        let (name, operator) = match text[..equals].char_indices().next_back() {
            Some((sign, '+')) => (&text[..sign], Operator::Add),
            Some((sign, '-')) => (&text[..sign], Operator::Subtract),
            Some((sign, '*')) => (&text[..sign], Operator::Multiply),
            Some((sign, '/')) => return fail(sign..equals + 1, "there is no `/=`: halve with `*= 0.5`"),
            Some((sign, '<' | '>' | '!')) => return fail(sign..equals + 1, NO_COMPARISON),
            _ if text[equals + 1..].starts_with('=') => return fail(equals..equals + 2, NO_COMPARISON),
            // `x =- 5` would set it to -5.
            _ if text[equals + 1..].starts_with("- ") || text[equals + 1..].starts_with("+ ") => {
                return fail(equals..equals + 2, "the sign goes first, as in `+=` and `-=`");
            }
            _ => (&text[..equals], Operator::Set),
        };
        let to = text[equals..end].find(" to ").map(|place| equals + place);
        Ok(Self {
            text: text.into(),
            target: name.trim().into(),
            change: Some((operator, formula(equals + 1..to.unwrap_or(end))?)),
            up_to: to.map(|to| formula((to + 4).min(end)..end)).transpose()?,
            turns,
        })
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Arc<Parsed>> {
        self.change.iter().map(|(_, amount)| amount).chain(&self.up_to).chain(&self.turns)
    }
}

const NO_COMPARISON: &str = "this compares, but an effect changes something, with `+=`, `-=`, `*=` or `=`";
