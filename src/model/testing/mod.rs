//! Models with known truths, for testing what stands on [`Model`](super::Model).

pub mod resampled;
pub mod synthetic;
pub mod testbed;
pub mod toy;
