//! Metrics that are written as formulas, and `--find`. A model says what its names mean, and tells [`Answers`] of
//! each turn and event.
//!
//! Every name and call in them has a slot. A game keeps a frame of slots for each faction and one for itself, so a
//! formula is a function of one frame, and memory does not grow with turns.

mod answers;
mod compile;
mod definition;
mod of_rows;
mod probes;

pub use answers::Answers;
pub use definition::Shipped;
pub use of_rows::with_questions;

use crate::{
    formula::{Function, WordId},
    scenario::Written,
    stats::Metric,
};

/// What a model's names mean.
pub trait Lexicon {
    /// Empty for a model in which none is a case.
    fn factions(&self) -> &[String];

    /// Whether a game can be read at the end of each turn.
    fn has_turns(&self) -> bool;

    /// The error is the cause for refusing it.
    fn meaning(&self, name: &str, written: &Written) -> Result<Meaning, String>;

    /// From now on the model tells `listener` of these events. Returns the prefixes and names that they lack.
    fn listen(&mut self, pattern: &str, listener: usize) -> Result<Vec<&'static str>, String>;
}

pub struct Meaning {
    pub word: WordId,
    /// `me`, another prefix that only an event gives a meaning, or `None` for what every case can read.
    pub needs: Option<&'static str>,
    pub is_flag: bool,
}

/// A game at one moment. `me` is a faction's place in the scenario's list. What a case lacks is NaN.
pub type Witness<'a> = &'a dyn Fn(WordId, Option<usize>) -> f64;

/// The same for many factions at once: a word's value for each of the first so many in the scenario's list.
pub type Census<'a> = &'a dyn Fn(WordId, &mut [f64]);

/// A bit for each frame.
type Frames = u32;

#[derive(Default)]
pub struct Questions {
    pub metrics: Vec<Metric>,
    factions: usize,
    slots: usize,
    questions: Vec<Question>,
    find: Option<Question>,
    /// Each comes after those inside it.
    probes: Vec<Probe>,
    /// What the probes of every turn read, each with whether it differs by faction.
    turn_words: Vec<(usize, WordId, bool)>,
    listeners: Vec<Listener>,
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Game,
    Faction,
    Event,
}

struct Question {
    case: Case,
    condition: Box<Function>,
    value: Box<Function>,
    reads: Reads,
    /// Its place among the metrics. Any for each faction follow it.
    metric: usize,
}

/// The slots that some formulas read.
#[derive(Clone, Default)]
struct Reads {
    words: Vec<(usize, WordId)>,
    counts: Vec<usize>,
    probes: Vec<usize>,
    /// Some of them differ by faction.
    is_personal: bool,
}

/// A call that follows a formula from turn to turn.
struct Probe {
    kind: ProbeKind,
    slot: usize,
    value: Box<Function>,
    /// For `changes`, the turns that count.
    condition: Option<Box<Function>>,
    reads: Reads,
    /// All the slots in `reads`.
    inputs: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum ProbeKind {
    At(u32),
    First,
    Last,
    Total,
    Most,
    Least,
    Changes,
    Before,
    Final,
}

#[derive(Clone, Copy)]
enum Listener {
    /// Its slot.
    Count(usize),
    Question(usize),
}

impl Questions {
    /// Whether `--find` names a faction with each game.
    pub fn finds_factions(&self) -> bool {
        self.find.as_ref().is_some_and(|find| find.case == Case::Faction)
    }

    fn is_empty(&self) -> bool {
        self.questions.is_empty() && self.find.is_none()
    }
}
