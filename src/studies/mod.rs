//! Questions that take many batches to answer. They know a game only as a scenario and a `Model`.

mod lab;
pub mod metrics;
mod reading;
pub mod study;
pub mod sweep;
mod vary;
mod wording;
