//! Personas: what a player wants, as weights in data.

use enum_map::EnumMap;

use super::learnt;
use crate::{
    error::Result,
    model::learning::{Policy, Shape},
    models::candlebre::prelude::*,
    scenario::{Scope, rules},
};

rules! {
    #[derive(Copy, Debug)]
    pub struct Weights {
        land: f64, aggression: f64, caution: f64, army: f64, garrison: f64, honor: f64, glory: f64, vigilance: f64,
        friendship: f64, fidelity: f64, spite: f64, commerce: f64, intrigue: f64, curiosity: f64, piety: f64,
        sorcery: f64, thrift: f64, patience: f64, attention: f64, study: EnumMap<Track, f64>, temperament: f64, whim: f64,
        activity: f64, largesse: f64, routine: u32,
    }
    pub struct PlanRules { every: u32, rollouts: u32, horizon: u32, moves: usize, move_horizon: u32 }
}

/// A roll from 0 to 1 for each weight that temperament moves. Without one, every game would follow the same few paths,
/// and leave most rules untried.
pub type Mood = [f64; 12];

/// The last turns, in which nothing can wait.
const ENDGAME: u32 = 8;

#[inline]
pub fn is_endgame(view: &View) -> bool {
    view.turn() + ENDGAME > view.book().turns
}

impl Weights {
    pub fn is_steady(&self) -> bool {
        self.whim <= 0.0 && self.activity >= 1.0
    }

    /// The rival that it attends to in a round of this turn, if any, and how often that rival has come up.
    /// Diplomacy falls on other turns than the rest.
    #[inline]
    pub fn agenda(&self, view: &View, topic: Topic, round: u32) -> Option<(PlayerId, usize)> {
        let is_endgame = is_endgame(view);
        if f64::from(round) >= self.attention && !is_endgame {
            return None;
        }
        let (rivals, turn) = (view.rivals(), view.turn() + u32::from(topic != Topic::Diplomacy));
        let all = rivals.size() as f64;
        let pace = if is_endgame { all } else { lesser(self.attention, all) };
        let steps_by = |turn: u32| (f64::from(turn) * pace) as u32;
        let step = steps_by(turn) + round;
        if step >= steps_by(turn + 1) {
            return None;
        }
        Some((rivals.in_rotation_after(view.me, step as usize)?, (step / rivals.size() as u32) as usize))
    }

    pub fn tempered(mut self, mood: Mood) -> Self {
        let leanings: [_; size_of::<Mood>() / size_of::<f64>() - Track::ALL.len()] = [
            &mut self.aggression,
            &mut self.glory,
            &mut self.friendship,
            &mut self.fidelity,
            &mut self.spite,
            &mut self.intrigue,
            &mut self.piety,
            &mut self.sorcery,
        ];
        for (taste, roll) in leanings.into_iter().chain(self.study.values_mut()).zip(mood) {
            *taste *= 1.0 + self.temperament * (2.0 * roll - 1.0);
        }
        self
    }
}

pub struct Persona {
    pub weights: Weights,
    pub plan: PlanRules,
    /// The personas whose weights it tries out when it looks ahead.
    pub strategies: Vec<usize>,
    pub policy: Option<Policy>,
}

/// The first is `balanced`.
pub struct Personas {
    names: Vec<String>,
    all: Vec<Persona>,
    /// Of their policies.
    pub shape: Shape,
}

impl Personas {
    pub fn read(root: &Scope, book: &Rulebook) -> Result<Self> {
        let family = root.child("personas");
        let mut personas = Self { names: family.members(), all: Vec::new(), shape: learnt::shape(book) };
        // Among rivals who choose, keeping plans costs two points of win rate and saves little time.
        let anyone_chooses =
            book.factions.iter().any(|faction| faction.rules.diplomacy.answers == Answers::Choice);
        let persona = |name: &String| {
            let scope = family.child(name);
            let weights: Weights = scope.read("")?;
            Ok(Persona {
                weights: Weights { routine: if anyone_chooses { 0 } else { weights.routine }, ..weights },
                plan: scope.read("plan")?,
                strategies: personas.pool(&scope, "plan.strategies")?,
                policy: learnt::read_policy(&scope, &personas.shape)?,
            })
        };
        personas.all = personas.names.iter().map(persona).collect::<Result<_>>()?;
        Ok(personas)
    }

    /// The personas that a list key names.
    fn pool(&self, scope: &Scope, key: &str) -> Result<Vec<usize>> {
        let names: Vec<&str> = self.names().collect();
        let pool = choose(scope, key, "persona", &names)?;
        if pool.is_empty() { Err(scope.invalid(key, "it needs at least one persona")) } else { Ok(pool) }
    }

    pub fn name(&self, persona: usize) -> &str {
        &self.names[persona]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.names().position(|known| known == name)
    }

    pub fn get(&self, persona: usize) -> &Persona {
        &self.all[persona]
    }
}
