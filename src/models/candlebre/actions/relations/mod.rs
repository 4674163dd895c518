//! How treaties, promises and opinions change with time and war.

mod pacts;
mod promises;
mod season;
