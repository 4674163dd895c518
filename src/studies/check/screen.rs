//! What a check found: for the screen and for a CI server.

use std::collections::HashSet;

use super::{
    Baseline, Verdict,
    finding::{Finding, Test},
    sequential::Outcome,
    verdict::conclusion,
};
use crate::{
    output::junit::{Case, Status, Suite},
    scenario::Scenario,
    sort::Sort,
    stats::{FEWEST_GAMES, family},
    studies::changes::{self, Change},
    table::Section,
    wording::{clipped, listed},
};

/// Of the inconclusive metrics, and of each family's failures. The tables hold the rest.
const MOST_SHOWN: usize = 5;

/// Every failure of a JUnit file repeats this many changed keys, with this much of each value.
const KEYS_IN_JUNIT: usize = 20;
const LONGEST_VALUE: usize = 80;

/// Words for the lines that a list leaves out.
type Rest = fn(usize) -> String;
const IN_THE_TABLE: Rest = |more| format!("check.csv has {more} more.");
pub const LEFT_OUT: Rest = |more| format!("And {more} more.");

/// One scenario's check.
pub struct Checked<'a> {
    pub scenario: &'a Scenario,
    /// Its copy among the results.
    pub file: String,
    pub baseline: Option<&'a Baseline>,
    pub changes: Vec<Change>,
    pub outcome: Outcome,
}

impl<'a> Checked<'a> {
    pub fn new(
        scenario: &'a Scenario,
        file: String,
        baseline: Option<&'a Baseline>,
        outcome: Outcome,
    ) -> Self {
        let changes = baseline.map(|baseline| baseline.changes(scenario)).unwrap_or_default();
        Self { scenario, file, baseline, changes, outcome }
    }

    pub fn sections(&self) -> Vec<Section> {
        let mut sections = vec![
            self.heading(),
            titled("Failed", by_family(self.with(Verdict::Fail), IN_THE_TABLE)),
            titled("Inconclusive", largest(self.with(Verdict::Inconclusive), IN_THE_TABLE)),
        ];
        if !self.changes.is_empty() {
            let mut keys =
                changes::section("Keys that differ from the baseline's", ["baseline", "now"], &self.changes);
            keys.notes.extend(self.moved_defaults());
            sections.push(keys);
        }
        sections.push(self.blind_spots());
        sections
    }

    /// For `--update`, which writes no table.
    pub fn expectation_sections(&self) -> [Section; 2] {
        [
            titled("Expectations that are broken", by_family(self.with(Verdict::Fail), LEFT_OUT)),
            titled(
                "Expectations that these games cannot decide",
                largest(self.with(Verdict::Inconclusive), LEFT_OUT),
            ),
        ]
    }

    /// A baseline does not say which of its values were defaults, so the user must tell.
    fn moved_defaults(&self) -> Option<String> {
        let is_default = |name: &str| self.scenario.keys().any(|key| key.name == name && !key.is_changed());
        let moved = self.changes.iter().filter(|change| change.before.is_some() && is_default(&change.key));
        let told: Vec<String> =
            moved.filter_map(|change| Some(format!("{} = {}", change.key, change.after.as_ref()?))).collect();
        (!told.is_empty()).then(|| {
            format!(
                "Now at the default: {}. If you did not change that, the default has changed, and CHANGELOG.md has the upgrade step.",
                listed(&told, MOST_SHOWN)
            )
        })
    }

    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Finding> {
        self.outcome.findings.iter().filter(move |finding| finding.verdict == verdict)
    }

    fn heading(&self) -> Section {
        let conclusion = conclusion(&self.verdict_row(), &self.test_rows(), !self.changes.is_empty());
        Section::new(conclusion.headline, &[]).with(Vec::new(), conclusion.evidence)
    }

    /// What a pass does not promise.
    fn blind_spots(&self) -> Section {
        let findings = self.outcome.findings.iter().filter(|_| !self.outcome.reproduced);
        let mut widened: Vec<&Finding> = findings.clone().filter(|finding| finding.widening > 1.0).collect();
        widened.order_by(|a, b| b.widening.total_cmp(&a.widening));
        let widened =
            widened.iter().map(|one| format!("{} ({})", one.metric, one.unit.distance(one.tolerance())));
        let rare =
            findings.filter(|finding| finding.test == Test::Frequency).map(|finding| finding.metric.clone());
        let lists: [(String, Vec<String>); 3] = [
            ("Given a wider tolerance, as few games have data".into(), widened.collect()),
            (
                format!("Judged only by how often they have data, as under {FEWEST_GAMES} games do"),
                rare.collect(),
            ),
            ("Not judged until --update adds them to the baseline".into(), self.outcome.unrecorded.clone()),
        ];
        let lines = lists.iter().filter(|(_, names)| !names.is_empty());
        titled(
            "Guarded less closely",
            lines.map(|(why, names)| format!("{why}: {}.", listed(names, 3))).collect(),
        )
    }

    pub fn suite(&self) -> Suite {
        let name = self.scenario.name();
        let value = |value: &Option<String>| {
            value.as_deref().map_or("(not set)".into(), |text| clipped(text, LONGEST_VALUE))
        };
        let key_line = |change: &Change| {
            format!(
                "{} was {} in the baseline, and is {}",
                change.key,
                value(&change.before),
                value(&change.after)
            )
        };
        let case = |finding: &Finding| Case {
            class: format!("{name}.{}", if finding.test.is_expected() { "expect" } else { "drift" }),
            name: if finding.test.is_expected() { finding.claim() } else { finding.metric.clone() },
            status: match finding.verdict {
                Verdict::Pass => Status::Passed,
                Verdict::Inconclusive => Status::Skipped,
                Verdict::Fail => Status::Failed,
            },
            message: match finding.verdict {
                Verdict::Inconclusive => format!("Inconclusive: {}", finding.sentence()),
                _ => finding.sentence(),
            },
            details: match finding.verdict {
                Verdict::Fail => self.changes.iter().take(KEYS_IN_JUNIT).map(key_line).collect(),
                _ => Vec::new(),
            },
        };
        Suite { name: name.into(), cases: self.outcome.findings.iter().map(case).collect() }
    }
}

/// In the model's order, so that action counts cannot crowd out a win rate.
fn by_family<'a>(findings: impl Iterator<Item = &'a Finding>, rest: Rest) -> Vec<String> {
    let findings: Vec<&Finding> = findings.collect();
    let families = findings.chunk_by(|a, b| (a.test, family(&a.metric)) == (b.test, family(&b.metric)));
    families.flat_map(|family| largest(family.iter().copied(), rest)).collect()
}

/// The first few in words: expectations, then the moves that are largest for their tolerance.
fn largest<'a>(findings: impl Iterator<Item = &'a Finding>, rest: Rest) -> Vec<String> {
    let size = |one: &Finding| one.change().map_or(f64::INFINITY, |change| change.abs() / one.tolerance());
    let mut findings: Vec<&Finding> = findings.collect();
    findings.order_by(|a, b| size(b).total_cmp(&size(a)));
    let more = (findings.len() > MOST_SHOWN).then(|| rest(findings.len() - MOST_SHOWN));
    findings.iter().take(MOST_SHOWN).map(|finding| finding.sentence()).chain(more).collect()
}

fn titled(title: &str, notes: Vec<String>) -> Section {
    Section {
        title: if notes.is_empty() { String::new() } else { title.into() },
        notes,
        ..Section::default()
    }
}

/// The metrics or named expectations that got this verdict, each with its scenario if there are several.
pub fn metrics_with(all: &[Checked], verdict: Verdict) -> String {
    let mut names = Vec::new();
    for checked in all {
        let place = if all.len() > 1 { format!(" in {}", checked.scenario.name()) } else { String::new() };
        let mut seen = HashSet::new();
        let subjects = checked
            .with(verdict)
            .map(|one| one.name().map_or(one.metric.clone(), |name| format!("\"{name}\"")));
        names.extend(subjects.filter(|subject| seen.insert(subject.clone())).map(|subject| subject + &place));
    }
    listed(&names, 3)
}
