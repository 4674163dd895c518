//! A trained player: the weighing player, with its weights, outlook and leans set afresh in each turn by a policy.

mod senses;
mod tastes;

use std::{cell::Cell, rc::Rc};

use include_dir::{Dir, include_dir};

pub use self::senses::sense;
use super::{
    memory::{Memory, Remembers},
    persona::Weights,
    weighing::{Leans, Weigher},
};
use crate::{
    error::Result,
    model::learning::{Habit, Noise, Policy, Senses, Shape},
    models::candlebre::{
        actions::sample,
        context::{Player, Reply},
        prelude::*,
    },
    scenario::{Scope, one_of},
    wording::quoted,
};

/// Each is `NAME.ANSWERS.json`, since a player must know how its offers will be answered.
static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/models/candlebre/players/learnt/shipped");

/// Each question comes with an option drawn by lot once in so many turns.
const UNUSUAL_EVERY: u32 = 12;

/// How far a lean strays at first. The worth of a scenario's own action may be far off, as when it pays only later.
const SPREAD: f32 = 0.15;
const DECLARED_SPREAD: f32 = 0.8;

/// The leans, and then the tastes.
pub fn shape(book: &Rulebook) -> Shape {
    let leans = Leans::names(book).into_iter().enumerate().map(|(place, (name, words))| Habit {
        name,
        words,
        spread: if place < Leans::DECLARED { SPREAD } else { DECLARED_SPREAD },
    });
    Shape { model: "candlebre", senses: &senses::NAMES, habits: leans.chain(tastes::habits()).collect() }
}

fn shipped_policy(name: &str, root: &Scope, shape: &Shape) -> Result<Option<Policy>> {
    let answers: String = root.read("diplomacy.answers")?;
    let text = SHIPPED.get_file(format!("{name}.{answers}.json")).and_then(|file| file.contents_utf8());
    Ok(text.map(|text| Policy::from_text(text, shape).expect("the tests read every shipped policy")))
}

pub fn read_policy(persona: &Scope, shape: &Shape) -> Result<Option<Policy>> {
    let text: String = persona.read("policy")?;
    let (text, invalid) = (text.trim(), |cause: String| persona.invalid("policy", cause));
    if text.is_empty() {
        return Ok(None);
    }
    if persona.read::<u32>("plan.every")? > 0 {
        return Err(invalid("a trained player does not look ahead; set `plan.every` to 0".into()));
    }
    if text.contains(['{', '}']) {
        return Policy::from_text(text, shape).map(Some).map_err(invalid);
    }
    shipped_policy(text, &persona.root(), shape)?.map(Some).ok_or_else(|| {
        let mut names: Vec<&str> =
            SHIPPED.files().filter_map(|file| file.path().to_str()?.split('.').next()).collect();
        names.dedup();
        invalid(format!("no trained player is called {}{}", quoted(text), one_of(text, &names)))
    })
}

pub struct Learner<'r> {
    weigher: Weigher,
    /// Its persona's.
    weights: Weights,
    policy: &'r Policy,
    noise: Noise<'r>,
    senses: Senses,
}

impl<'r> Learner<'r> {
    pub fn new(mut weigher: Weigher, weights: Weights, policy: &'r Policy, noise: Noise<'r>) -> Self {
        let consulted = (0..policy.habits()).map(|habit| Cell::new(habit >= Self::first_taste(policy)));
        let leans =
            Leans { values: vec![0.0; policy.width()], consulted: consulted.collect(), unusual: None };
        weigher.leans = Some(leans.into());
        // Its wants change from turn to turn, so no plan would last.
        let weights = Weights { routine: 0, ..weights };
        Self { weigher, weights, policy, noise, senses: Senses::default() }
    }

    /// Whether each habit has had a say, from now on.
    pub fn consulted(&self) -> Rc<[Cell<bool>]> {
        self.weigher.leans.as_ref().map(|leans| leans.consulted.clone()).unwrap_or_default()
    }

    fn first_taste(policy: &Policy) -> usize {
        policy.habits() - tastes::COUNT
    }

    fn take_stance(&mut self, senses: Senses, turn: u32) -> tastes::Tastes {
        let stance = &mut self.weigher.leans.as_mut().expect("it was given leans").values;
        self.noise.write(turn.saturating_sub(1), stance);
        self.policy.add_stance(&senses, stance);
        let tastes = tastes::Tastes::of(&stance[Self::first_taste(self.policy)..]);
        self.weigher.reweigh(tastes.weights(&self.weights));
        self.senses = senses;
        tastes
    }
}

impl Player for Learner<'_> {
    fn answer(&mut self, view: &View, question: &Question) -> Reply<'_> {
        let Weigher { leans, dice, .. } = &mut self.weigher;
        if let Some(leans) = leans {
            let is_due = (view.turn() + question.topic() as u32).is_multiple_of(UNUSUAL_EVERY);
            leans.unusual = None;
            if is_due && leans.toward_unusual() > -1.0 {
                leans.unusual = sample(view, question, dice.in_turn(view.turn()));
            }
        }
        self.weigher.answer(view, question)
    }

    fn worth(&self, view: &View, question: &Question, option: &Order) -> f64 {
        self.weigher.worth(view, question, option)
    }

    fn next_rival(&mut self, view: &View, topic: Topic, round: u32) -> Option<PlayerId> {
        self.weigher.next_rival(view, topic, round)
    }

    fn survey(&mut self, view: &View) {
        let tastes = self.take_stance(sense(view), view.turn());
        self.weigher.survey(view);
        tastes.colour(&mut self.weigher.outlook, view);
    }

    fn take_reasons(&mut self) -> Vec<Reason> {
        self.weigher.take_reasons()
    }
}

impl Remembers for Learner<'_> {
    fn memorise(&self, memory: &mut Memory) {
        self.weigher.memorise(memory);
        memory.senses = Some(self.senses.map(f64::from));
    }

    fn recall(&mut self, memory: &Memory) {
        self.weigher.recall(memory);
        if let Some(senses) = memory.senses {
            self.take_stance(senses.map(|sense| sense.clamp(-senses::MOST, senses::MOST) as f32), 0);
        }
    }
}
