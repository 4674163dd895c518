//! The components on one side of a letter, or in a gift.

use std::{fmt, ops::Deref};

use super::Term;
use crate::models::candlebre::types::Track;

/// A list that is `Copy`, as an order must be for a turn to allocate nothing.
#[derive(Clone, Copy)]
pub struct Items {
    terms: [Term; Self::MOST],
    len: u8,
}

impl Items {
    pub const MOST: usize = 8;
    pub const NONE: Self = Self { terms: [Term::Research(Track::Diplomacy); Self::MOST], len: 0 };

    /// The list must have room.
    #[inline]
    pub fn push(&mut self, term: Term) {
        self.terms[usize::from(self.len)] = term;
        self.len += 1;
    }

    #[inline]
    pub fn and(mut self, term: Term) -> Self {
        self.push(term);
        self
    }

    /// The gold that changes hands at once.
    pub fn cash(&self) -> f64 {
        let cash = |term: &Term| match *term {
            Term::Loan { gold, .. } | Term::Gold { gold, .. } => f64::from(gold),
            _ => 0.0,
        };
        self.iter().fold(0.0, |sum, term| sum + cash(term))
    }

    pub fn provinces(&self) -> usize {
        self.iter().filter(|term| matches!(term, Term::Province(_))).count()
    }

    /// Whether it holds the same thing twice, or the same kind of troops.
    pub fn has_twins(&self) -> bool {
        let are_twins = |a: &Term, b: &Term| match (a, b) {
            (Term::Garrison { unit, .. }, Term::Garrison { unit: other, .. }) => unit == other,
            _ => a == b,
        };
        (1..self.len()).any(|place| self[..place].iter().any(|earlier| are_twins(earlier, &self[place])))
    }
}

impl Deref for Items {
    type Target = [Term];

    #[inline]
    fn deref(&self) -> &[Term] {
        &self.terms[..Self::MOST.min(self.len.into())]
    }
}

impl From<Term> for Items {
    #[inline]
    fn from(term: Term) -> Self {
        Self::NONE.and(term)
    }
}

impl FromIterator<Term> for Items {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Self {
        let mut items = Self::NONE;
        terms.into_iter().for_each(|term| items.push(term));
        items
    }
}

impl PartialEq for Items {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Items {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
