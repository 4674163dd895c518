//! What a player may choose, stated as keys, so that a study can search it without knowing the game.

use super::GameKey;
use crate::{error::Result, named::named, stats::Observation};

/// One player, and the ways in which it could play otherwise.
#[derive(Clone)]
pub struct Contender {
    pub name: String,
    /// The metric that it plays for.
    pub payoff: String,
    pub goal: Goal,
    pub choices: Vec<Choice>,
    /// Each `KEY=VALUE` that must hold for the choices to take effect.
    pub setup: Vec<String>,
    /// Known ways to play, worth trying first.
    pub presets: Vec<Strategy>,
    pub mechanics: Vec<Restriction>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Most,
    Least,
}

#[derive(Clone)]
pub struct Choice {
    pub key: String,
    pub options: Options,
}

#[derive(Clone)]
pub enum Options {
    OneOf(Vec<String>),
    /// Half of the search falls on each side of `usual`, which lies strictly between the ends.
    Between {
        low: f64,
        usual: f64,
        high: f64,
    },
}

/// For each choice, its number, or the place of its option in the list.
pub type Strategy = Vec<f64>;

/// A mechanic, and how to do without it.
#[derive(Clone)]
pub struct Restriction {
    pub name: String,
    /// The `KEY=VALUE` that bars this player from it.
    pub bar: String,
    /// As `Model::action_counts` names them.
    pub actions: Vec<String>,
    pub tier: Tier,
}

named! {
    /// How near a mechanic is to what the design is about. Prices are listed in this order.
    #[derive(clap::ValueEnum)]
    pub enum Tier {
        /// The design's own families of mechanics
        Family,
        /// Its single actions, and the scenario's own
        Action,
        /// The base game, and further groups
        Other,
    }
}

/// A model that can take up a game partway, so that a barred game need not repeat the turns before the bar matters.
pub trait Branching: Sync {
    /// The game as it is, and then under each of `bars` from the turn in which the contender first breaks it.
    fn branch(&self, key: GameKey, contender: &str, bars: &[&Restriction]) -> Result<Vec<Branch>>;
}

/// How one game went for a contender.
#[derive(Clone, Copy, PartialEq)]
pub struct Branch {
    pub payoff: Observation,
    /// Games that went differently almost surely differ in it.
    pub fingerprint: u64,
}

impl Contender {
    /// One that has nothing but choices.
    pub fn new(name: &str, payoff: &str, goal: Goal, choices: Vec<Choice>) -> Self {
        let (setup, presets, mechanics) = Default::default();
        Self { name: name.into(), payoff: payoff.into(), goal, choices, setup, presets, mechanics }
    }
}

impl Choice {
    pub fn one_of(key: &str, options: impl IntoIterator<Item = impl ToString>) -> Self {
        let options = options.into_iter().map(|option| option.to_string()).collect();
        Self { key: key.into(), options: Options::OneOf(options) }
    }

    pub fn between(key: &str, [low, usual, high]: [f64; 3]) -> Self {
        Self { key: key.into(), options: Options::Between { low, usual, high } }
    }
}
