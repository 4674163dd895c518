//! The closing screen of a run.

use super::{
    breakdown::{Average, Effect, Side, Stage, Tallied},
    page::best_policy,
    tables::{GuardMeasure, Totals},
};
use crate::{
    mechanics::murder::{
        character::Mark,
        rules::{Awareness, Policy},
        scene::Outcome,
    },
    named::{all, name},
    stats::Interval,
    table::{
        Section,
        Unit::{Percent, Plain, Points},
        ranked,
    },
    wording::texts,
};

/// How many traits of each side the screen lists, and how many attempts of a career.
const SHOWN: usize = 10;

impl Totals<'_> {
    pub fn screen(&self) -> Vec<Section> {
        vec![
            self.funnel(),
            self.traits(Side::Victim),
            self.traits(Side::Murderer),
            self.guards(),
            self.careers(),
        ]
    }

    fn funnel(&self) -> Section {
        let hits = |awareness, outcome| self.share(Tallied::Funnel(None, awareness, outcome)).successes();
        let attempts = self.share(Tallied::Funnel(None, Awareness::Unaware, Outcome::Foiled)).attempts();
        let part = |hits: f64, of: f64| Percent.show(hits / of);
        let row = |label: &str, states: &[Awareness]| {
            let ended = |outcome| states.iter().map(|&awareness| hits(awareness, outcome)).sum::<f64>();
            let reached = all().map(ended).sum();
            let outcomes = all().map(|outcome| part(ended(outcome), reached));
            [label.to_owned(), part(reached, attempts)].into_iter().chain(outcomes).collect()
        };
        let states: Vec<Awareness> = all().collect();
        Section {
            title: format!("How real attempts end, with guards called: {}", self.trial.guards.policy),
            header: ["victim", "of attempts"]
                .into_iter()
                .chain(all::<Outcome>().map(name))
                .map(Into::into)
                .collect(),
            rows: states
                .iter()
                .map(|&state| row(name(state), &[state]))
                .chain([row("all", &states)])
                .collect(),
            notes: texts([
                "The last three are failures: unnoticed, noticed and survived, or avenged by death.",
            ]),
        }
    }

    fn traits(&self, side: Side) -> Section {
        let effect = |mark, effect| self.average(Average::Trait(side, mark, effect));
        let size = |mark| effect(mark, Effect::Kill).mean.abs();
        let mut marks = ranked(Mark::ALL, |&mark| size(mark));
        marks.retain(|&&mark| size(mark) > 0.0);
        let row = |&&mark: &&Mark| {
            let [kill, clean, avenged] =
                [Effect::Kill, Effect::Clean, Effect::Avenged].map(|e| effect(mark, e));
            let figures = [
                Points.signed(kill.mean),
                Points.signed_bounds(kill),
                Points.signed(clean.mean),
                Points.signed(avenged.mean),
            ];
            [mark.to_string()].into_iter().chain(figures).collect()
        };
        Section {
            title: format!("What each trait of the {side} adds to a first attempt's chances, in points"),
            header: texts(["trait", "kill", "95% interval", "clean kill", "murderer dies"]),
            rows: marks.iter().take(SHOWN).map(row).collect(),
            notes: match marks.len().checked_sub(SHOWN) {
                Some(more @ 1..) => vec![format!("traits.csv has the {more} that matter less.")],
                _ => Vec::new(),
            },
        }
    }

    fn guards(&self) -> Section {
        let row = |policy: Policy| {
            let figure = |measure| self.guard_figure(policy, measure);
            let is_best = Some(policy) == self.best();
            vec![
                policy.to_string(),
                Percent.show(figure(GuardMeasure::Killed).mean),
                Plain.show(figure(GuardMeasure::FalseAccusations).mean),
                Plain.show(figure(GuardMeasure::Loss).mean),
                if is_best { "-".into() } else { Plain.bounds(figure(GuardMeasure::LossOverBest)) },
            ]
        };
        Section {
            title: "When to call the guards: each career's first victim under every policy, on the same luck"
                .into(),
            header: texts(["policy", "killed", "false accusations", "loss", "more than the best"]),
            rows: all().map(row).collect(),
            notes: best_policy(&self.guard_rows())
                .map_or_else(Vec::new, |(_, conclusion)| conclusion.lines()),
        }
    }

    fn careers(&self) -> Section {
        let row = |attempt: usize| {
            let share = |stage| self.share(Tallied::Career(attempt, stage));
            let labels = [(attempt + 1).to_string(), share(Stage::Kill).attempts().to_string()];
            labels
                .into_iter()
                .chain(all().map(|stage| Percent.show(Interval::from(share(stage).estimate()).mean)))
                .collect()
        };
        Section {
            title: "Careers, attempt by attempt, among the murderers still alive".into(),
            header: ["attempt", "careers"]
                .into_iter()
                .chain(all::<Stage>().map(name))
                .map(Into::into)
                .collect(),
            rows: (0..SHOWN.min(self.trial.victims as usize)).map(row).collect(),
            notes: Vec::new(),
        }
    }
}
