//! Gold, buildings and research.

mod budgets;
mod buildings;
mod income;
mod research;
