//! A metric's formula as it was written, for the model to give its names their meaning.

use std::{fmt::Display, ops::Range, sync::Arc};

use super::{keys::Entry, link::Linker, place::Place, resolved::Resolved, scope::Scope, value::Value};
use crate::{
    error::{Error, Result},
    formula::{Parsed, WordId},
};

pub struct Written<'a> {
    pub parsed: Arc<Parsed>,
    resolved: &'a Resolved,
    entry: Entry,
}

impl<'a> Scope<'a> {
    pub fn written(&self, name: &str) -> Result<Written<'a>> {
        let entry = &self.resolved.keys.entries[self.child(name).formula_key()?.1];
        let parsed = match &entry.value {
            Value::Formula(parsed) => Arc::clone(parsed),
            number => Arc::new(Parsed::constant(number.as_number().unwrap_or(f64::NAN))),
        };
        Ok(Written { parsed, resolved: self.resolved, entry: Entry::loose(&entry.name, &entry.place) })
    }

    /// One that a model ships.
    pub fn adopt(&self, name: &str, parsed: &Arc<Parsed>) -> Written<'a> {
        let entry = Entry::loose(name, &Place::of_argument(parsed.source()));
        Written { parsed: Arc::clone(parsed), resolved: self.resolved, entry }
    }
}

impl Written<'_> {
    pub fn key(&self) -> &str {
        &self.entry.name
    }

    /// The value of a param or a number key.
    pub fn constant(&self, name: &str) -> Option<f64> {
        self.resolved.number(None, self.linker().number_key(name)?)
    }

    /// A name of the model's vocabulary, or the cause for refusing it.
    pub fn word(&self, name: &str) -> std::result::Result<WordId, String> {
        self.linker().word(name)
    }

    pub fn error(&self, span: &Range<usize>, cause: impl Display) -> Error {
        self.entry.place.within(self.parsed.source(), span).error(cause)
    }

    fn linker(&self) -> Linker<'_> {
        Linker { keys: &self.resolved.keys, entry: &self.entry }
    }
}
