//! What the metrics gather as one game is played.

use std::sync::Arc;

use super::{
    probes::{each_frame, is_true, store},
    *,
};
use crate::stats::Observation;

/// It is used again for the next game.
#[derive(Clone)]
pub struct Answers {
    questions: Arc<Questions>,
    /// A frame for each faction, then the game's, then one to work in.
    frames: Vec<f64>,
    /// Beside each probe's slot, the last value that it saw.
    memory: Vec<f64>,
    /// For each slot, the frames in which it has changed in this turn. A probe works out only what these could move.
    changed: Vec<Frames>,
    /// For each `before`, the frames in which it has a change still to pass on.
    lagging: Vec<Frames>,
    /// No turn has ended yet, so everything counts as changed.
    is_new: bool,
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
            changed: vec![0; questions.slots],
            lagging: vec![0; questions.slots],
            is_new: true,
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
        let census = |word, values: &mut [f64]| {
            values.iter_mut().enumerate().for_each(|(me, value)| *value = witness(word, Some(me)))
        };
        self.is_new = true;
        self.read_turn(&census);
        self.follow(turn, witness, |kind| {
            matches!(kind, ProbeKind::Changes | ProbeKind::Before) || kind == ProbeKind::At(turn)
        });
    }

    pub fn end_turn(&mut self, turn: u32, witness: Witness, census: Census) {
        self.read_turn(census);
        self.follow(turn, witness, |kind| {
            !matches!(kind, ProbeKind::Final | ProbeKind::At(_)) || kind == ProbeKind::At(turn)
        });
        self.changed.fill(0);
        self.is_new = false;
    }

    fn read_turn(&mut self, census: Census) {
        let &Questions { factions, slots, ref turn_words, .. } = &*self.questions;
        let mut values = [0.0; Frames::BITS as usize];
        for &(slot, word, is_personal) in turn_words {
            census(word, &mut values[..if is_personal { factions } else { 1 }]);
            if is_personal {
                let mut changed = 0;
                for (frame, &value) in values[..factions].iter().enumerate() {
                    changed |= Frames::from(store(&mut self.frames[frame * slots + slot], value)) << frame;
                }
                self.changed[slot] = changed;
            } else if store(&mut self.frames[factions * slots + slot], values[0]) {
                (0..factions).for_each(|frame| self.frames[frame * slots + slot] = values[0]);
                self.changed[slot] = Frames::MAX;
            }
        }
    }

    #[inline]
    fn follow(&mut self, turn: u32, witness: Witness, is_due: impl Fn(ProbeKind) -> bool) {
        let &Questions { factions, slots, ref probes, .. } = &*self.questions;
        for probe in probes.iter().filter(|probe| is_due(probe.kind)) {
            let own = if probe.reads.is_personal { (1 << factions) - 1 } else { 1 << factions };
            let is_once = matches!(probe.kind, ProbeKind::At(_) | ProbeKind::Final);
            if is_once {
                for frame in each_frame(own) {
                    let me = (frame < factions).then_some(frame);
                    read(&mut self.frames[frame * slots..][..slots], &probe.reads.words, me, witness);
                }
            }
            let everywhere = if self.is_new || is_once { own } else { 0 };
            let mut stale =
                probe.inputs.iter().fold(everywhere, |stale, &slot| stale | self.changed[slot]) & own;
            if probe.kind == ProbeKind::Before {
                stale |= std::mem::replace(&mut self.lagging[probe.slot], stale);
            }
            let mut changed = probe.step(turn, [own, stale], slots, &mut self.frames, &mut self.memory);
            if !probe.reads.is_personal && (changed != 0 || self.is_new) {
                let value = self.frames[factions * slots + probe.slot];
                (0..factions).for_each(|frame| self.frames[frame * slots + probe.slot] = value);
                changed = Frames::MAX;
            }
            self.changed[probe.slot] = changed;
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
                self.changed[slot] = Frames::MAX;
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

impl Reads {
    pub(super) fn of_the_moment(&self) -> impl Iterator<Item = usize> {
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
