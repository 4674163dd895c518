//! The figures behind the tables, as detail and as metrics: by trait, policy, attempt and setting.

use enum_map::{Enum, EnumMap, enum_len};

use super::{
    career::{Career, Ordeal, Trial},
    tables::ALL_SETTINGS,
};
use crate::{
    mechanics::murder::{
        character::{Mark, Marks},
        rules::{Awareness, Meeting, Policy},
        scene::{Outcome, odds},
    },
    model::trial::MEAN_ONLY,
    named::{all, named},
    stats::{Detail, Layout, Metric, MetricSpec as Spec, Observation},
};

const POLICY_KILL_RATE: Spec =
    Spec::rate("policy_kill_rate", "the share of first victims killed with guards called: {}");
const POLICY_ACCUSATIONS: Spec = Spec::mean(
    "policy_accusations",
    "accusations",
    "the first victim's false accusations with guards called: {}",
);
const ATTEMPT: Spec = Spec::rate("attempt", "the share of careers whose attempt {} has “{}”");
const FUNNEL: Spec = Spec::share(
    "funnel",
    "the share of attempts in the setting “{}” whose victim is {} and whose outcome is “{}”",
);
const TRAIT_EFFECT: Spec =
    Spec::mean("trait_effect", "chance", "what the {}'s trait “{}” adds to the chance “{}”").signed();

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

pub fn traits() -> impl Iterator<Item = (Side, Mark)> {
    all().flat_map(|side| all().map(move |mark| (side, mark)))
}

impl Trial {
    pub fn layout(&self) -> Layout {
        let distributions = vec![MEAN_ONLY; enum_len::<Average>()];
        Layout { shares: self.shares(), distributions, ..Layout::default() }
    }

    fn shares(&self) -> usize {
        self.place(Tallied::Funnel(Some(self.settings.len()), Awareness::Unaware, Outcome::Foiled))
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

    /// The figures of the tables, in the order that [`Trial::tabulate`] observes them.
    pub fn table_metrics(&self) -> Vec<Metric> {
        let mut metrics: Vec<Metric> =
            all::<Policy>().map(|policy| POLICY_KILL_RATE.member(policy)).collect();
        for attempt in 1..=self.victims {
            metrics.extend(all::<Stage>().map(|stage| ATTEMPT.member(format_args!("{attempt}.{stage}"))));
        }
        for setting in [ALL_SETTINGS].into_iter().chain(self.settings.iter().map(|(name, _)| &**name)) {
            for awareness in all::<Awareness>() {
                metrics.extend(
                    all::<Outcome>().map(|end| FUNNEL.member(format_args!("{setting}.{awareness}.{end}"))),
                );
            }
        }
        metrics.extend(all::<Policy>().map(|policy| POLICY_ACCUSATIONS.member(policy)));
        for (side, mark) in traits() {
            metrics.extend(
                all::<Effect>().map(|effect| TRAIT_EFFECT.member(format_args!("{side}.{mark}.{effect}"))),
            );
        }
        metrics
    }

    /// Gives the figures of the tables to the detail and to the `slots` of their metrics, where there are any.
    ///
    /// `relived` is the first victim's ordeal under each policy. Later victims meet a murderer whom the
    /// policy in force has shaped, so they could not judge the others fairly.
    pub fn tabulate(
        &self,
        career: &Career,
        relived: &EnumMap<Policy, Ordeal>,
        mut detail: Option<&mut Detail>,
        slots: &mut [Observation],
    ) {
        let (shares, means) = slots.split_at_mut(self.shares().min(slots.len()));
        self.each_share(career, relived, |share, hits, of| {
            let place = self.place(share);
            if let Some(slot) = shares.get_mut(place) {
                *slot = Observation::share(hits.into(), of.into());
            }
            if let Some(detail) = &mut detail {
                detail.shares[place].add(hits.into(), of.into());
            }
        });
        let mut means = means.iter_mut();
        self.each_average(career, relived, |average, value| {
            if matches!(average, Average::Accusations(_) | Average::Trait(..))
                && let Some(slot) = means.next()
            {
                *slot = Observation::of(value);
            }
            if let Some(detail) = &mut detail {
                detail.distributions[average.into_usize()].add(value);
            }
        });
    }

    fn each_average(
        &self,
        career: &Career,
        relived: &EnumMap<Policy, Ordeal>,
        mut add: impl FnMut(Average, f64),
    ) {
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
        for (side, mark) in traits() {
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

    fn each_share(
        &self,
        career: &Career,
        relived: &EnumMap<Policy, Ordeal>,
        mut add: impl FnMut(Tallied, u32, u32),
    ) {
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
