//! Questions that take many batches to answer. They know a game only as a scenario and a `Model`.

mod difference;
pub mod exploit;
mod lab;
pub mod metrics;
mod reading;
pub mod sensitivity;
pub mod study;
pub mod sweep;
pub mod tune;
mod vary;
mod wording;
