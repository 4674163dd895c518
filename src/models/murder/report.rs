//! The tables and the closing screen.

use enum_map::Enum;

use super::{
    career::Trial,
    measure::{Average, Effect, Side, Stage, Tallied},
};
use crate::{
    mechanics::murder::{
        character::Mark,
        rules::{Awareness, Policy},
        scene::Outcome,
    },
    model::kit::{bounds, figure, interval_cells, percent, texts},
    named::{all, name},
    stats::{Detail, Estimate, ShareSum},
    table::{Cell, Section, Table},
};

/// How many traits of each side the screen lists, and how many attempts of a career.
const SHOWN: usize = 10;

pub struct Report<'a> {
    pub trial: &'a Trial,
    pub detail: &'a Detail,
}

impl Report<'_> {
    pub fn tables(&self) -> Vec<Table> {
        vec![self.funnel_table(), self.traits_table(), self.guards_table(), self.careers_table()]
    }

    pub fn screen(&self) -> Vec<Section> {
        vec![
            self.funnel(),
            self.traits(Side::Victim),
            self.traits(Side::Murderer),
            self.guards(),
            self.careers(),
        ]
    }

    fn average(&self, average: Average) -> Option<Estimate> {
        self.detail.distributions[average.into_usize()].estimate()
    }

    fn share(&self, share: Tallied) -> &ShareSum {
        &self.detail.shares[self.trial.place(share)]
    }

    /// The policy that lost least.
    fn best(&self) -> Option<Policy> {
        let losses = all().filter_map(|policy| Some((policy, self.average(Average::Loss(policy))?.mean)));
        losses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(policy, _)| policy)
    }

    fn gap_to_best(&self, policy: Policy) -> Option<Estimate> {
        self.average(Average::Gap(policy, self.best()?))
    }

    fn funnel_table(&self) -> Table {
        let mut table = Table::new(
            "funnel",
            &["setting", "awareness", "outcome", "attempts", "share", "ci_low", "ci_high"],
        );
        let settings =
            self.trial.settings.iter().enumerate().map(|(place, (name, _))| (Some(place), &**name));
        for (place, setting) in settings.chain([(None, "all")]) {
            for (awareness, outcome) in all::<Awareness>().flat_map(|a| all::<Outcome>().map(move |o| (a, o)))
            {
                let share = self.share(Tallied::Funnel(place, awareness, outcome));
                let labels = [setting, name(awareness), name(outcome)].map(Cell::from);
                let attempts = [Cell::from(share.successes() as u64)];
                table.push([&labels[..], &attempts, &interval_cells(share.estimate())].concat());
            }
        }
        table
    }

    fn traits_table(&self) -> Table {
        let mut table = Table::new("traits", &["side", "trait", "chance", "effect", "ci_low", "ci_high"]);
        for (side, mark) in all::<Side>().flat_map(|side| all::<Mark>().map(move |mark| (side, mark))) {
            for effect in all::<Effect>() {
                let labels = [name(side), name(mark), name(effect)].map(Cell::from);
                table.push(
                    [labels, interval_cells(self.average(Average::Trait(side, mark, effect)))].concat(),
                );
            }
        }
        table
    }

    fn guards_table(&self) -> Table {
        let mut table = Table::new("guards", &["policy", "measure", "mean", "ci_low", "ci_high"]);
        for policy in all::<Policy>() {
            for (measure, estimate) in [
                ("killed", self.share(Tallied::Killed(policy)).estimate()),
                ("false_accusations", self.average(Average::Accusations(policy))),
                ("loss", self.average(Average::Loss(policy))),
                ("loss_over_best", self.gap_to_best(policy)),
            ] {
                table.push([&[name(policy).into(), measure.into()][..], &interval_cells(estimate)].concat());
            }
        }
        table
    }

    fn careers_table(&self) -> Table {
        let mut table = Table::new("careers", &["attempt", "measure", "games", "rate", "ci_low", "ci_high"]);
        for attempt in 0..self.trial.victims as usize {
            for stage in all::<Stage>() {
                let share = self.share(Tallied::Career(attempt, stage));
                let labels = [(attempt + 1).into(), name(stage).into(), (share.attempts() as u64).into()];
                table.push([labels, interval_cells(share.estimate())].concat());
            }
        }
        table
    }

    fn funnel(&self) -> Section {
        let hits = |awareness, outcome| self.share(Tallied::Funnel(None, awareness, outcome)).successes();
        let attempts = self.share(Tallied::Funnel(None, Awareness::Unaware, Outcome::Foiled)).attempts();
        let part =
            |hits: f64, of: f64| if of > 0.0 { format!("{:.1}%", 100.0 * hits / of) } else { "-".into() };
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
        let size = |mark| effect(mark, Effect::Kill).map_or(0.0, |estimate| estimate.mean.abs());
        let mut marks: Vec<Mark> = all().filter(|&mark| size(mark) > 0.0).collect();
        marks.sort_by(|&a, &b| size(b).total_cmp(&size(a)));
        let row = |&mark: &Mark| {
            let [kill, clean, avenged] =
                [Effect::Kill, Effect::Clean, Effect::Avenged].map(|e| effect(mark, e));
            let figures =
                [figure(kill, 100.0), bounds(kill, 100.0), figure(clean, 100.0), figure(avenged, 100.0)];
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
            let accusations = self.average(Average::Accusations(policy));
            vec![
                policy.to_string(),
                percent(self.share(Tallied::Killed(policy)).estimate()),
                accusations.map_or("-".into(), |estimate| format!("{:.2}", estimate.mean)),
                figure(self.average(Average::Loss(policy)), 1.0),
                bounds(self.gap_to_best(policy).filter(|_| Some(policy) != self.best()), 1.0),
            ]
        };
        Section {
            title: "When to call the guards: each career's first victim under every policy, on the same luck"
                .into(),
            header: texts(["policy", "killed", "false accusations", "loss", "more than the best"]),
            rows: all().map(row).collect(),
            notes: self.best().map_or_else(Vec::new, |best| self.verdict(best)),
        }
    }

    fn verdict(&self, best: Policy) -> Vec<String> {
        let clearly_worse = |policy| self.gap_to_best(policy).is_some_and(|gap| gap.low > 0.0);
        let close: Vec<&str> =
            all().filter(|&policy| policy != best && !clearly_worse(policy)).map(name).collect();
        let verdict = match close[..] {
            [] => format!("The best policy is {best}."),
            _ => format!("{best} lost least, but these games do not tell it from {}.", close.join(" or ")),
        };
        vec![verdict, "Loss is in prestige, at the assumed rates under murder.worth.".into()]
    }

    fn careers(&self) -> Section {
        let row = |attempt: usize| {
            let share = |stage| self.share(Tallied::Career(attempt, stage));
            let labels = [(attempt + 1).to_string(), share(Stage::Kill).attempts().to_string()];
            labels.into_iter().chain(all().map(|stage| percent(share(stage).estimate()))).collect()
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
