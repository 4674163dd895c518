//! What a tuning comes to: its verdict, its tables and `tuned.toml`.

use super::{
    TUNED_FILE, Tune,
    search::{Search, Step},
    target::{Target, Verdict, Wish},
};
use crate::{
    scenario::Scenario,
    stats::Estimate,
    studies::{
        study::{Findings, NextStep},
        vary::number_cell,
        wording::level,
    },
    table::{Section, Table},
    wording::{counted, listed, number_text},
};

pub struct Report<'a> {
    pub tune: &'a Tune,
    /// `None` if there was no need of one.
    pub search: Option<&'a Search<'a>>,
    pub tuned: &'a Scenario,
    pub values: &'a [f64],
    pub before: &'a [Option<Estimate>],
    pub after: &'a [Option<Estimate>],
}

impl Report<'_> {
    pub fn findings(&self) -> Findings {
        let headline = self.headline();
        let wishes: String = self.tune.wishes.iter().map(Wish::to_toml).collect();
        Findings {
            sections: vec![self.keys_section(&headline), self.metrics_section()],
            tables: vec![self.metrics_table(), self.keys_table(), self.rounds_table()],
            files: vec![(TUNED_FILE.into(), self.tune.base.file(&headline, self.tuned) + &wishes)],
            next_steps: vec![NextStep { command: "run", file: TUNED_FILE.into(), flags: String::new() }],
            warning: (self.tune.judge(self.after) != Verdict::Met).then_some(headline),
        }
    }

    fn headline(&self) -> String {
        let moved = self.keys().filter(|&key| self.values[key] != self.tune.current[key]).count();
        let those = |verdict| {
            let judged = self.targets().filter(|&(target, _, after)| target.judge(after) == verdict);
            listed(&judged.map(|(target, ..)| &target.metric.name).collect::<Vec<_>>(), 3)
        };
        match self.tune.judge(self.after) {
            Verdict::Met if self.search.is_none() => {
                "Every expectation is met already. Nothing needs to change.".into()
            }
            Verdict::Met => format!("Changing {} meets every expectation.", counted(moved, "key")),
            Verdict::Unsure => {
                format!("Too close to call: the best values found leave {} in doubt.", those(Verdict::Unsure))
            }
            Verdict::Missed => {
                format!(
                    "The target is out of reach: the best values found still miss on {}.",
                    those(Verdict::Missed)
                )
            }
        }
    }

    fn keys(&self) -> std::ops::Range<usize> {
        0..self.tune.knobs.len()
    }

    fn targets(&self) -> impl Iterator<Item = (&Target, Option<Estimate>, Option<Estimate>)> {
        let estimates = self.before.iter().zip(self.after);
        self.tune.targets.iter().zip(estimates).map(|(target, (before, after))| (target, *before, *after))
    }

    fn status(&self, key: usize) -> &'static str {
        let (span, value) = (self.tune.knobs[key].span, self.values[key]);
        match value == self.tune.current[key] {
            true if self.search.is_some_and(|search| !search.is_effective(key)) => "no effect seen",
            true => "kept",
            false if value == span.low || value == span.high => "at its limit",
            false => "changed",
        }
    }

    fn keys_section(&self, headline: &str) -> Section {
        let mut keys = Section::new(headline, &["key", "range", "before", "after", ""]);
        for (key, knob) in self.tune.knobs.iter().enumerate() {
            let [before, after] = [self.tune.current[key], self.values[key]].map(number_text);
            keys.rows.push(vec![knob.key.clone(), knob.range_text(), before, after, self.status(key).into()]);
        }
        let is_limited = self.keys().any(|key| self.status(key) == "at its limit");
        let advice = match self.tune.judge(self.after) {
            Verdict::Met => return keys,
            Verdict::Unsure if !is_limited => "Raise --games, or widen the expectations.",
            _ if is_limited => "Widen the ranges that are at their limit, or add keys.",
            _ => "Try other keys: `candlesim sensitivity --metric METRIC` finds those that matter.",
        };
        keys.notes.push(advice.into());
        keys
    }

    fn metrics_section(&self) -> Section {
        let games = counted(self.tuned.games(), "game");
        let unseen = if self.search.is_some() { ", which the search never played" } else { "" };
        let title = format!("Measured on {games} of seed {}{unseen}", self.tuned.seed());
        let mut metrics = Section::new(title, &["metric", "expected", "before", "after", "95% interval", ""]);
        for (target, before, after) in self.targets() {
            let show = |value| level(target.metric.kind, value);
            let mean = |estimate: Option<Estimate>| estimate.map_or("no data".into(), |seen| show(seen.mean));
            let expected = match (target.min.is_finite(), target.max.is_finite()) {
                (true, true) => format!("{} to {}", show(target.min), show(target.max)),
                (true, false) => format!("at least {}", show(target.min)),
                (false, _) => format!("at most {}", show(target.max)),
            };
            let interval =
                after.map_or("-".into(), |seen| format!("{} to {}", show(seen.low), show(seen.high)));
            let verdict = <&str>::from(target.judge(after)).into();
            metrics.rows.push(vec![
                target.metric.name.clone(),
                expected,
                mean(before),
                mean(after),
                interval,
                verdict,
            ]);
        }
        metrics
    }

    fn metrics_table(&self) -> Table {
        let mut table = Table::new(
            "tune",
            &["metric", "min", "max", "before", "after", "ci_low", "ci_high", "n", "verdict"],
        );
        for (target, before, after) in self.targets() {
            table.push(vec![
                target.metric.name.as_str().into(),
                target.min.into(),
                target.max.into(),
                before.map(|seen| seen.mean).into(),
                after.map(|seen| seen.mean).into(),
                after.map(|seen| seen.low).into(),
                after.map(|seen| seen.high).into(),
                after.map_or(0, |seen| seen.n).into(),
                <&str>::from(target.judge(after)).into(),
            ]);
        }
        table
    }

    fn keys_table(&self) -> Table {
        let mut table = Table::new("tune_keys", &["key", "low", "high", "before", "after", "status"]);
        for (key, knob) in self.tune.knobs.iter().enumerate() {
            let values =
                [knob.span.low, knob.span.high, self.tune.current[key], self.values[key]].map(number_cell);
            table.push(
                [knob.key.as_str().into()]
                    .into_iter()
                    .chain(values)
                    .chain([self.status(key).into()])
                    .collect(),
            );
        }
        table
    }

    fn rounds_table(&self) -> Table {
        let keys = self.tune.knobs.iter().map(|knob| knob.key.as_str());
        let columns =
            ["round", "games", "radius", "change"].into_iter().chain(keys).chain(["metric", "mean"]);
        let mut table = Table::new("tune_rounds", &columns.collect::<Vec<_>>());
        let Some(search) = self.search else { return table };
        for (round, Step { centre, radius, games }) in search.steps.iter().enumerate() {
            for (target, seen) in self.tune.targets.iter().zip(&centre.seen) {
                let mut row = vec![
                    round.into(),
                    (*games).into(),
                    (*radius).into(),
                    search.distance(&centre.values).into(),
                ];
                row.extend(centre.values.iter().copied().map(number_cell));
                row.extend([target.metric.name.as_str().into(), seen.map(|seen| seen.mean).into()]);
                table.push(row);
            }
        }
        table
    }
}
