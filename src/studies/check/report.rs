//! What a check found: for the screen, for spreadsheets and for a CI server.

use super::{
    BASELINE_GAMES, Baseline, Outcome, Verdict,
    drift::FEWEST_GAMES,
    finding::{Finding, Test},
};
use crate::{
    output::junit::{Case, Status, Suite},
    scenario::Scenario,
    studies::{
        changes::{self, Change},
        families::family,
    },
    table::{Section, Table},
    wording::{counted, listed},
};

/// Of the inconclusive metrics, and of each family's failures. The tables hold the rest.
const MOST_SHOWN: usize = 5;

/// One scenario's check.
pub struct Report<'a> {
    scenario: &'a Scenario,
    baseline: Option<&'a Baseline>,
    changes: Vec<Change>,
    pub outcome: Outcome,
}

impl<'a> Report<'a> {
    pub fn new(scenario: &'a Scenario, baseline: Option<&'a Baseline>, outcome: Outcome) -> Self {
        let changes = baseline.map(|baseline| baseline.changes(scenario)).unwrap_or_default();
        Self { scenario, baseline, changes, outcome }
    }

    pub fn sections(&self) -> Vec<Section> {
        let mut sections = vec![
            self.heading(),
            titled("Failed", self.failures()),
            titled("Inconclusive", largest(&mut self.with(Verdict::Inconclusive).collect::<Vec<_>>())),
        ];
        if !self.changes.is_empty() {
            sections.push(changes::section(
                "Keys that differ from the baseline's",
                ["baseline", "now"],
                &self.changes,
            ));
        }
        sections.push(self.blind_spots());
        sections
    }

    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Finding> {
        self.outcome.findings.iter().filter(move |finding| finding.verdict == verdict)
    }

    fn heading(&self) -> Section {
        let Outcome { games, cap, reproduced, .. } = self.outcome;
        let verdict = self.outcome.verdict();
        let [passed, failed, open] =
            [Verdict::Pass, Verdict::Fail, Verdict::Inconclusive].map(|v| self.with(v).count());
        let mut notes = vec![format!("{passed} passed, {failed} failed, {open} inconclusive.")];
        let drifted = self.with(Verdict::Fail).any(|finding| finding.test != Test::Expect);
        if reproduced {
            notes
                .push("The baseline's own games gave the same figures again, so nothing has drifted.".into());
        } else if drifted {
            if self.changes.is_empty() {
                notes.push(
                    "No key differs from the baseline's, so look for a change in candlesim itself.".into(),
                );
            }
            notes.push("If the change is meant, accept it with --update.".into());
        }
        if verdict == Verdict::Inconclusive {
            notes.push(format!(
                "The cap of {} was too few to decide; raise it with --games.",
                counted(cap, "game")
            ));
            let drift_is_open = self.with(verdict).any(|finding| finding.test != Test::Expect);
            if let Some(small) = self.baseline.filter(|old| drift_is_open && old.games < BASELINE_GAMES) {
                notes.push(format!(
                    "The baseline's own luck counts too, and it holds only {}; record more with --update.",
                    counted(small.games, "game")
                ));
            }
        }
        let (name, seed) = (self.scenario.name(), self.scenario.seed());
        let word = <&str>::from(verdict).to_uppercase();
        Section {
            title: format!("{word}: {name}, after {} of seed {seed}", counted(games, "game")),
            notes,
            ..Section::default()
        }
    }

    /// Family by family, in the model's order, so that action counts cannot crowd out a win rate.
    fn failures(&self) -> Vec<String> {
        let mut failures: Vec<&Finding> = self.with(Verdict::Fail).collect();
        let families =
            failures.chunk_by_mut(|a, b| (a.test, family(&a.metric)) == (b.test, family(&b.metric)));
        families.flat_map(largest).collect()
    }

    /// What a pass does not promise.
    fn blind_spots(&self) -> Section {
        let findings = self.outcome.findings.iter().filter(|_| !self.outcome.reproduced);
        let mut widened: Vec<&Finding> = findings.clone().filter(|finding| finding.widening > 1.0).collect();
        widened.sort_by(|a, b| b.widening.total_cmp(&a.widening));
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
        let value = |value: &Option<String>| value.clone().unwrap_or("(not set)".into());
        let key_line = |change: &Change| {
            format!(
                "{} was {} in the baseline, and is {}",
                change.key,
                value(&change.before),
                value(&change.after)
            )
        };
        let case = |finding: &Finding| Case {
            class: format!("{name}.{}", if finding.test == Test::Expect { "expect" } else { "drift" }),
            name: match finding.test {
                // Two expectations may match one metric.
                Test::Expect => format!("{} is {}", finding.metric, finding.limits()),
                _ => finding.metric.clone(),
            },
            status: match finding.verdict {
                Verdict::Pass => Status::Passed,
                Verdict::Inconclusive => Status::Skipped,
                Verdict::Fail => Status::Failed,
            },
            message: match finding.verdict {
                Verdict::Inconclusive => format!("Inconclusive: {}", finding.sentence()),
                _ => finding.sentence(),
            },
            details: self.changes.iter().take(50).map(key_line).collect(),
        };
        Suite { name: name.into(), cases: self.outcome.findings.iter().map(case).collect() }
    }
}

/// The first few in words: expectations, then the moves that are largest for their tolerance.
fn largest(findings: &mut [&Finding]) -> Vec<String> {
    let size = |one: &Finding| one.change().map_or(f64::INFINITY, |change| change.abs() / one.tolerance());
    findings.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let more =
        (findings.len() > MOST_SHOWN).then(|| format!("check.csv has {} more.", findings.len() - MOST_SHOWN));
    findings.iter().take(MOST_SHOWN).map(|finding| finding.sentence()).chain(more).collect()
}

fn titled(title: &str, notes: Vec<String>) -> Section {
    Section {
        title: if notes.is_empty() { String::new() } else { title.into() },
        notes,
        ..Section::default()
    }
}

/// The metrics that got this verdict, each with its scenario if there are several.
pub fn metrics_with(reports: &[Report], verdict: Verdict) -> String {
    let mut names = Vec::new();
    for report in reports {
        let place = if reports.len() > 1 { format!(" in {}", report.scenario.name()) } else { String::new() };
        for name in report.with(verdict).map(|finding| format!("{}{place}", finding.metric)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    listed(&names, 3)
}

/// The file that holds the resolved keys of the scenario at `index`, of `count`.
pub fn scenario_file(index: usize, count: usize) -> String {
    if count == 1 { crate::output::SCENARIO_FILE.into() } else { format!("scenario_{}.toml", index + 1) }
}

#[rustfmt::skip]
const FINDING_COLUMNS: [&str; 16] = [
    "scenario", "metric", "test", "verdict", "value", "baseline", "diff", "min", "max", "ci_low", "ci_high",
    "strict_low", "strict_high", "widening", "n", "message",
];

pub fn tables(reports: &[Report]) -> [Table; 3] {
    let mut findings = Table::new("check", &FINDING_COLUMNS);
    let mut verdicts = Table::new(
        "verdicts",
        &[
            "scenario",
            "verdict",
            "file",
            "seed",
            "games",
            "cap",
            "baseline_games",
            "reproduced",
            "unrecorded",
        ],
    );
    let mut keys = Table::new("changed_keys", &["scenario", "key", "baseline", "value"]);
    for (index, Report { scenario, baseline, changes, outcome }) in reports.iter().enumerate() {
        let name = || scenario.name().into();
        verdicts.push(vec![
            name(),
            <&str>::from(outcome.verdict()).into(),
            scenario_file(index, reports.len()).into(),
            scenario.seed().into(),
            outcome.games.into(),
            outcome.cap.into(),
            baseline.map(|baseline| baseline.games).into(),
            baseline.map(|_| u32::from(outcome.reproduced)).into(),
            outcome.unrecorded.join(" ").into(),
        ]);
        for finding in &outcome.findings {
            let mut row = vec![name()];
            row.extend(
                [finding.metric.as_str(), finding.test.into(), finding.verdict.into()].map(Into::into),
            );
            row.extend([finding.value, finding.baseline, finding.change()].map(Into::into));
            let bounds = [finding.allowed, finding.interval, finding.strict_interval];
            row.extend(bounds.into_iter().flat_map(|(low, high)| [low.into(), high.into()]));
            row.extend([finding.widening.into(), finding.n.into(), finding.sentence().into()]);
            findings.push(row);
        }
        for change in changes {
            keys.push([vec![name()], change.cells()].concat());
        }
    }
    [findings, verdicts, keys]
}
