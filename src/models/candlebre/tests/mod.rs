//! Tests of the rules and the players.

mod checks;
