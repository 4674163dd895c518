//! The names that every layer above the view uses.

pub use super::{
    orders::*,
    rules::*,
    state::*,
    types::*,
    view::{Scene, View},
};
