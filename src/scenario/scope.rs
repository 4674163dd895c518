//! A model's way into the keys: one table or key, as one faction sees it.

use std::{
    fmt::{self, Display},
    sync::Arc,
};

use super::{
    declaration::Kind,
    keys::{Entry, Viewer},
    place::Place,
    resolved::Resolved,
    rule::Rule,
    suggest,
    value::Value,
};
use crate::{
    error::{Error, Result},
    formula::{Bound, Formula, Inputs, Origin},
    wording::printable,
};

#[derive(Clone)]
pub struct Scope<'a> {
    pub(super) resolved: &'a Resolved,
    /// The error is the message for a faction that does not exist.
    pub(super) viewer: std::result::Result<Viewer, String>,
    pub(super) path: String,
    /// Prefixes and names of the vocabulary that mean nothing here, and why.
    pub(super) absent: Option<Arc<(Vec<String>, String)>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(resolved: &'a Resolved, viewer: std::result::Result<Viewer, String>) -> Self {
        Self { resolved, viewer, path: String::new(), absent: None }
    }

    /// `name` may be dotted.
    pub fn child(&self, name: &str) -> Scope<'a> {
        let dot = if self.path.is_empty() || name.is_empty() { "" } else { "." };
        Self {
            resolved: self.resolved,
            viewer: self.viewer.clone(),
            path: [&self.path, dot, name].concat(),
            absent: self.absent.clone(),
        }
    }

    /// The top of the keys, as the same faction sees them.
    pub fn root(&self) -> Scope<'a> {
        Self::new(self.resolved, self.viewer.clone())
    }

    /// The key or table of the same name as this one, inside `table`.
    pub fn twin_under(&self, table: &str) -> Scope<'a> {
        Self { path: format!("{table}.{}", self.path), ..self.clone() }
    }

    #[inline(never)]
    pub fn read<T: Rule>(&self, name: &str) -> Result<T> {
        T::read(&self.child(name))
    }

    /// The members of this family: the built-in ones in the catalogue's order, then the rest by name.
    pub fn members(&self) -> Vec<String> {
        let keys = &self.resolved.keys;
        let own =
            || keys.families.members(&format!("{}.{}", keys.factions[self.viewer().ok()??].table, self.path));
        keys.families.members(&self.path).or_else(own).unwrap_or_default().to_vec()
    }

    /// Whether a scenario has set the key `name`.
    pub fn is_given(&self, name: &str) -> bool {
        self.child(name).entry().is_ok_and(|entry| entry.layer > 0)
    }

    /// An error about this member of a family as a whole, pointing at a key of it that was set.
    pub fn invalid_member(&self, cause: impl Display) -> Error {
        let message = format!("`{}`: {cause}", self.path);
        let is_set =
            |entry: &&Entry| entry.layer > 0 && super::catalogue::under(&self.path, &entry.name).is_some();
        match self.resolved.keys.entries.iter().find(is_set) {
            Some(entry) => entry.place.error(message),
            None => Error::Input(printable(&message)),
        }
    }

    /// An error from a model's own check of the key `name`, pointing at where that key was set.
    pub fn invalid(&self, name: &str, cause: impl Display) -> Error {
        let key = self.child(name);
        match key.entry() {
            Ok(entry) => entry.place.error(format!("`{}`: {cause}", entry.name)),
            Err(_) => Error::Input(printable(&format!("`{}`: {cause}", key.path))),
        }
    }

    pub(super) fn value(&self) -> Result<&'a Value> {
        Ok(&self.entry()?.value)
    }

    pub(super) fn number(&self) -> Result<f64> {
        let (viewer, index) = self.locate()?;
        if !self.resolved.keys.entries[index].declaration.kind.is_numeric() {
            return Err(self.mismatch(Kind::Number));
        }
        self.resolved
            .number(viewer, index)
            .ok_or_else(|| self.invalid("", "it changes in play, so it is no number"))
    }

    pub(super) fn formula<I: Inputs>(&self) -> Result<Formula<I>> {
        self.bind_to(I::NAMES).map(|(bound, subject)| Formula::new(bound, subject))
    }

    fn bind_to(&self, inputs: &[&str]) -> Result<(Bound, Origin)> {
        let (viewer, index) = self.formula_key()?;
        let entry = &self.resolved.keys.entries[index];
        let declared = &entry.declaration.inputs;
        let positions: Vec<_> =
            declared.iter().filter_map(|input| inputs.iter().position(|name| name == input)).collect();
        if positions.len() != declared.len() || positions.len() != inputs.len() {
            return Err(
                self.invalid("", format!("it declares the inputs {declared:?}, but is given {inputs:?}"))
            );
        }
        self.check_words(viewer, index)?;
        Ok((self.resolved.bind(viewer, index, |input| positions[input]), self.origin(viewer, entry)))
    }

    pub(super) fn origin(&self, viewer: Viewer, entry: &Entry) -> Origin {
        let faction = viewer.map(|faction| self.resolved.keys.factions[faction].name.clone());
        Arc::new(Subject { key: Arc::clone(&entry.name), faction, place: entry.place.clone() })
    }

    /// The error for reading this key as something that it is not.
    pub(super) fn mismatch(&self, wanted: Kind) -> Error {
        self.entry().map_or_else(
            |unknown| unknown,
            |entry| {
                Error::Input(format!(
                    "`{}` is {}, not {}",
                    entry.name,
                    entry.declaration.kind.describe(),
                    wanted.describe()
                ))
            },
        )
    }

    pub(super) fn formula_key(&self) -> Result<(Viewer, usize)> {
        let (viewer, index) = self.locate()?;
        match self.resolved.keys.entries[index].declaration.kind {
            Kind::Formula | Kind::Number | Kind::Integer => Ok((viewer, index)),
            _ => Err(self.mismatch(Kind::Formula)),
        }
    }

    pub(super) fn viewer(&self) -> Result<Viewer> {
        self.viewer.clone().map_err(Error::Input)
    }

    fn entry(&self) -> Result<&'a Entry> {
        Ok(&self.resolved.keys.entries[self.locate()?.1])
    }

    /// `factions.F.KEY` is `KEY` as the faction F sees it, whether or not F overrides that.
    pub(super) fn locate(&self) -> Result<(Viewer, usize)> {
        let keys = &self.resolved.keys;
        let (owner, local) = keys.split(&self.path);
        let viewer = owner.or(self.viewer()?);
        match keys.find(viewer, local) {
            Some(index) => Ok((viewer, keys.seen_by(viewer, index))),
            None => Err(Error::Input(suggest::unknown_key(keys, &self.path))),
        }
    }
}

/// Names a formula in a fault.
struct Subject {
    key: Arc<str>,
    faction: Option<String>,
    place: Place,
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.key)?;
        if let Some(faction) = &self.faction {
            write!(f, " for {faction}")?;
        }
        write!(f, " ({})", self.place.brief())
    }
}
