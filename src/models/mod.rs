//! The list of models: the one place outside a model's folder that names it.

pub mod candlebre;
mod colony;
#[cfg(test)]
mod conformance;
mod murder;
mod skirmish;
#[cfg(test)]
pub mod testing;
mod tribute;

use std::sync::LazyLock;

use crate::{model::ModelKind, scenario::Library};

/// The first is the default.
pub static KINDS: &[ModelKind] =
    &[candlebre::KIND, murder::KIND, tribute::KIND, skirmish::KIND, colony::KIND];

/// The keys and the built-in scenarios of them all.
pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(KINDS.iter().map(ModelKind::files)));
