//! Expected values come from the design or from hand arithmetic, and never from how the players are tuned.

mod actions;
mod allocation;
mod audit;
mod case;
mod checks;
mod declared;
mod economy;
mod fairness;
mod fixture;
mod formula_mix;
mod honor;
mod invariants;
mod modifiers;
mod negotiation;
mod options;
mod payoffs;
mod positions;
mod relations;
mod reported;
mod secrets;
mod sense;
mod variants;
mod victory;
