//! Turns a career into metrics and detail.

use enum_map::{Enum, EnumMap, enum_len};

use super::career::{Career, Ordeal, Trial};
use crate::{
    mechanics::murder::{
        character::{Mark, Marks},
        rules::{Awareness, Meeting, Policy},
        scene::{Outcome, odds},
    },
    model::trial::{Gauge, MEAN_ONLY},
    named::{all, named},
    stats::{Detail, Layout, MetricSpec as Spec, Observation},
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

named! {
    pub enum Side { Murderer, Victim }

    /// The chances that a trait is judged by.
    pub enum Effect { Kill, Clean, Avenged }

    /// What is known of the nth attempt of a career. The marks are those that the murderer brings to it.
    pub enum Stage { Kill, Avenged, Assassin, KnownMurderer, FailedMurderer }
}

/// A mean that the detail keeps, with one value from each career.
#[derive(Clone, Copy, Enum)]
pub enum Average {
    Trait(Side, Mark, Effect),
    Loss(Policy),
    Accusations(Policy),
    /// The first policy's loss less the second's.
    Gap(Policy, Policy),
}

/// A share that the detail keeps.
#[derive(Clone, Copy)]
pub enum Tallied {
    Killed(Policy),
    /// By the attempt's place in the career, from 0.
    Career(usize, Stage),
    /// Of the attempts in a setting, or in all if it is `None`, those that went this way.
    Funnel(Option<usize>, Awareness, Outcome),
}

impl Trial {
    pub fn layout(&self) -> Layout {
        let beyond = Tallied::Funnel(Some(self.settings.len()), Awareness::Unaware, Outcome::Foiled);
        let distributions = vec![MEAN_ONLY; enum_len::<Average>()];
        Layout { shares: self.place(beyond), distributions, ..Layout::default() }
    }

    pub fn place(&self, share: Tallied) -> usize {
        let career = |attempt: usize| enum_len::<Policy>() + attempt * enum_len::<Stage>();
        match share {
            Tallied::Killed(policy) => policy.into_usize(),
            Tallied::Career(attempt, stage) => career(attempt) + stage.into_usize(),
            Tallied::Funnel(setting, awareness, outcome) => {
                let row = setting.map_or(0, |setting| setting + 1) * enum_len::<Awareness>()
                    + awareness.into_usize();
                career(self.victims as usize) + row * enum_len::<Outcome>() + outcome.into_usize()
            }
        }
    }

    /// `relived` is the first victim's ordeal under each policy. Later victims meet a murderer whom the
    /// policy in force has shaped, so they could not judge the others fairly.
    pub fn add_detail(&self, career: &Career, relived: &EnumMap<Policy, Ordeal>, detail: &mut Detail) {
        self.add_shares(career, relived, detail);
        let mut add = |average: Average, value| detail.distributions[average.into_usize()].add(value);
        for (policy, ordeal) in relived {
            add(Average::Loss(policy), ordeal.loss);
            add(Average::Accusations(policy), ordeal.accusations.into());
            for (other, theirs) in relived {
                add(Average::Gap(policy, other), ordeal.loss - theirs.loss);
            }
        }
        let first = &career.ordeals[0];
        let meeting = Meeting { victim: first.victim, ..first.attempt.meeting };
        let as_cast = self.effects(&meeting);
        for (side, mark) in all::<Side>().flat_map(|side| all::<Mark>().map(move |mark| (side, mark))) {
            let [with, without] = [Marks::with, Marks::neutral_in].map(|change| {
                let mut changed = meeting;
                let marks = if side == Side::Murderer { &mut changed.murderer } else { &mut changed.victim };
                let before = std::mem::replace(marks, change(*marks, mark));
                if before == *marks { as_cast } else { self.effects(&changed) }
            });
            all().for_each(|effect| add(Average::Trait(side, mark, effect), with[effect] - without[effect]));
        }
    }

    fn effects(&self, meeting: &Meeting) -> EnumMap<Effect, f64> {
        let odds = odds(&self.rules, meeting, self.guards.policy);
        EnumMap::from_fn(|effect| match effect {
            Effect::Kill => odds[Outcome::Clean] + odds[Outcome::Dirty],
            Effect::Clean => odds[Outcome::Clean],
            Effect::Avenged => odds[Outcome::Avenged],
        })
    }

    fn add_shares(&self, career: &Career, relived: &EnumMap<Policy, Ordeal>, detail: &mut Detail) {
        let mut add =
            |share, hits: u32, of: u32| detail.shares[self.place(share)].add(hits.into(), of.into());
        for (policy, ordeal) in relived {
            add(Tallied::Killed(policy), ordeal.outcome.kills().into(), 1);
        }
        for (attempt, ordeal) in career.ordeals.iter().enumerate() {
            let murderer = ordeal.attempt.meeting.murderer;
            for stage in all() {
                let hit = match stage {
                    Stage::Kill => ordeal.outcome.kills(),
                    Stage::Avenged => ordeal.outcome == Outcome::Avenged,
                    Stage::Assassin => murderer.has(Mark::Assassin),
                    Stage::KnownMurderer => murderer.has(Mark::KnownMurderer),
                    Stage::FailedMurderer => murderer.has(Mark::FailedMurderer),
                };
                add(Tallied::Career(attempt, stage), hit.into(), 1);
            }
        }
        for setting in (0..self.settings.len()).map(Some).chain([None]) {
            let mut counts = EnumMap::<Awareness, EnumMap<Outcome, u32>>::default();
            for ordeal in
                career.ordeals.iter().filter(|ordeal| setting.is_none_or(|only| only == ordeal.setting))
            {
                counts[ordeal.attempt.awareness][ordeal.outcome] += 1;
            }
            let attempts = counts.values().flat_map(EnumMap::values).sum();
            for (awareness, ends) in counts {
                ends.iter()
                    .for_each(|(end, &hits)| add(Tallied::Funnel(setting, awareness, end), hits, attempts));
            }
        }
    }
}
