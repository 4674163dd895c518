//! Questions that take many batches to answer. They know a game only as a scenario and a `Model`.

mod changes;
pub mod check;
pub mod compare;
mod difference;
pub mod exploit;
pub mod families;
mod lab;
pub mod metrics;
mod reading;
pub mod sensitivity;
pub mod study;
pub mod sweep;
pub mod tune;
mod unit;
pub mod until;
mod vary;
pub mod wording;
