//! What the metrics gather as one game is played.

use std::sync::Arc;

use super::*;
use crate::stats::Observation;

/// It is used again for the next game.
#[derive(Clone)]
pub struct Answers {
    questions: Arc<Questions>,
    /// A frame for each faction, then the game's, then one to work in.
    frames: Vec<f64>,
    /// Beside each probe's slot, the last value that it saw.
    memory: Vec<f64>,
    /// Events whose metric waits for the game's end: the question and the actor, and in `held` what they read.
    waiting: Vec<(usize, Option<usize>)>,
    held: Vec<f64>,
    observations: Vec<Observation>,
}

impl Answers {
    pub fn new(questions: Arc<Questions>) -> Self {
        let frames = vec![0.0; (questions.factions + 2) * questions.slots];
        let observations = vec![Observation::default(); questions.metrics.len()];
        Self {
            memory: frames.clone(),
            frames,
            waiting: Vec::new(),
            held: Vec::new(),
            observations,
            questions,
        }
    }

    /// `turn` is the last before play begins.
    pub fn begin(&mut self, turn: u32, witness: Witness) {
        self.frames.fill(0.0);
        self.memory.fill(f64::NAN);
        self.observations.fill(Observation::default());
        self.waiting.clear();
        self.held.clear();
        for probe in self
            .questions
            .probes
            .iter()
            .filter(|probe| !matches!(probe.kind, ProbeKind::Total | ProbeKind::Changes))
        {
            self.frames
                .iter_mut()
                .skip(probe.slot)
                .step_by(self.questions.slots)
                .for_each(|slot| *slot = f64::NAN);
        }
        self.follow(turn, witness, |kind| {
            matches!(kind, ProbeKind::Changes | ProbeKind::Before) || kind == ProbeKind::At(turn)
        });
    }

    pub fn end_turn(&mut self, turn: u32, witness: Witness) {
        self.follow(turn, witness, |kind| {
            !matches!(kind, ProbeKind::Final | ProbeKind::At(_)) || kind == ProbeKind::At(turn)
        });
    }

    fn follow(&mut self, turn: u32, witness: Witness, is_due: impl Fn(ProbeKind) -> bool) {
        let Questions { factions, slots, probes, turn_words, .. } = &*self.questions;
        let me = |frame: usize| (frame < *factions).then_some(frame);
        if probes.is_empty() {
            return;
        }
        for (place, frame) in self.frames.chunks_exact_mut(*slots).take(factions + 1).enumerate() {
            read(frame, &turn_words[usize::from(place < *factions)], me(place), witness);
        }
        for probe in probes.iter().filter(|probe| is_due(probe.kind)) {
            let places = if probe.reads.is_personal { 0..*factions } else { *factions..factions + 1 };
            if matches!(probe.kind, ProbeKind::At(_) | ProbeKind::Final) {
                for place in places.clone() {
                    read(&mut self.frames[place * slots..][..*slots], &probe.reads.words, me(place), witness);
                }
            }
            let span = places.start * slots..places.end * slots;
            probe.step(turn, *slots, &mut self.frames[span.clone()], &mut self.memory[span]);
            if !probe.reads.is_personal {
                let value = self.frames[factions * slots + probe.slot];
                (0..*factions).for_each(|place| self.frames[place * slots + probe.slot] = value);
            }
        }
    }

    /// `listeners` are those that the model was told to call for this event.
    pub fn hear(&mut self, listeners: &[usize], actor: Option<usize>, witness: Witness) {
        let Questions { factions, slots, questions, listeners: all, .. } = &*self.questions;
        for &listener in listeners {
            if let Listener::Count(slot) = all[listener] {
                actor
                    .into_iter()
                    .chain([*factions])
                    .for_each(|frame| self.frames[frame * slots + slot] += 1.0);
            }
        }
        for &listener in listeners {
            let Listener::Question(place) = all[listener] else { continue };
            let (question, (frames, scratch)) =
                (&questions[place], self.frames.split_at_mut((factions + 1) * slots));
            read(scratch, &question.reads.words, actor, witness);
            question
                .reads
                .counts
                .iter()
                .for_each(|&slot| scratch[slot] = frames[actor.unwrap_or(*factions) * slots + slot]);
            if question.reads.probes.is_empty() {
                question.tally(scratch, actor, &mut self.observations);
            } else {
                self.waiting.push((place, actor));
                self.held.extend(question.reads.of_the_moment().map(|slot| scratch[slot]));
            }
        }
    }

    /// In the order of [`Questions::metrics`].
    pub fn finish(&mut self, turn: u32, witness: Witness) -> &[Observation] {
        self.follow(turn, witness, |kind| kind == ProbeKind::Final);
        let Questions { factions, slots, questions, .. } = &*self.questions;
        let (frames, scratch) = self.frames.split_at_mut((factions + 1) * slots);
        let mut held = self.held.iter();
        for &(place, actor) in &self.waiting {
            let question = &questions[place];
            question.reads.of_the_moment().zip(&mut held).for_each(|(slot, value)| scratch[slot] = *value);
            question
                .reads
                .probes
                .iter()
                .for_each(|&slot| scratch[slot] = frames[actor.unwrap_or(*factions) * slots + slot]);
            question.tally(scratch, actor, &mut self.observations);
        }
        for question in questions {
            for me in question.subjects(*factions) {
                let frame = &mut frames[me.unwrap_or(*factions) * slots..][..*slots];
                read(frame, &question.reads.words, me, witness);
                question.tally(frame, me, &mut self.observations);
            }
        }
        &self.observations
    }

    /// Once it is finished: `None` unless `--find` holds, and else the factions for which it does, if it names `me`.
    pub fn found(&mut self, witness: Witness) -> Option<Vec<usize>> {
        let Questions { factions, slots, find, .. } = &*self.questions;
        let find = find.as_ref()?;
        let holds = |me: &Option<usize>| {
            let frame = &mut self.frames[me.unwrap_or(*factions) * slots..][..*slots];
            read(frame, &find.reads.words, *me, witness);
            is_true((find.condition)(frame))
        };
        let holders: Vec<Option<usize>> = find.subjects(*factions).filter(holds).collect();
        (!holders.is_empty()).then(|| holders.into_iter().flatten().collect())
    }
}

fn read(frame: &mut [f64], words: &[(usize, WordId)], me: Option<usize>, witness: Witness) {
    words.iter().for_each(|&(slot, word)| frame[slot] = witness(word, me));
}

fn is_true(value: f64) -> bool {
    value != 0.0 && !value.is_nan()
}

impl Reads {
    fn of_the_moment(&self) -> impl Iterator<Item = usize> {
        self.words.iter().map(|&(slot, _)| slot).chain(self.counts.iter().copied())
    }
}

impl Question {
    /// The cases that the end of a game has.
    fn subjects(&self, factions: usize) -> impl Iterator<Item = Option<usize>> + use<> {
        let each = if self.case == Case::Faction { factions } else { 0 };
        (0..each).map(Some).chain((self.case == Case::Game).then_some(None))
    }

    /// A case without a value is left out.
    fn tally(&self, frame: &[f64], me: Option<usize>, observations: &mut [Observation]) {
        let Some(value) =
            is_true((self.condition)(frame)).then(|| (self.value)(frame)).filter(|value| value.is_finite())
        else {
            return;
        };
        for metric in [self.metric].into_iter().chain(me.map(|me| self.metric + 1 + me)) {
            observations[metric].value += value;
            observations[metric].weight += 1.0;
        }
    }
}

impl Probe {
    /// In each of some frames. A turn without a value is passed over.
    fn step(&self, turn: u32, slots: usize, frames: &mut [f64], memories: &mut [f64]) {
        // Expanded for each kind, so that no loop asks which it is.
        macro_rules! each {
            (|$so_far:pat_param, $value:ident, $memory:pat_param| $next:expr) => {{
                let mut start = 0;
                while let Some(frame) = frames.get_mut(start..start + slots) {
                    if self.condition.as_ref().is_none_or(|counts| is_true(counts(frame))) {
                        let ($value, $so_far) = ((self.value)(frame), frame[self.slot]);
                        let $memory = &mut memories[start + self.slot];
                        frame[self.slot] = $next;
                    }
                    start += slots;
                }
            }};
        }
        let (turn, holds) = (f64::from(turn), |value: f64| value.is_finite() && value != 0.0);
        match self.kind {
            ProbeKind::At(_) | ProbeKind::Final => each!(|_, value, _| value),
            ProbeKind::Before => each!(|_, value, last| std::mem::replace(last, value)),
            ProbeKind::First => {
                each!(|first, value, _| if first.is_nan() && holds(value) { turn } else { first })
            }
            ProbeKind::Last => each!(|last, value, _| if holds(value) { turn } else { last }),
            ProbeKind::Total => each!(|sum, value, _| if value.is_finite() { sum + value } else { sum }),
            ProbeKind::Most => each!(|most, value, _| if value.is_finite() { most.max(value) } else { most }),
            ProbeKind::Least => {
                each!(|least, value, _| if value.is_finite() { least.min(value) } else { least })
            }
            ProbeKind::Changes => each!(|changes, value, last| {
                let before = if value.is_finite() { std::mem::replace(last, value) } else { f64::NAN };
                changes + f64::from(before != value && !before.is_nan())
            }),
        }
    }
}
