//! Turns a career into its chief metrics.

use super::career::{Career, Ordeal};
use crate::{
    mechanics::murder::{character::Mark, rules::Awareness, scene::Outcome},
    model::trial::Gauge,
    stats::{MetricSpec as Spec, Observation},
};

pub const GAUGES: &[Gauge<Career>] = &[
    (Spec::share("awareness.unaware", "the share of attempts on an unaware victim"), |career| {
        career.share(|o| o.attempt.awareness == Awareness::Unaware)
    }),
    (Spec::share("awareness.suspicious", "the share of attempts on a suspicious victim"), |career| {
        career.share(|o| o.attempt.awareness == Awareness::Suspicious)
    }),
    (Spec::share("awareness.alerted", "the share of attempts on an alerted victim"), |career| {
        career.share(|o| o.attempt.awareness == Awareness::Alerted)
    }),
    (Spec::share("outcome.foiled", "the share of attempts that guards foil"), |career| {
        career.share(|o| o.outcome == Outcome::Foiled)
    }),
    (Spec::share("outcome.clean", "the share of attempts that kill cleanly"), |career| {
        career.share(|o| o.outcome == Outcome::Clean)
    }),
    (Spec::share("outcome.dirty", "the share of attempts that kill and raise the alarm"), |career| {
        career.share(|o| o.outcome == Outcome::Dirty)
    }),
    (Spec::share("outcome.unnoticed", "the share of attempts that fail unnoticed"), |career| {
        career.share(|o| o.outcome == Outcome::Unnoticed)
    }),
    (Spec::share("outcome.survived", "the share of attempts that fail and are escaped from"), |career| {
        career.share(|o| o.outcome == Outcome::Survived)
    }),
    (Spec::share("outcome.avenged", "the share of attempts in which the murderer dies"), |career| {
        career.share(|o| o.outcome == Outcome::Avenged)
    }),
    (Spec::share("kill_rate", "the share of attempts that kill"), |career| {
        career.share(|o| o.outcome.kills())
    }),
    (Spec::share("wound_rate", "the share of attempts that wound the murderer"), |career| {
        career.share(|o| o.attempt.wounded)
    }),
    (Spec::share("false_accusation_rate", "the share of innocent visitors who are accused"), |career| {
        Observation::share(career.total(|o| o.accusations).into(), career.total(|o| o.fakes).into())
    }),
    (Spec::mean("victim_loss", "prestige", "the first victim's loss"), |career| {
        Observation::of(career.ordeals[0].loss)
    }),
    (Spec::mean("career.attempts", "attempts", "the length of a career"), |career| {
        Observation::of(career.ordeals.len() as f64)
    }),
    (Spec::mean("career.kills", "kills", "the number of kills in a career"), |career| {
        Observation::of(career.murderer.kills.into())
    }),
    (Spec::rate("career.assassin", "the share of careers that end as an assassin"), |career| {
        Observation::flag(career.murderer.marks.has(Mark::Assassin))
    }),
    (Spec::rate("career.known_murderer", "the share of careers that end as a known murderer"), |career| {
        Observation::flag(career.murderer.marks.has(Mark::KnownMurderer))
    }),
    (Spec::rate("career.failed_murderer", "the share of careers that end as a failed murderer"), |career| {
        Observation::flag(career.murderer.marks.has(Mark::FailedMurderer))
    }),
    (Spec::rate("career.slain", "the share of careers that end in the murderer's death"), |career| {
        Observation::flag(career.slain())
    }),
];

pub const POLICY_LOSS: Spec =
    Spec::mean("policy_loss", "prestige", "the first victim's loss with guards called: {}");

impl Career {
    pub fn total(&self, of: impl Fn(&Ordeal) -> u32) -> u32 {
        self.ordeals.iter().map(of).sum()
    }

    pub fn slain(&self) -> bool {
        self.ordeals.last().is_some_and(|last| last.outcome == Outcome::Avenged)
    }

    fn share(&self, hit: impl Fn(&Ordeal) -> bool) -> Observation {
        Observation::share(self.total(|ordeal| hit(ordeal).into()).into(), self.ordeals.len() as f64)
    }
}
