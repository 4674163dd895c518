//! Gold, buildings and research.

pub mod buildings;
pub mod income;
pub mod research;
pub mod treasury;
