//! Rules that more than one model plays by, each with the keys that it declares.

pub mod combat;
pub mod difficulty;
pub mod murder;
pub mod tribute;
