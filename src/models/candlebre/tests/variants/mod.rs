//! The systems borrowed from the other models.

mod murder;
mod switches;
mod tribute;
