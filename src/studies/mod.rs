//! Questions that take many batches to answer. They know a game only as a scenario and a `Model`.
//!
//! A study's folder has its `tables`, the `verdict` that is worded from them, and the `screen` and `page` that show both.

pub mod adapt;
pub mod changes;
pub mod check;
pub mod compare;
mod difference;
mod doubt;
pub mod explain;
pub mod exploit;
pub mod families;
mod grouped_mean;
pub mod history;
mod lab;
pub mod league;
mod metrics;
mod notes;
mod overlay;
pub mod recorded;
pub mod sensitivity;
pub mod study;
pub mod sweep;
pub mod train;
mod training;
pub mod tune;
pub mod until;
mod vary;
pub mod watch;

use study::StudyKind;

pub static STUDIES: [&StudyKind; 9] = [
    &compare::KIND,
    &check::KIND,
    &sweep::KIND,
    &sensitivity::KIND,
    &tune::KIND,
    &exploit::KIND,
    &explain::KIND,
    &train::KIND,
    &league::KIND,
];
