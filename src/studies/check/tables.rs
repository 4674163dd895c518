//! The tables of a check.

use super::{
    across::rows::ACROSS,
    finding::{Finding, Test, Verdict},
    screen::Checked,
};
use crate::{
    studies::changes::Change,
    table::{Added, Cell, Schema, Table, rows},
};

pub const TESTS: Schema<TestRow> = Schema::new("check", "A row for each verdict on a metric.");
pub const VERDICTS: Schema<VerdictRow> = Schema::new("verdicts", "A row for each scenario that was checked.");
pub const KEYS: Schema<KeyRow> = Schema::new("changed_keys", "A row for each key that differs.");

rows! {
    pub struct TestRow {
        scenario: String = "The scenario that was checked.",
        metric: String as Metric = "What was measured.",
        test: Test = "expect, difference, drift, missing or frequency.",
        verdict: Verdict = "pass, fail or inconclusive.",
        value: f64 as Measure = "The figure now, or for a difference, the figure with the change less without it.",
        baseline: f64 as Measure = "The recorded figure.",
        diff: f64 as Measure = "The first less the second.",
        min: f64 as Measure = "The least that is allowed.",
        max: f64 as Measure = "The most that is allowed.",
        ci_low: f64 as Measure = "The low end of the interval that must lie within them to pass.",
        ci_high: f64 as Measure = "Its high end.",
        strict_low: f64 as Measure = "The low end of the interval that must lie outside them to fail.",
        strict_high: f64 as Measure = "Its high end.",
        widening: f64 = "How many times the usual tolerance it was given.",
        n: u64 = "The games that had data for the metric.",
        message: String = "The finding in words.",
        expectation: Added<String> = "The name of the expectation, if it has one.",
    }

    pub struct VerdictRow {
        scenario: String = "The scenario.",
        verdict: Verdict = "pass, fail or inconclusive.",
        file: String = "The copy of its rules in this folder.",
        seed: Cell = "The seed of its games.",
        games: u64 = "The games played.",
        cap: u64 = "The most that could have been played.",
        baseline_games: Option<u64> = "The games behind the baseline, if there is one.",
        reproduced: Option<bool> = "1 if the baseline's own games gave the very same figures.",
        unrecorded: String = "The metrics that the baseline lacks.",
    }

    pub struct KeyRow {
        scenario: String = "The scenario that was checked.",
        key: String = "The key.",
        baseline: Cell = "Its value in the baseline. Empty if that lacks it.",
        value: Cell = "Its value now. Empty if the scenario lacks it.",
    }
}

pub fn blank() -> Vec<Table> {
    [of(&[]), vec![ACROSS.blank()]].concat()
}

pub(super) fn of(all: &[Checked]) -> Vec<Table> {
    let (mut tests, mut verdicts, mut keys) = (TESTS.blank(), VERDICTS.blank(), KEYS.blank());
    for checked in all {
        tests.extend(&checked.test_rows());
        verdicts.extend(&[checked.verdict_row()]);
        keys.extend(&checked.key_rows());
    }
    vec![tests, verdicts, keys]
}

impl TestRow {
    pub(super) fn name(&self) -> Option<&str> {
        self.expectation.0.as_deref().filter(|name| !name.is_empty())
    }
}

impl Checked<'_> {
    pub(super) fn verdict_row(&self) -> VerdictRow {
        let Self { scenario, baseline, outcome, .. } = self;
        VerdictRow {
            scenario: scenario.name().into(),
            verdict: outcome.verdict(),
            file: self.file.clone(),
            seed: scenario.seed().into(),
            games: outcome.games,
            cap: outcome.cap,
            baseline_games: baseline.map(|baseline| baseline.games),
            reproduced: baseline.map(|_| outcome.reproduced),
            unrecorded: outcome.unrecorded.join(" "),
        }
    }

    pub(super) fn test_rows(&self) -> Vec<TestRow> {
        let row = |finding: &Finding| TestRow {
            scenario: self.scenario.name().into(),
            metric: finding.metric.clone(),
            test: finding.test,
            verdict: finding.verdict,
            value: finding.value.unwrap_or(f64::NAN),
            baseline: finding.baseline.unwrap_or(f64::NAN),
            diff: finding.change().unwrap_or(f64::NAN),
            min: finding.allowed.0,
            max: finding.allowed.1,
            ci_low: finding.interval.0,
            ci_high: finding.interval.1,
            strict_low: finding.strict_interval.0,
            strict_high: finding.strict_interval.1,
            widening: finding.widening,
            n: finding.n,
            message: finding.sentence(),
            expectation: Added(finding.name().map(String::from)),
        };
        self.outcome.findings.iter().map(row).collect()
    }

    fn key_rows(&self) -> Vec<KeyRow> {
        let row = |change: &Change| {
            let [baseline, value] = change.cells();
            KeyRow { scenario: self.scenario.name().into(), key: change.key.clone(), baseline, value }
        };
        self.changes.iter().map(row).collect()
    }
}
