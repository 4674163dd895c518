//! What a tuning hands back: its tables, its closing screen and `tuned.toml`.

use super::{
    TUNED_FILE, Tune,
    search::{Search, Step},
    tables::{KEYS, KeyRow, ROUNDS, RoundRow, Status, TARGETS, TargetRow},
    target::Wish,
    verdict::conclusion,
};
use crate::{
    model::{
        MetricIndex,
        page::{Conclusion, Tone},
    },
    scenario::Scenario,
    stats::Interval,
    studies::{
        metrics::Measured,
        study::{Findings, NextStep},
    },
    table::{Added, Cell, KeyValues, Section, Table, Unit},
    wording::counted,
};

pub struct Tuning<'a> {
    pub tune: &'a Tune,
    /// `None` if there was no need of one.
    pub search: Option<&'a Search<'a>>,
    pub tuned: &'a Scenario,
    /// `None` for a key that is left as it is.
    pub values: &'a [Option<f64>],
    pub before: &'a [Option<Measured>],
    pub after: &'a [Option<Measured>],
}

impl Tuning<'_> {
    pub fn findings(&self) -> Findings {
        let (targets, keys) = (self.target_rows(), self.key_rows());
        let metrics = MetricIndex::new(self.tune.targets.iter().map(|target| &target.metric));
        let Conclusion { tone, headline, evidence } =
            conclusion(&targets, &keys, self.search.is_some(), &metrics);
        let wishes: String = self.tune.wishes.iter().map(Wish::to_toml).collect();
        Findings {
            sections: vec![keys_section(&headline, &keys, evidence), self.metrics_section(&targets)],
            tables: vec![TARGETS.table(&targets), KEYS.table(&keys), self.rounds_table()],
            files: vec![(TUNED_FILE.into(), self.tune.overlay.file(&headline, self.tuned) + &wishes)],
            next_steps: vec![NextStep { command: "run", file: TUNED_FILE.into(), flags: String::new() }],
            advised: Some(self.tuned.clone()),
            warning: (tone != Tone::Good).then_some(headline),
            ..Findings::default()
        }
    }

    fn target_rows(&self) -> Vec<TargetRow> {
        let targets = self.tune.targets.iter().zip(self.before).zip(self.after);
        let rows = targets.enumerate().map(|(place, ((target, &before), &after))| TargetRow {
            metric: target.metric.name.clone(),
            min: target.min,
            max: target.max,
            before: before.map_or(f64::NAN, |seen| seen.estimate.mean),
            after: after.map_or(Interval::NO_DATA, |seen| target.interval(seen)),
            n: after.map_or(0, |seen| seen.estimate.n),
            verdict: target.judge(after, self.tuned.games()),
            could_miss: Added(
                self.search
                    .zip(before)
                    .map(|(search, seen)| search.could_miss(place, seen))
                    .filter(|size| size.is_finite()),
            ),
        });
        rows.collect()
    }

    fn key_rows(&self) -> Vec<KeyRow> {
        let rows = self.tune.knobs.iter().enumerate().map(|(key, knob)| {
            let (span, before) = (knob.span, self.tune.own[key].cell());
            let status = match self.values[key] {
                None if self.search.is_some_and(|search| !search.is_effective(key)) => Status::NoEffectSeen,
                None => Status::Kept,
                Some(value) if value == span.low || value == span.high => Status::AtItsLimit,
                Some(_) => Status::Changed,
            };
            let [low, high] = [span.low, span.high].map(Cell::of_number_key);
            let after = self.values[key].map_or(before.clone(), Cell::of_number_key);
            KeyRow { key: knob.key.clone(), low, high, before, after, status }
        });
        rows.collect()
    }

    fn rounds_table(&self) -> Table {
        let keys: Vec<&str> = self.tune.knobs.iter().map(|knob| knob.key.as_str()).collect();
        let mut table = ROUNDS.table_with_keys(&keys, &[]);
        let Some(search) = self.search else { return table };
        for (round, &Step { ref centre, radius, games, .. }) in (0..).zip(&search.steps) {
            for (target, seen) in self.tune.targets.iter().zip(&centre.seen) {
                table.extend(&[RoundRow {
                    round,
                    games,
                    radius,
                    change: search.distance(&centre.values),
                    keys: KeyValues(centre.values.iter().copied().map(Cell::of_number_key).collect()),
                    metric: target.metric.name.clone(),
                    mean: seen.map_or(f64::NAN, |seen| seen.mean),
                }]);
            }
        }
        table
    }

    fn metrics_section(&self, rows: &[TargetRow]) -> Section {
        let games = counted(self.tuned.games(), "game");
        let unseen = if self.search.is_some() { ", which the search never played" } else { "" };
        let title = format!("Measured on {games} of seed {}{unseen}", self.tuned.seed());
        let rows = rows.iter().zip(&self.tune.targets).map(|(row, target)| {
            let unit = Unit::from(target.metric.kind);
            let expectations = self.tuned.expectations().iter().filter(|each| each.matches(&row.metric));
            let names: Vec<&str> = expectations.filter_map(|each| each.name.as_deref()).collect();
            vec![
                if names.is_empty() {
                    row.metric.clone()
                } else {
                    format!("{} ({})", row.metric, names.join("; "))
                },
                unit.range(row.min, row.max),
                unit.show(row.before),
                unit.show(row.after.mean),
                unit.bounds(row.after),
                row.verdict.name().into(),
            ]
        });
        Section::new(title, &["metric", "expected", "before", "after", "95% interval", ""])
            .with(rows.collect(), self.tuned.unjudged_differences().into_iter().collect())
    }
}

fn keys_section(headline: &str, rows: &[KeyRow], advice: Vec<String>) -> Section {
    let row = |KeyRow { key, low, high, before, after, status }: &KeyRow| {
        vec![
            key.clone(),
            format!("{low}..{high}"),
            before.to_string(),
            after.to_string(),
            status.name().into(),
        ]
    };
    Section::new(headline, &["key", "range", "before", "after", ""])
        .with(rows.iter().map(row).collect(), advice)
}
