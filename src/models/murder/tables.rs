//! The tables of a run.

use enum_map::Enum;

use super::{
    breakdown::{Average, Effect, Side, Stage, Tallied, traits},
    career::{Career, Trial},
};
use crate::{
    mechanics::murder::{
        character::Mark,
        rules::{Awareness, Policy},
        scene::Outcome,
    },
    model::RowMetric,
    named::{all, named},
    stats::{Detail, Interval, ShareSum},
    table::{Schema, Table, ranked, rows},
};

pub const FUNNEL: Schema<FunnelRow> = Schema::new("funnel", "A row for each setting, awareness and outcome.");
pub const TRAITS: Schema<TraitRow> = Schema::new("traits", "A row for each side, trait and chance.");
pub const GUARDS: Schema<GuardRow> = Schema::new("guards", "A row for each policy and measure.");
pub const CAREERS: Schema<CareerRow> =
    Schema::new("careers", "A row for each attempt of a career, and measure.");

/// The `setting` of the rows that add up all settings.
pub const ALL_SETTINGS: &str = "all";

named! {
    pub enum GuardMeasure { Killed, FalseAccusations, Loss, LossOverBest }
}

rows! {
    pub struct GameRow {
        attempts: u64 = "The real attempts of the career.",
        kills: u64 = "The victims killed.",
        slain: bool = "1 if a victim killed the murderer.",
        fakes: u64 = "The meetings with innocent vassals.",
        false_accusations: u64 = "The innocents that victims accused.",
        first_awareness: Awareness = "How aware the first victim was.",
        first_outcome: Outcome = "How the first attempt ended.",
    }

    pub struct FunnelRow {
        setting: String = "Where the attempt was made. all is the total.",
        awareness: Awareness = "How aware the victim was.",
        outcome: Outcome = "How the attempt ended.",
        attempts: u64 = "The real attempts that went this way.",
        share: Interval as Rate = "Their share of all attempts in the setting.",
    }

    pub struct TraitRow {
        side: Side = "Who has the trait: murderer or victim.",
        r#trait: Mark = "The trait, or a threshold of skill.",
        chance: Effect = "The chance that it moves: kill, clean or avenged.",
        effect: Interval as Rate = "That chance with the trait, less the chance without.",
    }

    pub struct GuardRow {
        policy: Policy = "When the victim calls the guards.",
        measure: GuardMeasure = "killed, false_accusations, loss in prestige, or loss_over_best.",
        mean: Interval = "The mean over each career's first victim.",
    }

    pub struct CareerRow {
        attempt: u64 = "Which attempt of the career.",
        measure: Stage = "Its outcome, or a trait that the murderer brought to it.",
        games: u64 = "The careers that got this far.",
        rate: Interval as Rate = "The share of them for which it held.",
    }
}

pub fn row_metrics() -> Vec<RowMetric> {
    let mut metrics = vec![
        RowMetric::share("kill_rate", "kills", "attempts"),
        RowMetric::share("false_accusation_rate", "false_accusations", "fakes"),
    ];
    metrics
        .extend(["attempts", "kills", "slain"].map(|name| RowMetric::value(format!("career.{name}"), name)));
    metrics
}

impl GameRow {
    pub fn of(career: &Career) -> Self {
        Self {
            attempts: career.ordeals.len() as u64,
            kills: career.murderer.kills.into(),
            slain: career.slain(),
            fakes: career.total(|ordeal| ordeal.fakes).into(),
            false_accusations: career.total(|ordeal| ordeal.accusations).into(),
            first_awareness: career.ordeals[0].attempt.awareness,
            first_outcome: career.ordeals[0].outcome,
        }
    }
}

/// What the games of a run have added up.
pub struct Totals<'a> {
    pub trial: &'a Trial,
    pub detail: &'a Detail,
}

impl Totals<'_> {
    pub fn tables(&self) -> Vec<Table> {
        vec![
            FUNNEL.table(&self.funnel_rows()),
            TRAITS.table(&self.trait_rows()),
            GUARDS.table(&self.guard_rows()),
            CAREERS.table(&self.career_rows()),
        ]
    }

    pub fn average(&self, average: Average) -> Interval {
        self.detail.distributions[average.into_usize()].estimate().into()
    }

    pub fn share(&self, share: Tallied) -> &ShareSum {
        &self.detail.shares[self.trial.place(share)]
    }

    /// The policy that lost least.
    pub fn best(&self) -> Option<Policy> {
        ranked(Policy::ALL, |&policy| -self.average(Average::Loss(policy)).mean)
            .first()
            .map(|&&policy| policy)
    }

    pub fn guard_figure(&self, policy: Policy, measure: GuardMeasure) -> Interval {
        match measure {
            GuardMeasure::Killed => self.share(Tallied::Killed(policy)).estimate().into(),
            GuardMeasure::FalseAccusations => self.average(Average::Accusations(policy)),
            GuardMeasure::Loss => self.average(Average::Loss(policy)),
            GuardMeasure::LossOverBest => {
                self.best().map_or(Interval::NO_DATA, |best| self.average(Average::Gap(policy, best)))
            }
        }
    }

    fn funnel_rows(&self) -> Vec<FunnelRow> {
        let settings =
            self.trial.settings.iter().enumerate().map(|(place, (name, _))| (Some(place), &**name));
        let mut rows = Vec::new();
        for (place, setting) in settings.chain([(None, ALL_SETTINGS)]) {
            for (awareness, outcome) in
                all().flat_map(|awareness| all().map(move |outcome| (awareness, outcome)))
            {
                let share = self.share(Tallied::Funnel(place, awareness, outcome));
                let (setting, attempts) = (setting.into(), share.successes() as u64);
                rows.push(FunnelRow {
                    setting,
                    awareness,
                    outcome,
                    attempts,
                    share: share.estimate().into(),
                });
            }
        }
        rows
    }

    fn trait_rows(&self) -> Vec<TraitRow> {
        let row = |side, mark, chance| TraitRow {
            side,
            r#trait: mark,
            chance,
            effect: self.average(Average::Trait(side, mark, chance)),
        };
        traits().flat_map(|(side, mark)| all().map(move |chance| row(side, mark, chance))).collect()
    }

    pub fn guard_rows(&self) -> Vec<GuardRow> {
        let row = |policy, measure| GuardRow { policy, measure, mean: self.guard_figure(policy, measure) };
        all().flat_map(|policy| all().map(move |measure| row(policy, measure))).collect()
    }

    fn career_rows(&self) -> Vec<CareerRow> {
        let row = |attempt: usize, measure| {
            let share = self.share(Tallied::Career(attempt, measure));
            let (games, rate) = (share.attempts() as u64, share.estimate().into());
            CareerRow { attempt: attempt as u64 + 1, measure, games, rate }
        };
        (0..self.trial.victims as usize)
            .flat_map(|attempt| all().map(move |stage| row(attempt, stage)))
            .collect()
    }
}
