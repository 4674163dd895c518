//! `across.csv`, from which the screen, the page and the test cases are made.

use crate::{
    named::named,
    output::junit::{Case, Status, Suite},
    scenario::{Expectation, Scenario},
    studies::check::{
        finding::{Finding, Test, Verdict},
        screen::Checked,
    },
    table::{Schema, Unit, groups, rows},
};

pub const ACROSS: Schema<AcrossRow> =
    Schema::new("across", "A row for each scenario, expectation and metric that it matches.");

named! {
    /// From best to worst.
    pub enum Survival {
        Pass,
        Inconclusive,
        /// The scenario cannot be laid over the one that was checked.
        NotPlayed,
        Fail,
    }
}

rows! {
    pub struct AcrossRow {
        scenario: String = "The scenario that was checked, or one whose changes were laid over it.",
        expectation: String = "Its name, or else what it asks.",
        metric: String as Metric = "What was measured.",
        mean: f64 as Measure = "The figure, or for a difference, the figure with the change less without it.",
        ci_low: f64 as Measure = "The low end of the interval that must lie within the range to pass.",
        ci_high: f64 as Measure = "Its high end.",
        verdict: Survival = "pass, fail, inconclusive or not_played.",
        test: Test = "expect or difference.",
        min: f64 as Measure = "The least that is allowed.",
        max: f64 as Measure = "The most that is allowed.",
        strict_low: f64 as Measure = "The low end of the interval that must lie outside the range to fail.",
        strict_high: f64 as Measure = "Its high end.",
        n: u64 = "The games that had data for the metric.",
        file: String = "The copy of the rules that were played, in this folder.",
        message: String = "The finding in words.",
    }
}

impl AcrossRow {
    fn new(scenario: &str, file: &str, expectation: &Expectation, finding: &Finding) -> Self {
        Self {
            scenario: scenario.into(),
            expectation: expectation.label(),
            metric: finding.metric.clone(),
            mean: finding.value.unwrap_or(f64::NAN),
            ci_low: finding.interval.0,
            ci_high: finding.interval.1,
            verdict: match finding.verdict {
                Verdict::Pass => Survival::Pass,
                Verdict::Inconclusive => Survival::Inconclusive,
                Verdict::Fail => Survival::Fail,
            },
            test: finding.test,
            min: expectation.range().0,
            max: expectation.range().1,
            strict_low: finding.strict_interval.0,
            strict_high: finding.strict_interval.1,
            n: finding.n,
            file: file.into(),
            message: finding.sentence(),
        }
    }
}

pub(super) fn judged(Checked { scenario, file, outcome, .. }: &Checked) -> Vec<AcrossRow> {
    let row = |finding: &Finding| {
        Some(AcrossRow::new(scenario.name(), file, finding.expectation.as_ref()?, finding))
    };
    outcome.findings.iter().filter_map(row).collect()
}

/// A row for each expectation of `own`, under the scenario `name` that cannot be laid over it.
pub(super) fn not_played(name: &str, own: &Scenario, cause: &str) -> Vec<AcrossRow> {
    let row = |expectation: &Expectation| {
        let test = if expectation.with.is_empty() { Test::Expect } else { Test::Difference };
        AcrossRow {
            verdict: Survival::NotPlayed,
            message: format!("It cannot be laid over {}: {cause}", own.name()),
            ..AcrossRow::new(name, "", expectation, &Finding::open(&expectation.metric, test, Unit::Plain))
        }
    };
    own.all_expectations().iter().map(row).collect()
}

/// One for each scenario but the first, whose check has its own.
pub fn suites(rows: &[AcrossRow]) -> Vec<Suite> {
    let case = |row: &AcrossRow| {
        let (status, heading) = match row.verdict {
            Survival::Pass => (Status::Passed, ""),
            Survival::Inconclusive => (Status::Skipped, "Inconclusive: "),
            Survival::NotPlayed => (Status::Skipped, "Not played: "),
            Survival::Fail => (Status::Failed, ""),
        };
        Case {
            class: format!("{}.expect", row.scenario),
            name: format!("{}: {}", row.expectation, row.metric),
            status,
            message: format!("{heading}{}", row.message),
            details: Vec::new(),
        }
    };
    let suite =
        |(name, rows): (String, Vec<&AcrossRow>)| Suite { name, cases: rows.into_iter().map(case).collect() };
    groups(rows, |row| row.scenario.clone()).into_iter().skip(1).map(suite).collect()
}
